"""TF-IDF vectors, as scikit-learn's `TfidfVectorizer` makes them, except where those make unlike texts look alike."""

from concurrent.futures import Executor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from linemend._support.arrays import Array
from linemend.dedup.words import Counts

KNOWN_WORDS = 10_000
# Two texts that share a year and a "the" are alike in their known words, whatever else they say. So a text with fewer
# known words than this is compared on all of its words, down to a 不 or a 5.
_ENOUGH_KNOWN = 16
# Long texts are alike in their commonest words. So a word counts no more often than a short article could use it.
_MOST_USES = 50
# Two books use all the common words, and often. So past this many words, a text is compared on which ones it has.
_BOOK = 10_000


def vectorise(counted: list[Counts], pool: Executor) -> csr_array:
    """A row of length 1 for each text, or an empty row if it has no known word. Rare words have the first columns."""
    words = pa.concat_arrays([counts.words for counts in counted]).dictionary_encode()
    ids = np.split(words.indices.to_numpy(), np.cumsum([len(counts.words) for counts in counted[:-1]], dtype=np.int64))
    uses, users = np.zeros((2, len(words.dictionary)), np.int64)
    for own, (_, matrix) in zip(ids, counted, strict=True):
        uses[own] += matrix.sum(axis=0).astype(np.int64)
        users[own] += np.diff(matrix.indptr)
    known = np.zeros(len(uses), bool)
    long_enough = np.flatnonzero(pc.binary_length(words.dictionary).to_numpy() > 4)  # Two characters, or more.
    known[long_enough[np.argsort(-uses[long_enough], kind="stable")[:KNOWN_WORDS]]] = True
    texts = sum(counts.matrix.shape[0] for counts in counted)
    rarity = (np.log((1 + texts) / (1 + users)) + 1).astype(np.float32)
    column = np.empty(len(uses), np.int32)
    column[np.argsort(users, kind="stable")] = np.arange(len(uses))

    def weigh(counts: Counts, own: Array) -> csr_array:
        order = np.argsort(column[own])
        own, matrix = own[order], counts.matrix[:, order].tocsr()
        weights = _uses_that_count(matrix, known[own]) * rarity[own][matrix.indices]
        vectors = csr_array((weights, column[own][matrix.indices], matrix.indptr), (matrix.shape[0], len(column)))
        vectors.eliminate_zeros()
        vectors.data /= each_entry(vectors, np.sqrt(_row_sums(vectors, vectors.data**2)).astype(np.float32))
        return vectors

    return _without_unused_columns(vstack(list(pool.map(weigh, counted, ids)), format="csr"))


def _uses_that_count(counts: csr_array, known: Array) -> Array:
    is_known = known[counts.indices]
    found = _row_sums(counts, is_known)
    is_short, is_book = (found > 0) & (found < _ENOUGH_KNOWN), counts.sum(axis=1) > _BOOK
    uses: Array = counts.data.clip(max=_MOST_USES) * (is_known | each_entry(counts, is_short))
    uses[each_entry(counts, is_book)] = 1
    return uses


def _without_unused_columns(vectors: csr_array) -> csr_array:
    used = np.zeros(vectors.shape[1], bool)
    used[vectors.indices] = True
    columns = (np.cumsum(used, dtype=np.int32) - 1)[vectors.indices]
    return csr_array((vectors.data, columns, vectors.indptr), (vectors.shape[0], np.count_nonzero(used)))


def _row_sums(matrix: csr_array, values: Array) -> Array:
    """`values` has a number for each entry of the matrix."""
    sums: Array = np.diff(running_total(values)[matrix.indptr])
    return sums


def running_total(values: Array) -> Array:
    """The sum of all before each value, and lastly of all."""
    total = np.zeros(len(values) + 1)
    np.cumsum(values, dtype=np.float64, out=total[1:])
    return total


def each_entry(matrix: csr_array, of_rows: Array) -> Array:
    return np.repeat(of_rows, np.diff(matrix.indptr))
