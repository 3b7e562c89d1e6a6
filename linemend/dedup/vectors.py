"""TF-IDF vectors, as scikit-learn's `TfidfVectorizer` makes them, except where those make unlike texts look alike."""

import math
from concurrent.futures import Executor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack, vstack

from linemend._support.arrays import Array
from linemend.dedup.words import WordCounts

KNOWN_WORDS = 10_000  # The size of the vocabulary: only the commonest words are known, as with `max_features`.
# Two texts that share a year and a "the" are alike in their known words, whatever else they say. So a text with fewer
# known words than this is compared on all of its words, down to a 不 or a 5.
_ENOUGH_KNOWN = 16
# Long texts are alike in their commonest words. So a word counts no more often than a short article could use it.
_MAX_TERM_FREQUENCY = 50
# Two books use all the common words, and often. So past this many words, a text is compared on which ones it has.
_BOOK_WORDS = 10_000
# In a short text, one sign or the order of two words can change the meaning. So its exact wording is a feature too,
# with this share of the squared weight: the cosine of two short texts that differ at all is lower by at least this.
_WORDING_SHARE = 0.1


def vectorise(counted: list[WordCounts], pool: Executor) -> csr_array:
    """A row of length 1 for each text, or an empty row if it has no known word. Rare features come first."""
    wordings = pa.concat_arrays([counts.wordings for counts in counted]).dictionary_encode()
    vectors = _with_wordings(_tf_idf(counted, pool), wordings.indices.fill_null(-1).to_numpy())
    return _without_unused_columns(vectors)


def _tf_idf(counted: list[WordCounts], pool: Executor) -> csr_array:
    words = pa.concat_arrays([counts.words for counts in counted]).dictionary_encode()
    batch_starts = np.cumsum([len(counts.words) for counts in counted[:-1]], dtype=np.int64)
    word_ids = np.split(words.indices.to_numpy(), batch_starts)
    frequency, document_frequency = np.zeros((2, len(words.dictionary)), np.int64)
    for ids, counts in zip(word_ids, counted, strict=True):
        frequency[ids] += counts.matrix.sum(axis=0).astype(np.int64)
        document_frequency[ids] += np.diff(counts.matrix.indptr)
    is_known = _known_words(words.dictionary, frequency)
    texts = sum(counts.matrix.shape[0] for counts in counted)
    idf = (np.log((1 + texts) / (1 + document_frequency)) + 1).astype(np.float32)
    column = np.empty(len(idf), np.int32)
    column[np.argsort(document_frequency, kind="stable")] = np.arange(len(idf))

    def weigh(counts: WordCounts, ids: Array) -> csr_array:
        order = np.argsort(column[ids])
        ids, matrix = ids[order], counts.matrix[:, order].tocsr()
        weights = _term_frequencies(matrix, is_known[ids]) * idf[ids][matrix.indices]
        vectors = csr_array((weights, column[ids][matrix.indices], matrix.indptr), (matrix.shape[0], len(column)))
        vectors.eliminate_zeros()
        vectors.data /= per_entry(vectors, np.sqrt(_row_sums(vectors, vectors.data**2)).astype(np.float32))
        return vectors

    return vstack(list(pool.map(weigh, counted, word_ids)), format="csr")


def _known_words(words: pa.Array, frequency: Array) -> Array:
    """Marks the commonest words of two or more characters."""
    is_known = np.zeros(len(words), bool)
    long_enough = np.flatnonzero(pc.binary_length(words).to_numpy() > 4)  # A character has four bytes.
    is_known[long_enough[np.argsort(-frequency[long_enough], kind="stable")[:KNOWN_WORDS]]] = True
    return is_known


def _term_frequencies(counts: csr_array, known: Array) -> Array:
    """For each entry of `counts`, the count that is weighed: 0 for a word that is left out."""
    is_known = known[counts.indices]
    known_in_row = _row_sums(counts, is_known)
    has_few_known = (known_in_row > 0) & (known_in_row < _ENOUGH_KNOWN)
    is_counted = is_known | per_entry(counts, has_few_known)
    frequencies: Array = np.where(is_counted, counts.data.clip(max=_MAX_TERM_FREQUENCY), 0)
    frequencies[per_entry(counts, counts.sum(axis=1) > _BOOK_WORDS)] = 1
    return frequencies


def _with_wordings(vectors: csr_array, wording_ids: Array) -> csr_array:
    """Adds a column for each distinct wording of a short text. `wording_ids` has -1 for the other texts."""
    is_short = (wording_ids >= 0) & (np.diff(vectors.indptr) > 0)
    if not is_short.any():
        return vectors
    vectors.data[per_entry(vectors, is_short)] *= math.sqrt(1 - _WORDING_SHARE)
    rows = np.flatnonzero(is_short).astype(np.int32)
    weights = np.full(len(rows), math.sqrt(_WORDING_SHARE), np.float32)
    wordings = csr_array((weights, (rows, wording_ids[rows])), (len(is_short), wording_ids.max() + 1))
    return hstack([wordings, vectors], format="csr")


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
    """The cumulative sum, with a 0 before it."""
    total = np.zeros(len(values) + 1)
    np.cumsum(values, dtype=np.float64, out=total[1:])
    return total


def per_entry(matrix: csr_array, of_rows: Array) -> Array:
    """Repeats each row's value for each of its entries."""
    return np.repeat(of_rows, np.diff(matrix.indptr))
