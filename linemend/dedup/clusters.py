"""Finds the groups of vectors that are linked by a high cosine, without comparing all pairs.

A vector's prefix is its rarest words, just so many that no vector can be close to it without one of them. So only
vectors with a word in both prefixes meet. Their sketches are compared first, and few pairs need a real cosine.
"""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.csgraph import connected_components

from linemend._support.arrays import Array
from linemend._support.progress import Progress
from linemend.dedup.sketches import sketch
from linemend.dedup.vectors import each_entry, running_total

_ROUNDING = 1e-5  # Equal vectors must reach a similarity of 1.
_LONG_PREFIXES = 0.85  # Below this similarity, groups may overlap so much that one of all rows is less work.
_TELLING = 8  # Sketches that agree to the bit in so many directions are of equal vectors.
_SMALLEST_GROUP = 96  # Smaller ones are compared together, since each product has a fixed cost.
_HEAD, _TILE = 256, 2048  # The sides of one product, which stays in the processor's cache.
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
    clusters.settle()
    return clusters.labels


def cosines(vectors: csr_array, left: Array, right: Array) -> Array:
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
    by_word = vstack([_prefixes(vectors[rows], similarity) for rows in _slices(vectors.shape[0], _TILE)]).tocsc()
    _, first = np.unique(by_word.indptr // _SMALLEST_GROUP, return_index=True)
    groups = [by_word.indices[start:end] for start, end in pairwise([*by_word.indptr[first], by_word.nnz])]
    everyone = np.flatnonzero(np.diff(vectors.indptr))
    if similarity < _LONG_PREFIXES and sum(len(group) ** 2 for group in groups) > len(everyone) ** 2:
        groups = [everyone]
    return [group for group in groups if len(group) > 1]


def _prefixes(vectors: csr_array, similarity: float) -> csr_array:
    weight = running_total(vectors.data**2)
    inside = weight[:-1] - each_entry(vectors, weight[vectors.indptr[:-1]]) <= 1 - similarity**2
    ends = running_total(inside)[vectors.indptr].astype(vectors.indptr.dtype)
    return csr_array((inside[inside], vectors.indices[inside], ends), vectors.shape)


class _Clusters:
    def __init__(self, vectors: csr_array, similarity: float) -> None:
        self.labels: Array = np.arange(vectors.shape[0])
        self._vectors = vectors
        self._similarity = similarity
        self._sketches, self._passing = sketch(vectors, similarity)
        self._pairs: list[Array] = []
        self._waiting = 0
        self._settled = np.array([np.iinfo(np.int64).max])  # The pairs met so far, in order.

    def link_equals(self) -> Array:
        """Marks the first of each set of equal vectors, which then stands for them all."""
        sketches = self._sketches[:, :_TELLING].copy().view(f"V{_TELLING * self._sketches.itemsize}").ravel()
        _, first, equals = np.unique(sketches, return_index=True, return_inverse=True)
        rows = np.arange(len(equals))
        self.labels = np.where(np.diff(self._vectors.indptr) > 0, first[equals], rows)
        is_first: Array = self.labels == rows
        return is_first

    def search(self, rows: Array) -> None:
        while len(rows) > 1:
            crowd = self.labels[rows] == self.labels[rows[0]]
            if np.count_nonzero(crowd) > _HEAD:  # Thousands of copies of one text are not compared with each other.
                self._compare(rows[crowd], rows := rows[~crowd])
            else:
                self._compare(rows[:_HEAD], rows)
                rows = rows[_HEAD:]

    def _compare(self, some: Array, others: Array) -> None:
        for head, tile in product(_slices(len(some), _HEAD), _slices(len(others), _TILE)):
            left, right = some[head], others[tile]
            near = np.flatnonzero(self._sketches[left] @ self._sketches[right].T >= self._passing)
            pairs = self._apart(np.stack([left[near // len(right)], right[near % len(right)]]))
            self._pairs.append(pairs)
            self._waiting += pairs.shape[1]
            if self._waiting > 8 * _PAIRS_AT_ONCE:
                self.settle()

    def settle(self) -> None:
        """Links the waiting pairs that are really close."""
        if not self._waiting:
            return
        count = len(self.labels)
        pairs = self._new(np.concatenate(self._pairs, axis=1))
        self._pairs, self._waiting = [], 0
        for part in _slices(pairs.shape[1], _PAIRS_AT_ONCE):  # Each part's links make some of the next needless.
            left, right = self._apart(pairs[:, part])
            close = cosines(self._vectors, left, right) >= self._similarity
            if close.any():
                links = csr_array((close[close], (self.labels[left[close]], self.labels[right[close]])), (count, count))
                self.labels = connected_components(links, directed=False)[1][self.labels]

    def _new(self, pairs: Array) -> Array:
        """A pair turns up once for each word that its prefixes share."""
        numbers = np.unique(pairs.min(axis=0).astype(np.int64) << 32 | pairs.max(axis=0))
        places = np.searchsorted(self._settled, numbers)
        new = self._settled[places] != numbers
        self._settled = np.insert(self._settled, places[new], numbers[new])
        return np.stack(np.divmod(numbers[new], 1 << 32))

    def _apart(self, pairs: Array) -> Array:
        return pairs[:, self.labels[pairs[0]] != self.labels[pairs[1]]]


def _slices(count: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))
