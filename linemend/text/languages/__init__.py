"""One small profile for each language, and which of them fits a text."""

import re
from collections import Counter

from linemend.text.languages.cjk import CHINESE, JAPANESE
from linemend.text.languages.english import ENGLISH
from linemend.text.languages.french import FRENCH
from linemend.text.languages.german import GERMAN
from linemend.text.languages.korean import KOREAN
from linemend.text.languages.other import OTHER
from linemend.text.languages.profile import Profile
from linemend.text.languages.russian import RUSSIAN
from linemend.text.languages.spanish import SPANISH
from linemend.text.scripts import HAN, HANGUL, KANA, LETTER

__all__ = [
    "CHINESE",
    "ENGLISH",
    "FRENCH",
    "GERMAN",
    "JAPANESE",
    "KOREAN",
    "OTHER",
    "RUSSIAN",
    "SPANISH",
    "Profile",
    "alphabetic_language_of",
    "language_of",
]

_ALPHABETIC = (ENGLISH, GERMAN, FRENCH, SPANISH, RUSSIAN, OTHER)  # The first wins a tie.
_HAN, _KANA, _HANGUL = (re.compile(f"[{script}]") for script in (HAN, KANA, HANGUL))
_FOREIGN_LETTER = re.compile(f"(?![a-z]){LETTER}")
_SAMPLES, _SAMPLE_LENGTH = 10, 400
_ENOUGH_WORDS = 2
_LEAST_SHARE = 0.04  # Of all words. In running text, a profile's common words are a fifth or more.


def language_of(text: str, default: Profile = ENGLISH) -> Profile:
    """The main language of a text of any length, or `default` if the text is too short to tell."""
    sample = _sample(text)
    han, kana, hangul = (len(script.findall(sample)) for script in (_HAN, _KANA, _HANGUL))
    if (han + kana + hangul) * 5 <= len(sample):
        return alphabetic_language_of(sample, default)
    if hangul > kana and hangul * 5 > han:
        return KOREAN
    return JAPANESE if kana * 10 > han else CHINESE


def alphabetic_language_of(text: str, default: Profile = ENGLISH) -> Profile:
    """The same for the words that are written in an alphabet, whatever Chinese, Japanese or Korean is among them."""
    sample = _sample(text).lower()
    counts = Counter(sample.split())
    hits = [sum(counts[word] for word in counts.keys() & profile.common_words) for profile in _ALPHABETIC]
    best, for_default = max(hits), sum(counts[word] for word in counts.keys() & default.common_words)
    if best >= max(_ENOUGH_WORDS, _LEAST_SHARE * counts.total()):
        return _ALPHABETIC[hits.index(best)] if best >= for_default + _ENOUGH_WORDS else default
    is_foreign = len(_FOREIGN_LETTER.findall(sample)) * 30 > len(sample) and not for_default
    return OTHER if is_foreign and default is ENGLISH else default


def _sample(text: str) -> str:
    if len(text) <= _SAMPLES * _SAMPLE_LENGTH:
        return text
    return " ".join([text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), len(text) // _SAMPLES)])
