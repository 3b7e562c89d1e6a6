"""Finds vertical writing, and measures every glyph along its own line, whichever way that runs."""

from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.formats.pdf.glyphs import DOWN, RIGHT, Glyphs
from linemend.formats.pdf.kinds import IDEOGRAPH

ASCENT = 0.8  # Ems above the baseline.


class Along(NamedTuple):
    """Each glyph's place as if its text ran to the right."""

    start: Array
    end: Array
    baseline: Array


def _stacked(glyphs: Glyphs, kinds: Array) -> Array:
    """Which glyphs stand upright in vertical writing. Their direction becomes "down"."""
    upright = glyphs.direction == RIGHT
    across, down = np.abs(np.diff((glyphs.box[:, :2] + glyphs.box[:, 2:]) / 2, axis=0).T) / glyphs.size[1:]
    falls = np.diff(glyphs.box[:, 1]) > 0
    below = upright[1:] & upright[:-1] & (across < 0.7) & falls & (down > 0.3) & (down < 1.7) & (kinds[1:] >= IDEOGRAPH)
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


def along_lines(glyphs: Glyphs, kinds: Array) -> Along:
    stacked = _stacked(glyphs, kinds)
    left, top, right, bottom = glyphs.box.T
    x, y = glyphs.origin.T
    if not glyphs.direction.any():
        return Along(left, right, y)
    x = np.where(stacked, (left + right) / 2 - (ASCENT - 0.5) * glyphs.size, x)
    half = glyphs.size / 2
    top, bottom = (
        np.where(stacked, (top + bottom) / 2 - half, top),
        np.where(stacked, (top + bottom) / 2 + half, bottom),
    )
    return Along(
        np.choose(glyphs.direction, [left, top, -right, -bottom, left]),
        np.choose(glyphs.direction, [right, bottom, -left, -top, right]),
        np.choose(glyphs.direction, [y, -x, -y, x, y]),
    )
