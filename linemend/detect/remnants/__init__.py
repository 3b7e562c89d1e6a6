"""What a converter leaves inside the lines that it has joined: stray spaces, tabs and hyphens, and lost spaces."""

from linemend.detect.features.matrix import Features
from linemend.detect.remnants.remnant import Remnant
from linemend.detect.remnants.stray_spaces import stray_spaces
from linemend.detect.seams import Seams
from linemend.models.loading import Model

__all__ = ["Remnant", "find_remnants"]


def find_remnants(features: Features, model: Model, seams: Seams) -> list[Remnant]:
    """The remnants in document order, with unlikely ones among them.

    No two overlap, and each lies strictly inside its line: it touches neither the first character nor the last.
    """
    return stray_spaces(features, model)
