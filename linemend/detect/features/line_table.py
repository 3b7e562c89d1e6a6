"""A document's lines as a table of numbers: row `i` is line `i`, and the break that follows it."""

import re
import unicodedata
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box
from linemend.document.lines import Line
from linemend.models.tokens import Tokens
from linemend.text.characters import Characters, CharClass, among, plain
from linemend.text.languages import language_of
from linemend.text.markers import find_markers
from linemend.text.urls import cuts_address
from linemend.text.widths import Face, Glyphs, face_of

Columns = dict[str, Array]
_PLAIN_TEXT_SIZE = 10.0
_CITATIONS = r"\d{1,3}(?:(?: ?[,，–-] ?| )\d{1,3})*"
_CITED = re.compile(rf"(?<=[^\s.][.。．,，;])(?:(?<!\d.){_CITATIONS}|[¹²³⁰⁴-⁹˒⁻,–]+| ?\[{_CITATIONS}\])$")
_BEFORE_WORD = re.compile(r"\n\u00ad(?=[^\W\d_])")  # A soft hyphen that only keeps the word whole.
_DECIMALS = re.compile(r"\d+[%％万亿億千百元米吨倍]")


def following(column: Array) -> Array:
    """Each row's value for the next line. The last line stands in for its own successor."""
    return np.concatenate([column[1:], column[-1:]])


def preceding(column: Array) -> Array:
    return np.concatenate([column[:1], column[:-1]])


class Distinct[T: Hashable]:
    """A column with few different values, so that each is examined only once."""

    def __init__(self, values: list[T]) -> None:
        numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
        self._values = list(numbers)
        self.numbers = np.fromiter(map(numbers.__getitem__, values), np.int32, len(values))

    def column(self, describe: Callable[[T], Any]) -> Array:
        return np.array([describe(value) for value in self._values])[self.numbers]


def _plain_texts(lines: list[Line]) -> list[str]:
    """Accents are composed, since a Mac may save them apart. Unchanged texts are shared with their lines."""
    whole = unicodedata.normalize("NFC", plain("\n".join([line.text for line in lines])))
    texts = _BEFORE_WORD.sub("\n", whole).split("\n")
    stripped = (text.strip() or "□" for text in texts)
    return [line.text if text == line.text else text for line, text in zip(lines, stripped, strict=True)]


def _blank_ems(blanks: str) -> float:
    return sum(1.0 if blank == "\u3000" else 2.0 if blank == "\t" else 0.5 for blank in blanks)


class LineTable:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.texts = _plain_texts(lines)
        self.text = "\n".join(self.texts) + "\n"
        self.lengths = np.fromiter(map(len, self.texts), np.int32, len(lines))
        self.ends = np.cumsum(self.lengths + 1) - 1
        self.starts = self.ends - self.lengths
        self.characters = Characters(self.text)
        self.tokens = Tokens(self.characters)
        self.next_token = np.searchsorted(self.tokens.starts, self.ends.astype(np.int32))
        self.markers = find_markers(self.texts)
        self._read_formatting()
        self._read_breaks()
        self._read_ends()
        self._measure()

    def __len__(self) -> int:
        return len(self.lines)

    def count(self, marked: Array) -> Array:
        """How many of each line's characters are marked."""
        return np.add.reduceat(marked, self.starts, dtype=np.int32)

    def _read_formatting(self) -> None:
        lines = self.lines
        self.first = Distinct([line.first for line in lines])
        self.main = Distinct([line.main for line in lines])
        self.last = Distinct([line.last for line in lines])
        self.layouts = Distinct([line.paragraph.layout for line in lines])
        self.em = self.main.column(lambda run_format: run_format.size or _PLAIN_TEXT_SIZE)
        self.available_width = np.array([line.paragraph.available_width for line in lines])
        self.in_cell = np.array([line.paragraph.in_cell for line in lines])
        self.roles = Distinct([line.paragraph.role for line in lines])
        self.opens = np.array([line.opens_paragraph for line in lines])
        self.left, first_line, self.right = self.layouts.column(lambda layout: layout[:3]).T
        self.first_line = first_line * self.opens
        self.lead = Distinct([line.lead for line in lines]).column(_blank_ems) * self.em
        self.indent = self.left + self.first_line + self.lead

    def _read_breaks(self) -> None:
        lines = self.lines
        self.manual = np.array([not line.closes_paragraph for line in lines])
        self.trailing = np.array([bool(line.trail) for line in lines])
        self.page = np.array([line.page_after for line in lines])
        self.empty = np.array([line.empty_after for line in lines]) * ~self.page
        self.at_boundary = np.array([line.barrier == "boundary" for line in lines])
        before, after = self.layouts.column(lambda layout: (layout.before, layout.after)).T
        self.section = np.array([line.barrier == "section" for line in lines])
        self.gap = (after + following(before)) * ~(self.manual | self.page)

    def _read_ends(self) -> None:
        classes = self.characters.classes
        self.first_class, self.last_class = classes[self.starts], classes[self.ends - 1]
        self._find_citations()
        inner = self.wording_ends - 1
        for _ in range(2):
            closing = among(classes[inner], CharClass.CLOSE, CharClass.CLOSE_QUOTE, CharClass.STRAIGHT_QUOTE)
            inner = np.maximum(inner - closing, self.starts)
        self.abbreviated, self.in_decimal = np.zeros((2, len(self)), bool)
        profile = language_of(self.text)
        for row in np.flatnonzero(self.last_class[:-1] == CharClass.PERIOD).tolist():
            end, start = self.texts[row][-20:], self.texts[row + 1][:20]
            self.abbreviated[row] = profile.leads_on(end, start)
            self.in_decimal[row] = end[-2:-1].isdigit() and bool(_DECIMALS.match(start))
        self.in_address = np.zeros(len(self), bool)
        for row in np.flatnonzero(self.count(classes == CharClass.SLASH)[:-1]).tolist():
            self.in_address[row] = cuts_address(self.texts[row], self.texts[row + 1])
        misleading = self.abbreviated | self.in_decimal | self.in_address
        self.ends_sentence = among(classes[inner], CharClass.STOP, CharClass.PERIOD) & ~misleading

    def _find_citations(self) -> None:
        """A raised number after a stop hides the stop, so a line's wording is taken to end before it."""
        self.wording_ends = self.ends.copy()
        for row in np.flatnonzero(among(self.last_class, CharClass.DIGIT, CharClass.CLOSE, CharClass.OTHER)).tolist():
            text = self.texts[row]
            if cited := _CITED.search(text, max(len(text) - 30, 0)):
                self.wording_ends[row] -= len(cited[0])
        self.cited = self.wording_ends < self.ends

    def _measure(self) -> None:
        """Widths in points, both in the line's own font and in the cells of a terminal."""
        glyphs = Glyphs(self.characters)
        self.first_wide, self.last_wide = glyphs.wide[self.starts], glyphs.wide[self.ends - 1]
        self.cjk_share = self.count(glyphs.wide) / self.lengths
        self.is_cjk = self.cjk_share > 0.2
        self.faces = self.main.column(lambda run_format: face_of(run_format.font))
        breaks = np.flatnonzero(glyphs.breakable())
        word_ends = breaks[np.searchsorted(breaks, self.starts, "right")]
        spaced = ~(
            self.last_wide | following(self.first_wide) | among(self.last_class, CharClass.HYPHEN, CharClass.DASH)
        )

        def measure(faces: Array, space: float) -> tuple[Array, Array]:
            offsets = glyphs.offsets(faces, self.is_cjk, self.lengths + 1)
            line, word = ((offsets[ends] - offsets[self.starts]) / 100 for ends in (self.ends, word_ends))
            return np.maximum(line, 0.1) * self.em, (following(word) + space * spaced) * self.em

        self.width, self.next_word = measure(self.faces, 0.27)
        self.cell_width, self.next_cell_word = measure(np.full(len(self), Face.HALF_WIDTH), 0.5)
        true_width = np.array([_true_width(line.paragraph.box) for line in self.lines])
        self.has_box = true_width > 0
        self.page_width = np.where(self.has_box, true_width, self.width)


def _true_width(box: Box | None) -> float:
    """A line's longer side, so that vertical text is measured too."""
    return max(box.right - box.left, box.bottom - box.top) if box else 0.0
