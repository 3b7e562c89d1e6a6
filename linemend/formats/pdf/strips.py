"""Gathers glyphs into strips: stretches of text on one line, with no wide gap in them.

Vertical and rotated pages are turned first, so that everything after this reads left to right and top to bottom.
"""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from linemend.document.blocks import RunFormat, Span, text_of
from linemend.formats.pdf.glyphs import Glyph
from linemend.text.scripts import is_wide

# In ems.
_WORD_GAP, _WIDE_GAP, _GAP_BETWEEN_CJK = 0.17, 0.45, 0.7
_KANA = re.compile("[\u3041-\u30ff\u3105-\u312f\\s]+")
_OFF_THE_PAGE = 100_000.0
_ONE_LETTER = re.compile(r"""[“‘"']?[^\W\d] ?""")
_RUBY_SIZE, _DROP_CAP_SIZE = 0.66, 1.7


@dataclass(slots=True)
class Strip:
    spans: list[Span]
    left: float
    right: float
    middle: float
    size: float
    has_ruby: bool = False

    @property
    def text(self) -> str:
        return text_of(self.spans)

    def add(self, text: str, run_format: RunFormat) -> None:
        last, last_format = self.spans[-1]
        if run_format == last_format:
            self.spans[-1] = (last + text, run_format)
        else:
            self.spans.append((text, run_format))

    def blank_before(self, text: str, left: float) -> str:
        """PDFs often draw no spaces. A small gap beside a CJK character is only the typesetter's habit."""
        last, gap = self.spans[-1][0][-1], (left - self.right) / self.size
        if gap < _WORD_GAP or last == " " or text[0] == " ":
            return ""
        return " " * (gap > _GAP_BETWEEN_CJK or not (is_wide(last) or is_wide(text[0])))


def strips_of(glyphs: list[Glyph]) -> list[Strip]:
    direction = _direction(glyphs)
    if direction == "right":
        strips = _gather(glyphs)
    else:
        # The headers and numbers of a vertical page still run across it. They go before or after the text.
        across, along = _split_off_horizontal(glyphs) if direction == "down" else ([], glyphs)
        strips = _gather([_turned(glyph, direction) for glyph in along])
        strips += _beyond(_gather(across), sum(glyph.top for glyph in along) / len(along))
    return _with_drop_caps_rejoined(_without_ruby(strips))


def _step(one: Glyph, other: Glyph) -> str:
    across, down = other.left + other.right - one.left - one.right, other.top + other.bottom - one.top - one.bottom
    if abs(across) + abs(down) > 4 * one.run_format.size:
        return ""
    return ("right" if across >= 0 else "left") if abs(across) >= abs(down) else "down" if down > 0 else "up"


def _direction(glyphs: list[Glyph]) -> str:
    stride = len(glyphs) // 200 + 1
    steps = Counter(_step(glyphs[at - 1], glyphs[at]) for at in range(1, len(glyphs), stride))
    direction = max(("right", "down", "up", "left"), key=steps.__getitem__)
    return direction if steps[direction] > 2 else "right"


def _turned(glyph: Glyph, direction: str) -> Glyph:
    text, left, right, top, bottom, run_format = glyph
    if direction == "down":
        return Glyph(text, top, bottom, -right, -left, run_format)
    if direction == "up":
        return Glyph(text, -bottom, -top, left, right, run_format)
    return Glyph(text, -right, -left, -bottom, -top, run_format)


def _split_off_horizontal(glyphs: list[Glyph]) -> tuple[list[Glyph], list[Glyph]]:
    downward = [glyph for pair in pairwise(glyphs) if _step(*pair) == "down" for glyph in pair]
    top, bottom = min(glyph.top for glyph in downward), max(glyph.bottom for glyph in downward)
    across: list[Glyph] = []
    along: list[Glyph] = []
    for glyph in glyphs:
        inside = top - glyph.run_format.size < (glyph.top + glyph.bottom) / 2 < bottom + glyph.run_format.size
        (along if inside else across).append(glyph)
    return across, along


def _beyond(strips: list[Strip], centre: float) -> list[Strip]:
    for strip in strips:
        strip.middle += _OFF_THE_PAGE if strip.middle > centre else -_OFF_THE_PAGE
    return strips


def _gather(glyphs: list[Glyph]) -> list[Strip]:
    strips: list[Strip] = []
    strip: Strip | None = None
    previous: Glyph | None = None
    for glyph in glyphs:
        text, left, right, top, bottom, run_format = glyph
        middle = (top + bottom) / 2
        em = max(strip.size, run_format.size) if strip else 0
        on_line = (
            strip
            and abs(middle - strip.middle) < 0.55 * em
            and (_DROP_CAP_SIZE * run_format.size > strip.size or len(strip.spans[0][0]) > 2)
        )
        if strip and previous and on_line and previous.left - 0.3 * em < left < strip.right + _WIDE_GAP * em:
            strip.add(strip.blank_before(text, left) + text if left - strip.right > 0.5 else text, run_format)
            if text != " ":
                strip.right = max(strip.right, right)
                if run_format.size > strip.size:
                    strip.size, strip.middle = run_format.size, middle
        elif not text.isspace():
            strips.append(strip := Strip([(text, run_format)], left, right, middle, run_format.size))
        elif strip and on_line:
            strip.add(" ", run_format)
        previous = glyph
    return strips


def _without_ruby(strips: list[Strip]) -> list[Strip]:
    """Ruby is small kana that sits right on top of larger text."""
    largest = max((strip.size for strip in strips), default=0)
    nearby = _Nearby(strips)

    def is_ruby(small: Strip) -> bool:
        bases = [
            base
            for base in nearby.between(small.middle, small.middle + 3.5 * small.size)
            if small.size <= _RUBY_SIZE * base.size and base.middle - small.middle < 1.25 * base.size
            if small.left < base.right and base.left < small.right
        ]
        for base in bases:
            base.has_ruby = True
        return bool(bases)

    return [
        each
        for each in strips
        if not (each.size <= _RUBY_SIZE * largest and _KANA.fullmatch(each.text) and is_ruby(each))
    ]


class _Nearby:
    def __init__(self, strips: list[Strip]) -> None:
        self._strips = sorted(strips, key=lambda strip: strip.middle)
        self._middles = [strip.middle for strip in self._strips]

    def between(self, top: float, bottom: float) -> list[Strip]:
        return self._strips[bisect_right(self._middles, top) : bisect_right(self._middles, bottom)]


def _with_drop_caps_rejoined(strips: list[Strip]) -> list[Strip]:
    smallest, nearby = min((strip.size for strip in strips), default=0), _Nearby(strips)
    kept = []
    for capital in strips:
        is_large_letter = capital.size >= _DROP_CAP_SIZE * smallest and _ONE_LETTER.fullmatch(capital.text)
        reach = 0.6 * capital.size if is_large_letter else 0
        beside = [
            each
            for each in nearby.between(capital.middle - reach, capital.middle + reach)
            if capital.size >= _DROP_CAP_SIZE * each.size and -each.size < each.left - capital.right < 2 * each.size
        ]
        if len(beside) < 2:
            kept.append(capital)
            continue
        beside[0].spans.insert(0, (capital.text, beside[0].spans[0][1]))
        for each in beside:
            each.left = capital.left
    return kept
