"""How much of a query's wording each definition has.

A clue is an English keyword's stem, a Chinese keyword, or a Chinese character: characters carry meaning, and a
rewording keeps many more of them than of whole words.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
import Stemmer
from scipy.sparse import csr_array, diags_array

from linemend.characters import Array
from linemend.lexicon.index import Entry
from linemend.lexicon.keywords import HAN, keywords_of

_CHINESE_WORD = 0.15  # Its characters count already.
_LONG_TEXT = 0.3  # BM25's b: how far a long definition's clues count for less.
_PAIRS = 50_000_000  # Of clues, from which their associations are counted.
_CHANCE = 3  # Clues that meet this often get half of their association.
_SMALL_DICTIONARY = 2000  # One with this many definitions is half believed about associations.
_stem = lru_cache(100_000)(Stemmer.Stemmer("english", 0).stemWord)


class Wording(NamedTuple):
    clues: list[int]  # Those that the dictionary has.
    weight: float  # Of all its clues.


class Clues:
    def __init__(self, synonyms: list[list[Entry]]) -> None:
        """`synonyms` has the entries of each definition."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        found: list[int] = []
        ends = [0]
        for entries in synonyms:
            found += map(numbers.__getitem__, _clues_of(entries))
            ends.append(len(found))
        self._numbers, self._size = dict(numbers), len(synonyms)
        has = csr_array((np.ones(len(found), np.float32), found, ends), (self._size, len(numbers)))
        users, lengths = has.sum(axis=0), np.diff(ends)
        self._weights = self._weigh(numbers, users)
        self._brevity = 2.2 / (1 + 1.2 * (1 - _LONG_TEXT + _LONG_TEXT * lengths / (lengths.mean() or 1)))
        self._users = has.T.tocsr()
        self._rarity = self._idf(users) * ~_are_chinese_words(numbers)
        self._profiles = _unit_rows(has @ diags_array(self._rarity))
        self._associations = _associations(self._profiles)

    def of_text(self, text: str) -> Wording:
        return self._wording(_clues(keywords_of(text), text))

    def of_definition(self, entries: list[Entry]) -> Wording:
        return self._wording(_clues_of(entries))

    def shared(self, wording: Wording) -> Array:
        """For every definition, about the share of the wording that it has, with rare clues counting most."""
        weights = self._weights[wording.clues] / (wording.weight or 1)
        shares: Array = weights @ self._users[wording.clues] * self._brevity
        return shares

    def associated(self, wording: Wording, definitions: Array) -> Array:
        """How far each has the clues that the dictionary uses together with these, such as 伤 and 痛 for 悲."""
        company = self._rarity[wording.clues] @ self._associations[wording.clues]
        belief = self._size / (self._size + _SMALL_DICTIONARY)
        found: Array = self._profiles[definitions] @ company * belief / (np.sqrt(np.square(company).sum()) or 1)
        return found

    def _wording(self, clues: list[str]) -> Wording:
        known = [self._numbers[clue] for clue in clues if clue in self._numbers]
        others = [clue for clue in clues if clue not in self._numbers]
        return Wording(known, self._weights[known].sum() + self._weigh(others, np.ones(len(others))).sum())

    def _weigh(self, clues: Iterable[str], users: Array) -> Array:
        weights: Array = self._idf(users) ** 1.5 * np.where(_are_chinese_words(clues), _CHINESE_WORD, 1)
        return weights

    def _idf(self, users: Array) -> Array:
        rarity: Array = np.log1p((self._size - users + 0.5) / (users + 0.5))
        return rarity


def _clues(keywords: Iterable[str], text: str) -> list[str]:
    return list(dict.fromkeys([*map(_stem, keywords), *HAN.findall(text)]))


def _clues_of(entries: list[Entry]) -> list[str]:
    """A Chinese term's own characters hint at its meaning too."""
    return _clues(entries[0].keywords, "".join([entries[0].definition, *(entry.term for entry in entries)]))


def _are_chinese_words(clues: Iterable[str]) -> Array:
    return np.array([len(clue) > 1 and bool(HAN.match(clue)) for clue in clues], bool)


def _associations(profiles: csr_array) -> csr_array:
    """Positive pointwise mutual information between clues."""
    pairs = np.cumsum(np.diff(profiles.indptr).astype(np.int64) ** 2)
    has = (profiles[: np.searchsorted(pairs, _PAIRS, "right")] > 0).astype(np.float32)
    together = (has.T @ has).tocoo()
    users, (first, second), meetings = has.sum(axis=0), together.coords, together.data
    information = np.log(meetings * has.shape[0] / (users[first] * users[second])).clip(0)
    together.data = information * meetings / (meetings + _CHANCE) * (first != second)
    together.eliminate_zeros()
    return _unit_rows(together.tocsr())


def _unit_rows(matrix: csr_array) -> csr_array:
    return (diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix).tocsr()
