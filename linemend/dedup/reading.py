"""A corpus file: its rows as they are, and their texts and scores."""

import math
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from linemend._support import limits
from linemend._support.reading import reading
from linemend._support.records import (
    CSV_SUFFIXES,
    JSON_SUFFIXES,
    Table,
    check_supported,
    find_column,
    need_column,
    read_table,
    texts_in,
)
from linemend.errors import InputError

PARQUET_SUFFIXES = (".parquet", ".pq")
SUFFIXES = (*PARQUET_SUFFIXES, *CSV_SUFFIXES, *JSON_SUFFIXES)
# A .json file is read if it is named. It is never written, and in a folder it is mostly a data set's notes.
CORPUS_SUFFIXES = tuple(suffix for suffix in SUFFIXES if suffix != ".json")
SCORE_COLUMN = "quality_score"
_NO_SCORE = {"", "na", "n/a", "#n/a", "null", "none", "-"}
_DECIMAL_COMMA = re.compile(r"(?![-+]?[1-9]\d{0,2},\d{3}$)[-+]?\d+,\d+([eE][-+]?\d+)?")  # 1,234 could be either.

type Rows = Table | pa.Table  # Parquet stays in Arrow, which keeps its types.


class Corpus(NamedTuple):
    rows: Rows
    texts: list[str]
    score_column: str | None
    scores: list[float]  # NaN where there is none.
    title_lines: int  # The lines above the header of a CSV.


def read_corpus(path: Path, text_column: str, score_column: str | None, encoding: str | None) -> Corpus:
    """Reads a whole file, or raises `InputError`. Without a `score_column`, `quality_score` is used if it is there."""
    check_supported(path, SUFFIXES, ".parquet, .csv or .jsonl")
    rows = _read_parquet(path) if path.suffix.lower() in PARQUET_SUFFIXES else read_table(path, text_column, encoding)
    text = need_column(rows.column_names, text_column, "--text-column")
    if score_column:
        score: str | None = need_column(rows.column_names, score_column, "--score-column")
    else:
        score = find_column(rows.column_names, SCORE_COLUMN)
    texts = texts_in(_cells(rows, text), text)
    cells = _cells(rows, score) if score else [None] * len(texts)
    scores = [_score(cell, number) for number, cell in enumerate(cells, 1)]
    return Corpus(rows, texts, score, scores, rows.title_lines if isinstance(rows, Table) else 0)


def _read_parquet(path: Path) -> pa.Table:
    with reading(path, limits.TABLE_BYTES) as file:
        try:
            parquet = pq.ParquetFile(file)
            groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
            limits.check(parquet.metadata.num_rows, limits.TABLE_ROWS, "rows")
            limits.check(sum(group.total_byte_size for group in groups), limits.TABLE_BYTES, "once uncompressed")
            table = parquet.read()
        except (pa.ArrowException, OSError) as error:
            raise InputError("damaged", "The file is damaged or is not Parquet; get a fresh copy.") from error
    if len(set(table.column_names)) < table.num_columns:
        raise InputError("bad_row", "Two columns have one name; rename one of them.")
    # Arrow's ordinary text type holds no more than 2 GB.
    small = (pa.string(), pa.string_view())
    fields = [field.with_type(pa.large_string()) if field.type in small else field for field in table.schema]
    return table.cast(pa.schema(fields, table.schema.metadata))


def _cells(rows: Rows, column: str) -> list[Any]:
    if isinstance(rows, Table):
        return rows.cells(column)
    try:
        return list(rows[column].to_pylist())
    except ValueError as error:
        raise InputError("bad_row", f'"{column}" holds neither UTF-8 text nor numbers; name another column.') from error


def _score(cell: Any, number: int) -> float:
    if isinstance(cell, str):
        cell = unicodedata.normalize("NFKC", cell).strip()
        cell = None if cell.lower() in _NO_SCORE else cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
    try:
        return math.nan if cell is None else float(cell)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            "bad_row",
            f'The score "{str(cell)[:40]}" in row {number:,} is no plain number; write it as 1234.5 is written.',
        ) from error
