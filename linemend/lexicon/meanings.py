"""How near a query's vector is to each definition's."""

from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.model import unit

_ROUGH_DIMENSIONS = 64
_SAMPLE = 20_000


class Nearness(NamedTuple):
    """Cosines with each definition, and with two of its sentences."""

    whole: Array
    nearest: Array
    last: Array  # An idiom's meaning follows its glosses and its literal sense.


class Meanings:
    def __init__(self, vectors: Array, counts: Array) -> None:
        """Each definition has `counts` of the `vectors`: its own, then its sentences'. They are changed in place."""
        # What all definitions share tells nothing. In a small dictionary, little is known of what they share.
        self._centre = vectors.sum(axis=0) / (len(vectors) + 100)
        vectors -= self._centre
        vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None].clip(1e-9)
        _, axes, _ = principal_axes(vectors)
        self._axes = axes[:, -_ROUGH_DIMENSIONS:].copy()
        self._vectors, self._counts, self._starts = vectors, counts, np.cumsum(counts) - counts
        sentences = np.delete(np.arange(len(vectors)), self._starts[counts > 1])
        self._rough = (vectors @ self._axes)[sentences]
        self._owners = np.repeat(np.arange(len(counts)), counts)[sentences]

    def aim(self, vector: Array) -> Array:
        return unit(vector - self._centre)

    def shortlist(self, aim: Array, bonus: Array, count: int) -> Array:
        """The definitions of the nearest sentences, judged along the few axes on which sentences differ most."""
        rough = products(self._rough, products(self._axes.T, aim)) + bonus.take(self._owners)
        best: Array = self._owners[np.argpartition(rough, -min(count, len(rough)))[-count:]]
        return np.unique(best)

    def exactly(self, aim: Array, definitions: Array) -> Nearness:
        counts = self._counts[definitions]
        starts = np.cumsum(counts) - counts
        rows = np.repeat(self._starts[definitions] - starts, counts) + np.arange(counts.sum())
        cosines = products(self._vectors[rows], aim)
        return Nearness(cosines[starts], np.maximum.reduceat(cosines, starts), cosines[starts + counts - 1])

    def of_all(self) -> Array:
        wholes: Array = self._vectors[self._starts]
        return wholes

    def of(self, definition: int) -> Array:
        """Its aim, for finding others like it."""
        start = self._starts[definition]
        return unit(self._vectors[start] + self._vectors[start + self._counts[definition] - 1])


def principal_axes(vectors: Array) -> tuple[Array, Array, int]:
    """The spread along each axis, widest last, the axes as columns, and how many vectors they were judged from."""
    sample = vectors[:: len(vectors) // _SAMPLE + 1]
    spreads, axes = np.linalg.eigh(sample.T @ sample)
    return spreads, axes, len(sample)


def products(vectors: Array, aims: Array) -> Array:
    """Of each vector with one aim, or with each of several. BLAS's threads would then hold the cores from torch's."""
    found: Array = np.einsum("ij,...j->i...", vectors, aims)
    return found
