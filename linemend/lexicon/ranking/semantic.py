"""Compares a query's embedding with those of the definitions and their sentences."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.linear_algebra import dot_rows, normalise, principal_axes

_REDUCED_DIMENSIONS = 64
_CENTRE_PRIOR = 100  # A small dictionary says little about the mean, so it is shrunk as if by this many zero vectors.


class Cosines(NamedTuple):
    """A query's cosines with each of some definitions."""

    whole: Array
    nearest_sentence: Array
    last_sentence: Array  # An idiom's meaning follows its glosses and its literal sense.


@dataclass(frozen=True)
class EmbeddingTable:
    """Embeddings are compared after subtracting their mean, since what all definitions share tells none apart."""

    vectors: Array  # As the index holds them: each definition's, and then its sentences' if it has several.
    first_vector: Array  # For each definition. It ends with the number of vectors.
    centre: Array
    axes: Array  # The first principal axes.
    reduced: Array  # Each sentence's embedding along those axes.
    definition_of: Array  # For each row of `reduced`.

    @classmethod
    def of(cls, vectors: Array, counts: Array) -> Self:
        centred = vectors.astype(np.float32)
        centre = centred.sum(axis=0) / (len(vectors) + _CENTRE_PRIOR)
        centred -= centre
        centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None].clip(1e-9)  # In place, as it is large.
        axes = principal_axes(centred)[1][:, -_REDUCED_DIMENSIONS:].copy()
        first_vector = np.cumsum([0, *counts])
        sentences = np.delete(np.arange(len(vectors)), first_vector[:-1][counts > 1])
        definition_of = np.repeat(np.arange(len(counts)), counts)[sentences]
        return cls(vectors, first_vector, centre, axes, (centred @ axes)[sentences], definition_of)

    def centred(self, embeddings: Array) -> Array:
        """The form in which the other methods take a query's embedding."""
        return normalise(embeddings - self.centre)

    def shortlist(self, query: Array, bonus: Array, count: int) -> Array:
        """The definitions of the `count` nearest sentences, judged roughly, with each definition's `bonus` added."""
        scores = self.reduced @ (query @ self.axes) + bonus.take(self.definition_of)
        best: Array = self.definition_of[np.argpartition(scores, -min(count, len(scores)))[-count:]]
        return np.unique(best)

    def cosines(self, query: Array, definitions: Array) -> Cosines:
        counts = self.first_vector[definitions + 1] - self.first_vector[definitions]
        starts = np.cumsum(counts) - counts
        rows = np.repeat(self.first_vector[definitions] - starts, counts) + np.arange(counts.sum())
        cosines = dot_rows(self.centred(self.vectors[rows]), query)
        return Cosines(cosines[starts], np.maximum.reduceat(cosines, starts), cosines[starts + counts - 1])

    def of_definitions(self) -> Array:
        """The centred embedding of every definition."""
        return self.centred(self.vectors[self.first_vector[:-1]])

    def as_queries(self, definitions: Array) -> Array:
        """For each, an embedding that finds others like it: the mean of its own and its last sentence's."""
        whole, last = self.first_vector[definitions], self.first_vector[definitions + 1] - 1
        return normalise(self.centred(self.vectors[whole]) + self.centred(self.vectors[last]))
