"""Gathers a page's glyphs into pieces of text, with their spaces and their raised and lowered parts."""

from itertools import pairwise

import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box, Span
from linemend.formats.pages.page import Piece
from linemend.formats.pages.positions import placed
from linemend.formats.pdf.directions import ASCENT, Along, along_lines
from linemend.formats.pdf.glyphs import DIRECTIONS, DOWN, LEFT, RIGHT, SLANTED, UP, Glyphs
from linemend.formats.pdf.kinds import IDEOGRAPH, kind_of
from linemend.formats.pdf.spaces import spaces_in

_WIDE_GAP = 0.8  # Ems.
_LIGATURES = {0xFB00 + at: letters for at, letters in enumerate(["ff", "fi", "fl", "ffi", "ffl", "st", "st"])}


def pieces_of(glyphs: Glyphs, rules: list[Box]) -> tuple[list[Piece], list[int]]:
    """The pieces, and the text object that draws the last glyph of each."""
    characters, character_of = np.unique(glyphs.code, return_inverse=True)
    kinds = np.array([kind_of(code) for code in characters.tolist()])[character_of]
    along = along_lines(glyphs, kinds)
    opens = _openings(glyphs, along, rules)
    spaced = spaces_in(glyphs, along, kinds, opens)
    codes = np.insert(glyphs.code, np.flatnonzero(spaced), 32)
    text = codes.astype("<u4").tobytes().decode("utf-32-le")

    shifts = np.abs(np.diff(along.baseline)) > 0.1 * glyphs.size[1:]
    runs = np.flatnonzero(opens | np.r_[True, (np.diff(glyphs.run_format) != 0) | shifts])
    offsets = [*(runs + np.cumsum(spaced)[runs]).tolist(), len(text)]
    texts = [text[start:end] for start, end in pairwise(offsets)]
    if not _LIGATURES.keys().isdisjoint(characters.tolist()):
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


def _openings(glyphs: Glyphs, along: Along, rules: list[Box]) -> Array:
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


def _piece(spans: list[Span], baselines: list[float], start: float, end: float, direction: int) -> Piece:
    main = 0
    if len(spans) > 1:
        # The longest run, unless that is itself raised, as a citation after a short word is.
        main = max(range(len(spans)), key=lambda at: len(spans[at][0]) * spans[at][1].size ** 4)
        rises = [baselines[main] - baseline for baseline in baselines]
        if direction == RIGHT or not any(kind_of(ord(text[0])) >= IDEOGRAPH for text, _ in spans):
            spans = placed(spans, rises, spans[main][1].size) if max(map(abs, rises)) > 0.5 else spans
    size = spans[main][1].size
    top = baselines[main] - ASCENT * size
    bottom = top + size
    box = {
        DOWN: (-bottom, start, -top, end),
        LEFT: (-end, -bottom, -start, -top),
        UP: (top, -end, bottom, -start),
    }.get(direction, (start, top, end, bottom))
    return Piece(spans, *box, size, DIRECTIONS[direction])
