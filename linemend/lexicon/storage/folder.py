"""An index in a folder: one SQLite file, and beside it a file of search tables."""

import os
import sqlite3
import stat
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from mmap import mmap
from pathlib import Path

from linemend._support.saving import allowed_by, save
from linemend.errors import InputError, OutputError, UsageError
from linemend.lexicon.storage.index import FORMAT, About, DamagedIndex, Entry, check_format, superseded
from linemend.lexicon.tensors import map_file

FILE = "lexicon.sqlite"
_TABLES_FILE = "lexicon-search-{}.safetensors"  # Each build has its own, since a running server maps the former one.
_WAIT_SECONDS = 60  # For a build to finish writing, or a search to finish loading.
# The trigger keeps search tables from outliving their entries, whichever version of linemend replaces those.
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS about (model TEXT, dimensions INTEGER, entries INTEGER);
    CREATE TABLE IF NOT EXISTS entries
        (position INTEGER PRIMARY KEY, term TEXT, definition TEXT, keywords TEXT, pos TEXT);
    CREATE TABLE IF NOT EXISTS vectors (key INTEGER PRIMARY KEY, data BLOB);
    CREATE TABLE IF NOT EXISTS builds (number INTEGER PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS search_tables (build INTEGER);
    CREATE TRIGGER IF NOT EXISTS forget_search_tables AFTER DELETE ON about BEGIN DELETE FROM search_tables; END;
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


@contextmanager
def open_index(folder: str | os.PathLike[str]) -> Iterator[FolderIndex]:
    path = _file_in(folder)
    try:
        if not path.is_file():
            raise InputError("missing", f"{folder} holds no index; check its name, or run linemend lexicon build.")
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as database:
            database.execute("BEGIN")  # All is then read from one build.
            if _is_empty(database):
                raise DamagedIndex()
            _check_format(database)
            yield FolderIndex(database, path)
    except (OSError, sqlite3.Error) as error:
        _raise_if_corrupt(path, error)
        raise InputError("unreadable", f"{path} cannot be read ({error}); check its permissions.") from error


@contextmanager
def start_build(folder: str | os.PathLike[str], sources: Sequence[Path]) -> Iterator[FolderWriter]:
    path = _file_in(folder)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, sources)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as database:
            if not _is_empty(database):
                _check_format(database)
            database.executescript(_SCHEMA)
            yield FolderWriter(database, path)
    except FileExistsError as error:
        raise OutputError("output_exists", f"{folder} is a file; name a folder for the index.") from error
    except (OSError, sqlite3.Error) as error:
        _raise_if_corrupt(path, error)
        raise OutputError(
            "output_failed", f"{path} could not be written ({error}); put that right and run it again to resume."
        ) from error


def _file_in(folder: str | os.PathLike[str]) -> Path:
    if "://" in str(folder):
        raise UsageError("bad_option", "An index is a folder or a MongoDB database; start its URL with mongodb://.")
    return Path(folder, FILE)


def _create(path: Path, sources: Sequence[Path]) -> None:
    """Makes sure that the file exists, and is no more readable than `sources`. Its journal gets the same mode."""
    allowed = 0o777
    for source in sources:
        allowed &= allowed_by(source, path.parent)
    path.touch(0o644 & allowed)
    mode = stat.S_IMODE(path.stat().st_mode)
    if mode & ~allowed:
        path.chmod(mode & allowed)


def _is_empty(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT 1 FROM sqlite_master").fetchone()


def _check_format(database: sqlite3.Connection) -> None:
    check_format(*database.execute("PRAGMA user_version").fetchone())


def _raise_if_corrupt(path: Path, error: Exception) -> None:
    if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
        raise InputError("bad_index", f"{path} is damaged; delete it and build the index again.") from error


class FolderIndex:
    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self._path = database, path

    def about(self) -> About | None:
        row = self._database.execute("SELECT model, dimensions, entries FROM about").fetchone()
        return About(*row) if row else None

    def entries(self) -> list[Entry]:
        rows = self._database.execute("SELECT term, definition, keywords, pos FROM entries ORDER BY position")
        return [Entry(term, definition, keywords.split(), pos.split()) for term, definition, keywords, pos in rows]

    def vectors(self, key: int) -> bytes | None:
        row = self._database.execute("SELECT data FROM vectors WHERE key = ?", [key]).fetchone()
        return row[0] if row else None

    def all_vectors(self) -> Iterator[tuple[int, bytes]]:
        return self._database.execute("SELECT key, data FROM vectors")

    def search_tables(self) -> mmap | None:
        if path := self._published_tables():
            with suppress(OSError, ValueError):  # The file is missing, unreadable or empty.
                return map_file(path)
        return None

    def _published_tables(self) -> Path | None:
        if not self._database.execute("SELECT 1 FROM sqlite_master WHERE name = 'search_tables'").fetchone():
            return None
        row = self._database.execute("SELECT build FROM search_tables").fetchone()
        return self._path.with_name(_TABLES_FILE.format(*row)) if row else None


class FolderWriter(FolderIndex):
    """Each write is a transaction that first checks that this build is the latest."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        super().__init__(database, path)
        self._reserved: Collection[int] = ()
        with database:
            self._number = database.execute("INSERT INTO builds VALUES (NULL)").lastrowid

    def check_latest(self) -> None:
        if self._database.execute("SELECT 1 FROM builds WHERE number > ?", [self._number]).fetchone():
            raise superseded()

    def clear_vectors(self) -> None:
        with self._transaction():
            self._database.execute("DELETE FROM vectors")

    def reserve(self, keys: Collection[int]) -> set[int]:
        self._reserved = keys
        return set(keys) - self._keys()

    def add_vectors(self, vectors: dict[int, bytes]) -> None:
        with self._transaction():
            self._database.executemany("REPLACE INTO vectors VALUES (?, ?)", vectors.items())

    def publish(self, about: About, entries: list[Entry], search_tables: bytes) -> None:
        rows = ((term, definition, " ".join(keywords), " ".join(pos)) for term, definition, keywords, pos in entries)
        tables_file = self._path.with_name(_TABLES_FILE.format(self._number))
        with self._transaction():
            outdated = set(self._path.parent.glob(_TABLES_FILE.format("*"))) - {tables_file}
            save(tables_file, search_tables, replace=True, sources=[self._path])
            self._database.execute("DELETE FROM about")
            self._database.execute("DELETE FROM entries")
            self._database.execute("INSERT INTO about VALUES (?, ?, ?)", about)
            self._database.executemany("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", rows)
            self._database.execute("INSERT INTO search_tables VALUES (?)", [self._number])
            unused = self._keys().difference(self._reserved)
            self._database.executemany("DELETE FROM vectors WHERE key = ?", ([key] for key in unused))
        for path in outdated:
            with suppress(OSError):  # Windows keeps a file that a server has open; a later build removes it.
                path.unlink()

    def _keys(self) -> set[int]:
        return {key for (key,) in self._database.execute("SELECT key FROM vectors")}

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self.check_latest()
            yield
