"""Turns a line that was read into pieces of text, with the size, weight and raised digits that its ink shows."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box, RunFormat, Span
from linemend.formats.ocr.lines import ScannedLine
from linemend.formats.pages.page import Piece
from linemend.formats.pages.positions import placed
from linemend.text.scripts import HAN, KANA, UNSPACED

# In ems.
_IDEOGRAPH_HEIGHT, _ASCENDER_HEIGHT, _X_HEIGHT, _ASCENT = 0.92, 0.71, 0.48, 0.8
_WIDE_GAP, _WIDE_GAP_AT_PUNCTUATION = 0.95, 1.6
_EMPTY_HALF = 0.55
_BOLD = 1.25  # Times the usual width of a stroke.

_IDEOGRAPH = re.compile(f"[{HAN}{KANA}]")
_TALL = re.compile(r"[^acegm-su-z\W]|\ufffd")  # Higher than an x.
_SPACE_IN_CJK = re.compile(f"(?<=[{UNSPACED}]) +(?=[{UNSPACED}])")
# These fill only one half of their em.
_CLOSING, _OPENING = "，。、；：！？）」』】》．", "（「『【《"


class _Type(NamedTuple):
    size: float
    top: float  # Of the em box, on the line's ink.
    is_cjk: bool


def pieces_of(lines: list[ScannedLine], pixels_per_point: float) -> tuple[list[Piece], list[Box]]:
    """A page's pieces, measured in points, and the boxes that their ink fills, in pixels."""
    types = [_type_of(line) for line in lines]
    strokes = [_stroke(line.ink) / kind.size for line, kind in zip(lines, types, strict=True)]
    usual = {
        is_cjk: median(
            stroke
            for stroke, line, kind in zip(strokes, lines, types, strict=True)
            if kind.is_cjk == is_cjk
            for _ in line.reading.text
        )
        for is_cjk in {kind.is_cjk for kind in types}
    }
    pieces, inked = [], []
    for line, kind, stroke in zip(lines, types, strokes, strict=True):
        run_format = RunFormat(size=kind.size / pixels_per_point, bold=stroke > _BOLD * usual[kind.is_cjk])
        for start, end, left, right in _parts(line, kind):
            box = line.on_page(Box(left, kind.top, right, kind.top + kind.size))
            x0, y0, x1, y1 = (round(side / pixels_per_point, 1) for side in box)
            spans = _spans(line, kind, start, end, run_format)
            pieces.append(Piece(spans, x0, y0, x1, y1, run_format.size, line.direction))
            inked.append(line.on_page(Box(max(left, 0), 0, min(right, line.ink.shape[1]), len(line.ink))))
    return pieces, inked


def _type_of(line: ScannedLine) -> _Type:
    text, height = line.reading.text, len(line.ink)
    if _IDEOGRAPH.search(text):
        size = height / _IDEOGRAPH_HEIGHT
        return _Type(size, (height - size) / 2, True)
    rows = line.ink.sum(1)
    baseline = int(np.flatnonzero(rows >= 0.35 * rows.max())[-1]) + 1
    top = int(np.flatnonzero(rows >= 0.04 * rows.max())[0])  # A raised digit or an accent has too little ink to count.
    size = max((baseline - top) / (_ASCENDER_HEIGHT if _TALL.search(text) else _X_HEIGHT), 0.5 * height, 8.0)
    return _Type(size, baseline - _ASCENT * size, False)


def _stroke(ink: Array) -> float:
    """The mean width of the strokes: their area over half their outline."""
    padded = np.pad(ink, 1)
    outline = np.count_nonzero(padded[1:] != padded[:-1]) + np.count_nonzero(padded[:, 1:] != padded[:, :-1])
    return float(2 * np.count_nonzero(ink) / outline)


def _parts(line: ScannedLine, kind: _Type) -> Iterator[tuple[int, int, float, float]]:
    """The offsets and edges of the stretches between wide gaps and rules, since a core may run across several."""
    text, places, _ = line.reading
    columns = np.flatnonzero(line.ink.any(0))
    cuts = [(0, 0, 0)]  # An offset, and the edges of the gap before it.
    for at in np.flatnonzero(np.diff(columns) > 2):
        left, right = int(columns[at]) + 1, int(columns[at + 1])
        offset = bisect(places, (left + right) / 2)
        before, after = text[cuts[-1][0] : offset].strip(), text[offset:].strip()
        is_ruled = any(left <= x < right for x in line.rules)
        if before and after and (is_ruled or _is_wide((right - left) / kind.size, before[-1], after[0], kind)):
            cuts.append((offset, left, right))
    cuts.append((len(text), line.ink.shape[1], 0))
    for (start, _, left), (end, right, _) in pairwise(cuts):
        words = text[start:end].strip()
        lead = _EMPTY_HALF * kind.size if words[0] in _OPENING else 0.0
        trail = _EMPTY_HALF * kind.size if words[-1] in _CLOSING else 0.0
        yield start, end, left - lead, right + trail


def _is_wide(gap: float, before: str, after: str, kind: _Type) -> bool:
    at_punctuation = kind.is_cjk and (before in _CLOSING + ",.;:" or after in _OPENING)
    return gap > (_WIDE_GAP_AT_PUNCTUATION if at_punctuation else _WIDE_GAP)


def _spans(line: ScannedLine, kind: _Type, start: int, end: int, run_format: RunFormat) -> list[Span]:
    text, places, _ = line.reading
    start, end = end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
    raised = _raised_stretches(line.ink, kind) if any(map(str.isdigit, text[start:end])) else []

    def is_raised(at: int) -> bool:
        return text[at].isdigit() and any(left <= places[at] <= right for left, right in raised)

    runs = [(up, "".join(text[at] for at in run)) for up, run in groupby(range(start, end), is_raised)]
    spans = [(_SPACE_IN_CJK.sub("", words), run_format) for _, words in runs]
    return placed(spans, [0.35 * run_format.size if up else 0.0 for up, _ in runs], run_format.size)


def _raised_stretches(ink: Array, kind: _Type) -> list[tuple[float, float]]:
    """Where a small digit could stand above the line, with nothing under it. The recogniser often reads 10⁶ as 106."""
    lowest = kind.top + (_ASCENT - 0.17) * kind.size
    found = []
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:].tolist():
        if y + height < lowest and 0.33 * kind.size < height and not ink[int(lowest) :, x + width // 2].any():
            found.append((x - 0.08 * kind.size, x + width + 0.08 * kind.size))
    return found
