"""Rows with named columns, from CSV or JSON Lines as people really save them."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from linemend._support import limits
from linemend._support.decoding import check_is_text, codec_of, decoding
from linemend._support.reading import empty_file, read_file
from linemend.errors import InputError

_DELIMITERS = {".csv": ",;\t|", ".tsv": "\t,;|"}  # The likeliest first.
CSV_SUFFIXES = tuple(_DELIMITERS)
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_TITLE_LINES = 20  # A spreadsheet may have this many above its header.
_START = 256  # Characters that show what a file is.
_COLUMNS_SHOWN = 12

Row = dict[str, Any]


class Table(NamedTuple):
    column_names: list[str]
    rows: list[Row]  # Every cell of a CSV is text. A row may lack some columns.

    def cells(self, column: str) -> list[Any]:
        return [row.get(column) for row in self.rows]


def read_table(path: Path, column: str, encoding: str | None = None) -> Table:
    """`column` is one that the table should have. It shows which line of a CSV is the header, and how it is parted."""
    suffix = path.suffix.lower()
    check_supported(path, (*CSV_SUFFIXES, *JSON_SUFFIXES), ".csv or .jsonl")
    data = read_file(path, limits.TABLE_BYTES)
    if not data or data.isspace():
        raise empty_file()
    codec = codec_of(data, encoding)
    with decoding(codec):
        lines = io.TextIOWrapper(io.BytesIO(data), codec, newline="")
        check_is_text(lines.read(_START))
        return _read_csv(lines, column, _DELIMITERS[suffix]) if suffix in CSV_SUFFIXES else _read_json(lines)


def check_supported(path: Path, suffixes: Sequence[str], usual: str) -> None:
    """A name that is not there is left for reading to report."""
    if path.suffix.lower() not in suffixes and os.path.lexists(path):
        raise InputError("unsupported", f"This kind of file is not supported; save it as {usual}.")


def find_column(columns: Sequence[str], wanted: str) -> str | None:
    """`Quality Score` will do for `quality_score`."""
    return wanted if wanted in columns else next((name for name in columns if _bare(name) == _bare(wanted)), None)


def need_column(columns: Sequence[str], wanted: str, option: str) -> str:
    if (found := find_column(columns, wanted)) is None:
        there = ", ".join(name[:40] for name in columns[:_COLUMNS_SHOWN]) or "none"
        raise InputError(
            "missing_column", f'There is no column "{wanted}" (there are: {there}); name one with {option}.'
        )
    return found


def texts_in(cells: list[Any], column: str) -> list[str]:
    texts = []
    for number, cell in enumerate(cells, 1):
        if not isinstance(cell, str | int | float | None):
            raise InputError("bad_row", f'"{column}" is not text in row {number:,}; give each text a row of its own.')
        texts.append("" if cell is None or cell != cell else str(cell))  # pandas leaves NaN in an empty cell.
    return texts


def _bare(name: str) -> str:
    return "_".join(name.casefold().split())


def _from_start(lines: TextIO) -> TextIO:
    lines.seek(0)
    if lines.read(1) != "\ufeff":
        lines.seek(0)
    return lines


def _read_json(lines: TextIO) -> Table:
    """JSON Lines, or one list."""
    if _from_start(lines).read(_START).lstrip().startswith("["):
        rows = _parsed(_from_start(lines).read())
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise InputError("bad_row", "The file is not a JSON list of objects; put one whole object on each line.")
    else:
        rows = list(islice(_objects(_from_start(lines)), limits.TABLE_ROWS + 1))
    limits.check(len(rows), limits.TABLE_ROWS, "rows")
    return Table(list(dict.fromkeys(name for row in rows for name in row)), rows)


def _objects(lines: TextIO) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if isinstance(row := _parsed(line), dict):
            yield row
        elif not line.isspace():
            raise InputError("bad_row", f"Line {number:,} is not a JSON object; put one whole object on each line.")


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _read_csv(lines: TextIO, column: str, marks: str) -> Table:
    csv.field_size_limit(2**31 - 1)
    titles, delimiter = _find_header(list(islice(_from_start(lines), _TITLE_LINES)), column, marks)
    records = _records(islice(_from_start(lines), titles, None), delimiter, titles)
    columns = _distinct(next(records, (0, []))[1])
    rows = []
    for number, cells in records:
        if any(cells[len(columns) :]):
            raise InputError(
                "bad_row", f'Line {number:,} has more cells than the header; put quotes around text with "{delimiter}".'
            )
        if len(columns) == 1 or any(cell and not cell.isspace() for cell in cells):  # Not a spreadsheet's empty row.
            rows.append(dict(zip(columns, cells, strict=False)))
            limits.check(len(rows), limits.TABLE_ROWS, "rows")
    return Table(columns, rows)


def _find_header(lines: list[str], column: str, marks: str) -> tuple[int, str]:
    """How many lines come before it, and its delimiter, with a space if that is typed after each."""
    for number, line in enumerate(lines):
        for mark in marks:
            if find_column(next(csv.reader([line], delimiter=mark, skipinitialspace=True), []), column) is not None:
                return number, mark + " " * (0 < line.count(mark) == line.count(mark + " "))
    return 0, max(marks, key="".join(lines[:1]).count)


def _records(lines: Iterable[str], delimiter: str, titles: int) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line. Reading is strict, or a stray quote would swallow the rows after it."""
    reader = csv.reader(lines, delimiter=delimiter[0], skipinitialspace=delimiter[1:] == " ", strict=True)
    number = titles + 1
    try:
        for cells in reader:
            if cells:
                yield number, cells
            number = titles + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            "bad_row", f"Line {number:,} has a stray or unclosed quote; close it, and double each quote inside a cell."
        ) from error


def _distinct(header: list[str]) -> list[str]:
    """A repeated name is numbered, so that no column hides another."""
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        while name in names:
            name += f".{number}"
        names[name] = None
    return list(names)
