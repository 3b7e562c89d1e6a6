"""Search tables: all that ranking derives from a dictionary. A build stores them, so that a search starts at once."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from mmap import mmap
from typing import Any, Self

import numpy as np
import safetensors.numpy
from scipy.sparse import csr_array

from linemend._support.arrays import Array
from linemend.lexicon.keywords import HAN
from linemend.lexicon.ranking.entries import EntryTable
from linemend.lexicon.ranking.lexical import InvertedIndex
from linemend.lexicon.ranking.parts_of_speech import PosClassifier
from linemend.lexicon.ranking.semantic import EmbeddingTable
from linemend.lexicon.ranking.word_similarity import WordSimilarity
from linemend.lexicon.storage.index import Definitions
from linemend.lexicon.tensors import read_tensors

VERSION = 1  # Raise it with any change to what the tables hold. Stored ones of another version are then ignored.
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


@dataclass(frozen=True)
class SearchTables:
    entries: EntryTable
    embeddings: EmbeddingTable
    words: InvertedIndex
    similarity: WordSimilarity
    pos_probabilities: Array  # For each definition.
    is_chinese: Array  # For each definition.
    made_by: Array  # The version, and a checksum of the classifier behind `pos_probabilities`.

    @classmethod
    def of(cls, definitions: Definitions, classifier: PosClassifier) -> Self:
        """This takes seconds for a large dictionary."""
        firsts = [entries[0] for entries in definitions.entries]
        embeddings = EmbeddingTable.of(definitions.vectors, definitions.vector_counts)
        words = InvertedIndex.of(definitions.entries)
        return cls(
            entries=EntryTable.of(definitions.entries),
            embeddings=embeddings,
            words=words,
            similarity=WordSimilarity.of(words, embeddings.of_definitions()),
            pos_probabilities=classifier.probabilities((first.definition, first.term) for first in firsts),
            is_chinese=np.array([bool(HAN.search(first.definition)) for first in firsts]),
            made_by=_made_by(classifier),
        )

    @classmethod
    def from_bytes(cls, data: mmap | bytearray, classifier: PosClassifier) -> Self | None:
        """Tables that are views of `data`. None if it is incomplete, or was made by other code or weights."""
        try:
            tables: Self = _restore(cls, read_tensors(data), "tables")
        except KeyError, ValueError:
            return None
        return tables if np.array_equal(tables.made_by, _made_by(classifier)) else None

    def to_bytes(self) -> bytes:
        return safetensors.numpy.save(dict(_flatten(self, "tables")))


def _made_by(classifier: PosClassifier) -> Array:
    return np.array([VERSION, zlib.crc32(classifier.weights.tobytes())])


def _flatten(value: Any, name: str) -> Iterator[tuple[str, Array]]:
    """The arrays in nested dataclasses, each named by its path."""
    if is_dataclass(value):
        for field in fields(value):
            yield from _flatten(getattr(value, field.name), f"{name}.{field.name}")
    elif isinstance(value, csr_array):
        for part in _SPARSE_PARTS:
            yield from _flatten(getattr(value, part), f"{name}.{part}")
    else:
        yield name, np.ascontiguousarray(value)


def _restore(wanted: Any, arrays: dict[str, Array], name: str) -> Any:
    """The value of type `wanted` that `_flatten` took apart."""
    if isinstance(wanted, type) and is_dataclass(wanted):
        return wanted(*(_restore(field.type, arrays, f"{name}.{field.name}") for field in fields(wanted)))
    if wanted is csr_array:
        data, indices, indptr, shape = (arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        return csr_array((data, indices, indptr), tuple(shape))
    return arrays[name]
