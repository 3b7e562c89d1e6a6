"""Which clues mean much the same, as the dictionary itself shows: 悲 and 哀, or pail and bucket.

A clue's vector is the mean of the definitions that use it and of those that define it. So it needs no model, and it
knows rare words that the model does not.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from linemend._support.arrays import Array
from linemend.lexicon.clues import Clues, Wording, unit_rows
from linemend.lexicon.meanings import principal_axes, products
from linemend.lexicon.model import unit

_PAIRS = 50_000_000  # Of clues, from which their associations are counted.
_CHANCE = 3  # Clues that meet this often get half of their association.
_ROWS_AT_ONCE = 8192
_DIMENSIONS = 256


class Kin(NamedTuple):
    """A number of each kind for each definition."""

    matched: Array  # How near its nearest clue is to each of the query's.
    telling: Array  # The same with links, and most for the clues that the other definitions do not match.
    synonymous: Array  # How far its clues are terms for the same things as the query's.
    echoed: Array  # How near its nearest clue is to each token of the query, as the model read it there.
    explained: Array  # How near the query's nearest clue is to each of its own.
    linked: Array  # The same with links.
    implied: Array  # How near its clues together are to the query's meaning.
    alike: Array  # How near they are to the query's clues together.
    associated: Array  # How far it has the clues that the dictionary uses together with the query's.


class Kinship:
    def __init__(self, clues: Clues, definitions: Array) -> None:
        self._profiles = profiles = clues.profiles
        self._axes = _evened_axes(definitions)
        once = _clue_vectors(clues, unit(definitions @ self._axes))
        self._vectors = unit(once + _clue_vectors(clues, unit(profiles @ once)))  # Reaches the kin of its kin.
        blocks = (profiles[at : at + _ROWS_AT_ONCE] for at in range(0, len(definitions), _ROWS_AT_ONCE))
        self._norms = np.concatenate([np.linalg.norm(block @ self._vectors, axis=1) for block in blocks]).clip(1e-9)
        self._associations = _associations(profiles)
        self._synonyms = _synonyms(clues.names)
        defining = unit_rows(clues.names.T @ profiles).sqrt()
        self._links = (0.6 * self._synonyms + 0.6 * defining + defining.T).tocsr()

    def of(self, wording: Wording, aim: Array, tokens: Array, definitions: Array) -> Kin:
        profiles = self._profiles[definitions]
        used, places = np.unique(profiles.indices, return_inverse=True)
        profiles = csr_array((profiles.data, places, profiles.indptr), (len(definitions), len(used)))
        vectors, asked, shares = self._vectors[used], self._vectors[wording.clues], wording.shares
        near = products(vectors, asked)
        linked = np.tanh(near + self._links[wording.clues][:, used].toarray().T)
        nearest_linked, own_shares = _greatest(linked, profiles), profiles.power(2)
        aim, *read = unit(products(np.vstack([aim, tokens]), self._axes.T))
        return Kin(
            products(_greatest(near, profiles), shares),
            products(nearest_linked, shares * (1 - nearest_linked.mean(axis=0))),
            products(_greatest(self._synonyms[wording.clues][:, used].toarray().T, profiles), shares),
            _greatest(products(vectors, np.array(read)), profiles).mean(axis=1),
            own_shares @ near.max(axis=1, initial=0),
            own_shares @ linked.max(axis=1, initial=0),
            profiles @ products(vectors, aim) / self._norms[definitions],
            profiles @ products(vectors, unit(products(asked.T, shares))) / self._norms[definitions],
            profiles @ unit(shares @ self._associations[wording.clues])[used],
        )


def _greatest(of_clues: Array, profiles: csr_array) -> Array:
    """For each definition, the greatest in each column among the rows of its clues."""
    has_clues = np.diff(profiles.indptr) > 0
    greatest = np.zeros((len(has_clues), of_clues.shape[1]), np.float32)
    greatest[has_clues] = np.maximum.reduceat(of_clues[profiles.indices], profiles.indptr[:-1][has_clues])
    return greatest


def _evened_axes(definitions: Array) -> Array:
    """The model spreads texts widely by subject, and narrowly by the details that tell kin apart."""
    spreads, axes, sampled = principal_axes(definitions)
    floor = spreads.sum() * (0.3 / len(spreads) + 1 / sampled)  # Few definitions say little about the spread.
    return np.asfortranarray((axes / np.sqrt(spreads.clip(0) + floor + 1e-9))[:, -_DIMENSIONS:])


def _clue_vectors(clues: Clues, definitions: Array) -> Array:
    return unit(unit(clues.profiles.T @ definitions) + unit(clues.names.T @ definitions))


def _synonyms(names: csr_array) -> csr_array:
    """How many of their senses two terms share."""
    senses = names @ diags_array(1 / np.sqrt(names.sum(axis=0) + 1))
    shared = (senses.T @ senses).tocsr()
    return (shared - diags_array(shared.diagonal())).sqrt()


def _associations(profiles: csr_array) -> csr_array:
    """Positive pointwise mutual information between clues."""
    pairs = np.cumsum(np.diff(profiles.indptr).astype(np.int64) ** 2)
    has = (profiles[: np.searchsorted(pairs, _PAIRS, "right")] > 0).astype(np.float32)
    together = (has.T @ has).tocoo()
    users, (first, second), meetings = has.sum(axis=0), together.coords, together.data
    information = np.log(meetings * has.shape[0] / (users[first] * users[second])).clip(0)
    together.data = information * meetings / (meetings + _CHANCE) * (first != second)
    together.eliminate_zeros()
    return unit_rows(together.tocsr())
