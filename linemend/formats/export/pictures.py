"""The picture files that go into a result."""

import math

from linemend.document.blocks import Box

MOST_PIXELS = 4_000_000
_PIXELS_PER_POINT = 150 / 72


def drawing_scale(box: Box) -> float:
    """Pixels for each point."""
    return min(_PIXELS_PER_POINT, math.sqrt(MOST_PIXELS / max((box.right - box.left) * (box.bottom - box.top), 1)))


def type_of(image: bytes) -> str:
    return "png" if image.startswith(b"\x89PNG") else "jpeg"
