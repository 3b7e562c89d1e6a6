"""What an index holds, wherever it is kept. docs/lexicon.md describes the format."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from mmap import mmap
from typing import Any, NamedTuple, Protocol

import numpy as np

from linemend._support.arrays import Array
from linemend.errors import InputError, OutputError

FORMAT = 1
# An index keeps the embedding of this text, which shows whether a name still stands for the same model.
PROBE = "to mend a broken line, 修补断行"
_FLOAT = np.dtype("<f2")


class Entry(NamedTuple):
    term: str
    definition: str
    keywords: list[str]
    pos: list[str]  # Each keyword's part of speech.


class About(NamedTuple):
    model: str
    dimensions: int
    entries: int


class Definitions(NamedTuple):
    """A dictionary's distinct definitions, in the order of their first entries."""

    entries: list[list[Entry]]  # For each definition, the entries that have it.
    vectors: Array  # For each in turn, its embedding, and then each of its sentences' if it has several.
    vector_counts: Array


class Index(Protocol):
    """An index as the last finished build left it. A store's failures are raised as `LinemendError`."""

    def about(self) -> About | None:
        """None until a build has finished."""

    def entries(self) -> list[Entry]: ...

    def vectors(self, key: int) -> bytes | None: ...

    def all_vectors(self) -> Iterator[tuple[int, bytes]]: ...

    def search_tables(self) -> mmap | bytearray | None:
        """What was published with these entries to make opening quick. An index need not have any."""


class IndexWriter(Index, Protocol):
    """One build. Vectors are saved as they are made, so that it can resume, and the entries are replaced in one step.

    Builds may overlap. The one that started last wins, as it would if they ran in turn: an earlier one raises
    `superseded()` at its next write, and cannot harm the later one even if it was paused midway. So there is no lock
    for a killed build to leave behind.
    """

    def check_latest(self) -> None:
        """Raises `superseded()` if another build has started since this one."""

    def clear_vectors(self) -> None: ...

    def reserve(self, keys: Collection[int]) -> set[int]:
        """Declares the keys that this build needs, and returns those that have no vectors yet."""

    def add_vectors(self, vectors: dict[int, bytes]) -> None: ...

    def publish(self, about: About, entries: list[Entry], search_tables: bytes) -> None:
        """Replaces what a search reads, and removes the vectors that were not reserved."""


def vector_key(model: str, definition: str) -> int:
    return int.from_bytes(hashlib.blake2b(f"{model}\n{definition}".encode(), digest_size=8).digest(), signed=True)


def pack(vectors: Array) -> bytes:
    return vectors.astype(_FLOAT).tobytes()


def unpack(data: bytes, dimensions: int) -> Array:
    if len(data) % (dimensions * _FLOAT.itemsize):
        raise DamagedIndex()
    return np.frombuffer(data, _FLOAT).reshape(-1, dimensions)


def group_definitions(about: About, entries: list[Entry], vectors: Iterable[tuple[int, bytes]]) -> Definitions:
    """Raises `DamagedIndex` unless the entries are as many as `about` says, and all have their vectors."""
    stored = dict(vectors)
    by_definition: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_definition[entry.definition].append(entry)
    packed = [stored.get(vector_key(about.model, definition), b"") for definition in by_definition]
    if about.entries != len(entries) or not all(packed):
        raise DamagedIndex()
    counts = np.array([len(data) // (about.dimensions * _FLOAT.itemsize) for data in packed])
    return Definitions(list(by_definition.values()), unpack(b"".join(packed), about.dimensions), counts)


def check_format(found: Any) -> None:
    if found != FORMAT:
        raise InputError(
            "bad_index", f"The index has format {found}, and this linemend reads format {FORMAT}; upgrade linemend."
        )


def superseded() -> OutputError:
    return OutputError(
        "build_superseded", "A later build of this index has taken over; let it finish, or run this one again."
    )


class DamagedIndex(InputError):
    def __init__(
        self,
        code: str = "bad_index",
        message: str = "The index is unfinished or damaged; run linemend lexicon build on it again.",
    ) -> None:
        super().__init__(code, message)
