"""The pages and columns of a document's sections, and the place that its text has reached in them."""

from collections.abc import Iterator
from typing import NamedTuple

from linemend._support import limits
from linemend.document.blocks import Box
from linemend.formats.docx.reflow.attributes import Element, found_in, name_of
from linemend.formats.docx.reflow.sheets import Sheet
from linemend.formats.docx.styles import attributes_of, points

_A4 = (595.3, 841.9)
_NARROWEST = 20.0


class Section(NamedTuple):
    start: str  # Such as "nextPage" or "continuous".
    size: tuple[float, float]
    margins: Box  # The area inside them.
    columns: list[tuple[float, float]]  # The left and right of each.


def blocks_in(parent: Element) -> Iterator[Element]:
    """Its paragraphs, tables, rows or cells, including those inside content controls."""
    for child in parent:
        if name_of(child) in ("sdt", "sdtContent", "customXml"):
            yield from blocks_in(child)
        elif name_of(child) in ("p", "tbl", "tr", "tc"):
            yield child


def sections_of(body: Element) -> Iterator[tuple[Section, list[Element]]]:
    blocks: list[Element] = []
    for block in blocks_in(body):
        blocks.append(block)
        if (settings := block.find("{*}pPr/{*}sectPr")) is not None:
            yield _section(settings), blocks
            blocks = []
    yield _section(next(body.iterfind("{*}sectPr"), body)), blocks


def _section(settings: Element) -> Section:
    page, margin, columns = (found_in(settings, name) for name in ("pgSz", "pgMar", "cols"))
    width, height = (max(points(page.get(side)), 0) or usual for side, usual in zip("wh", _A4, strict=True))
    left, top, right, bottom = (abs(points(margin.get(side, "1440"))) for side in ("left", "top", "right", "bottom"))
    count, space = min(max(int(points(columns.get("num"), 1)), 1), 45), points(columns.get("space", "720"))
    own = [
        (points(each.get("w")), points(each.get("space")))
        for each in map(attributes_of, settings.iterfind("{*}cols/{*}col"))
    ]
    edges, x = [], left
    for column, after in own or [((width - left - right - (count - 1) * space) / count, space)] * count:
        edges.append((x, x + max(column, _NARROWEST)))
        x = edges[-1][1] + after
    start = found_in(settings, "type").get("val", "nextPage")
    return Section(start, (width, height), Box(left, top, width - right, height - bottom), edges)


class Cursor:
    """Moves down the columns and pages of the body."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.sheets: list[Sheet] = []
        self._column = 0
        self.y = self._top = self._lowest = 0.0  # The latter two are where the section's columns start and end.
        self.new_page()

    @property
    def edges(self) -> tuple[float, float]:
        return self.section.columns[self._column]

    def enter(self, section: Section) -> None:
        self.section = section
        if section.start == "nextColumn" and self._column + 1 < len(section.columns):
            self.next_column()
        elif section.start in ("continuous", "nextColumn"):
            self._column = 0
            self.y = self._top = max(self.y, self._lowest)
        else:
            self.new_page()

    def make_room(self, height: float) -> None:
        """Heights are estimates, so the bottom margin may be used before the text moves on."""
        if self.y + height > self.section.size[1] and self.y > self.section.margins.top:
            self.next_column()

    def next_column(self) -> None:
        if self._column + 1 < len(self.section.columns):
            self._column, self._lowest, self.y = self._column + 1, max(self._lowest, self.y), self._top
        else:
            self.new_page()

    def new_page(self) -> None:
        limits.check(len(self.sheets) + 1, limits.PAGES, "pages")
        self.sheets.append(Sheet(*self.section.size))
        self._column = 0
        self.y = self._top = self._lowest = self.section.margins.top
