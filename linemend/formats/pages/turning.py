"""Turns vertical and sideways text, so that everything after this reads from left to right and from top to bottom."""

from collections import Counter
from dataclasses import replace

from linemend.document.blocks import Box
from linemend.formats.pages.page import Direction, Page, Piece

_CLOCKWISE: tuple[Direction, ...] = ("right", "down", "left", "up")


def main_direction(pieces: list[Piece]) -> Direction:
    lengths = Counter[Direction]()
    for piece in pieces:
        lengths[piece.direction] += max(piece.width, piece.bottom - piece.top) / piece.size  # type: ignore[assignment]
    return max(_CLOCKWISE, key=lengths.__getitem__)


def turned(page: Page, direction: Direction) -> Page:
    if direction == "right":
        return page
    width, height = (page.width, page.height) if direction == "left" else (page.height, page.width)
    rules, fills, drawings, pictures = (
        [_turned_box(box, direction, page) for box in boxes]
        for boxes in (page.rules, page.fills, page.drawings, page.pictures)
    )
    pieces = [turned_piece(piece, direction, page) for piece in page.pieces]
    return Page(page.number, width, height, pieces, rules, fills, drawings, pictures, page.draw, turned=direction)


def turned_piece(piece: Piece, direction: Direction, page: Page) -> Piece:
    left, top, right, bottom = _turned_box(piece.box, direction, page)
    runs = piece.direction
    if runs != "slanted":
        runs = _CLOCKWISE[_CLOCKWISE.index(runs) - _CLOCKWISE.index(direction)]
    return replace(piece, left=left, top=top, right=right, bottom=bottom, direction=runs)


def as_shown(box: Box, page: Page) -> Box:
    """Where a box on a turned page is on the page as it is shown."""
    return box if page.turned == "right" else _turned_box(box, _CLOCKWISE[-_CLOCKWISE.index(page.turned)], page)


def _turned_box(box: Box, direction: Direction, page: Page) -> Box:
    left, top, right, bottom = box
    if direction == "down":
        return Box(top, page.width - right, bottom, page.width - left)
    if direction == "up":
        return Box(page.height - bottom, left, page.height - top, right)
    if direction == "left":
        return Box(page.width - right, page.height - bottom, page.width - left, page.height - top)
    return box
