"""Finds the header of a CSV file, which a spreadsheet may have put under a title."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

SAMPLE_LINES = 100  # The lines at the start of a file from which its layout is judged.
_MOST_TITLE_LINES = 20
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")


class Header(NamedTuple):
    lines_above: int
    delimiter: str
    spaced: bool  # Whether a space was typed after each delimiter.


def find_header(lines: list[str], delimiters: str, names_column: Callable[[list[str]], bool]) -> Header:
    """`lines` start the file, and `names_column` says whether some cells include the name of a required column.

    A cell of data may happen to equal that name. So a later line is the header only if the lines above it look like a
    title and not like the table. Otherwise the header that is returned lacks the column.
    """
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    usual = max(delimiters, key=lambda delimiter: _regularity(lines, delimiter))
    below_title = _header_below_title(lines, usual, names_column)
    for delimiter in delimiters:
        cells = _cells(lines[first], delimiter) if lines else []
        is_padded_title = below_title is not None and _width(cells) == 1 < len(cells)
        if names_column(cells) and not is_padded_title:
            return _header(lines, first, delimiter)
    if below_title is not None:
        return _header(lines, below_title, usual)
    return Header(_likeliest_header(lines, usual, first, names_column), usual, spaced=False)


def _header(lines: list[str], number: int, delimiter: str) -> Header:
    line = lines[number]
    return Header(number, delimiter, spaced=0 < line.count(delimiter) == line.count(delimiter + " "))


def _regularity(lines: list[str], delimiter: str) -> int:
    """The greatest number of lines that this delimiter splits into equally many cells, counting two or more."""
    counts = Counter(len(cells) for line in lines if len(cells := _cells(line, delimiter)) > 1)
    return max(counts.values(), default=0)


def _header_below_title(lines: list[str], delimiter: str, names_column: Callable[[list[str]], bool]) -> int | None:
    rows = [_cells(line, delimiter) for line in lines]
    widths = [_width(cells) for cells in rows]
    for number, cells in enumerate(rows[1 : _MOST_TITLE_LINES + 1], 1):
        if names_column(cells) and not any(map(_NUMBER.fullmatch, cells)) and _is_under_title(widths, number):
            return number
    return None


def _likeliest_header(lines: list[str], delimiter: str, first: int, names_column: Callable[[list[str]], bool]) -> int:
    """The first line with several cells, so that the message about the missing column lists the real ones."""
    for number, line in enumerate(lines[: _MOST_TITLE_LINES + 1]):
        cells = _cells(line, delimiter)
        if _width(cells) > 1 and not names_column(cells):
            return number
    return first


def _is_under_title(widths: list[int], number: int) -> bool:
    """A title is narrower than the table. One line of it may be as wide, if an empty line sets the table apart."""
    as_wide = sum(width >= widths[number] for width in widths[:number])
    is_set_apart = widths[number - 1] == 0 and all(widths[number + 1 : number + 2])
    return as_wide == 0 or (as_wide == 1 and is_set_apart)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _width(cells: list[str]) -> int:
    """The number of filled cells. An empty first cell counts too, since pandas leaves its index without a name."""
    if not "".join(cells).strip():
        return 0
    return 1 + sum(1 for cell in cells[1:] if cell.strip())
