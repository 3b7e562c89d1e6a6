"""Finds page numbers, running headers and footers.

A row goes only on positive evidence: it stands at the page's edge, apart from the body, and it either counts the pages
or has the same words in the same place on other pages. In doubt it stays.
"""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from linemend.document.blocks import Box
from linemend.formats.pages.geometry import holds, hull, rows_of, shared_width
from linemend.formats.pages.page import Page, Piece
from linemend.text.page_numbers import is_page_number

_DEPTH = 4  # Rows at each edge that may be furniture.
_EDGE = 0.2  # The share of the page's height in which they stand.
_MARGIN = 0.1  # The share in which body text hardly ever stands.
_SAME_HEIGHT = 4.0
_NUMBER = re.compile(r"(?<![\d.,$€£¥])\d{1,5}(?![.,]?\d)")
_BARE_NUMBER = re.compile(r"[-–—－|·•(（\[\s]*(\d{1,5}|[ivxlc]{1,6}|[IVX]{1,5})(\s*/\s*\d{1,4})?[-–—－|·•)）\].\s]*")
_COUNTS_SOMETHING_ELSE = re.compile(
    r"(?i)(fig(ure|\.)?|table|chapter|section|part|step|example|exercise|question|problem|lesson|day|week|invoice|order|"
    r"receipt|ticket|total|no\.|number|[#:：图圖図表例题題問式注])\s*$"
)
_COUNTED_AFTER = re.compile(r"\s*[章节節条條课課题題問号號]")
_ROMAN = re.compile(r"\b[ivx]{1,5}\b")
_BLANKS = re.compile(r"\s+")


@dataclass(slots=True, eq=False)
class _Row:
    page: Page
    pieces: list[Piece]
    text: str
    at_foot: bool
    distance: float  # From the edge of the page.
    apart: bool  # From the next row towards the body.
    counter: re.Match[str] | None = None  # The number in it that counts the pages.

    @property
    def size(self) -> float:
        return max(self.pieces, key=lambda piece: piece.width).size

    @property
    def wording(self) -> str:
        text = self.text[: self.counter.start()] + self.text[self.counter.end() :] if self.counter else self.text
        return _BLANKS.sub("", text)


def take_furniture(pages: list[Page], tables: list[list[Box]], body_size: float) -> list[list[list[Piece]]]:
    """Removes the furniture from the pages, and returns each page's rows of it. Nothing in a ruled table is taken."""
    rows = [rows_of(piece for piece in page.pieces if piece.direction == "right") for page in pages]
    pitches = [below[0].middle - above[0].middle for each in rows for above, below in pairwise(each)]
    pitch = min(median(pitches), 2 * body_size) if pitches else body_size
    edges = [
        _edge_rows(page, each[::-1] if at_foot else each, at_foot, boxes, pitch)
        for page, each, boxes in zip(pages, rows, tables, strict=True)
        for at_foot in (False, True)
    ]
    candidates = [row for edge in edges for row in edge]
    _find_counters(candidates)
    evident = _recurring(candidates, len(pages), body_size)
    evident.update(row for row in candidates if _is_numbering(row, body_size, len(pages)))
    evident.update(_variants(candidates, evident))
    evident.update(_numbered_in_roman(candidates, evident))
    evident.update(row for row in candidates if _is_left_out_of_tags(row))
    taken: dict[Page, list[list[Piece]]] = defaultdict(list)
    for edge in edges:
        for row in _outermost(edge, evident):
            taken[row.page].append(row.pieces)
    for page, furniture in taken.items():
        page.remove(piece for row in furniture for piece in row)
    return [sorted(taken.get(page, []), key=lambda row: row[0].top) for page in pages]


def _edge_rows(page: Page, rows: list[list[Piece]], at_foot: bool, tables: list[Box], pitch: float) -> list[_Row]:
    found = []
    for at, row in enumerate(rows[:_DEPTH]):
        box = hull(row)
        distance = page.height - row[0].middle if at_foot else row[0].middle
        if distance > _EDGE * page.height or any(holds(table, box) for table in tables):
            break
        step = abs(rows[at + 1][0].middle - row[0].middle) if at + 1 < len(rows) else page.height
        is_smaller = at + 1 < len(rows) and max(piece.size for piece in row) < rows[at + 1][0].size - 0.9
        apart = step > 1.5 * row[0].size and (step > 1.25 * pitch or is_smaller)
        found.append(_Row(page, row, " ".join(piece.text.strip() for piece in row), at_foot, distance, apart))
    return found


def _find_counters(rows: list[_Row]) -> None:
    """A number counts the pages if it is ahead of the page's place in the file by as much as another page's is."""
    by_offset: dict[tuple[int, bool], list[tuple[_Row, re.Match[str]]]] = defaultdict(list)
    repeats = Counter(row.text for row in rows)
    for row in rows:
        if repeats[row.text] > 1 and len(row.text) > 7:  # Its numbers never change.
            continue
        for number in _NUMBER.finditer(row.text):
            before = row.text[: number.start()]
            if not _COUNTS_SOMETHING_ELSE.search(before[-12:]) and not _COUNTED_AFTER.match(row.text, number.end()):
                by_offset[int(number[0]) - row.page.number, row.at_foot].append((row, number))
    for group in sorted(by_offset.values(), key=len):
        heights = Counter(round(row.distance / _SAME_HEIGHT) for row, _ in group)
        if len({row.page for row, _ in group}) > 1:
            for row, number in group:
                if sum(heights[round(row.distance / _SAME_HEIGHT) + step] for step in (-1, 0, 1)) > 1:
                    row.counter = number


def _is_numbering(row: _Row, body_size: float, page_count: int) -> bool:
    if is_page_number(row.text):
        return True
    in_margin = row.distance < _MARGIN * row.page.height
    if bare := _BARE_NUMBER.fullmatch(row.text):
        alone = row.apart and in_margin and row.size < 1.3 * body_size and len(bare[1]) < 4
        alone = alone and (page_count == 1 or not bare[1].isdecimal())  # Or else it would count the pages.
        return bool(row.counter) or alone or (row.apart and row.at_foot and bare[1] == str(row.page.number))
    if page_count == 1 and row.at_foot and in_margin and row.apart and row.size <= body_size:
        words, _, last = row.text.rpartition(" ")
        if last == str(row.page.number) and not _COUNTS_SOMETHING_ELSE.search(words):
            return True
    # A header may name each page's own section, beside a number that stands by itself.
    ends = [(row.pieces[0], row.pieces[1]), (row.pieces[-1], row.pieces[-2])] if len(row.pieces) > 1 else []
    number = row.counter[0] if row.counter else None
    by_itself = any(
        (end.text.strip(" |-–—·") == number or is_page_number(end.text.strip()))
        and shared_width(end, beside) < -2 * end.size
        for end, beside in ends
    )
    if by_itself and not row.at_foot:
        return row.size <= body_size + 0.5 and len(row.pieces) <= 3 and (in_margin or page_count > 2)
    return by_itself and in_margin and (row.pieces[0].text.strip() != number or row.text[-1] not in ".。")


def _recurring(rows: list[_Row], page_count: int, body_size: float) -> set[_Row]:
    """The rows whose words, and numbers other than the page's, stand at the same height on other pages."""
    groups: dict[tuple[str, bool], list[_Row]] = defaultdict(list)
    for row in rows:
        groups[row.wording, row.at_foot].append(row)
    found = set()
    for group in groups.values():
        usual = median(row.distance for row in group)
        level = [row for row in group if abs(row.distance - usual) <= 2 * _SAME_HEIGHT]
        if len({row.page for row in level}) < 2:
            continue
        counts_all = level[0].counter and len(level) >= max(3, 0.8 * page_count)
        if counts_all or 2 * sum(row.apart for row in level) >= len(level):
            for row in level:
                row.apart = True
        first = level[0]
        in_margin = usual < _MARGIN * first.page.height
        is_small = first.size < body_size - 0.4
        if first.counter and first.size <= body_size + 0.5:
            found.update(level)
        elif first.size > 1.2 * body_size + 1 or first.text.endswith(("。", ":", "：")):
            found.update(level if in_margin and len(level) >= max(3, 0.8 * page_count) else ())
        elif in_margin:
            found.update(level if is_small or len(level) >= min(0.3 * page_count, 5) else ())
        elif len(first.pieces) <= 3 and len(level) >= 0.4 * page_count and (is_small or not first.text.endswith(".")):
            found.update(level)
    return found


def _variants(rows: list[_Row], evident: set[_Row]) -> list[_Row]:
    """The first page often has the running header's or footer's words in another place or order."""
    known = {_letters(piece.text): piece.size for row in evident for piece in row.pieces}
    return [
        row
        for row in rows
        if row not in evident and row.distance < _MARGIN * row.page.height and len(_letters(row.text)) > 10
        if all(piece.size < known.get(_letters(piece.text), 0) + 1 or not _letters(piece.text) for piece in row.pieces)
        if row.page is rows[0].page
    ]


def _numbered_in_roman(rows: list[_Row], evident: set[_Row]) -> list[_Row]:
    """Front matter has the usual header or footer, with its pages counted i, ii, iii."""
    known = {(row.wording, row.at_foot): row.distance for row in evident if row.counter}
    numbered = (replace(row, counter=_ROMAN.search(row.text)) for row in rows)
    return [
        row
        for row, counted in zip(rows, numbered, strict=True)
        if counted.counter and abs(row.distance - known.get((counted.wording, row.at_foot), math.inf)) < _SAME_HEIGHT
    ]


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _is_left_out_of_tags(row: _Row) -> bool:
    """A tagged file leaves its headers and footers out of its structure."""
    in_margin = row.distance < _MARGIN * row.page.height
    return row.page.is_tagged and in_margin and row.apart and not any(piece.tag for piece in row.pieces)


def _outermost(edge: list[_Row], evident: set[_Row]) -> list[_Row]:
    """The rows from the edge inwards that are furniture, as far as the last one that stands apart from the body."""
    count = 0
    for at, row in enumerate(edge):
        if row not in evident:
            if row.distance > _MARGIN * row.page.height:
                break
        elif row.apart or (row.counter and _BARE_NUMBER.fullmatch(row.text)) or is_page_number(row.text):
            count = at + 1
    return [row for row in edge[:count] if row in evident]
