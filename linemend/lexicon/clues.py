"""How much of a query's wording each definition has.

A clue is an English keyword's stem, a Chinese keyword, or a Chinese character: characters carry meaning, and a
rewording keeps many more of them than of whole words.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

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
_stem = lru_cache(100_000)(Stemmer.Stemmer("english", 0).stemWord)


def _clues(keywords: Iterable[str], text: str) -> Iterable[str]:
    return dict.fromkeys([*map(_stem, keywords), *HAN.findall(text)])


class Clues:
    def __init__(self, synonyms: list[list[Entry]]) -> None:
        """`synonyms` has the entries of each definition. Their terms' characters are clues too."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        found: list[int] = []
        ends = [0]
        for entries in synonyms:
            text = "".join([entries[0].definition, *(entry.term for entry in entries)])
            found += map(numbers.__getitem__, _clues(entries[0].keywords, text))
            ends.append(len(found))
        self._numbers = dict(numbers)
        has = csr_array((np.ones(len(found), np.float32), found, ends), (len(ends) - 1, len(numbers)))
        users, lengths = has.sum(axis=0), np.diff(ends)
        is_word = np.array([len(clue) > 1 and bool(HAN.match(clue)) for clue in numbers], bool)
        rarity = np.log1p((len(lengths) - users + 0.5) / (users + 0.5))
        self._weights = rarity**1.5 * np.where(is_word, _CHINESE_WORD, 1)
        self._brevity = 2.2 / (1 + 1.2 * (1 - _LONG_TEXT + _LONG_TEXT * lengths / (lengths.mean() or 1)))
        self._users = has.T.tocsr()
        self._rarity = rarity * ~is_word
        self._profiles = _unit_rows(has @ diags_array(self._rarity))
        self._associations = _associations(self._profiles)

    def of_text(self, text: str) -> list[int]:
        return [self._numbers[clue] for clue in _clues(keywords_of(text), text) if clue in self._numbers]

    def of_definition(self, definition: int) -> list[int]:
        return list(self._profiles[[definition]].indices)

    def shared(self, clues: list[int]) -> Array:
        """For every definition, about the share of the clues that it has, with rare ones counting most."""
        weights = self._weights[clues]
        shares: Array = weights @ self._users[clues] / (weights.sum() or 1)
        return shares * self._brevity

    def associated(self, clues: list[int], definitions: Array) -> Array:
        """How far each has the clues that the dictionary uses together with these, such as 伤 and 痛 for 悲."""
        company = self._rarity[clues] @ self._associations[clues]
        found: Array = self._profiles[definitions] @ company
        return found / (np.sqrt(np.square(company).sum()) or 1)


def _associations(profiles: csr_array) -> csr_array:
    """Positive pointwise mutual information between clues."""
    pairs = np.cumsum(np.diff(profiles.indptr).astype(np.int64) ** 2)
    has = (profiles[: np.searchsorted(pairs, _PAIRS) + 1] > 0).astype(np.float32)
    together = (has.T @ has).tocoo()
    users, (first, second), meetings = has.sum(axis=0), together.coords, together.data
    information = np.log(meetings * has.shape[0] / (users[first] * users[second])).clip(0)
    together.data = information * meetings / (meetings + _CHANCE) * (first != second)
    together.eliminate_zeros()
    return _unit_rows(together.tocsr())


def _unit_rows(matrix: csr_array) -> csr_array:
    return (diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix).tocsr()
