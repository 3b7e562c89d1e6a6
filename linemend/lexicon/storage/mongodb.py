"""An index in a MongoDB database, and a dictionary in one of its collections. No message repeats a URL's password."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from bson import ObjectId
from gridfs import GridFS
from gridfs.errors import GridFSError
from pymongo import MongoClient, ReturnDocument, UpdateOne, errors
from pymongo.database import Database

from linemend._support import limits
from linemend._support.records import Row, Table, find_column
from linemend.errors import InputError, LinemendError, UsageError
from linemend.lexicon.storage.index import FORMAT, About, Entry, check_format, superseded

_WAIT_MS = 5000  # pymongo would wait half a minute for a server that is not there.
_KEYS_AT_ONCE = 50_000
_ABOUT = {"_id": "about"}
_SEARCH_TABLES = "linemend_search"  # A GridFS bucket.


@contextmanager
def _connect(url: str) -> Iterator[Database[Row]]:
    timeout: dict[str, Any] = (
        {} if "serverselectiontimeoutms" in url.lower() else {"serverSelectionTimeoutMS": _WAIT_MS}
    )
    try:
        client: MongoClient[Row] = MongoClient(url, **timeout)
        database = client.get_default_database()
    except errors.PyMongoError, ValueError:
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
def open_index(url: str) -> Iterator[DatabaseIndex]:
    with _connect(url) as database:
        if (about := database.linemend_about.find_one(_ABOUT)) is None:
            raise InputError("missing", f"The database {database.name} holds no index; run linemend lexicon build.")
        check_format(about.get("format"))
        yield DatabaseIndex(database, about)


@contextmanager
def start_build(url: str) -> Iterator[DatabaseWriter]:
    with _connect(url) as database:
        if found := database.linemend_about.find_one(_ABOUT):
            check_format(found.get("format"))
        start = {"$setOnInsert": {"format": FORMAT}, "$inc": {"number": 1}}
        about = database.linemend_about.find_one_and_update(
            _ABOUT, start, upsert=True, return_document=ReturnDocument.AFTER
        )
        assert about is not None
        yield DatabaseWriter(database, about)


class DatabaseIndex:
    """Reads the build that `about` names. If another is published meanwhile, entries go missing: open it again."""

    def __init__(self, database: Database[Row], about: Row) -> None:
        self._database = database
        self._about = about
        self._files = GridFS(database, _SEARCH_TABLES)

    def about(self) -> About | None:
        return About(*(self._about[field] for field in About._fields)) if "build" in self._about else None

    def entries(self) -> list[Entry]:
        found = self._database.linemend_entries.find({"build": self._about.get("build")})
        return [Entry(*map(row.__getitem__, Entry._fields)) for row in sorted(found, key=lambda row: row["position"])]

    def vectors(self, key: int) -> bytes | None:
        row = self._database.linemend_vectors.find_one({"_id": key})
        return row["data"] if row else None

    def all_vectors(self) -> Iterator[tuple[int, bytes]]:
        return ((row["_id"], row["data"]) for row in self._database.linemend_vectors.find())

    def search_tables(self) -> bytearray | None:
        with suppress(GridFSError), self._files.get(self._about.get("build")) as file:
            data = bytearray()
            while chunk := file.readchunk():
                data += chunk
            return data
        return None


class DatabaseWriter(DatabaseIndex):
    """A lone MongoDB server has no transactions, so only a write to one document is all or nothing.

    Each build therefore takes the next `number`, marks what it needs with it, and removes only what has a lower one.
    It writes its own entries, and then names them in `about`, provided that it is still the latest.
    """

    def __init__(self, database: Database[Row], about: Row) -> None:
        super().__init__(database, about)
        self._mark = {"number": about["number"]}
        self._earlier = {"number": {"$not": {"$gte": about["number"]}}}  # This also matches what has no number.

    def check_latest(self) -> None:
        if not self._database.linemend_about.find_one(_ABOUT | self._mark):
            raise superseded()

    def clear_vectors(self) -> None:
        self._database.linemend_vectors.delete_many(self._earlier)

    def reserve(self, keys: Collection[int]) -> set[int]:
        vectors, wanted, missing = self._database.linemend_vectors, list(keys), set(keys)
        for start in range(0, len(wanted), _KEYS_AT_ONCE):
            some = {"_id": {"$in": wanted[start : start + _KEYS_AT_ONCE]}}
            vectors.update_many(some, {"$max": self._mark})
            # One without the mark was added just now by an earlier build, which might still remove it.
            missing -= {row["_id"] for row in vectors.find(some | self._mark, ["_id"])}
        return missing

    def add_vectors(self, vectors: dict[int, bytes]) -> None:
        self.check_latest()
        writes = [
            UpdateOne({"_id": key}, {"$set": {"data": data}, "$max": self._mark}, upsert=True)
            for key, data in vectors.items()
        ]
        self._database.linemend_vectors.bulk_write(writes, ordered=False)

    def publish(self, about: About, entries: list[Entry], search_tables: bytes) -> None:
        build = {"build": ObjectId()}
        rows = (entry._asdict() | build | self._mark | {"position": at} for at, entry in enumerate(entries, 1))
        self._database.linemend_entries.insert_many(rows, ordered=False)
        self._files.put(search_tables, _id=build["build"], **self._mark)
        named = self._database.linemend_about.update_one(_ABOUT | self._mark, {"$set": about._asdict() | build})
        if not named.matched_count:
            self._remove(self._mark)
            raise superseded()
        self._remove(self._earlier)
        self._database.linemend_vectors.delete_many(self._earlier)

    def _remove(self, builds: Row) -> None:
        self._database.linemend_entries.delete_many(builds)
        for file in self._database[_SEARCH_TABLES].files.find(builds):
            self._files.delete(file["_id"])
