"""What goes between two joined lines: nothing or a space, and whether a hyphen there stays."""

import re
from functools import cached_property

from linemend.detect.features.line_table import LineTable
from linemend.detect.seams.hyphens import Hyphens
from linemend.detect.seams.korean import KoreanSpacing, has_hangul
from linemend.detect.seams.numbers import SIGNS, cuts_number, is_sign
from linemend.detect.seams.seam import CLOSED, MENDED, SPACED, Seam
from linemend.detect.seams.spacing import (
    ScriptSpacing,
    cuts_sequence,
    cuts_word_bare,
    is_drop_cap,
    is_spaced_at_punctuation,
)
from linemend.models.loading import Model
from linemend.text.languages import ENGLISH, Profile
from linemend.text.marks import HYPHENS
from linemend.text.scripts import UNSPACED, is_cjk, is_wide
from linemend.text.urls import cuts_address, ends_with_address

__all__ = ["Seam", "Seams"]

_REACH = 200  # Characters that are read on each side.
_BOTH_UNSPACED = re.compile(rf"(?!\d{{2}})[{UNSPACED}]{{2}}")
_SOFT_HYPHEN = "\u00ad"


def _spaced_if(condition: bool) -> Seam:
    return SPACED if condition else CLOSED


class Seams:
    """The seams of one document. What they need to know of the whole of it is worked out when first asked for."""

    def __init__(self, table: LineTable, model: Model) -> None:
        self._table, self._spelling = table, model.spelling
        self._is_cjk = table.is_cjk.tolist()
        self._korean = KoreanSpacing(table)
        self.hyphens = Hyphens(table, model)
        self.scripts = ScriptSpacing(table)

    def between(self, left_row: int, right_row: int) -> Seam:
        """The seam if line `right_row` continues line `left_row`. The two need not be neighbours."""
        left, right = self._table.texts[left_row][-_REACH:], self._table.texts[right_row][:_REACH]
        last, first = left[-1], right[0]
        in_cjk = self._is_cjk[left_row] or self._is_cjk[right_row]
        if _BOTH_UNSPACED.match(last + first):
            return CLOSED
        if last.islower() and first.isalpha() and not in_cjk and not is_wide(first) and "/" not in left:
            is_cut = cuts_word_bare(left, right, self._spelling) and self._language(left_row) is ENGLISH
            return _spaced_if(not is_cut)
        if last == _SOFT_HYPHEN:
            return self._after_soft_hyphen(left, right, left_row)
        if last in HYPHENS:
            return self._after_hyphen(left, right, left_row)
        return self._without_hyphen(left, right, left_row, in_cjk)

    def _without_hyphen(self, left: str, right: str, row: int, in_cjk: bool) -> Seam:
        last, first = left[-1], right[0]
        if last in SIGNS and first.isdigit() and left[-2:-1].isspace():
            return self._after_sign(left, row)
        if in_cjk and (last + first).strip(".,").isdigit() and not ends_with_address(left):
            return _spaced_if(bool(self._table.trailing[row]) or not cuts_number(left, right))
        if has_hangul(last + first):
            return _spaced_if(self._korean.is_spaced(left, right, row))
        if is_cjk(last) or is_cjk(first):
            return _spaced_if(self.scripts.is_spaced(last, first))
        if cuts_address(left, right) or is_drop_cap(left, right, self._spelling) or cuts_sequence(left, right):
            return CLOSED
        if first.isalnum() and (last.isalnum() or last in ",.;:!?)"):
            return SPACED
        language = self._language(row)
        if last == "/" and ends_with_address(left) and right.partition(" ")[0] in language.common_words:
            return SPACED
        return _spaced_if(is_spaced_at_punctuation(left, right, language, in_cjk and not has_hangul(left + right)))

    def _after_hyphen(self, left: str, right: str, row: int) -> Seam:
        before, first = left[-2:-1], right[0]
        if before.isalpha() and first.isalpha() and not is_wide(before) and not is_wide(first):
            return self.hyphens.seam(left, right, row)
        if before.isspace() and first.isdigit():
            return self._after_sign(left, row)
        if (before.isspace() or left.endswith(" --")) and not is_wide(first):
            return Seam("", 2) if self.hyphens.is_detached(left, right, row) else SPACED
        if before.isalpha() and first in HYPHENS and right[1:2].isalpha():
            return MENDED  # Spanish, Portuguese and Polish repeat a compound's hyphen on the next line.
        is_suspended = before.isdigit() and right.partition(" ")[0] in self._language(row).conjunctions
        return _spaced_if(is_suspended)  # As in "2- and 3-year-olds".

    def _after_soft_hyphen(self, left: str, right: str, row: int) -> Seam:
        """Some fonts give every hyphen the code of a soft one, which would vanish in the middle of a line."""
        before = left[-2:-1]
        if before and before in HYPHENS:  # Layout programs put one after a real hyphen, to allow a break there.
            return MENDED
        seam = self._after_hyphen(left, right, row)
        if seam.dropped:
            return seam
        if before.isspace() and right[0].isalpha() and not self._shows_soft_hyphens:
            return MENDED  # They put one before a word to keep it whole.
        is_real = right[0].isdigit() or (right[0].isalpha() and not is_wide(right[0]))
        return seam._replace(space="-" + seam.space, dropped=1) if is_real else MENDED

    @cached_property
    def _shows_soft_hyphens(self) -> bool:
        """Whether they stand for the document's ordinary hyphens and dashes."""
        text = self._table.text
        return text.count(_SOFT_HYPHEN) - text.count(_SOFT_HYPHEN + "\n") > text.count("-")

    def _after_sign(self, left: str, row: int) -> Seam:
        return _spaced_if(bool(self._table.trailing[row]) or not is_sign(left[:-1], self._table.text))

    def _language(self, row: int) -> Profile:
        return self.hyphens.language_at(int(self._table.ends[row]))
