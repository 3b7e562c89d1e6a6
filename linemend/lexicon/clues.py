"""Which definitions have a query's wording.

A clue is the stem of an English keyword or adverb, a Chinese keyword, or a Chinese character: characters carry meaning,
and a rewording keeps many more of them than of whole words.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
import Stemmer
from scipy.sparse import csr_array, diags_array

from linemend._support.arrays import Array
from linemend.lexicon.index import Entry
from linemend.lexicon.keywords import HAN, LATIN_WORD, adverbs_of, characters_of, keywords_of

_CHINESE_WORD = 0.15  # Its characters count already.
_NAMES = 40  # Of one definition. Each is linked to every other, and thousands may share "a surname".
_stem = lru_cache(100_000)(Stemmer.Stemmer("english", 0).stemWord)


class Wording(NamedTuple):
    clues: list[int]  # Those that the dictionary has.
    shares: Array  # Of the whole wording, in which rare clues count most.
    is_chinese: bool
    words: frozenset[str]  # All its stems and characters, stop words too.


class Clues:
    """`profiles` has a row of length 1 for each definition, and `names` marks the clues that are its terms."""

    def __init__(self, synonyms: list[list[Entry]]) -> None:
        """`synonyms` has the entries of each definition."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        has = marks([numbers[clue] for clue in _clues_of(entries)] for entries in synonyms)
        self._numbers, self._definitions = dict(numbers), len(synonyms)
        self._users = has.T.tocsr()
        self._weights = self._weigh(numbers, has.sum(axis=0))
        self.profiles = unit_rows(has @ diags_array(self._weights * ~_are_chinese_words(numbers)))
        terms = (dict.fromkeys(_stem(entry.term.lower()) for entry in entries[:_NAMES]) for entries in synonyms)
        self.names = marks(map(self._known, terms), len(numbers))

    def of_text(self, text: str) -> Wording:
        return self._wording(_clues(keywords_of(text), text), text, _words(text))

    def of_definition(self, entries: list[Entry]) -> Wording:
        return self._wording(_clues_of(entries), entries[0].definition + entries[0].term, frozenset())

    def shared(self, wording: Wording) -> Array:
        """For every definition, the share of the wording that it has."""
        shares: Array = wording.shares @ self._users[wording.clues]
        return shares

    def said(self, terms: list[str], wording: Wording) -> Array:
        """The share of each term's words that the wording has. Who has said a word is seldom looking for it."""
        return np.array([len(words & wording.words) / (len(words) or 1) for words in map(_words, terms)])

    def _wording(self, clues: list[str], text: str, words: frozenset[str]) -> Wording:
        known, others = self._known(clues), [clue for clue in clues if clue not in self._numbers]
        whole = self._weights[known].sum() + self._weigh(others, np.ones(len(others))).sum()
        return Wording(known, self._weights[known] / (whole or 1), bool(HAN.search(text)), words)

    def _known(self, clues: Iterable[str]) -> list[int]:
        return [self._numbers[clue] for clue in clues if clue in self._numbers]

    def _weigh(self, clues: Iterable[str], users: Array) -> Array:
        rarity = np.log1p((self._definitions - users + 0.5) / (users + 0.5))  # As in BM25.
        return np.asarray(rarity * np.where(_are_chinese_words(clues), _CHINESE_WORD, 1), np.float32)


def unit_rows(matrix: csr_array) -> csr_array:
    return (diags_array(1 / np.sqrt(matrix.power(2).sum(axis=1)).clip(1e-9)) @ matrix).tocsr()


def marks(rows: Iterable[list[int]], width: int | None = None) -> csr_array:
    """A 1 in each of the columns that a row lists."""
    columns: list[int] = []
    ends = [0]
    for row in rows:
        columns += row
        ends.append(len(columns))
    shape = (len(ends) - 1, max(columns, default=-1) + 1 if width is None else width)
    return csr_array((np.ones(len(columns), np.float32), columns, ends), shape)


def _clues(keywords: Iterable[str], text: str) -> list[str]:
    return list(dict.fromkeys([*map(_stem, [*keywords, *adverbs_of(text)]), *characters_of(text)]))


def _words(text: str) -> frozenset[str]:
    return frozenset([*map(_stem, LATIN_WORD.findall(text.lower())), *HAN.findall(text)])


def _clues_of(entries: list[Entry]) -> list[str]:
    """A term's own words and characters hint at its meaning too."""
    terms = " ".join([entry.term for entry in entries[:_NAMES]]).lower()
    return _clues([*entries[0].keywords, *LATIN_WORD.findall(terms)], f"{entries[0].definition} {terms}")


def _are_chinese_words(clues: Iterable[str]) -> Array:
    return np.array([len(clue) > 1 and bool(HAN.match(clue)) for clue in clues], bool)
