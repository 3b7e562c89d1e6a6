"""An index in a folder, as one SQLite file."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from linemend.errors import InputError, OutputError, UsageError
from linemend.lexicon.index import FORMAT, About, Entry, check_format

FILE = "lexicon.sqlite"
_WAIT_SECONDS = 60  # For a build to finish writing, or a search to finish loading.
_TABLES = f"""
    BEGIN;
    CREATE TABLE about (model TEXT, dimensions INTEGER, entries INTEGER);
    CREATE TABLE entries (position INTEGER PRIMARY KEY, term TEXT, definition TEXT, keywords TEXT, pos TEXT);
    CREATE TABLE vectors (key INTEGER PRIMARY KEY, data BLOB);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


@contextmanager
def open_folder(folder: str | os.PathLike[str], writing: bool) -> Iterator["FolderIndex"]:
    if "://" in str(folder):
        raise UsageError("bad_option", "An index is a folder or a MongoDB database; start its URL with mongodb://.")
    path = Path(folder, FILE)
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.is_file():
            raise InputError("missing", f"{folder} holds no index; check its name, or run linemend lexicon build.")
        with closing(sqlite3.connect(path, _WAIT_SECONDS)) as database:
            if not writing:
                database.execute("BEGIN")  # All is then read from one build.
            elif not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                database.executescript(_TABLES)
            check_format(*database.execute("PRAGMA user_version").fetchone())
            yield FolderIndex(database)
    except FileExistsError as error:
        raise OutputError("output_exists", f"{folder} is a file; name a folder for the index.") from error
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise InputError("bad_index", f"{path} is damaged; delete it and build the index again.") from error
        if writing:
            raise OutputError(
                "output_failed", f"{path} could not be written ({error}); put that right and run it again to resume."
            ) from error
        raise InputError("unreadable", f"{path} cannot be read ({error}); check its permissions.") from error


class FolderIndex:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def about(self) -> About | None:
        row = self._database.execute("SELECT model, dimensions, entries FROM about").fetchone()
        return About(*row) if row else None

    def entries(self) -> list[Entry]:
        rows = self._database.execute("SELECT term, definition, keywords, pos FROM entries ORDER BY position")
        return [Entry(term, definition, keywords.split(), pos.split()) for term, definition, keywords, pos in rows]

    def keys(self) -> set[int]:
        return {key for (key,) in self._database.execute("SELECT key FROM vectors")}

    def vectors(self, key: int) -> bytes | None:
        row = self._database.execute("SELECT data FROM vectors WHERE key = ?", [key]).fetchone()
        return row[0] if row else None

    def all_vectors(self) -> Iterator[tuple[int, bytes]]:
        return self._database.execute("SELECT key, data FROM vectors")

    def add_vectors(self, vectors: dict[int, bytes]) -> None:
        with self._database:
            self._database.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    def remove_vectors(self, keys: Iterable[int]) -> None:
        with self._database:
            self._database.executemany("DELETE FROM vectors WHERE key = ?", ([key] for key in keys))

    def publish(self, about: About, entries: list[Entry]) -> None:
        rows = ((term, definition, " ".join(keywords), " ".join(pos)) for term, definition, keywords, pos in entries)
        with self._database:
            self._database.execute("DELETE FROM about")
            self._database.execute("DELETE FROM entries")
            self._database.execute("INSERT INTO about VALUES (?, ?, ?)", about)
            self._database.executemany("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", rows)
