"""The report of dropped rows: its columns, and how to tell one from a corpus."""

import json
import re
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from linemend._support.records import JSON_SUFFIXES
from linemend.dedup.reading import PARQUET_SUFFIXES

REPORT_COLUMNS = ["file", "row", "reason", "text", "best_file", "best_row", "best_text", "similarity"]
_COLUMNS_OF_A_CUT = REPORT_COLUMNS[:4]  # In JSON Lines, a row that is no duplicate has only these.
_LONGEST_LINE = 65_536


def is_report(path: Path) -> bool:
    """Whether a file has exactly a report's columns. It reads only their names, and never raises."""
    try:
        return path.is_file() and set(_column_names(path)) in (set(REPORT_COLUMNS), set(_COLUMNS_OF_A_CUT))
    except OSError, ValueError, RecursionError, pa.ArrowException:
        return False  # Reading it as a corpus will name the cause.


def _column_names(path: Path) -> list[str]:
    with path.open("rb") as file:
        if path.suffix.lower() in PARQUET_SUFFIXES:
            return list(pq.read_schema(file).names)
        line = file.readline(_LONGEST_LINE).decode("utf-8-sig")
    if path.suffix.lower() in JSON_SUFFIXES:
        return list(row) if isinstance(row := json.loads(line), dict) else []
    return re.findall(r"\w+", line)
