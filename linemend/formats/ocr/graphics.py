"""Finds the rules, pictures and bullets on a scanned page."""

import cv2
import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box, RunFormat
from linemend.formats.pages.geometry import holds
from linemend.formats.pages.page import Page, Piece

# In points.
_SHORTEST_RULE, _THICKEST_RULE = 12.0, 3.0
_SMALLEST_PICTURE = 30.0
_REACH = 6.0  # Between the marks of one picture.
_DARKER = 60  # Grey levels by which a mark differs from the paper.


def other_marks(picture: Array, text: list[Box]) -> Array:
    """1 for all that is printed outside those boxes, which are in pixels."""
    marks = (picture < np.median(picture[::8, ::8]) - _DARKER).astype(np.uint8)
    for left, top, right, bottom in text:
        marks[max(int(top) - 1, 0) : int(bottom) + 1, max(int(left) - 1, 0) : int(right) + 1] = 0
    return np.asarray(marks)


def find_rules(marks: Array, pixels_per_point: float) -> tuple[list[Box], Array]:
    """The rules in points, and the marks that remain without them and without specks of dust."""
    shortest, thickest = (max(round(points * pixels_per_point), 2) for points in (_SHORTEST_RULE, _THICKEST_RULE))
    thin = marks & ~_containing(marks, thickest, thickest)
    level, upright = _containing(thin, shortest, 1), _containing(thin, 1, shortest)
    rules = [box for each in (level, upright) for box in _boxes(each, pixels_per_point)]
    rest = marks & (cv2.dilate(np.maximum(level, upright), np.ones((5, 5), np.uint8)) == 0)
    return [box for box in rules if _shorter_side(box) <= _THICKEST_RULE], _containing(rest, 2, 2)


def find_pictures(marks: Array, pixels_per_point: float) -> list[Box]:
    reach = max(round(_REACH * pixels_per_point), 1)
    shapes = _boxes(cv2.morphologyEx(marks, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8)), pixels_per_point)
    return [box for box in shapes if _shorter_side(box) >= _SMALLEST_PICTURE]


def find_bullets(marks: Array, page: Page, pixels_per_point: float) -> list[Piece]:
    """The detector passes over a dot that stands apart before a line."""
    dots = np.array(_boxes(marks, pixels_per_point)).reshape(-1, 4)
    left, top, right, bottom = dots.T
    width, height, middle = right - left, bottom - top, (top + bottom) / 2
    is_round = (width < 1.4 * height) & (height < 1.4 * width)
    bullets = {}
    for piece in page.pieces:
        em = piece.size
        is_before = (right < piece.left) & (right > piece.left - 2.5 * em) & (abs(middle - piece.middle) < 0.25 * em)
        found = np.flatnonzero(is_round & is_before & (height > 0.2 * em) & (height < 0.8 * em))
        if len(found) == 1 and piece.direction == "right" and not any(holds(each, piece) for each in page.pictures):
            x0, _, x1, _ = dots[found[0]].tolist()
            bullets[found[0]] = Piece([("•", RunFormat(size=em))], x0, piece.top, x1, piece.bottom, em)
    return list(bullets.values())


def _containing(marks: Array, width: int, height: int) -> Array:
    """The marks in which a rectangle of that size fits."""
    return np.asarray(cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones((height, width), np.uint8)))


def _boxes(marks: Array, pixels_per_point: float) -> list[Box]:
    places = cv2.connectedComponentsWithStats(marks)[2][1:, :4].astype(int)
    places[:, 2:] += places[:, :2]
    return [Box(*sides) for sides in (places / pixels_per_point).round(1).tolist()]


def _shorter_side(box: Box) -> float:
    return min(box.right - box.left, box.bottom - box.top)
