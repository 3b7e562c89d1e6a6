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
from linemend._support.csv_header import SAMPLE_LINES, Header, find_header
from linemend._support.decoding import check_is_text, codec_of, decoding
from linemend._support.reading import empty_file, read_file
from linemend.errors import InputError

_DELIMITERS = {".csv": ",;\t|", ".tsv": "\t,;|"}  # The likeliest first.
CSV_SUFFIXES = tuple(_DELIMITERS)
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_START = 256  # Characters that show what a file is.
_COLUMNS_SHOWN = 12

Row = dict[str, Any]


class Table(NamedTuple):
    column_names: list[str]
    rows: list[Row]  # Every cell of a CSV is text. A row may lack some columns.
    title_lines: int = 0  # The lines above the header of a CSV, which are not part of the table.

    def cells(self, column: str) -> list[Any]:
        return [row.get(column) for row in self.rows]


def read_table(path: Path, column: str, encoding: str | None = None) -> Table:
    """Reads a whole file, in the format of its suffix, or raises `InputError` with the line that is wrong.

    `column` is one that the table should have, which helps to find the header and the delimiter of a CSV. The caller
    checks that it is there.
    """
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
    return (
        wanted
        if wanted in columns
        else next((name for name in columns if _normalised(name) == _normalised(wanted)), None)
    )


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


def _normalised(name: str) -> str:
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
    except ValueError, RecursionError:
        return None


def _read_csv(lines: TextIO, column: str, delimiters: str) -> Table:
    csv.field_size_limit(2**31 - 1)
    sample = list(islice(_from_start(lines), SAMPLE_LINES))
    header = find_header(sample, delimiters, lambda cells: find_column(cells, column) is not None)
    records = _records(islice(_from_start(lines), header.lines_above, None), header)
    columns = _distinct(next(records, (0, []))[1])
    rows = []
    for number, cells in records:
        if any(cells[len(columns) :]):
            raise InputError(
                "bad_row",
                f'Line {number:,} has more cells than the header; put quotes around text with "{header.delimiter}".',
            )
        if len(columns) == 1 or any(cell and not cell.isspace() for cell in cells):  # Not a spreadsheet's empty row.
            rows.append(dict(zip(columns, cells, strict=False)))
            limits.check(len(rows), limits.TABLE_ROWS, "rows")
    return Table(columns, rows, header.lines_above)


def _records(lines: Iterable[str], header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each with the number of its first line. Reading is strict, or a stray quote would swallow the rows after it."""
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=header.spaced, strict=True)
    number = header.lines_above + 1
    try:
        for cells in reader:
            if cells:
                yield number, cells
            number = header.lines_above + reader.line_num + 1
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
