"""Writes chosen rows as Parquet, CSV or JSON Lines, with all of their columns."""

import base64
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from linemend._support.records import CSV_SUFFIXES, Row, Table, find_column
from linemend._support.saving import saving
from linemend.dedup.reading import CORPUS_SUFFIXES, PARQUET_SUFFIXES, Rows
from linemend.errors import InputError, OutputError, UsageError

# A spreadsheet reads a cell as a formula if it starts with one of these signs, which East Asian versions also accept
# in full width. Only a signed number or a row of dashes is sure to compute nothing.
_FORMULA = r"^[\pZ\pC]*[-+=@－＋＝＠]"
_NO_FORMULA = r"^ *([-+][\d., ]*(\d[eE][-+]?\d+)?%?|-+) *$"
_ROWS_AT_ONCE = 4096


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in CORPUS_SUFFIXES:
        raise UsageError(
            "wrong_output_type", f"{path} names no format that is written; end it with .parquet, .csv or .jsonl."
        )


def with_column(rows: Rows, name: str, cells: Sequence[Any]) -> Rows:
    if isinstance(rows, Table):
        names = list(dict.fromkeys([*rows.column_names, name]))
        return Table(names, [row | {name: cell} for row, cell in zip(rows.rows, cells, strict=True)])
    return rows.append_column(name, pa.array(cells, pa.string()))


def take_rows(files: list[Rows], chosen: list[int]) -> Rows:
    """The chosen rows, in the order given. Row numbers run on from each file into the next."""
    files = [_renamed(rows, files[0].column_names) for rows in files]
    if any(isinstance(rows, Table) for rows in files):
        records = list(chain.from_iterable(map(_records, files)))
        names = dict.fromkeys(name for rows in files for name in rows.column_names)
        return Table(list(names), [records[number] for number in chosen])
    try:
        return pa.concat_tables(files, promote_options="permissive").take(pa.array(chosen, pa.int64()))
    except pa.ArrowException as error:
        raise InputError("bad_row", f"The files' columns do not fit together ({error}); use --out-dir.") from error


def _renamed(rows: Rows, names: list[str]) -> Rows:
    """`Text` in one file and `text` in another are one column."""
    own = rows.column_names
    new = {found: name for name in names if name not in own and (found := find_column(own, name)) not in (None, *names)}
    if not new:
        return rows
    if isinstance(rows, Table):
        records = [{new.get(name, name): cell for name, cell in row.items()} for row in rows.rows]
        return Table([new.get(name, name) for name in own], records)
    return rows.rename_columns(new)


def write_rows(
    path: Path, rows: Rows, sources: Iterable[Path], *, replace: bool = False, verbatim: bool = False
) -> int:
    """Writes a whole file or none, in the format of its suffix, and no more readable than any of `sources`.

    Returns how many cells of a CSV were escaped as text, which `verbatim` forbids.
    """
    suffix = path.suffix.lower()
    with saving(path, replace=replace, sources=sources) as file:
        try:
            if suffix in CSV_SUFFIXES:
                return _write_csv(file, rows, "\t" if suffix == ".tsv" else ",", verbatim)
            if suffix in PARQUET_SUFFIXES:
                pq.write_table(_to_arrow(rows) if isinstance(rows, Table) else rows, file)
            else:
                file.writelines(_as_json(row).encode(errors="backslashreplace") + b"\n" for row in _records(rows))
        except pa.ArrowException as error:
            raise OutputError("output_failed", f"{path} cannot hold these rows ({error}); try .jsonl.") from error
    return 0


def _write_csv(file: BinaryIO, rows: Rows, delimiter: str, verbatim: bool) -> int:
    if isinstance(rows, Table):
        columns = [_as_texts(rows.cells(name)) for name in rows.column_names]
    else:
        columns = [_as_texts(each.to_pylist()) if _is_compound(each.type) else _plain(each) for each in rows.columns]
    names, marked = pa.array(rows.column_names, pa.large_string()), 0
    if not verbatim:
        (names, *columns), counts = zip(*map(_escape_formulas, (names, *columns)), strict=True)
        marked = sum(counts)
    pyarrow.csv.write_csv(pa.table(columns, names.to_pylist()), file, pyarrow.csv.WriteOptions(delimiter=delimiter))
    return marked


def _escape_formulas(column: pa.Array) -> tuple[pa.Array, int]:
    """The column with an apostrophe before each formula, and how many there are."""
    if column.type not in (pa.string(), pa.large_string()):
        return column, 0
    is_formula = pc.and_not(pc.match_substring_regex(column, _FORMULA), pc.match_substring_regex(column, _NO_FORMULA))
    if count := pc.sum(is_formula, min_count=0).as_py():
        column = pc.if_else(is_formula, pc.utf8_replace_slice(column, 0, 0, "'"), column)
    return column, count


def _to_arrow(table: Table) -> pa.Table:
    def column(cells: list[Any]) -> pa.Array:
        try:
            return pa.array(cells)
        except pa.ArrowException, ValueError, OverflowError:  # A column of JSON Lines can mix types.
            return _as_texts(cells)

    return pa.table([column(table.cells(name)) for name in table.column_names], table.column_names)


def _records(rows: Rows) -> Iterator[Row]:
    if isinstance(rows, Table):
        yield from rows.rows
    else:
        for batch in pa.table(list(map(_plain, rows.columns)), rows.column_names).to_batches(_ROWS_AT_ONCE):
            yield from batch.to_pylist()


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The column with dates as text and NaN as null, since JSON and CSV have neither."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_temporal(column.type):
        return column.cast(pa.string())
    return pc.if_else(pc.is_nan(column), None, column) if pa.types.is_floating(column.type) else column


def _is_compound(data_type: pa.DataType) -> bool:
    return pa.types.is_nested(data_type) or "binary" in str(data_type) or isinstance(data_type, pa.BaseExtensionType)


def _as_texts(cells: list[Any]) -> pa.Array:
    texts = (cell if cell is None or isinstance(cell, str) else _as_text(cell) for cell in cells)
    return pa.array([text and text.encode(errors="backslashreplace") for text in texts], pa.large_string())


def _as_text(cell: Any) -> str:
    return _as_json(cell) if isinstance(cell, bool | list | dict) else _scalar_text(cell)


def _as_json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, default=_scalar_text, allow_nan=False)
    except ValueError:  # JSON has no such numbers, and only Python would read them.
        loose = json.dumps(value, default=_scalar_text)
        return _as_json(json.loads(loose, parse_constant=lambda name: None if name == "NaN" else name))


def _scalar_text(value: Any) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)
