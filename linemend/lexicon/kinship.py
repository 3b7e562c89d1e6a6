"""Which clues mean much the same, as the dictionary itself shows: 悲 and 哀, or pail and bucket.

A clue's vector is the mean of the definitions that use it and of those that define it. So it needs no model, and it
knows rare words that the model does not.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from linemend.characters import Array
from linemend.lexicon.clues import Clues, Wording, unit_rows
from linemend.lexicon.meanings import products
from linemend.lexicon.model import unit

_PAIRS = 50_000_000  # Of clues, from which their associations are counted.
_CHANCE = 3  # Clues that meet this often get half of their association.
_ROWS_AT_ONCE = 8192


class Kin(NamedTuple):
    """A number of each kind for each definition."""

    matched: Array  # How near its nearest clue is to each of the query's.
    implied: Array  # How near its clues together are to the query's meaning.
    associated: Array  # How far it has the clues that the dictionary uses together with the query's.
    length: Array  # The logarithm of how many clues it has, since many will match something by chance.


class Kinship:
    def __init__(self, clues: Clues, definitions: Array) -> None:
        self._profiles = profiles = clues.profiles
        self._vectors = unit(unit(profiles.T @ definitions) + unit(clues.names.T @ definitions))
        blocks = (profiles[at : at + _ROWS_AT_ONCE] for at in range(0, len(definitions), _ROWS_AT_ONCE))
        self._norms = np.concatenate([np.linalg.norm(block @ self._vectors, axis=1) for block in blocks]).clip(1e-9)
        self._associations = _associations(profiles)

    def of(self, wording: Wording, aim: Array, definitions: Array) -> Kin:
        profiles = self._profiles[definitions]
        used, places = np.unique(profiles.indices, return_inverse=True)
        vectors, lengths = self._vectors[used], np.diff(profiles.indptr)
        nearness = np.einsum("ik,jk->ij", self._vectors[wording.clues], vectors)
        nearest = np.zeros((len(nearness), len(definitions)), np.float32)
        nearest[:, lengths > 0] = np.maximum.reduceat(nearness[:, places], profiles.indptr[:-1][lengths > 0], axis=1)
        towards_aim = np.zeros(profiles.shape[1], np.float32)
        towards_aim[used] = products(vectors, aim)
        company = unit(wording.shares @ self._associations[wording.clues])
        return Kin(
            products(nearest.T, wording.shares),
            profiles @ towards_aim / self._norms[definitions],
            profiles @ company,
            np.log1p(lengths),
        )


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
