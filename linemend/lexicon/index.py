"""What an index holds, wherever it is kept. docs/lexicon.md describes the format."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Protocol

import numpy as np

from linemend._support.arrays import Array
from linemend.errors import InputError

FORMAT = 1
_NUMBER = np.dtype("<f2")


class Entry(NamedTuple):
    term: str
    definition: str
    keywords: list[str]
    pos: list[str]  # Each keyword's part of speech.


class About(NamedTuple):
    model: str
    dimensions: int
    entries: int


class Index(Protocol):
    """Vectors are added as they are made, so a build resumes. Entries are replaced at once, so none is half built."""

    def about(self) -> About | None:
        """None until a build has finished."""

    def entries(self) -> list[Entry]: ...
    def keys(self) -> set[int]: ...
    def vectors(self, key: int) -> bytes | None: ...
    def all_vectors(self) -> Iterator[tuple[int, bytes]]: ...
    def add_vectors(self, vectors: dict[int, bytes]) -> None: ...
    def remove_vectors(self, keys: Iterable[int]) -> None: ...
    def publish(self, about: About, entries: list[Entry]) -> None: ...


def check_format(found: Any) -> None:
    if found != FORMAT:
        raise InputError(
            "bad_index", f"The index has format {found}, and this linemend reads format {FORMAT}; upgrade linemend."
        )


def damaged() -> InputError:
    return InputError("bad_index", "The index is unfinished or damaged; run linemend lexicon build on it again.")


def packed(vectors: Array) -> bytes:
    return vectors.astype(_NUMBER).tobytes()


def unpacked(data: bytes, dimensions: int) -> Array:
    if len(data) % (dimensions * _NUMBER.itemsize):
        raise damaged()
    return np.frombuffer(data, _NUMBER).reshape(-1, dimensions).astype(np.float32)
