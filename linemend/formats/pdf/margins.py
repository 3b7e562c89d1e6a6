"""Finds page numbers, running headers and footers by where they stand: apart from the text, at one height."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import compress, pairwise
from statistics import median

from linemend.formats.pdf.order import as_one, rows_of
from linemend.formats.pdf.strips import Strip
from linemend.text.page_numbers import counts_content, is_page_number

_DIGITS_AND_BLANKS = re.compile(r"[\d\s]+")
_EDGE_NUMBER = re.compile(r"^\d+\s|\s\d+(?: ?/ ?\d+)?$")
_SAME_HEIGHT = 3.0  # Points.


class Margins:
    """The strips of one page, divided into what stands above the text, the text, and what stands below it."""

    def __init__(self, strips: list[Strip]) -> None:
        self.rows = rows_of(strips)
        self.head: list[Strip] = []
        self.foot: list[Strip] = []

    @property
    def body(self) -> list[Strip]:
        return [strip for row in self.rows for strip in row]

    def stands_apart(self, row: Strip, edge: int, pitch: float) -> bool:
        return len(self.rows) == 1 or abs(row.middle - self.rows[-2 if edge else 1][0].middle) > 1.25 * pitch


def find_margins(pages: list[list[Strip]], body_size: float) -> list[Margins]:
    found = [Margins(strips) for strips in pages]
    pitches = [below[0].middle - above[0].middle for page in found for above, below in pairwise(page.rows)]
    pitch = median(pitches) if pitches else 0.0
    for edge in (0, -1, 0, -1):  # A header or footer may have two rows.
        for page, row in _furniture_at(edge, [page for page in found if page.rows], pitch, body_size):
            page.rows.pop(edge)
            if edge:
                page.foot.insert(0, row)
            else:
                page.head.append(row)
    return found


def _furniture_at(edge: int, pages: list[Margins], pitch: float, body_size: float) -> list[tuple[Margins, Strip]]:
    by_height: dict[int, list[tuple[Margins, Strip]]] = defaultdict(list)
    for page in pages:
        row = as_one(page.rows[edge])
        heights = [round(row.middle / _SAME_HEIGHT) + step for step in (0, -1, 1)]
        if row.size <= 1.2 * body_size + 1:
            by_height[next((height for height in heights if height in by_height), heights[0])].append((page, row))
    found: list[tuple[Margins, Strip]] = []
    for group in by_height.values():
        texts = [row.text.strip() for _, row in group]
        apart = [page.stands_apart(row, edge, pitch) for page, row in group]
        # A header that names each page's own section is never repeated, but has its height to itself on most pages.
        reserved = len(group) >= max(3, 0.6 * len(pages)) and all(apart)
        found += compress(group, _judge(texts, apart, reserved and _no_text_at(group[0][1].middle, edge, pages)))
    return found


def _judge(texts: list[str], apart: list[bool], reserved: bool) -> Iterator[bool]:
    """Whether each of the rows that stand at one height is furniture."""
    wordings = [_DIGITS_AND_BLANKS.sub("", text) for text in texts]
    repeats = Counter(wordings)
    some_repeat = len(repeats) < len(texts)
    for text, wording, is_apart in zip(texts, wordings, apart, strict=True):
        if is_page_number(text) or (text.isdecimal() and len(text) < 5 and (is_apart or repeats[""] > 1)):
            yield True
        elif (text.endswith((".", "。")) and not text.endswith("..")) or counts_content(text) or not wording:
            yield False
        else:
            # Body text can repeat as well, so a row that touches the text must be the same on every page.
            repeated = repeats[wording] >= (max(2, 0.4 * len(texts)) if is_apart else max(3, len(texts)))
            yield repeated or (reserved and (some_repeat or text.isupper() or bool(_EDGE_NUMBER.search(text))))


def _no_text_at(height: float, edge: int, pages: list[Margins]) -> bool:
    inner = (page.rows[1:] if edge == 0 else page.rows[:-1] for page in pages)
    return not any(
        abs(row[0].middle - height) < row[0].size for rows in inner for row in (rows[:3] if edge == 0 else rows[-3:])
    )
