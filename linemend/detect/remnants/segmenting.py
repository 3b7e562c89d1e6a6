"""Splits a string of English letters into its likeliest words."""

import math
import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from linemend.detect.seams.cuts import PLAIN_HYPHENS, first_letters, last_letters
from linemend.document.lines import Line
from linemend.models.spelling import Spelling
from linemend.text.characters import plain
from linemend.text.languages import ENGLISH
from linemend.text.scripts import LETTER

FUNCTION_WORDS = ENGLISH.common_words | {"an", "as", "for", "in", "on", "was"}
LETTERS = re.compile(f"{LETTER}++(?:[{PLAIN_HYPHENS}]{LETTER}++)*")  # With the hyphens among them.

# A cost is the negative log of a probability.
KNOWN = 13.5  # A word that occurs about once in a million.
_UNKNOWN_WORD, _UNKNOWN_LETTER = 12.0, 1.4
_OWN_WORD = 14.0  # One that only the document knows.
_COMMON = 11.0  # A word of up to three letters that costs more than this is mostly an abbreviation.
_ODD_CASE, _RARE_SHORT_WORD = 7.0, 4.0  # These are added.

_CORPUS_WORDS = 1e7
_GENERAL_TRUST = 0.1  # The general list has pieces of words and fused words, so it counts for less than the corpus.
_LONGEST_WORD = 24
_COMMON_SLIPS = frozenset(["ofthe", "inthe", "tothe", "andthe"])


class Gap(NamedTuple):
    """What it costs for a word to end between two letters, and to go on."""

    split: float
    whole: float = 0.0


_FREE, _AT_HYPHEN = Gap(0.0), Gap(1.0, 2.0)


class Segmenter:
    def __init__(self, spelling: Spelling, document: str = "") -> None:
        """A word that `document` has more than once counts as known."""
        counts = Counter(re.findall(f"{LETTER}{{3,}}", document))
        self._own_words = {word for word, count in counts.items() if count > 1 and len(word) <= 16}
        self.spelling = spelling
        self.cost = lru_cache(maxsize=100_000)(self._cost)

    def _cost(self, word: str) -> float:
        lower = word.lower() if word.isascii() else plain(word).lower()
        in_corpus, in_general = self.spelling.both_counts(lower)
        share = in_corpus / _CORPUS_WORDS + in_general / 1e9 * _GENERAL_TRUST
        cost = -math.log(share) if share else _UNKNOWN_WORD + _UNKNOWN_LETTER * max(len(word), 5)
        if cost > _OWN_WORD and word in self._own_words and not self._is_fused(word):
            return _OWN_WORD
        if len(word) <= 3 and lower not in ("a", "i") and (len(word) == 1 or cost > _COMMON) and not word.isupper():
            cost += _RARE_SHORT_WORD
        if not (word.islower() or word.istitle() or word.removesuffix("s").isupper()):
            cost += _ODD_CASE
        return cost

    def _is_fused(self, word: str) -> bool:
        halves = ((word[:at].lower(), word[at:].lower()) for at in range(2, len(word) - 1))
        return any(not FUNCTION_WORDS.isdisjoint(two) and min(map(self.spelling.count, two)) > 20 for two in halves)

    def are_words(self, letters: str) -> bool:
        """Whether the corpus has each part between the hyphens often enough for it not to be someone's slip."""
        parts = re.split(f"[{PLAIN_HYPHENS}]", letters.lower())
        return all(self.spelling.count(part) >= 4 and part not in _COMMON_SLIPS for part in parts)

    def is_ordinary(self, word: str) -> bool:
        """Whether it is a common word, and cannot be a symbol, a unit or a part of a name."""
        return word in FUNCTION_WORDS or (len(word) > 3 and word[1:].islower() and self.cost(word) < KNOWN)

    def split(self, letters: str, gaps: list[Gap] | None = None) -> list[int]:
        """The offsets at which a word starts, after the first. `gaps[n]` is the gap before letter `n`."""
        gaps = gaps or [_FREE] * len(letters)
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

    def split_in_line(
        self, lines: list[Line], row: int, span: tuple[int, int], special: dict[int, Gap], usual: Gap
    ) -> list[int]:
        """The offsets in a line at which a match of LETTERS lacks a space. `special` has gaps by their offsets.

        A word may run on through a hyphen, also one at the end of this line or of the line before.
        """
        text, (start, end) = lines[row].text, span
        before = after = ""
        if row and not start and lines[row - 1].text[-1] in PLAIN_HYPHENS:
            before = last_letters(lines[row - 1].text[:-1])
        if row + 1 < len(lines) and end == len(text) - 1 and text[-1] in PLAIN_HYPHENS:
            after = first_letters(lines[row + 1].text)
        places = [at for at in range(start, end) if text[at] not in PLAIN_HYPHENS]
        at_hyphen = {at for at in places if at == start or text[at - 1] in PLAIN_HYPHENS}
        gaps = [_AT_HYPHEN if at in at_hyphen else special.get(at, usual) for at in places]
        letters = before + "".join([text[at] for at in places]) + after
        cuts = self.split(letters, [*[_FREE] * len(before), *gaps, _AT_HYPHEN, *[_FREE] * len(after)])
        offsets = (places[cut - len(before)] for cut in cuts if 0 <= cut - len(before) < len(places))
        return [at for at in offsets if at not in at_hyphen]
