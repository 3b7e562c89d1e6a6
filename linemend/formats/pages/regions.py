"""What page analysis divides a page into: blocks of lines, tables and figures."""

from collections.abc import Set
from dataclasses import dataclass, field

from linemend.document.blocks import Alignment, Box, Role
from linemend.formats.pages.geometry import hull
from linemend.formats.pages.page import Page, Piece


@dataclass(slots=True, eq=False)
class Block:
    """Whole lines in one size of type that stand close together. It may be part of a paragraph, or several."""

    page: Page
    lines: list[Piece]
    column: Box
    role: Role = "body"
    aside: bool = False  # The running text passes it by.
    closed: bool = False  # No paragraph runs on from its last line.
    in_cell: bool = False
    wrapped: Set[Piece] = frozenset()  # The lines that surely end only for want of room.

    @property
    def box(self) -> Box:
        return hull(self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].size


@dataclass(slots=True, eq=False)
class Figure:
    page: Page
    box: Box
    labels: list[Block] = field(default_factory=list)
    is_formula: bool = False


@dataclass(slots=True, eq=False)
class Cell:
    rows: range
    columns: range
    box: Box
    pieces: list[Piece] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    alignment: Alignment = "left"


@dataclass(slots=True, eq=False)
class Table:
    """Its cells cover the whole grid, in order of their first row and then their first column."""

    page: Page
    box: Box
    edges: list[float]  # Of its columns.
    cells: list[Cell]
    header_rows: int = 0  # Those that were printed again on the next page.

    @property
    def row_count(self) -> int:
        return self.cells[-1].rows.stop

    @property
    def pieces(self) -> list[Piece]:
        return [piece for cell in self.cells for piece in cell.pieces]


Region = Block | Table | Figure
