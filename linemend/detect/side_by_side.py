"""Finds columns that stand side by side in plain lines, with a gutter of spaces between them.

The end of such a line is in one column and the start of the next in another, so joining them would mix the two.
"""

import re

from linemend.document.lines import Line
from linemend.text.scripts import is_wide

_GUTTER = re.compile(r"(?<=\S) {3,}(?=\S)")
_NARROWEST_COLUMN = 14  # In the cells of a terminal. A list's marker also has a gap after it, but is narrower.
_DRIFT = 2  # Extractors place a column's edge a little differently from line to line.
_REACH = 4  # Lines between two that show the gutter. Those between have text in one column only.
_FEWEST_LINES = 3


def fence_off_columns(lines: list[Line]) -> list[range]:
    """Puts a boundary around each line of such a passage. Returns the rows of those passages that are prose."""
    passages: list[list[int]] = []
    edges: set[int] = set()
    for row, line in enumerate(lines):
        if "   " in line.text and (own := _column_edges(line)):
            aligned = any(abs(one - other) <= _DRIFT for one in own for other in edges)
            if not (aligned and row - passages[-1][-1] <= _REACH):
                passages.append([])
            passages[-1].append(row)
            edges = own
    passages = [rows for rows in passages if len(rows) >= _FEWEST_LINES]
    for rows in passages:
        for line in lines[max(rows[0] - 1, 0) : rows[-1] + 1]:
            line.barrier = "boundary"
    return [range(rows[0], rows[-1] + 1) for rows in passages if _is_prose([lines[row].text for row in rows])]


def _cells(text: str) -> int:
    return len(text) if text.isascii() else len(text) + sum(map(is_wide, text))


def _column_edges(line: Line) -> set[int]:
    text = line.text[:400]
    return {
        len(line.lead) + _cells(text[: gutter.end()])
        for gutter in _GUTTER.finditer(text)
        if _cells(text[: gutter.start()]) >= _NARROWEST_COLUMN or gutter.end() - gutter.start() >= _NARROWEST_COLUMN
    }


def _is_prose(texts: list[str]) -> bool:
    """A table's cells are short, and there is nothing to mend in them."""
    return 2 * sum(min(map(_cells, _GUTTER.split(text))) >= 25 for text in texts) >= len(texts)
