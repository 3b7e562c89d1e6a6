"""An index in a MongoDB database, and a dictionary in one of its collections. No message repeats a URL's password."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bson import ObjectId
from pymongo import MongoClient, ReplaceOne, errors
from pymongo.database import Database

from linemend._support import limits
from linemend._support.records import Row, Table, find_column
from linemend.errors import InputError, LinemendError, UsageError
from linemend.lexicon.index import FORMAT, About, Entry, check_format

_WAIT_MS = 5000  # pymongo would wait half a minute for a server that is not there.
_KEYS_AT_ONCE = 50_000
_ABOUT = {"_id": "about"}


@contextmanager
def _connect(url: str) -> Iterator[Database[Row]]:
    patience: dict[str, Any] = (
        {} if "serverselectiontimeoutms" in url.lower() else {"serverSelectionTimeoutMS": _WAIT_MS}
    )
    try:
        client: MongoClient[Row] = MongoClient(url, **patience)
        database = client.get_default_database()
    except (errors.PyMongoError, ValueError):
        raise UsageError(
            "bad_option", "The MongoDB URL cannot be used; write it as mongodb://[USER:PASSWORD@]HOST[:PORT]/DATABASE."
        ) from None
    try:
        with client:
            yield database
    except errors.ConnectionFailure as error:
        raise LinemendError("mongodb_failed", "MongoDB cannot be reached; check the URL, and that it runs.") from error
    except errors.PyMongoError as error:
        cause = (getattr(error, "details", None) or {}).get("codeName", type(error).__name__)
        raise LinemendError(
            "mongodb_failed", f"MongoDB refused ({cause}); check the URL's user and password, and that user's rights."
        ) from error


def read_collection(url: str, name: str, columns: list[str]) -> Table:
    """Only `columns` are fetched, since a dictionary's other fields may be large."""
    with _connect(url) as database:
        if (first := database[name].find_one()) is None:
            raise InputError("missing", f"The collection {name} is empty or is not there; check its name and database.")
        limits.check(database[name].estimated_document_count(), limits.ENTRIES, "entries")
        wanted = [find_column(list(first), column) or column for column in columns]
        rows = list(database[name].find({}, wanted).sort("_id"))
    return Table(list(dict.fromkeys(column for row in (first, *rows) for column in row)), rows)


@contextmanager
def open_database(url: str, writing: bool) -> Iterator["DatabaseIndex"]:
    with _connect(url) as database:
        if writing:
            database.linemend_about.update_one(_ABOUT, {"$setOnInsert": {"format": FORMAT}}, upsert=True)
        if (about := database.linemend_about.find_one(_ABOUT)) is None:
            raise InputError("missing", f"The database {database.name} holds no index; run linemend lexicon build.")
        check_format(about.get("format"))
        yield DatabaseIndex(database, about)


class DatabaseIndex:
    """Each build writes its own entries, and then names itself in `about`: one write, which is all or nothing."""

    def __init__(self, database: Database[Row], about: Row) -> None:
        self._database = database
        self._about = about

    def about(self) -> About | None:
        return About(*(self._about[field] for field in About._fields)) if "build" in self._about else None

    def entries(self) -> list[Entry]:
        found = self._database.linemend_entries.find({"build": self._about.get("build")})
        return [Entry(*map(row.__getitem__, Entry._fields)) for row in sorted(found, key=lambda row: row["position"])]

    def keys(self) -> set[int]:
        return {row["_id"] for row in self._database.linemend_vectors.find({}, ["_id"])}

    def vectors(self, key: int) -> bytes | None:
        row = self._database.linemend_vectors.find_one({"_id": key})
        return row["data"] if row else None

    def all_vectors(self) -> Iterator[tuple[int, bytes]]:
        return ((row["_id"], row["data"]) for row in self._database.linemend_vectors.find())

    def add_vectors(self, vectors: dict[int, bytes]) -> None:
        writes = [ReplaceOne({"_id": key}, {"data": data}, upsert=True) for key, data in vectors.items()]
        self._database.linemend_vectors.bulk_write(writes, ordered=False)

    def remove_vectors(self, keys: Iterable[int]) -> None:
        keys = list(keys)
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            self._database.linemend_vectors.delete_many({"_id": {"$in": keys[start : start + _KEYS_AT_ONCE]}})

    def publish(self, about: About, entries: list[Entry]) -> None:
        build = ObjectId()
        rows = (entry._asdict() | {"build": build, "position": at} for at, entry in enumerate(entries, 1))
        self._database.linemend_entries.insert_many(rows, ordered=False)
        self._database.linemend_about.update_one(_ABOUT, {"$set": about._asdict() | {"build": build}})
        self._database.linemend_entries.delete_many({"build": {"$ne": build}})
