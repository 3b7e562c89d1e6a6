"""Tells a hyphenated word from a compound in German, French, Spanish and Russian, by how common each spelling is."""

import unicodedata
from functools import cache

from linemend.detect.seams.cuts import Cut, Usage
from linemend.text.languages import Profile

CLEAR, LIKELY = 6.0, 2.5  # Logs of likelihood ratios.
_COMMON, _REAL = 1e-5, 3e-7  # Shares of all words. Below the second, the lists hold many misspellings.
# A closed spelling that is this many times rarer than either half is a compound that someone typed without its hyphen.
_SLIP, _SLIP_AT_AFFIX = 150, 20


@cache
def frequencies(code: str) -> dict[str, float]:
    import wordfreq  # Slow to load, and an English, Chinese or Japanese document never needs it.

    return wordfreq.get_frequency_dict(code)


def frequency(word: str, language: Profile) -> float:
    return frequencies(language.code).get(unicodedata.normalize("NFC", word).casefold(), 0.0)


def is_word(word: str, language: Profile) -> bool:
    return frequency(word, language) >= _REAL


def usage_evidence(usage: Usage) -> float:
    """For a compound, from the document's own spelling. Zero if it has neither spelling, or both as often."""
    if usage.hyphenated == usage.closed:
        return 0.0
    return CLEAR if usage.hyphenated > usage.closed else -CLEAR


def listed_evidence(cut: Cut, language: Profile) -> float:
    """For a compound, from the language's word list."""
    head, tail = cut.head.lower(), cut.tail.lower()
    if min(len(head), len(tail)) == 1 or _alphabet(head[-1]) != _alphabet(tail[0]):
        return CLEAR
    closed, halves = frequency(head + tail, language), min(frequency(head, language), frequency(tail, language))
    has_affix = head in language.hyphenated_prefixes or tail in language.hyphenated_suffixes
    if not halves or closed >= _COMMON or closed * (_SLIP_AT_AFFIX if has_affix else _SLIP) > halves:
        return -CLEAR if halves <= closed else -LIKELY
    if has_affix:
        return CLEAR
    are_words = halves >= (_REAL * 10 if min(len(head), len(tail)) > 3 else _COMMON * 10)
    return LIKELY if are_words and not language.closes_compounds else -1.0


def _alphabet(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
