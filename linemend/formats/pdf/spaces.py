"""Finds the spaces between words from the gaps between glyphs."""

import numpy as np

from linemend._support.arrays import Array
from linemend.formats.pdf.directions import Along
from linemend.formats.pdf.glyphs import DRAWN_SPACE, GUESSED_SPACE, SLANTED, Glyphs
from linemend.formats.pdf.kinds import IDEOGRAPH, OTHER, WIDE_PUNCTUATION

# In ems.
_WORD_GAP, _GAP_IN_CJK = 0.17, 0.42
_TIGHT_WORD_GAP = 0.11  # Where a page draws no spaces, and so may squeeze them.
_WIDEST_TRACKED_SPACE = 1.5


def spaces_in(glyphs: Glyphs, along: Along, kinds: Array, opens: Array) -> Array:
    """Which glyphs have a space before them. PDFs often draw none, and a small gap beside CJK text is only a habit."""
    width, em = along.start[1:] - along.end[:-1], np.maximum(glyphs.size[1:], glyphs.size[:-1])
    gap = np.r_[0, width / em]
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
    is_punctuated = (kinds == WIDE_PUNCTUATION) | (before == WIDE_PUNCTUATION)
    is_quote = (glyphs.code >> 8 == 0x20) | (np.roll(glyphs.code, 1) >> 8 == 0x20)
    is_cjk = (kinds == IDEOGRAPH) | (before == IDEOGRAPH) | (is_punctuated & ~is_quote)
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
    letters = np.add.reduceat((kinds != OTHER).astype(int), firsts)
    return np.asarray(np.where((usual > 0.06) & is_even & (lengths > 3) & (letters > 0.6 * lengths), usual, 0)[piece])
