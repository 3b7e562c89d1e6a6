"""Puts a scan's pieces in the order in which a file would draw them, since page analysis takes that as evidence.

That is one column of prose after another, and everything else row by row.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from linemend.formats.pages.geometry import rows_of
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.turning import main_direction, turned_piece

_PROSE_EMS = 11  # A line of prose is longer than this, and most cells are shorter.
_MOST_TRIED, _DEEPEST = 6, 12


class _Gutter(NamedTuple):
    lines: int  # Of prose, beside it.
    x: float
    start: int  # Of the rows that it runs through.
    stop: int


def in_drawing_order(page: Page) -> list[Piece]:
    direction = main_direction(page.pieces)
    originals = {turned_piece(piece, direction, page): piece for piece in page.pieces}
    return [originals[piece] for piece in _ordered(list(originals), _DEEPEST)]


def _ordered(pieces: list[Piece], depth: int) -> list[Piece]:
    rows = rows_of(pieces)
    gutter = max(_gutters(rows), default=None) if depth else None
    if not gutter:
        return _flat(rows)
    beside = _flat(rows[gutter.start : gutter.stop])
    parts = (
        _flat(rows[: gutter.start]),
        [piece for piece in beside if piece.left < gutter.x],
        [piece for piece in beside if piece.left >= gutter.x],
        _flat(rows[gutter.stop :]),
    )
    return [piece for part in parts for piece in _ordered(part, depth - 1)]


def _gutters(rows: list[list[Piece]]) -> Iterator[_Gutter]:
    edges = Counter(round(piece.left / 4) * 4 - 4 for piece in _flat(rows) if _is_prose(piece))
    for x, _ in edges.most_common(_MOST_TRIED):
        crossed = [any(piece.left < x < piece.right for piece in row) for row in rows]
        for is_crossed, group in groupby(range(len(rows)), crossed.__getitem__):
            run = list(group)
            pieces = [] if is_crossed else _flat(rows[run[0] : run[-1] + 1])
            left = sum(_is_prose(piece) for piece in pieces if piece.left < x)
            right = sum(_is_prose(piece) for piece in pieces if piece.left >= x)
            if min(left, right) >= 1 and left + right >= max(4, 0.3 * len(pieces)):
                yield _Gutter(left + right, x, run[0], run[-1] + 1)


def _is_prose(piece: Piece) -> bool:
    return piece.width > _PROSE_EMS * piece.size


def _flat(rows: list[list[Piece]]) -> list[Piece]:
    return [piece for row in rows for piece in row]
