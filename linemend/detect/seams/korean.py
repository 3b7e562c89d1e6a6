"""Whether a space goes between two lines of Korean, which has spaces between words but may be wrapped inside them."""

import math
import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.seams.habit import Habit
from linemend.detect.seams.word_lists import frequencies
from linemend.text.characters import CLOSERS, CharClass, class_of
from linemend.text.languages import KOREAN
from linemend.text.scripts import HANGUL

_HANGUL = re.compile(f"[{HANGUL}]")
_LAST_WORD, _FIRST_WORD = re.compile(f"[{HANGUL}]{{0,12}}$"), re.compile(f"[{HANGUL}]{{0,12}}")
_GAP = re.compile(f"(?<=[{HANGUL}]) ?(?=[{HANGUL}])")
_DOTTED = re.compile(r"\.[a-z/]")  # A file's name or ending.
_CUT_SHARES = (0.001, 0.7)  # Of line ends inside a word, where the typesetter keeps words whole and where it does not.
_KEEPS_SPACES = 0.15  # Where this share of lines ends with a space, the extractor has kept them all.
_CLOSED_FOR_EACH_SPACE, _SMOOTHING = 1.5, 0.24
_CLEAREST = 6.0  # Authors also put spaces where the rules have none.
_STUDIED = 200_000  # Characters of the document.

_ALWAYS_SPACED = (CharClass.COMMA, CharClass.PERIOD, CharClass.STOP, CharClass.COLON, CharClass.SEMICOLON)

# Weights of a logistic regression, fitted on LibreOffice's help and Debian's FAQ: for the word list, for the document's
# own spacing of the same syllables on both sides and on one side, and a constant.
_BY_WORD_LIST, _BY_BOTH_SIDES, _BY_ONE_SIDE, _CONSTANT = 0.63, 1.05, 0.3, -2.0

# What the parts of a word cost, as negative logs of probabilities, beyond their own rarity.
_UNKNOWN_SYLLABLE = 13.0
_SUFFIX = -1.5
_SUFFIX_AS_STEM = 5.0
_SECOND_STEM = 1.5
_STEM_AFTER_ENDING = 6.0
_NO_ENDING = 1.0
_LONGEST_PART = 6


def has_hangul(text: str) -> bool:
    return bool(_HANGUL.search(text))


class KoreanSpacing:
    def __init__(self, table: LineTable) -> None:
        self._table = table

    def is_spaced(self, left: str, right: str, row: int) -> bool:
        last, first = left[-1], right[0]
        if class_of(last) in (CharClass.OPEN, CharClass.OPEN_QUOTE) or (
            class_of(first) in CLOSERS and not _DOTTED.match(right)
        ):
            return False
        if self._table.trailing[row] or not _HANGUL.match(first) or class_of(last) in _ALWAYS_SPACED:
            return True
        if self._keeps_spaces:
            return False
        if not _HANGUL.match(last):  # A particle follows a Latin word, a number or a bracket with no space.
            return not (_is_suffixes(_word(_FIRST_WORD.match(right))) and self._prior(0.0) > -3)
        evidence = self._evidence(left, right)
        return evidence + self._prior(evidence) < 0

    @cached_property
    def _keeps_spaces(self) -> bool:
        table = self._table
        return bool(table.trailing[table.last_wide].mean() >= _KEEPS_SPACES) if table.last_wide.any() else False

    @cached_property
    def _habit(self) -> Habit:
        texts = self._table.texts
        ends = [(left, right) for left, right in pairwise(texts) if _HANGUL.match(left[-1])]
        evidence = [self._evidence(left, right) for left, right in ends[:300] if _HANGUL.match(right)]
        return Habit(_CUT_SHARES, np.array(evidence))

    def _prior(self, own_evidence: float) -> float:
        return float(self._habit.prior_odds(np.array([own_evidence]))[0])

    @cached_property
    def _usage(self) -> Counter[tuple[str, str, bool]]:
        """How often the document has a space, and none, between each two short strings of syllables."""
        usage: Counter[tuple[str, str, bool]] = Counter()
        text = self._table.text[:_STUDIED]
        for gap in _GAP.finditer(text):
            before = _word(_LAST_WORD.search(text, max(gap.start() - 2, 0), gap.start()))
            after = _word(_FIRST_WORD.match(text, gap.end(), gap.end() + 2))
            usage.update((*sides, bool(gap[0])) for sides in _contexts(before, after))
        return usage

    def _evidence(self, left: str, right: str) -> float:
        """The log of how much likelier the two ends are as one word than as two."""
        head, tail = _word(_LAST_WORD.search(left[-12:])), _word(_FIRST_WORD.match(right))
        evidence = max(min(_cost(head) + _cost(tail) - _cost(head + tail), 8), -8) * _BY_WORD_LIST + _CONSTANT
        for sides in _contexts(head[-2:], tail[:2]):
            closed, spaced = self._usage[*sides, False], self._usage[*sides, True]
            weight = _BY_BOTH_SIDES if all(sides) else _BY_ONE_SIDE
            evidence += weight * math.log((closed / _CLOSED_FOR_EACH_SPACE + _SMOOTHING) / (spaced + _SMOOTHING))
        return max(min(evidence, _CLEAREST), -_CLEAREST)


def _contexts(before: str, after: str) -> set[tuple[str, str]]:
    last, first = before[-1], after[0]
    return {(last, ""), ("", first), (before, ""), ("", after), (last, first), (before, first), (last, after)}


def _word(found: re.Match[str] | None) -> str:
    return found[0] if found else ""


def _is_suffixes(word: str) -> bool:
    return not word or any(word[:at] in KOREAN.suffixes and _is_suffixes(word[at:]) for at in range(1, 4))


@lru_cache(maxsize=10_000)
def _cost(word: str) -> float:
    """Of the likeliest way to make the word from stems and suffixes."""
    known = frequencies(KOREAN.code)
    # For each length, the least cost if more may follow, and if the last part is a final suffix.
    unfinished, finished = [0.0] + [math.inf] * len(word), [math.inf] * (len(word) + 1)
    for end in range(1, len(word) + 1):
        for start in range(max(end - _LONGEST_PART, 0), end):
            part = word[start:end]
            cost = -math.log(known[part]) if part in known else _UNKNOWN_SYLLABLE * len(part)
            before = min(unfinished[start] + _SECOND_STEM, finished[start] + _STEM_AFTER_ENDING) if start else 0.0
            as_stem = cost + _SUFFIX_AS_STEM if part in KOREAN.suffixes else cost
            unfinished[end] = min(unfinished[end], before + as_stem)
            if start and part in KOREAN.suffixes:
                before = min(unfinished[start], finished[start]) if part in KOREAN.particles else unfinished[start]
                costs = finished if part in KOREAN.final_suffixes else unfinished
                costs[end] = min(costs[end], before + cost + _SUFFIX)
    return min(unfinished[-1] + _NO_ENDING, finished[-1])
