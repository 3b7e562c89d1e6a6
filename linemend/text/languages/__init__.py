"""One small profile for each language, and which of them fits a text."""

import re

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
_ALL_COMMON_WORDS = frozenset(word for profile in _ALPHABETIC for word in profile.common_words)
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
    words = sample.split()
    common = [word for word in words if word in _ALL_COMMON_WORDS]
    for_default = sum(map(default.common_words.__contains__, common))
    if for_default and for_default * 2 >= len(common):  # The usual case, and no other language can have more.
        return default
    hits = [sum(map(profile.common_words.__contains__, common)) for profile in _ALPHABETIC]
    if max(hits) >= max(for_default + _ENOUGH_WORDS, _LEAST_SHARE * len(words)):
        return _ALPHABETIC[hits.index(max(hits))]
    is_foreign = not for_default and len(_FOREIGN_LETTER.findall(sample)) * 30 > len(sample)
    return OTHER if is_foreign and default is ENGLISH else default


def _sample(text: str) -> str:
    if len(text) <= _SAMPLES * _SAMPLE_LENGTH:
        return text
    return " ".join([text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), len(text) // _SAMPLES)])
