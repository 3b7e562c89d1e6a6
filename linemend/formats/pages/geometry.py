"""Boxes, and rows of text."""

from collections.abc import Iterable
from typing import Protocol

from linemend.document.blocks import Box
from linemend.formats.pages.page import Piece


class Placed(Protocol):
    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


def hull(things: Iterable[Placed]) -> Box:
    lefts, tops, rights, bottoms = zip(
        *[(each.left, each.top, each.right, each.bottom) for each in things], strict=True
    )
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def area(box: Placed) -> float:
    return (box.right - box.left) * (box.bottom - box.top)


def grown(box: Placed, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def shared_width(one: Placed, other: Placed) -> float:
    """Negative for the gap between two things that stand side by side."""
    return min(one.right, other.right) - max(one.left, other.left)


def touches(one: Placed, other: Placed) -> bool:
    return one.left <= other.right and other.left <= one.right and one.top <= other.bottom and other.top <= one.bottom


def holds(box: Placed, thing: Placed) -> bool:
    """Whether the thing's centre is in the box."""
    return 2 * box.top <= thing.top + thing.bottom <= 2 * box.bottom and (
        2 * box.left <= thing.left + thing.right <= 2 * box.right
    )


def rows_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """The pieces that stand level with each other, from top to bottom and from left to right."""
    rows: list[list[Piece]] = []
    main = None
    for piece in sorted(pieces, key=lambda piece: piece.top + piece.bottom):
        if main and piece.middle - main.middle < 0.55 * max(piece.size, main.size):
            rows[-1].append(piece)
            if piece.width > main.width:
                main = piece
        else:
            rows.append([main := piece])
    for row in rows:
        row.sort(key=lambda piece: piece.left)
    return rows


def common(one: Placed, other: Placed) -> Box:
    """Where they overlap. Its sides are crossed if they do not."""
    return Box(
        max(one.left, other.left), max(one.top, other.top), min(one.right, other.right), min(one.bottom, other.bottom)
    )
