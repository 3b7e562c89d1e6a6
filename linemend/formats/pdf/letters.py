"""Gives glyphs the characters that a reader sees: accents on their letters, symbols by name, overprinted text once."""

import unicodedata

import numpy as np

from linemend._support.arrays import Array
from linemend.formats.pages.symbols import is_dingbats, readable
from linemend.formats.pdf.glyphs import NO_SPACE, RIGHT, Glyphs

_COMBINING = "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛" + _COMBINING, _COMBINING * 2, strict=True))
_ACCENT_CODES = [ord(accent) for accent in _ACCENTS]
_DOTLESS = {"ı": "i", "ȷ": "j"}


def as_read(glyphs: Glyphs) -> Glyphs:
    _name_symbols(glyphs)
    if 2 * glyphs.inked.sum() < len(glyphs):
        _even_out_sizes(glyphs)
    return _with_accents_set(_in_line_order(_without_overprinting(glyphs)))


def _name_symbols(glyphs: Glyphs) -> None:
    code = glyphs.code
    dingbats = np.array([is_dingbats(run_format.font) for run_format in glyphs.run_formats])[glyphs.run_format]
    for at in np.flatnonzero((code >> 8 == 0xF0) | (code >> 8 == 0x2F) | dingbats).tolist():
        code[at] = ord(readable(chr(code[at]), glyphs.run_formats[glyphs.run_format[at]].font))


def _even_out_sizes(glyphs: Glyphs) -> None:
    """The recognised text of a scan is sized word by word, to fit the picture."""
    usual = round(float(np.median(glyphs.size)) * 2) / 2
    glyphs.size[np.abs(glyphs.size - usual) < 0.2 * usual] = usual
    glyphs.run_formats[:] = [
        each._replace(size=usual) if abs(each.size - usual) < 0.2 * usual else each for each in glyphs.run_formats
    ]


def _without_overprinting(glyphs: Glyphs) -> Glyphs:
    """Bold type and shadows are made by drawing the same text again, a little to one side."""
    for shift in (0.0, 0.5):  # Copies may fall on both sides of a step of the grid, but not in both grids.
        left, top = glyphs.box[:, 0], glyphs.box[:, 1]
        order = np.lexsort((left, np.floor(top / glyphs.size * 2 + shift), glyphs.code))
        one, other = order[:-1], order[1:]
        size, width = glyphs.size[one], glyphs.box[one, 2] - left[one]
        reach = np.minimum(0.15 * size, 0.4 * width)
        across: Array = left[one] - left[other]  # Without these two types, mypy takes minutes here.
        down: Array = top[one] - top[other]
        is_near, is_level = np.abs(across) < reach, np.abs(down) < 0.15 * size
        same = (glyphs.code[one] == glyphs.code[other]) & is_near & is_level
        same &= glyphs.drawn_by[one] != glyphs.drawn_by[other]  # The two letters of an "ff" share one glyph.
        if not same.any():
            break
        glyphs = glyphs.only(_first_of_each(order, same))
    return glyphs


def _first_of_each(order: Array, same: Array) -> Array:
    kept = np.zeros(len(order), bool)
    kept[np.minimum.reduceat(order, np.flatnonzero(np.r_[True, ~same]))] = True
    return kept


def _in_line_order(glyphs: Glyphs) -> Glyphs:
    """Characters that a line's font lacks may be drawn after the line, into the gaps that were left for them."""
    left, right = glyphs.box[:, 0], glyphs.box[:, 2]
    size, baseline_step, top_step = glyphs.size[1:], np.diff(glyphs.origin[:, 1]), np.diff(glyphs.box[:, 1])
    same_baseline, same_top = np.abs(baseline_step) < 0.1 * size, np.abs(top_step) < 0.5 * size
    is_level = same_baseline & same_top & (glyphs.direction[1:] == RIGHT)
    is_left, is_new = right[1:] < left[:-1] + 0.2 * size, np.diff(glyphs.drawn_by) != 0
    goes_back = is_level & is_left & is_new
    if not goes_back.any():
        return glyphs
    line, order = np.r_[0, np.cumsum(~is_level)], np.arange(len(glyphs))
    for number in np.unique(line[1:][goes_back]).tolist():
        start, stop = np.searchsorted(line, [number, number + 1])
        own = start + np.argsort(left[start:stop], kind="stable")
        gaps = (left[own[1:]] - right[own[:-1]]) / glyphs.size[own[1:]]
        is_right_to_left = any(
            unicodedata.bidirectional(chr(code)) in ("R", "AL") for code in glyphs.code[own].tolist()
        )
        if (gaps < -0.3).mean() < 0.1 and not is_right_to_left:
            order[start:stop] = own
            glyphs.space[own[1:][(np.diff(own) != 1) & (gaps < 0.1)]] = NO_SPACE
    return glyphs.only(order)


def _with_accents_set(glyphs: Glyphs) -> Glyphs:
    """TeX draws an accent as a glyph of its own, before or after the letter that it stands on."""
    kept = np.ones(len(glyphs), bool)
    for at in np.flatnonzero(np.isin(glyphs.code, _ACCENT_CODES) & (glyphs.direction == RIGHT)).tolist():
        left, top, right, _ = glyphs.box[at]
        for base in (at + 1, at - 1, at + 2, at - 2):
            if not 0 <= base < len(glyphs) or abs(glyphs.box[base, 1] - top) > glyphs.size[at]:
                continue
            letter = chr(glyphs.code[base])
            whole = unicodedata.normalize("NFC", _DOTLESS.get(letter, letter) + _ACCENTS[chr(glyphs.code[at])])
            if (
                len(whole) == 1
                and min(right, glyphs.box[base, 2]) - max(left, glyphs.box[base, 0]) > 0.3 * (right - left) - 0.01
            ):
                glyphs.code[base], kept[at] = ord(whole), False
                if base == at + 1:
                    glyphs.space[base] = glyphs.space[at]
                break
    return glyphs.only(kept)
