"""A page as it is filled, and how it becomes a page for analysis."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from operator import itemgetter

from linemend.document.blocks import Box
from linemend.formats.docx.reflow.fragments import joined
from linemend.formats.docx.reflow.painting import paint
from linemend.formats.docx.reflow.shapes import Shape
from linemend.formats.pages.page import Page, Piece

_THIN = 3.0  # In points: a rectangle that is no thicker is a rule.
_WHITE = "FFFFFF"


@dataclass(slots=True)
class Sheet:
    width: float
    height: float
    pieces: list[Piece] = field(default_factory=list)
    fragments: list[tuple[int, Piece]] = field(default_factory=list)  # From boxes of one line, each with its layer.
    shapes: list[Shape] = field(default_factory=list)

    def as_page(self, number: int, picture: Callable[[str], bytes | None]) -> Page:
        """`picture` gives the file for the id of a relationship."""
        pieces = self.pieces + joined([piece for _, piece in sorted(self.fragments, key=itemgetter(0))])
        # A converter may leave the page's size at its default.
        width = max([self.width, *(piece.right + 20 for piece in pieces if piece.right > self.width)])
        height = max([self.height, *(piece.bottom + 20 for piece in pieces if piece.bottom > self.height)])
        page = Page(number, width, height, pieces, draw=partial(paint, self.shapes, picture))
        for shape in self.shapes:
            _add(page, shape)
        return page


def _add(page: Page, shape: Shape) -> None:
    left, top, right, bottom = shape.box
    is_filled, is_stroked = (colour is not None and colour.upper() != _WHITE for colour in (shape.fill, shape.stroke))
    if shape.picture:
        page.pictures.append(shape.box)
    elif not is_filled and not is_stroked:
        return
    elif min(right - left, bottom - top) <= _THIN < max(right - left, bottom - top):
        page.rules.append(shape.box)
    elif (sides := _straight_sides(shape)) is None:
        page.drawings.append(shape.box)
    elif is_stroked:
        page.rules += sides
    elif min(right - left, bottom - top) > _THIN:
        page.fills.append(shape.box)


def _straight_sides(shape: Shape) -> list[Box] | None:
    """None unless all of the outline is level or upright."""
    sides = []
    for stroke in shape.strokes():
        for (x, y), (other_x, other_y) in pairwise(stroke):
            if min(abs(other_x - x), abs(other_y - y)) > 0.5:
                return None
            sides.append(Box(min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)))
    return sides
