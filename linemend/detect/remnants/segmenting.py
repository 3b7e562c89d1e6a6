"""Splits a string of English letters into its likeliest words."""

import math
from functools import lru_cache
from typing import NamedTuple

from linemend.models.spelling import Spelling
from linemend.text.characters import plain

# Costs are negative logs of probabilities.
_CORPUS_WORDS = 1e7
_GENERAL_TRUST = 0.1  # The general list has pieces of words and fused words, so it counts for less than the corpus.
_UNKNOWN_WORD, _UNKNOWN_LETTER = 12.0, 1.4
_OWN_WORD = 14.0  # One that only the document knows.
_ODD_CASE, _RARE_SHORT_WORD = 7.0, 4.0
_COMMON = 11.0  # A word of up to three letters that costs more than this is mostly an abbreviation.
_LONGEST_WORD = 24
_MANY_WORDS = 60
_COMMON_SLIPS = frozenset(["ofthe", "inthe", "tothe", "andthe"])


class Gap(NamedTuple):
    """The costs of a word's ending between two letters, and of its going on."""

    split: float
    whole: float = 0.0


class Segmenter:
    def __init__(self, spelling: Spelling, own_words: frozenset[str] = frozenset()) -> None:
        self._spelling, self._own_words = spelling, own_words
        self.cost = lru_cache(maxsize=100_000)(self._cost)

    def _cost(self, word: str) -> float:
        lower = word.lower() if word.isascii() else plain(word).lower()
        in_corpus, in_general = self._spelling.both_counts(lower)
        share = in_corpus / _CORPUS_WORDS + in_general / 1e9 * _GENERAL_TRUST
        cost = -math.log(share) if share else _UNKNOWN_WORD + _UNKNOWN_LETTER * max(len(word), 5)
        if cost > _OWN_WORD and word in self._own_words:
            return _OWN_WORD
        if len(word) <= 3 and lower not in ("a", "i") and (len(word) == 1 or cost > _COMMON) and not word.isupper():
            cost += _RARE_SHORT_WORD
        if not (word.islower() or word.istitle() or word.removesuffix("s").isupper()):
            cost += _ODD_CASE
        return cost

    def split(self, letters: str, gaps: list[Gap]) -> list[int]:
        """The offsets at which a word starts, after the first. `gaps[n]` is the gap before letter `n`."""
        best, starts = [0.0], [0]
        for end in range(1, len(letters) + 1):
            least, chosen, inside = math.inf, 0, 0.0
            for start in range(end - 1, max(end - _LONGEST_WORD, 0) - 1, -1):
                cost = best[start] + inside + (gaps[start].split if start else 0.0)
                if cost < least and (cost := cost + self.cost(letters[start:end])) < least:
                    least, chosen = cost, start
                inside += gaps[start].whole
            best.append(least)
            starts.append(chosen)
        cuts, end = [], starts[-1]
        while end:
            cuts.append(end)
            end = starts[end]
        return cuts[::-1]

    def is_word(self, letters: str) -> bool:
        """Whether the corpus has it often enough for it not to be someone's slip."""
        return self._spelling.count(letters.lower()) >= 4 and letters.lower() not in _COMMON_SLIPS

    def is_prefix(self, word: str) -> bool:
        """Whether many words are made by putting it before another, as with "micro" and "over"."""
        return self._spelling.count(word.lower() + "+") >= _MANY_WORDS
