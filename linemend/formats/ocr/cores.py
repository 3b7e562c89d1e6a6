"""Finds the core of each line in the detector's mask: the band along its middle, about half as high as its type."""

from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box

_THINNEST = 4
_MOST_LINES = 3000  # A page of small tables has about a thousand.
_NEAR = 2.6  # In thicknesses. Two cores that are nearer would each be read with a letter of the other.


class Core(NamedTuple):
    box: Box
    is_upright: bool | None  # None if it is too short to show which way it runs.


def find_cores(text_mask: Array) -> list[Core]:
    """Longest first."""
    boxes = _boxes(text_mask)
    if not boxes:
        return []
    usual = median(min(_sides(box)) for box in boxes)
    wide, tall = (sum(_sides(box)[axis] for box in boxes) for axis in (0, 1))
    near = round(_NEAR * usual)
    along = np.ones((1, near) if wide >= tall else (near, 1), np.uint8)
    # Only gaps are bridged, and not between lines that run the other way.
    across = [box for box in boxes if _is_upright(box, usual) is (wide >= tall)]
    mask = text_mask.copy()
    for left, top, right, bottom in across:
        mask[int(top) : int(bottom), int(left) : int(right)] = 0
    boxes = _bridged(_boxes(mask), _boxes(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, along))) + across
    boxes.sort(key=lambda box: -max(_sides(box)))
    return [Core(box, _is_upright(box, usual)) for box in boxes[:_MOST_LINES]]


def _bridged(apart: list[Box], together: list[Box]) -> list[Box]:
    """Lines that are not level, as in two columns or beside a large initial, would make one thick core."""
    kept = []
    corners = np.array([box[:2] for box in apart]).reshape(-1, 2)
    for box in together:
        parts = [apart[at] for at in np.flatnonzero(((corners >= box[:2]) & (corners < box[2:])).all(1))]
        longest = max(parts, key=lambda part: max(_sides(part)), default=box)
        kept += [box] if min(_sides(box)) <= 1.35 * min(_sides(longest)) else parts
    return list(dict.fromkeys(kept))


def _boxes(mask: Array) -> list[Box]:
    stats = cv2.connectedComponentsWithStats(mask)[2][1:].tolist()
    return [Box(x, y, x + width, y + height) for x, y, width, height, _ in stats if min(width, height) >= _THINNEST]


def _sides(box: Box) -> tuple[float, float]:
    return box.right - box.left, box.bottom - box.top


def _is_upright(box: Box, usual_thickness: float) -> bool | None:
    width, height = _sides(box)
    return height > width if max(width, height) > 3 * max(min(width, height), usual_thickness / 1.5) else None
