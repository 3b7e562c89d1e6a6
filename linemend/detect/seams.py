"""What goes between two joined lines: nothing or a space, and whether a hyphen there stays."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.models.spelling import Spelling, spellings
from linemend.text.characters import CJK_LETTERS, CharClass, among, class_of
from linemend.text.marks import HYPHENS
from linemend.text.scripts import LETTER, is_wide
from linemend.text.urls import cuts_address, ends_with_address

_LETTERS = re.compile(f"{LETTER}+")
_BEFORE_HYPHEN = re.compile(f"({LETTER}+).$")
_CONJUNCTIONS = ("and", "or", "to", "nor")
_ENDINGS = frozenset(
    """able ably age al ally ance ant ary ate ed en ence ent er ers es est ful ing
    ion ions ish ist ity ive less ly ment ness or ors ous ship tion""".split()
)
_NO_SPACE_AFTER = (CharClass.OPEN, CharClass.OPEN_QUOTE)
_NO_SPACE_BEFORE = (
    CharClass.CLOSE,
    CharClass.CLOSE_QUOTE,
    CharClass.COMMA,
    CharClass.SEMICOLON,
    CharClass.COLON,
    CharClass.STOP,
)


class Seam(NamedTuple):
    space: str
    dropped: int = 0  # Characters at the end of the first line: a hyphen, and perhaps a space before it.
    unsettled: bool = False  # Nothing showed whether the hyphen belongs to the word, so the seam is a guess.


_CLOSED, _SPACED, _MENDED = Seam(""), Seam(" "), Seam("", 1)


class Seams:
    def __init__(self, table: LineTable, spelling: Spelling) -> None:
        self._table, self._spelling = table, spelling
        self._cjk = table.is_cjk.tolist()

    def after(self, row: int) -> Seam:
        return self.between(row, row + 1)

    def between(self, left_row: int, right_row: int) -> Seam:
        """The seam if line `right_row` continues line `left_row`. The two need not be neighbours."""
        left, right = self._table.texts[left_row][-200:], self._table.texts[right_row][:200]
        last, first = left[-1], right[0]
        if last == "\u00ad":
            return _MENDED
        if is_wide(last) or is_wide(first):
            return self._beside_cjk(last, first)
        if last in HYPHENS:
            return self._after_hyphen(left, right)
        if last.isalpha() and first.isalpha() and len(left) > 1 and "/" not in left:
            return _SPACED
        if cuts_address(left, right) or self._is_drop_cap(left, right):
            return _CLOSED
        return self._beside_punctuation(left, right, self._cjk[left_row] or self._cjk[right_row])

    def _beside_cjk(self, last: str, first: str) -> Seam:
        wide, other = (last, first) if is_wide(last) else (first, last)
        if "\uac00" <= last <= "\ud7a3" and "\uac00" <= first <= "\ud7a3":
            return _SPACED  # Korean has wide letters, but spaces between its words.
        if is_wide(other) or class_of(wide) not in CJK_LETTERS or not other.isalnum():
            return _CLOSED
        return _SPACED if self._spaces_beside_cjk[other.isdigit()] else _CLOSED

    @cached_property
    def _spaces_beside_cjk(self) -> tuple[bool, bool]:
        """Whether the document mostly puts a space between CJK text and a Latin word, and the same for a number."""
        classes, codes = self._table.characters.classes, self._table.characters.codes
        cjk, space = among(classes, *CJK_LETTERS), codes[1:-1] == ord(" ")

        def habit(other: Array) -> bool:
            tight = np.count_nonzero((cjk[:-1] & other[1:]) | (other[:-1] & cjk[1:]))
            return bool(np.count_nonzero(space & ((cjk[:-2] & other[2:]) | (other[:-2] & cjk[2:]))) > tight)

        return habit(among(classes, CharClass.LOWER, CharClass.UPPER)), habit(classes == CharClass.DIGIT)

    def _beside_punctuation(self, left: str, right: str, in_cjk: bool) -> Seam:
        last, first = class_of(left[-1]), class_of(right[0])
        attached = not left[-2:-1].isspace()
        if last in _NO_SPACE_AFTER or (first in _NO_SPACE_BEFORE and not right[1:2].isalpha()):
            return _CLOSED
        if last in (CharClass.DASH, CharClass.SLASH) and left[-1] != "\\":
            return _CLOSED if attached else _SPACED
        if first == CharClass.DASH or (first == CharClass.PERIOD and not right[1:2].strip()):
            return _SPACED if right[1:2].isspace() and first == CharClass.DASH else _CLOSED
        if not in_cjk:
            return _SPACED
        # CJK typesetting breaks anywhere, even inside a number, and has no spaces around its quotation marks.
        in_number = re.search(r"\d[.,]?$", left) and re.match(r"[.,]?\d|%", right)
        quoted = {last, first} & {CharClass.OPEN_QUOTE, CharClass.CLOSE_QUOTE} or "…" in left[-1] + right[0]
        return _CLOSED if in_number or quoted else _SPACED

    def _is_drop_cap(self, left: str, right: str) -> bool:
        rest = _LETTERS.match(right)
        if len(left.lstrip("“‘\"'")) != 1 or not left[-1].isupper() or not rest:
            return False
        count, word = self._spelling.count, rest[0].lower()
        return left[-1] not in "AIO" or count(left[-1].lower() + word) * 4 >= count(word)

    def _after_hyphen(self, left: str, right: str) -> Seam:
        before, after = _BEFORE_HYPHEN.search(left[-40:]), _LETTERS.match(right)
        if left[-2:-1].isspace() or left.endswith(" --"):
            return Seam("", 2) if self._is_detached_hyphen(left, right) else _SPACED
        if not before or not after:
            return _CLOSED
        head, tail = before[1].lower(), after[0].lower()
        if tail in _CONJUNCTIONS and right[len(tail) :].startswith(" ") and not self._spelling.count(head + tail):
            return _SPACED  # "pre- and post-war"
        if ends_with_address(left) or (after[0][0].isupper() and not (after[0].isupper() and before[1].isupper())):
            return _MENDED if self._words[head + tail] > self._words[f"{head}-{tail}"] else _CLOSED
        return _CLOSED if self._is_compound(head, tail) else _MENDED

    def _is_compound(self, head: str, tail: str) -> bool:
        """The document's own spelling comes first, then that of the corpus, then the look of the two halves."""
        known = self._spelling.count
        for count in (self._words.__getitem__, known):
            closed, hyphenated = count(head + tail), count(f"{head}-{tail}")
            if closed != hyphenated:
                return hyphenated > closed or (hyphenated > 0 and not self._hyphenates)
        if not self._hyphenates:
            return tail not in _ENDINGS
        opens_compounds = known(f"{head}-") >= (5 if len(head) > 3 else 100) or (len(head) > 3 and known(head) >= 20)
        return (
            tail not in _ENDINGS and opens_compounds and len(tail) > 2 and known(tail) >= (20 if len(tail) < 7 else 1)
        )

    def _is_detached_hyphen(self, left: str, right: str) -> bool:
        """Extractors put a space before the hyphen of a stretched line. A dash has whole words on both sides."""
        before, after = _BEFORE_HYPHEN.search(left[-40:-1]), _LETTERS.match(right)
        if not before or not after or not after[0].islower():
            return False
        count, head, tail = self._spelling.count, before[1].lower(), after[0]
        return count(head + tail) * 2 > min(count(head), count(tail)) or (tail in _ENDINGS and count(head + tail) > 0)

    @cached_property
    def _words(self) -> Counter[str]:
        chunks = Counter(self._table.text.lower().replace("\u2010", "-").split())
        words: Counter[str] = Counter()
        for chunk, count in chunks.items():
            for spelling in spellings(chunk):
                words[spelling] += count
        return words

    @cached_property
    def _hyphenates(self) -> bool:
        """Whether the typesetter cut words at all. If not, every hyphen at a line's end is the author's."""
        texts, known = self._table.texts, self._spelling.count
        rows = np.flatnonzero(self._table.last_class[:-1] == CharClass.HYPHEN).tolist()
        halves = [
            (_BEFORE_HYPHEN.search(texts[row][-40:].lower()), _LETTERS.match(texts[row + 1])) for row in rows[:500]
        ]
        cut = [known(head[1] + tail[0]) > 20 * known(f"{head[1]}-{tail[0]}") for head, tail in halves if head and tail]
        return sum(cut) * 4 >= len(cut) - 1
