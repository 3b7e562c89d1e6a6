"""Reads a dictionary's terms and definitions from a file or a MongoDB collection."""

import os
from collections.abc import Iterator
from pathlib import Path

from linemend.errors import InputError, UsageError
from linemend.lexicon.index import is_mongodb
from linemend.tables import Table, need_column, read_table


def read_terms(
    source: str | os.PathLike[str],
    *,
    collection: str | None = None,
    term_column: str = "term",
    definition_column: str = "definition",
    encoding: str | None = None,
) -> list[tuple[str, str]]:
    """Each row's term and definition. `source` is a CSV or JSON Lines file, or a MongoDB URL with a `collection`."""
    if is_mongodb(source) != bool(collection):
        raise UsageError("bad_option", "A MongoDB URL and --collection go together; give both, or a file alone.")
    if collection:
        from linemend.lexicon.mongodb import read_collection

        table = read_collection(str(source), collection, [term_column, definition_column])
    else:
        table = read_table(Path(source), definition_column, encoding)
    terms = _texts(table, need_column(table.columns, term_column, "--term-column"))
    definitions = _texts(table, need_column(table.columns, definition_column, "--definition-column"))
    return list(zip(terms, definitions, strict=True))


def _texts(table: Table, column: str) -> Iterator[str]:
    for number, row in enumerate(table.rows, 1):
        cell = row.get(column)
        if cell is None or cell != cell:  # Only NaN, which pandas writes for an empty cell, differs from itself.
            yield ""
        elif isinstance(cell, str | int | float):
            yield str(cell)
        else:
            raise InputError("bad_row", f'"{column}" is not text in row {number:,}; give each sense a row of its own.')
