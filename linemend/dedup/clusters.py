"""Finds the connected components of the pairs of vectors with a high cosine, without comparing all pairs.

It uses prefix filtering. A vector's prefix is its rarest features, just enough of them that no vector can be close to
it without sharing one. So only vectors whose prefixes overlap are candidates. Their random projections are compared
first, and few pairs need an exact cosine.
"""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from linemend._support.arrays import Array
from linemend._support.progress import Progress
from linemend.dedup.projections import project
from linemend.dedup.vectors import per_entry, running_total

_ROUNDING = 1e-5  # Equal vectors must reach a similarity of 1.
_LONG_PREFIXES = 0.85  # Below this similarity, groups may overlap so much that comparing all rows is less work.
_EQUALITY_DIRECTIONS = 8  # Vectors are equal if their projections on this many directions agree to the bit.
_SMALLEST_GROUP = 96  # Smaller ones are compared together, since each product has a fixed cost.
_BLOCK_ROWS, _BLOCK_COLUMNS = 256, 2048  # The size of one matrix product, which stays in the processor's cache.
_PAIRS_AT_ONCE = 16_384
_PRODUCT_GAIN = 16  # A pair costs this much more by itself than within a product of matrices.


def cluster(vectors: csr_array, similarity: float, progress: Progress) -> Array:
    """A label for each row. Rows with one label are linked by a chain of pairs that reach `similarity`."""
    clusters = _Clusters(vectors, similarity - _ROUNDING)
    groups = _groups(vectors, similarity - _ROUNDING)
    is_first = clusters.link_equals()
    work = np.cumsum([len(group) ** 2 for group in groups])
    for group, done in zip(groups, work, strict=True):
        clusters.search(group[is_first[group]])
        progress(done / work[-1])
    clusters.link_candidates()
    return clusters.labels


def cosines(vectors: csr_array, left: Array, right: Array) -> Array:
    """The exact cosine of each pair of rows."""
    found = np.zeros(len(left), np.float32)
    for some in _slices(len(left), _PAIRS_AT_ONCE):
        (rows, at_row), (columns, at_column) = (np.unique(side[some], return_inverse=True) for side in (left, right))
        if len(rows) * len(columns) < _PRODUCT_GAIN * len(at_row):
            found[some] = (vectors[columns] @ vectors[rows].T).toarray()[at_column, at_row]
        else:
            found[some] = vectors[left[some]].multiply(vectors[right[some]]).sum(axis=1)
    return found


def _groups(vectors: csr_array, similarity: float) -> list[Array]:
    """Lists of rows, such that each close pair is in at least one."""
    by_word = vstack(
        [_prefixes(vectors[rows], similarity) for rows in _slices(vectors.shape[0], _BLOCK_COLUMNS)]
    ).tocsc()
    _, first = np.unique(by_word.indptr // _SMALLEST_GROUP, return_index=True)
    groups = [by_word.indices[start:end] for start, end in pairwise([*by_word.indptr[first], by_word.nnz])]
    all_rows = np.flatnonzero(np.diff(vectors.indptr))
    if similarity < _LONG_PREFIXES and sum(len(group) ** 2 for group in groups) > len(all_rows) ** 2:
        groups = [all_rows]
    return [group for group in groups if len(group) > 1]


def _prefixes(vectors: csr_array, similarity: float) -> csr_array:
    weight = running_total(vectors.data**2)
    inside = weight[:-1] - per_entry(vectors, weight[vectors.indptr[:-1]]) <= 1 - similarity**2
    ends = running_total(inside)[vectors.indptr].astype(vectors.indptr.dtype)
    return csr_array((inside[inside], vectors.indices[inside], ends), vectors.shape)


class _Clusters:
    def __init__(self, vectors: csr_array, similarity: float) -> None:
        self.labels: Array = np.arange(vectors.shape[0])
        self._vectors = vectors
        self._similarity = similarity
        self._projections, self._candidate_cosine = project(vectors, similarity)
        self._pairs: list[Array] = []
        self._waiting = 0
        self._seen = np.array([np.iinfo(np.int64).max])  # The pairs seen so far, each as one number, sorted.

    def link_equals(self) -> Array:
        """Marks the first of each set of equal vectors, which then stands for them all."""
        leading = self._projections[:, :_EQUALITY_DIRECTIONS].copy()
        as_bytes = leading.view(f"V{_EQUALITY_DIRECTIONS * leading.itemsize}").ravel()
        _, first, equals = np.unique(as_bytes, return_index=True, return_inverse=True)
        rows = np.arange(len(equals))
        self.labels = np.where(np.diff(self._vectors.indptr) > 0, first[equals], rows)
        is_first: Array = self.labels == rows
        return is_first

    def search(self, rows: Array) -> None:
        """Finds the candidate pairs among these rows."""
        while len(rows) > 1:
            in_cluster = self.labels[rows] == self.labels[rows[0]]
            if np.count_nonzero(in_cluster) > _BLOCK_ROWS:
                # Thousands of copies of one text are not compared with each other.
                self._compare(rows[in_cluster], rows[~in_cluster])
                rows = rows[~in_cluster]
            else:
                self._compare(rows[:_BLOCK_ROWS], rows)
                rows = rows[_BLOCK_ROWS:]

    def _compare(self, some: Array, others: Array) -> None:
        for block_rows, block_columns in product(_slices(len(some), _BLOCK_ROWS), _slices(len(others), _BLOCK_COLUMNS)):
            left, right = some[block_rows], others[block_columns]
            near = np.flatnonzero(self._projections[left] @ self._projections[right].T >= self._candidate_cosine)
            pairs = self._unlinked(np.stack([left[near // len(right)], right[near % len(right)]]))
            self._pairs.append(pairs)
            self._waiting += pairs.shape[1]
            if self._waiting > 8 * _PAIRS_AT_ONCE:
                self.link_candidates()

    def link_candidates(self) -> None:
        """Links the waiting candidate pairs whose exact cosine is high enough."""
        if not self._waiting:
            return
        count = len(self.labels)
        pairs = self._unseen(np.concatenate(self._pairs, axis=1))
        self._pairs, self._waiting = [], 0
        for part in _slices(pairs.shape[1], _PAIRS_AT_ONCE):  # Each part's links make some of the next needless.
            left, right = self._unlinked(pairs[:, part])
            close = cosines(self._vectors, left, right) >= self._similarity
            if close.any():
                links = csr_array((close[close], (self.labels[left[close]], self.labels[right[close]])), (count, count))
                self.labels = connected_components(links, directed=False)[1][self.labels]

    def _unseen(self, pairs: Array) -> Array:
        """Leaves out repeats: a pair is found once for each feature that its prefixes share."""
        numbers = np.unique(pairs.min(axis=0).astype(np.int64) << 32 | pairs.max(axis=0))
        places = np.searchsorted(self._seen, numbers)
        new = self._seen[places] != numbers
        self._seen = np.insert(self._seen, places[new], numbers[new])
        return np.stack(np.divmod(numbers[new], 1 << 32))

    def _unlinked(self, pairs: Array) -> Array:
        first, second = self.labels[pairs]
        return pairs[:, first != second]


def _slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))
