"""Reads a dictionary's terms and definitions from a file or a MongoDB collection."""

import os
from pathlib import Path

from linemend._support.records import need_column, read_table, texts_in
from linemend.errors import UsageError
from linemend.lexicon.stores import is_mongodb, require_extra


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
        require_extra()
        from linemend.lexicon.mongodb import read_collection

        table = read_collection(str(source), collection, [term_column, definition_column])
    else:
        table = read_table(Path(source), definition_column, encoding)
    term = need_column(table.column_names, term_column, "--term-column")
    definition = need_column(table.column_names, definition_column, "--definition-column")
    return list(zip(texts_in(table.cells(term), term), texts_in(table.cells(definition), definition), strict=True))
