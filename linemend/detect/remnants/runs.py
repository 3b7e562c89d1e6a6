"""Where a line's runs meet. Converters start a run at each printed line, and at each word whose space they lose."""

from bisect import bisect_left, bisect_right
from enum import Enum
from itertools import pairwise

from linemend.document.blocks import Paragraph
from linemend.document.lines import Line


class Boundary(Enum):
    NONE = 0
    FORMAT_CHANGES = 1
    NEEDLESS = 2  # Both runs have the same format.


class Runs:
    def __init__(self) -> None:
        self._by_paragraph: dict[Paragraph, tuple[list[int], dict[int, Boundary]]] = {}

    def boundary(self, line: Line, offset: int) -> Boundary:
        """Just before the character at `offset` in the line's text."""
        return self._of(line.paragraph)[1].get(line.start + offset, Boundary.NONE)

    def starts(self, line: Line, kind: Boundary) -> list[int]:
        """The offsets of that kind of boundary inside the line's text."""
        offsets, kinds = self._of(line.paragraph)
        inside = offsets[bisect_right(offsets, line.start) : bisect_left(offsets, line.end)]
        return [offset - line.start for offset in inside if kinds[offset] is kind]

    def _of(self, paragraph: Paragraph) -> tuple[list[int], dict[int, Boundary]]:
        if paragraph not in self._by_paragraph:
            kinds, offset = {}, 0
            for (text, run_format), (_, next_format) in pairwise(paragraph.spans):
                offset += len(text)
                kinds[offset] = Boundary.NEEDLESS if run_format == next_format else Boundary.FORMAT_CHANGES
            self._by_paragraph[paragraph] = list(kinds), kinds
        return self._by_paragraph[paragraph]
