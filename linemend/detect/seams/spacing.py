"""Whether a space goes between two lines, the first of which does not end with a word's hyphen."""

from functools import cached_property

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.detect.seams.cuts import first_letters, last_letters
from linemend.models.spelling import Spelling
from linemend.text.characters import CJK_LETTERS, CharClass, among, class_of
from linemend.text.languages import Profile
from linemend.text.scripts import is_wide

_NO_SPACE_BEFORE = (CharClass.CLOSE, CharClass.COMMA, CharClass.SEMICOLON, CharClass.COLON, CharClass.STOP)
_RARE = 3  # Times in the corpus.
_QUOTES = {CharClass.OPEN_QUOTE, CharClass.CLOSE_QUOTE}


class ScriptSpacing:
    """The document's own habit between Chinese or Japanese and the Latin words and numbers in it."""

    def __init__(self, table: LineTable) -> None:
        self._characters = table.characters

    def is_spaced(self, last: str, first: str) -> bool:
        """At least one of the two characters is wide."""
        wide, other = (last, first) if is_wide(last) else (first, last)
        if is_wide(other) or class_of(wide) not in CJK_LETTERS or not other.isalnum():
            return False
        beside_words, beside_numbers = self._habits
        return beside_numbers if other.isdigit() else beside_words

    @cached_property
    def _habits(self) -> tuple[bool, bool]:
        classes, codes = self._characters.classes, self._characters.codes
        cjk, space = among(classes, *CJK_LETTERS), codes[1:-1] == ord(" ")

        def is_mostly_spaced(other: Array) -> bool:
            tight = np.count_nonzero((cjk[:-1] & other[1:]) | (other[:-1] & cjk[1:]))
            return bool(np.count_nonzero(space & ((cjk[:-2] & other[2:]) | (other[:-2] & cjk[2:]))) > tight)

        letters = among(classes, CharClass.LOWER, CharClass.UPPER)
        return is_mostly_spaced(letters), is_mostly_spaced(classes == CharClass.DIGIT)


def is_spaced_at_punctuation(left: str, right: str, language: Profile, in_cjk: bool) -> bool:
    last, first = class_of(left[-1]), class_of(right[0])
    stands_alone = not right[1:2].strip()
    if left[-1] in language.spaced_punctuation or (
        right[0] in language.spaced_punctuation and not right[1:2].isalnum()
    ):
        return True
    if last == CharClass.OPEN or left[-1] in language.opening_quotes:
        return False
    if (first in _NO_SPACE_BEFORE or right[0] in language.closing_quotes) and not right[1:2].isalpha():
        return False
    if last in (CharClass.DASH, CharClass.SLASH) and left[-1] != "\\":
        return left[-2:-1].isspace()
    if first == CharClass.DASH:
        is_minus = right[0] == "–" and right[1:2].isdigit() and not left[-1].isdigit()
        return stands_alone or is_minus or language.spaces_before_dashes
    if first == CharClass.PERIOD and stands_alone:
        return False
    if left[-1] in "$£€¥" and right[0].isdigit() and not any(map(str.isdigit, left[-3:])):
        return False
    # Chinese and Japanese have no spaces around their quotation marks.
    return not (in_cjk and ({last, first} & _QUOTES or "…" in left[-1] + right[0] or right[0] == "%"))


def is_drop_cap(left: str, right: str, spelling: Spelling) -> bool:
    rest = first_letters(right).lower()
    if len(left.lstrip("“‘\"'")) != 1 or not left[-1].isupper() or not rest:
        return False
    return left[-1] not in "AIO" or spelling.count(left[-1].lower() + rest) * 4 >= spelling.count(rest)


def cuts_word_bare(left: str, right: str, spelling: Spelling) -> bool:
    """Whether an English word is cut with no hyphen, as in a narrow cell, or where an extractor dropped a soft one."""
    tail = first_letters(right)
    if len(tail) < 3 or not tail.islower() or (as_word := spelling.count(tail)) > _RARE:
        return False
    head = last_letters(left).lower()
    return len(head) > 2 and len(head + tail) > 7 and spelling.count(head + tail) > _RARE * (1 + as_word * 4)


def cuts_sequence(left: str, right: str) -> bool:
    """Whether the break is inside a string of DNA or RNA bases, which papers wrap anywhere."""
    head, tail = left[len(left.rstrip("ACGTU")) :], right[: len(right) - len(right.lstrip("ACGTU"))]
    is_whole = not left[: -len(head)][-1:].isalpha() and not right[len(tail) :][:1].isalpha()
    return is_whole and min(len(head), len(tail)) >= 2 and len(head + tail) >= 12
