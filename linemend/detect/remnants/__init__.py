"""What a converter leaves inside the lines that it has joined: stray spaces, tabs and hyphens, and lost spaces."""

from linemend.detect.features.matrix import Features
from linemend.detect.remnants.inner_hyphens import inner_hyphens
from linemend.detect.remnants.lost_hyphens import lost_hyphens
from linemend.detect.remnants.lost_spaces import lost_spaces
from linemend.detect.remnants.remnant import Remnant
from linemend.detect.remnants.runs import Runs
from linemend.detect.remnants.soft_hyphens import spaced_soft_hyphens
from linemend.detect.remnants.spaced_words import spaced_words
from linemend.detect.remnants.stray_spaces import stray_spaces
from linemend.detect.remnants.tabs import stray_tabs
from linemend.detect.remnants.word_runs import spaces_between_runs
from linemend.detect.seams import Seams
from linemend.models.loading import Model

__all__ = ["Remnant", "find_remnants"]


def find_remnants(features: Features, model: Model, seams: Seams) -> list[Remnant]:
    """The remnants in document order, with unlikely ones among them.

    No two overlap, and each lies strictly inside its line: it touches neither the first character nor the last.
    """
    table, runs = features.table, Runs()
    missing = spaces_between_runs(table, model.spelling, runs) or lost_spaces(table, model.spelling, seams)
    found = [
        *missing,
        *inner_hyphens(table, seams, runs, missing),
        *spaced_soft_hyphens(table, seams),
        *stray_tabs(features, seams),
        *spaced_words(table),
        *stray_spaces(features, model),
        *lost_hyphens(table, model, seams),
    ]
    return _without_overlaps([each for each in found if table.lines[each.row].paragraph.role != "code"])


def _without_overlaps(remnants: list[Remnant]) -> list[Remnant]:
    """Of two that touch, the likelier stays."""
    kept: list[Remnant] = []
    for remnant in sorted(remnants):
        last = kept[-1] if kept else None
        if not last or last.row != remnant.row or last.offset + len(last.delete) < remnant.offset:
            kept.append(remnant)
        elif remnant.confidence > last.confidence:
            kept[-1] = remnant
    return kept
