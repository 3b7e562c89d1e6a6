"""What is known of each line of a document, and the labels that the networks learn from it."""

from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Paragraph

Point = tuple[int, int]  # A true paragraph's number, and how far into it.


class Extent(NamedTuple):
    """Where a line's text lies among the true paragraphs. Either end may be unknown."""

    start: Point | None = None
    end: Point | None = None
    opens: bool | None = None  # Whether it is its paragraph's first line.
    closes: bool | None = None
    trust: float = 1.0


class Labelled(NamedTuple):
    paragraphs: list[Paragraph]
    extents: list[Extent]  # For each line that `split_lines` finds in them.
    slack: int = 0  # How much may be missing between a line and its successor, such as a raised note mark.


class Labels:
    def __init__(self, extents: list[Extent], slack: int) -> None:
        self._extents = extents
        self.successors = _successors(extents, slack)  # For each cut line, the row that continues it.
        self._continuations = set(self.successors.values())

    def continues(self, row: int, later: int) -> tuple[bool, float]:
        """Whether line `later` continues line `row`, and how far that can be trusted: 0 if it is not known."""
        left, right = self._extents[row], self._extents[later]
        if row in self.successors or later in self._continuations:
            return self.successors.get(row) == later, max(left.trust, right.trust)
        if left.end and right.start and left.end[0] != right.start[0]:
            return False, max(left.trust, right.trust)
        return False, max(left.trust if left.closes else 0, right.trust if right.opens else 0)

    def by_line(self) -> tuple[Array, Array]:
        """The combiner's three labels for each line, and their weights."""
        rows = []
        for row, (_, _, opens, closes, trust) in enumerate(self._extents):
            join = self.continues(row, row + 1) if row + 1 < len(self._extents) else (False, 0.0)
            cut = (not closes, 0.0 if closes is None else trust)
            continuing = (not opens or row in self._continuations, 0.0 if opens is None else trust)
            rows.append([join, cut, continuing])
        table = np.array(rows, np.float32).reshape(-1, 3, 2)
        return table[..., 0], table[..., 1]


def _successors(extents: list[Extent], slack: int) -> dict[int, int]:
    starts = sorted((each.start, row) for row, each in enumerate(extents) if each.start)
    successors = {}
    for row, each in enumerate(extents):
        if each.end and not each.closes and (at := _first_from(starts, each.end, row)) < len(starts):
            (paragraph, offset), later = starts[at]
            if paragraph == each.end[0] and offset - each.end[1] <= slack:
                successors[row] = later
    return successors


def _first_from(starts: list[tuple[Point, int]], point: Point, row: int) -> int:
    """Where a passage is printed twice, the line that is meant is the one below `row`."""
    below = bisect_left(starts, (point, row))
    return below if below < len(starts) and starts[below][0] == point else bisect_left(starts, (point, 0))
