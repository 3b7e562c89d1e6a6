"""Where each of a document's lines belongs in a flowing result: in the text, in a table's cell or with a figure."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from linemend.document.blocks import Alignment, Box, Paragraph


class Figure(NamedTuple):
    page: int
    box: Box
    draw: Callable[[], bytes | None]  # A PNG or JPEG file.
    labels: list[Paragraph]
    is_formula: bool


class Cell(NamedTuple):
    rows: range
    columns: range
    parts: list[Part]
    alignment: Alignment


class Table(NamedTuple):
    widths: list[float]
    cells: list[Cell]  # They cover the grid, in order of their first row and then their first column.
    header_rows: int  # Those that are repeated on each page.


class Remark(NamedTuple):
    """Tells the reader of something that is missing at this place."""

    text: str


Part = list[Paragraph] | Table | Figure | Remark


class Outline(NamedTuple):
    """A mended paragraph is written where its first line is, so what interrupted it comes after it."""

    parts: list[Part]
    page_size: tuple[float, float]
    body_size: float


def figures_in(parts: list[Part]) -> Iterator[Figure]:
    for part in parts:
        if isinstance(part, Figure):
            yield part
        elif isinstance(part, Table):
            for cell in part.cells:
                yield from figures_in(cell.parts)
