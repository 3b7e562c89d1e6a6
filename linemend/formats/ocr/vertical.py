"""Sets a line of vertical Chinese or Japanese horizontally.

Turned to run to the right, such a line has its characters on their sides. The recogniser reads those, but silently
skips punctuation, small kana and long vowels.
"""

from itertools import pairwise

import numpy as np

from linemend._support.arrays import Array
from linemend.formats.ocr.networks import Reading

_UNEVEN, _HALF_WIDTH = 24.0, 0.5  # What a cell of unusual length costs, beside cutting through ink.


def set_horizontally(line: Array, ink: Array, first_reading: Reading) -> Array:
    """`line` and its `ink` run to the right, with a margin on every side. Each character stays in its place."""
    rows = np.flatnonzero(ink.any(1))
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    em, paper = bottom - top, int(np.median(line[~ink]))
    latin = [place for place, each in zip(first_reading.places, first_reading.text, strict=True) if _is_latin(each)]
    result = line.copy()
    for start, end in pairwise(_cuts(ink.sum(0) / em, em)):
        across, along = np.flatnonzero(ink[:, start:end].any(1)), np.flatnonzero(ink[:, start:end].any(0))
        if not len(along) or sum(start - em / 2 < place < end + em / 2 for place in latin) > 1:
            continue
        glyph = line[across[0] : across[-1] + 1, start + along[0] : start + along[-1] + 1]
        if _is_printed_turned(len(glyph) / em, glyph.shape[1] / em):
            continue
        upright = np.rot90(glyph, -1)[: len(line), : end - start]
        height, width = upright.shape
        # Stops and small kana stand to the right of a vertical line, and on the baseline of a horizontal one.
        is_small = max(height, width) < 0.8 * em and (across[0] + across[-1]) / 2 < top + 0.44 * em
        y = min(max(bottom - height if is_small else (top + bottom - height) // 2, 0), len(line) - height)
        x = start + (end - start - width) // 2
        result[:, start:end] = paper
        result[y : y + height, x : x + width] = upright
    return result


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalpha()


def _is_printed_turned(across: float, along: float) -> bool:
    """Long vowels, dashes and brackets are, so they already lie right. The lengths of the ink are in ems."""
    is_dash = across < 0.3 and along > 0.5
    is_bracket = across > 0.55 and 0.2 < along < 0.42
    return is_dash or is_bracket


def _cuts(ink: Array, em: int) -> list[int]:
    """Where one character's cell ends and the next begins: through the least ink, at the most even distances."""
    centred = ink - ink.mean()
    pitch = max(range(em, round(1.45 * em)), key=lambda step: float(centred[step:] @ centred[:-step]))
    lengths = np.arange(max(pitch // 2 - 1, 1), round(1.3 * pitch))
    prices = np.minimum(_UNEVEN * (lengths / pitch - 1) ** 2, _HALF_WIDTH)
    costs, previous = np.zeros(len(ink) + 1), np.zeros(len(ink) + 1, int)
    crossed = np.r_[4 * ink, 0]
    for end in range(1, len(costs)):
        starts = np.maximum(end - lengths, 0)
        # The first and last cells may be short, since the line is cut close to its ink.
        is_free = (lengths <= pitch) & ((starts == 0) | (end == len(ink)))
        totals = costs[starts] + np.where(is_free, 0, prices)
        best = int(totals.argmin())
        costs[end], previous[end] = totals[best] + crossed[end], starts[best]
    cuts = [len(ink)]
    while cuts[-1]:
        cuts.append(int(previous[cuts[-1]]))
    return cuts[::-1]
