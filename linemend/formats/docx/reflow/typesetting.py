"""Sets a paragraph in lines, about as Word would, from the usual widths of its fonts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Layout, Span, text_of
from linemend.formats.pages.page import Piece
from linemend.text.characters import Characters
from linemend.text.marks import BLANKS, LINE_BREAK, OBJECT, PAGE_BREAK
from linemend.text.scripts import UNSPACED
from linemend.text.widths import Glyphs, face_of

ASCENT = 0.8  # In ems: how far the top of a piece is above its baseline.
LINE_PITCH = 1.2  # In ems, where nothing says otherwise.
_DEFAULT_TAB = 36.0
_SLACK = 1.04  # The widths are estimates, so a line that seems only just too long is taken to fit.
_NEARLY, _OVERRUN = 0.85, 0.12  # Of the available width: how short and how much too long a former line may seem.
_LINE_END = re.compile(f"[- {UNSPACED}]")
_SEGMENT = re.compile(f"[^{LINE_BREAK}{PAGE_BREAK}]*[{LINE_BREAK}{PAGE_BREAK}]?")
_SHOWN = re.compile(f"[^\t{LINE_BREAK}{PAGE_BREAK}{OBJECT}]+|{OBJECT}")


class Text(NamedTuple):
    """A paragraph, ready to be set."""

    spans: list[Span]
    layout: Layout
    line_spacing: float  # As a multiple of the usual pitch.
    tab_stops: list[tuple[float, str]]  # Each with its kind, such as "right".
    objects: list[tuple[float, float]]  # The width and height of each OBJECT in the text.


class Line(NamedTuple):
    """Its pieces and objects are placed from the left edge of the column and from the top of the line."""

    height: float
    pieces: list[Piece]
    objects: list[tuple[int, float]]  # The index and left edge of each.
    ends_page: bool


def advances(spans: list[Span]) -> Array:
    """The width of each character, in points."""
    lengths = np.array([len(text) for text, _ in spans])
    faces = np.array([face_of(run_format.font) for _, run_format in spans])
    offsets = Glyphs(Characters(text_of(spans))).offsets(faces, np.zeros_like(faces), lengths)
    return np.asarray(np.diff(offsets) / 100 * np.repeat([run_format.size for _, run_format in spans], lengths))


def size_of(spans: list[Span]) -> float:
    """The size of most of the type, not counting what is raised or lowered."""
    return max(spans, key=lambda span: (span[1].position == "baseline", len(span[0].strip())))[1].size


def sliced(spans: list[Span], start: int, end: int) -> list[Span]:
    starts = accumulate((len(text) for text, _ in spans), initial=0)
    cut = (
        (text[max(start - at, 0) : max(end - at, 0)], run_format)
        for (text, run_format), at in zip(spans, starts, strict=False)
    )
    return [span for span in cut if span[0]]


def trimmed(spans: list[Span]) -> list[Span]:
    text = text_of(spans)
    return sliced(spans, len(text) - len(text.lstrip(BLANKS)), len(text.rstrip(BLANKS)))


def typeset(paragraph: Text, width: float) -> list[Line]:
    """An empty paragraph has one empty line."""
    if not text_of(paragraph.spans):
        return [Line(paragraph.layout.line_height or 10 * LINE_PITCH, [], [], False)]
    return list(_Setter(paragraph, width).lines())


class _Setter:
    def __init__(self, paragraph: Text, width: float) -> None:
        self._paragraph, self._text = paragraph, text_of(paragraph.spans)
        self._right = width - paragraph.layout.right
        self._objects = {found.start(): number for number, found in enumerate(re.finditer(OBJECT, self._text))}
        widths = advances(paragraph.spans)
        widths[list(self._objects)] = [object_width for object_width, _ in paragraph.objects]
        self._offsets = np.append(0, widths.cumsum())
        characters = np.array(list(self._text))
        breakable = Glyphs(Characters(self._text)).breakable() & (characters != " ")
        # No new line end is made at a hyphen, which might then be taken for hyphenation.
        self._breaks = np.flatnonzero((breakable | (np.roll(characters, 1) == " ")) & (np.roll(characters, 1) != "-"))
        self._starts = list(accumulate((len(text) for text, _ in paragraph.spans), initial=0))
        # A converter that joins lines starts a run for each, and leaves the blank or hyphen that ended the last.
        self._former_ends = [at for at in self._starts[1:-1] if _LINE_END.match(self._text, at - 1)]
        self._offsets_of_ends = self._offsets[self._former_ends]

    def lines(self) -> Iterator[Line]:
        layout = self._paragraph.layout
        for segment in _SEGMENT.finditer(self._text):
            start, end = segment.span()
            while start < end:
                left = layout.left if start else layout.left + layout.first_line
                stop = self._line_end(start, end, self._right - left)
                yield self._line(start, stop, left, is_full=stop < end)
                start = stop

    def _line_end(self, start: int, end: int, room: float) -> int:
        if self._offsets[end] - self._offsets[start] <= room * _SLACK:
            return end
        full = self._offsets[start] + room
        first, last = np.searchsorted(self._offsets_of_ends, [full - (1 - _NEARLY) * room, full + _OVERRUN * room])
        former = [at for at in self._former_ends[first:last] if start < at < end]
        if former:
            return min(former, key=lambda at: abs(self._offsets[at] - full))
        fitting = int(np.searchsorted(self._offsets, full, "right"))
        first, last = np.searchsorted(self._breaks, [start, min(fitting, end - 1)], "right")
        at = max(first, last - 1)
        return min(int(self._breaks[at]), end) if at < len(self._breaks) else end

    def _line(self, start: int, end: int, left: float, is_full: bool) -> Line:
        pieces, objects, right = self._place(start, end, left)
        layout, spare = self._paragraph.layout, self._right - right
        shift = max(spare, 0) * {"centre": 0.5, "right": 1}.get(layout.alignment, 0)
        heights = [self._paragraph.objects[number][1] for number, _ in objects]
        pitch = max((piece.size for piece in pieces), default=0) * LINE_PITCH * self._paragraph.line_spacing
        height = layout.line_height or max([pitch, *heights])
        for piece in pieces:
            piece.left, piece.right = piece.left + shift, piece.right + shift
            piece.top = ASCENT * (height - piece.size)
            piece.bottom = piece.top + piece.size
        if pieces and not shift and (is_full or spare < 0) and pieces[-1].left < self._right:
            pieces[-1].right = self._right
        return Line(height, pieces, [(number, x + shift) for number, x in objects], self._text[end - 1] == PAGE_BREAK)

    def _place(self, start: int, end: int, x: float) -> tuple[list[Piece], list[tuple[int, float]], float]:
        """The stretches between a line's tabs and objects, and where the last one ends."""
        pieces: list[Piece] = []
        objects: list[tuple[int, float]] = []
        right, bounds = x, [(start, start), *(found.span() for found in _SHOWN.finditer(self._text, start, end))]
        for (_, before), (first, last) in pairwise(bounds):
            width = float(self._offsets[last] - self._offsets[first])
            for _ in range(self._text.count("\t", before, first)):
                x = self._after_tab(x, width)
            shown = self._text[first:last]
            if shown == OBJECT:
                objects.append((self._objects[first], x))
                right = x + width
            elif shown.strip():
                begins, ends = last - len(shown.lstrip()), first + len(shown.rstrip())
                left, right = (x + float(self._offsets[at] - self._offsets[first]) for at in (begins, ends))
                spans = self._spans(begins, ends)
                pieces.append(Piece(spans, left, 0, right, 0, size_of(spans)))
            x += width
        return pieces, objects, right

    def _spans(self, start: int, end: int) -> list[Span]:
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)
        return sliced(self._paragraph.spans[first:last], start - self._starts[first], end - self._starts[first])

    def _after_tab(self, x: float, width: float) -> float:
        """Where text of that width starts, after a tab at `x`."""
        stops = [*self._paragraph.tab_stops, (self._paragraph.layout.left, "left")]
        following = (stop for stop in stops if stop[0] > x + 0.5)
        position, kind = min(following, default=((x // _DEFAULT_TAB + 1) * _DEFAULT_TAB, "left"))
        return max(position - width * {"center": 0.5, "right": 1, "end": 1}.get(kind, 0), x + 3)
