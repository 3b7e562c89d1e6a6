"""Gathers a page's glyphs into pieces of text, with their spaces and their raised and lowered parts."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box, Span
from linemend.formats.pages.page import Piece
from linemend.formats.pages.positions import placed
from linemend.formats.pdf.glyphs import DIRECTIONS, DOWN, DRAWN_SPACE, GUESSED_SPACE, LEFT, RIGHT, SLANTED, UP, Glyphs
from linemend.text.scripts import CJK_PUNCTUATION, LETTER, UNSPACED

# In ems.
_WORD_GAP, _GAP_IN_CJK, _WIDE_GAP = 0.17, 0.42, 0.8
_TIGHT_WORD_GAP, _WIDEST_TRACKED_SPACE = 0.11, 1.5
_ASCENT = 0.8
_OTHER, _LETTER, _IDEOGRAPH, _WIDE_PUNCTUATION = range(4)
_KINDS = re.compile(f"({LETTER})|([{CJK_PUNCTUATION}“”‘’・])|[{UNSPACED}]")
_LIGATURES = {0xFB00 + at: letters for at, letters in enumerate(["ff", "fi", "fl", "ffi", "ffl", "st", "st"])}


class _Along(NamedTuple):
    """Each glyph's place as if its text ran to the right."""

    start: Array
    end: Array
    baseline: Array


def pieces_of(glyphs: Glyphs, rules: list[Box]) -> tuple[list[Piece], list[int]]:
    """The pieces, and the text object that draws the last glyph of each."""
    characters, character_of = np.unique(glyphs.code, return_inverse=True)
    kinds = np.array([_kind(code) for code in characters.tolist()])[character_of]
    along = _along(glyphs, _stacked(glyphs, kinds))
    opens = _openings(glyphs, along, rules)
    spaced = _spaces(glyphs, along, kinds, opens)
    codes = np.insert(glyphs.code, np.flatnonzero(spaced), 32)
    text = codes.astype("<u4").tobytes().decode("utf-32-le")

    shifts = np.abs(np.diff(along.baseline)) > 0.1 * glyphs.size[1:]
    runs = np.flatnonzero(opens | np.r_[True, (np.diff(glyphs.run_format) != 0) | shifts])
    offsets = [*(runs + np.cumsum(spaced)[runs]).tolist(), len(text)]
    texts = [text[start:end] for start, end in pairwise(offsets)]
    if (characters >> 3 == 0xFB00 >> 3).any():
        texts = [each.translate(_LIGATURES) for each in texts]
    run_formats = [glyphs.run_formats[number] for number in glyphs.run_format[runs].tolist()]
    spans, baselines = list(zip(texts, run_formats, strict=True)), along.baseline[runs].tolist()

    firsts = np.flatnonzero(opens)
    bounds = pairwise([*np.searchsorted(runs, firsts).tolist(), len(runs)])
    starts, ends = np.minimum.reduceat(along.start, firsts).tolist(), np.maximum.reduceat(along.end, firsts).tolist()
    pieces = [
        _piece(spans[first:last], baselines[first:last], start, end, direction)
        for (first, last), start, end, direction in zip(
            bounds, starts, ends, glyphs.direction[firsts].tolist(), strict=True
        )
    ]
    return pieces, glyphs.drawn_by[np.append(firsts[1:], len(glyphs)) - 1].tolist()


@cache
def _kind(code: int) -> int:
    found = _KINDS.match(chr(code))
    return {1: _LETTER, 2: _WIDE_PUNCTUATION, None: _IDEOGRAPH}[found.lastindex] if found else _OTHER


def _stacked(glyphs: Glyphs, kinds: Array) -> Array:
    """Which glyphs stand upright in vertical writing. Their direction becomes "down"."""
    upright = glyphs.direction == RIGHT
    across, down = np.abs(np.diff((glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2, axis=0).T) / glyphs.size[1:]
    falls = np.diff(glyphs.box[:, 1]) > 0
    below = (
        upright[1:] & upright[:-1] & (across < 0.7) & falls & (down > 0.3) & (down < 1.7) & (kinds[1:] >= _IDEOGRAPH)
    )
    beside = upright[1:] & (down < 0.3) & (across < 2)
    stacked = np.r_[below, False] | np.r_[False, below]
    in_row = np.r_[beside, False] | np.r_[False, beside]
    if below.sum() > max(beside.sum(), 2):
        # On a vertical page, only what clearly runs across does: a header, but not two digits set side by side.
        longer = beside[1:] & beside[:-1]
        in_long_row = np.r_[longer, False, False] | np.r_[False, longer, False] | np.r_[False, False, longer]
        certain = np.r_[False, below[1:] & below[:-1], False]
        top, bottom = glyphs.box[certain, 1].min(initial=np.inf), glyphs.box[certain, 3].max(initial=0)
        among = stacked | ((glyphs.box[:, 3] > top - glyphs.size) & (glyphs.box[:, 1] < bottom + glyphs.size))
        stacked = upright & among & (stacked | ~in_long_row)
    else:
        alone = below & ~in_row[1:] & ~in_row[:-1]
        stacked = np.r_[alone, False] | np.r_[False, alone]
    glyphs.direction[stacked] = DOWN
    return np.asarray(stacked)


def _along(glyphs: Glyphs, stacked: Array) -> _Along:
    left, top, right, bottom = glyphs.box.T
    x, y = glyphs.origin.T
    if not glyphs.direction.any():
        return _Along(left, right, y)
    x = np.where(stacked, (left + right) / 2 - (_ASCENT - 0.5) * glyphs.size, x)
    half = glyphs.size / 2
    top, bottom = (
        np.where(stacked, (top + bottom) / 2 - half, top),
        np.where(stacked, (top + bottom) / 2 + half, bottom),
    )
    return _Along(
        np.choose(glyphs.direction, [left, top, -right, -bottom, left]),
        np.choose(glyphs.direction, [right, bottom, -left, -top, right]),
        np.choose(glyphs.direction, [y, -x, -y, x, y]),
    )


def _openings(glyphs: Glyphs, along: _Along, rules: list[Box]) -> Array:
    """Which glyphs start a piece."""
    larger, smaller = np.maximum(glyphs.size[1:], glyphs.size[:-1]), np.minimum(glyphs.size[1:], glyphs.size[:-1])
    gap, step = along.start[1:] - along.end[:-1], np.diff(along.start)
    leaves_line = np.abs(np.diff(along.baseline)) > np.minimum(0.6 * larger, 0.9 * smaller)
    # Right-to-left text steps backwards, but stays close.
    breaks = leaves_line | (gap > _WIDE_GAP * larger) | (step < -1.3 * larger)
    slanted = glyphs.direction[1:] == SLANTED
    breaks[slanted] = (np.abs(np.diff(glyphs.box[:, :2], axis=0)).sum(1) > 3 * larger)[slanted]
    breaks |= np.diff(glyphs.direction) != 0
    if rules:
        breaks |= _ruled_off(glyphs, ~breaks & (gap > 0.12 * larger), np.array(rules))
    return np.append(True, breaks)


def _ruled_off(glyphs: Glyphs, candidates: Array, rules: Array) -> Array:
    """Whether a rule passes between each glyph and the next."""
    found = np.zeros(len(candidates), bool)
    centres = (glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2
    for direction, axis in ((RIGHT, 0), (DOWN, 1)):
        gaps = np.flatnonzero(candidates & (glyphs.direction[1:] == direction))
        across = rules[rules[:, 3 - axis] - rules[:, 1 - axis] > 6]
        across = across[across[:, 2 + axis] - across[:, axis] < 4]
        if 0 < len(gaps) * len(across) < 10_000_000:
            place, level = (across[:, axis] + across[:, 2 + axis]) / 2, centres[gaps, 1 - axis, None]
            between = (glyphs.box[gaps, 2 + axis, None] - 1 < place) & (place < glyphs.box[gaps + 1, axis, None] + 1)
            found[gaps] = (between & (across[:, 1 - axis] < level) & (level < across[:, 3 - axis])).any(1)
    return found


def _spaces(glyphs: Glyphs, along: _Along, kinds: Array, opens: Array) -> Array:
    """Which glyphs have a space before them. PDFs often draw none, and a small gap beside CJK text is only a habit."""
    gap = np.r_[0, (along.start[1:] - along.end[:-1]) / np.maximum(glyphs.size[1:], glyphs.size[:-1])]
    gap[glyphs.direction == SLANTED] = 0
    before = np.roll(kinds, 1)
    is_level = np.abs(along.baseline - np.roll(along.baseline, 1)) < 0.1 * glyphs.size
    opens_line = opens & ~(is_level & (gap > 0) & (gap < _WIDEST_TRACKED_SPACE))
    opens_line[0] = True
    tracking = _tracking(gap, kinds, opens_line)
    gap -= tracking
    # The box of an f, a j or an italic letter includes what hangs over into the space beside it.
    italic = np.array([run_format.italic for run_format in glyphs.run_formats])[glyphs.run_format]
    hangs = (np.roll(glyphs.code, 1) == ord("f")) | (glyphs.code == ord("j"))
    leans = hangs | italic | np.roll(italic, 1)
    guessed = (glyphs.space == GUESSED_SPACE) & (tracking == 0) & (gap > np.where(leans, -0.15, 0.09))
    draws_spaces = (glyphs.space == DRAWN_SPACE).mean() > 0.05
    least = np.where(is_level & (tracking == 0) & (not draws_spaces), _TIGHT_WORD_GAP, _WORD_GAP)
    in_words = guessed | (gap > np.where(hangs & (tracking == 0), 0.08, least))
    is_punctuated = (kinds == _WIDE_PUNCTUATION) | (before == _WIDE_PUNCTUATION)
    is_quote = (glyphs.code >> 8 == 0x20) | (np.roll(glyphs.code, 1) >> 8 == 0x20)
    is_cjk = (kinds == _IDEOGRAPH) | (before == _IDEOGRAPH) | (is_punctuated & ~is_quote)
    apart = np.where(is_cjk, (gap > _GAP_IN_CJK) & ~is_punctuated, in_words)
    drawn = (glyphs.space == DRAWN_SPACE) & ((tracking < 0.15) | (gap > 0.1))
    return np.asarray((apart | drawn) & ~opens)


def _tracking(gap: Array, kinds: Array, opens: Array) -> Array:
    """How far apart the letters of each glyph's piece are set, if it is letter-spaced."""
    firsts, piece = np.flatnonzero(opens), np.cumsum(opens) - 1
    lengths = np.diff(firsts, append=len(gap))
    ranked = gap[np.lexsort((np.where(opens, np.inf, gap), piece))]
    usual = ranked[firsts + (lengths - 1) // 3]
    is_even = ranked[firsts + (lengths - 1) // 2] - usual < 0.1
    letters = np.add.reduceat((kinds != _OTHER).astype(int), firsts)
    return np.asarray(np.where((usual > 0.06) & is_even & (lengths > 3) & (letters > 0.6 * lengths), usual, 0)[piece])


def _piece(spans: list[Span], baselines: list[float], start: float, end: float, direction: int) -> Piece:
    main = 0
    if len(spans) > 1:
        # The longest run, unless that is itself raised, as a citation after a short word is.
        main = max(range(len(spans)), key=lambda at: len(spans[at][0]) * spans[at][1].size ** 4)
        rises = [baselines[main] - baseline for baseline in baselines]
        if direction == RIGHT or not any(_kind(ord(text[0])) >= _IDEOGRAPH for text, _ in spans):
            spans = placed(spans, rises, spans[main][1].size) if max(map(abs, rises)) > 0.5 else spans
    size = spans[main][1].size
    top = baselines[main] - _ASCENT * size
    bottom = top + size
    box = {
        DOWN: (-bottom, start, -top, end),
        LEFT: (-end, -bottom, -start, -top),
        UP: (top, -end, bottom, -start),
    }.get(direction, (start, top, end, bottom))
    return Piece(spans, *box, size, DIRECTIONS[direction])
