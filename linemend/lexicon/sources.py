"""Reads a dictionary's terms and definitions from a file or a MongoDB collection."""

import os
from collections.abc import Iterable
from pathlib import Path

from linemend._support.records import need_column, read_table, texts_in
from linemend.errors import UsageError
from linemend.lexicon.extra import require_extra
from linemend.lexicon.storage import is_mongodb


class FileTerms(list[tuple[str, str]]):
    """Terms and definitions that remember their file, so that an index of them is no more readable than that."""

    def __init__(self, terms: Iterable[tuple[str, str]], path: Path) -> None:
        super().__init__(terms)
        self.path = path.absolute()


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
        from linemend.lexicon.storage.mongodb import read_collection

        table = read_collection(str(source), collection, [term_column, definition_column])
    else:
        table = read_table(Path(source), definition_column, encoding)
    term = need_column(table.column_names, term_column, "--term-column")
    definition = need_column(table.column_names, definition_column, "--definition-column")
    terms = zip(texts_in(table.cells(term), term), texts_in(table.cells(definition), definition), strict=True)
    return list(terms) if collection else FileTerms(terms, Path(source))
