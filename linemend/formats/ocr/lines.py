"""Cuts each line of text out of a page, whichever way it runs, and reads it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box
from linemend.formats.ocr.cores import Core
from linemend.formats.ocr.corrections import corrected
from linemend.formats.ocr.networks import Networks, Reading
from linemend.formats.ocr.vertical import set_horizontally
from linemend.formats.pages.page import Direction, Page
from linemend.formats.pages.turning import as_shown
from linemend.text.scripts import HAN, KANA

_QUARTER_TURNS: dict[Direction, int] = {"right": 0, "down": 1, "left": 2, "up": 3}
_SURE = 0.9  # A line that is read with less confidence is tried the other ways round.
_PADDING = 0.3  # Around a line, in its heights. Less makes the recogniser's input longer, and no more accurate.
_SMALLEST_VERTICAL = 10  # Pixels.
_JAPANESE = 15  # A page on which more kana than this were read counts as Japanese.
_IDEOGRAPH, _KANA = re.compile(f"[{HAN}{KANA}]"), re.compile(f"[{KANA}]")


class ScannedLine(NamedTuple):
    """`ink` shows the line turned to run to the right, and the reading's places count from its left."""

    reading: Reading
    ink: Array
    direction: Direction
    box: Box  # Of `ink`, on the page.
    rules: list[int]  # The columns of `ink` through which a table's rule passed.

    def on_page(self, part: Box) -> Box:
        """Where a box that is measured on `ink` is."""
        return _on_page(part, self.ink.shape, self.direction, self.box.left, self.box.top)


def read_lines(picture: Array, cores: list[Core], networks: Networks) -> Iterator[ScannedLine | None]:
    """The best reading of each core, however poor, or None where it has no ink."""
    characters = Counter[Direction]()  # That were read for sure. The commonest direction is tried first.
    kana = 0
    for core in cores:
        read, best = partial(networks.read, is_japanese=kana > _JAPANESE), None
        for direction in sorted(_possible_directions(core, characters), key=lambda each: -characters[each]):
            line = _read_line(picture, core.box, direction, read)
            if line and (not best or line.reading.confidence > best.reading.confidence + 0.1):
                best = line
            if best and best.reading.confidence >= _SURE:
                characters[best.direction] += len(best.reading.text)
                kana += len(_KANA.findall(best.reading.text))
                break
        yield best


def _possible_directions(core: Core, characters: Counter[Direction]) -> list[Direction]:
    """A character or two show no direction, so they are taken to follow the rest of the page."""
    if core.is_upright is None:
        return [characters.most_common(1)[0][0] if characters else "right"]
    return ["down", "up"] if core.is_upright else ["right", "left"]


def _read_line(picture: Array, core: Box, direction: Direction, read: Callable[[Array], Reading]) -> ScannedLine | None:
    turns = _QUARTER_TURNS[direction]
    width, height = int(core.right - core.left), int(core.bottom - core.top)
    thickness = width if turns % 2 else height
    margin = round(1.6 * thickness)
    centre = (core.left + (width - 1) / 2, core.top + (height - 1) / 2)
    window = np.rot90(cv2.getRectSubPix(picture, (width + 2 * margin, height + 2 * margin), centre), turns)
    ink, rules = _ink(window, margin)
    if not (tight := _extent(ink, margin, thickness)):
        return None
    left, top, right, bottom = map(int, tight)
    padding = round(_PADDING * (bottom - top))
    shown_left, shown_top = max(left - padding, 0), max(top - padding, 0)
    shown = np.s_[shown_top : bottom + padding, shown_left : right + padding]
    reading = read(np.ascontiguousarray(window[shown]))
    if direction == "down" and _IDEOGRAPH.search(reading.text) and bottom - top >= _SMALLEST_VERTICAL:
        own_ink = np.zeros_like(ink)
        own_ink[top:bottom, left:right] = ink[top:bottom, left:right]
        upright = read(set_horizontally(window[shown], own_ink[shown], reading))
        reading = max(reading, upright, key=lambda each: len(each.text) * each.confidence**2)
    reading = reading._replace(places=[place + shown_left - left for place in reading.places])
    box = _on_page(tight, ink.shape, direction, core.left - margin, core.top - margin)
    ink = ink[top:bottom, left:right]
    return ScannedLine(corrected(reading, ink), ink, direction, box, (rules - left).tolist())


def _on_page(box: Box, shape: tuple[int, ...], direction: Direction, x: float, y: float) -> Box:
    """For a box on a turned cutting of that shape, whose corner on the page is at `x` and `y`."""
    left, top, right, bottom = as_shown(box, Page(0, shape[1], shape[0], turned=direction))
    return Box(left + x, top + y, right + x, bottom + y)


def _ink(window: Array, margin: int) -> tuple[Array, Array]:
    """True for the text, whether it is darker or lighter than its ground; and the columns that hold a rule instead."""
    core = np.ascontiguousarray(window[margin - 2 : 2 - margin, margin - 2 : 2 - margin])
    ink = window <= cv2.threshold(core, 0, 255, cv2.THRESH_OTSU)[0]
    if ink[margin // 2 : -margin // 2, margin // 2 : -margin // 2].mean() > 0.55:
        ink = ~ink
    # A rule passes the core and leaves the window, at least on one side.
    rules = np.flatnonzero(ink[:-margin].all(0) | ink[margin:].all(0))
    ink[:, np.clip([*(rules - 1), *rules, *(rules + 1)], 0, ink.shape[1] - 1).astype(int)] = False
    ink[ink.mean(1) > 0.9] = False  # Level rules, and underlines.
    return ink, rules


def _extent(ink: Array, margin: int, thickness: int) -> Box | None:
    """The box around the line's own ink. It ends where the rows between it and its neighbours are emptiest."""
    height, width = ink.shape
    rows = ink[:, margin:-margin].sum(1)
    reach = thickness + 1
    top = margin - int(rows[margin - reach : margin][::-1].argmin())
    bottom = height - margin + int(rows[height - margin : height - margin + reach].argmin())
    # The detector often stops short of a hyphen or a stop at the end.
    columns = np.flatnonzero(ink[top:bottom].any(0))
    columns = columns[(columns >= margin - reach) & (columns < width - margin + 1.5 * thickness)]
    if not len(columns):
        return None
    left, right = int(columns[0]), int(columns[-1]) + 1
    inked = np.flatnonzero(ink[top:bottom, left:right].any(1))
    return Box(left, top + int(inked[0]), right, top + int(inked[-1]) + 1)
