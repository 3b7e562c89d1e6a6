"""Puts together the lines that a converter has cut into a text box for every few words.

Such a box says exactly where its text starts. Its width was measured in whatever font the converter had at hand, so
where the text ends, and whether a space follows, has to be estimated.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from linemend.document.blocks import Span
from linemend.formats.docx.reflow.typesetting import size_of, trimmed
from linemend.formats.pages.page import Piece
from linemend.formats.pages.positions import placed
from linemend.text.scripts import UNSPACED

# In ems.
_WORD_GAP, _GAP_IN_CJK, _WIDE_GAP = 0.16, 0.45, 0.8
_DOUBT = 0.06  # Of an estimated width.
_UNSPACED = re.compile(f"[{UNSPACED}]")
_SPACES = re.compile("  +")
_NO_SPACE_BEFORE, _NO_SPACE_AFTER = ".,;:!?)]}%’”/-‐–", "([{‘“/-‐–"


def joined(fragments: list[Piece]) -> list[Piece]:
    """The fragments are in drawing order, and may be blank or have blanks at their ends."""
    rows: list[list[Piece]] = []
    for fragment in fragments:
        if rows and _follows(rows[-1][-1], fragment):
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [_as_one(row) for row in rows if any(fragment.text.strip() for fragment in row)]


def _follows(one: Piece, other: Piece) -> bool:
    larger = max(one.size, other.size)
    if not one.direction == other.direction == "right" or abs(one.middle - other.middle) > 0.6 * larger:
        return False
    gap, doubt = other.left - one.right, _DOUBT * one.width
    return -larger - 3 * doubt < gap < _WIDE_GAP * larger + min(doubt, larger / 2) and other.left > one.left - 1


def _as_one(row: list[Piece]) -> Piece:
    shown = [fragment for fragment in row if fragment.text.strip()]
    main = max(shown, key=lambda fragment: fragment.width * fragment.size**4)
    spans = _placed(row[0], main)
    for one, other in pairwise(row):
        if _has_lost_space(one, other):
            spans[-1] = spans[-1][0] + " ", spans[-1][1]
        spans += _placed(other, main)
    spans = list(_with_single_spaces(trimmed(spans)))
    last = shown[-1]
    right = last.right - (len(last.text) - len(last.text.rstrip(" "))) * last.size / 4
    right = max(right, last.left + 1) if main.direction == "right" else last.right
    return Piece(spans, shown[0].left, main.top, right, main.bottom, size_of(spans), main.direction)


def _with_single_spaces(spans: list[Span]) -> Iterator[Span]:
    """A converter writes the wide spaces of a justified line as two or more."""
    follows_space = False
    for text, run_format in spans:
        if single := _SPACES.sub(" ", text.lstrip(" ") if follows_space else text):
            yield single, run_format
            follows_space = single.endswith(" ")


def _placed(fragment: Piece, main: Piece) -> list[Span]:
    rise = (main.bottom - 0.2 * main.size) - (fragment.bottom - 0.2 * fragment.size)
    return placed(fragment.spans, [rise] * len(fragment.spans), main.size)


def _has_lost_space(one: Piece, other: Piece) -> bool:
    before, after, size = one.text[-1], other.text[0], max(one.size, other.size)
    gap, doubt = (other.left - one.right) / size, _DOUBT * one.width / size
    if before.isspace() or after.isspace():
        return False
    if _UNSPACED.match(before) or _UNSPACED.match(after):
        return gap > _GAP_IN_CJK + doubt
    if after in _NO_SPACE_BEFORE or before in _NO_SPACE_AFTER or other.size < 0.88 * one.size:
        return gap > _WORD_GAP + 2 * doubt
    return gap > _WORD_GAP - 2.5 * doubt
