"""The rows and cells of a table, with their borders and shading."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from linemend.document.blocks import Box
from linemend.formats.docx.reflow.attributes import Element, found_in, name_of
from linemend.formats.docx.reflow.sections import blocks_in
from linemend.formats.docx.reflow.shapes import Shape, colour_of
from linemend.formats.docx.styles import attributes_of, points

_MARGIN = "108"  # Word's default, in twips.
_SIDES = {"left": ("left", "start"), "top": ("top",), "right": ("right", "end"), "bottom": ("bottom",)}


class Cell(NamedTuple):
    element: Element
    left: float
    right: float
    margins: tuple[float, float]
    borders: set[str]
    fill: str | None
    is_merged: bool  # With the cell above or below.

    def shapes(self, x: float, top: float, bottom: float) -> Iterator[Shape]:
        box = Box(x + self.left, top, x + self.right, bottom)
        if self.fill:
            yield Shape(box, fill=self.fill)
        opposites = {"left": "right", "top": "bottom", "right": "left", "bottom": "top"}
        for side in sorted(self.borders):
            yield Shape(box._replace(**{opposites[side]: getattr(box, side)}), stroke="000000")


class Row(NamedTuple):
    height: float  # At least.
    cells: list[Cell]


def rows_of(table: Element, room: float) -> list[Row]:
    """Cells are placed from the left edge of the column that the table is in, which is `room` wide."""
    columns = [points(attributes_of(each).get("w")) for each in table.iterfind("{*}tblGrid/{*}gridCol")]
    indent = points(found_in(table, "tblPr/tblInd").get("w"))
    is_ruled = "grid" in found_in(table, "tblPr/tblStyle").get("val", "").lower()
    is_ruled = is_ruled or bool(_borders(table, "tblPr/tblBorders", {"inside": ("insideH", "insideV")}))
    rows: list[Row] = []
    above: dict[int, set[str]] = {}  # The borders of the row above, by each cell's left edge.
    for row in blocks_in(table):
        elements = [each for each in blocks_in(row) if name_of(each) == "tc"]
        edges = list(accumulate(_widths(elements, columns, room), initial=indent))
        cells = [
            _cell(each, left, right, is_ruled) for each, left, right in zip(elements, edges, edges[1:], strict=False)
        ]
        for cell in cells:
            if cell.is_merged and found_in(cell.element, "tcPr/vMerge").get("val") != "restart":
                cell.borders.discard("top")
                above.get(round(cell.left), set()).discard("bottom")
        above = {round(cell.left): cell.borders for cell in cells}
        rows.append(Row(points(found_in(row, "trPr/trHeight").get("val")), cells))
    return rows


def _widths(cells: list[Element], columns: list[float], room: float) -> Iterator[float]:
    at = 0
    for cell in cells:
        own, span = found_in(cell, "tcPr/tcW"), max(int(points(found_in(cell, "tcPr/gridSpan").get("val"), 1)), 1)
        stated = points(own.get("w")) if own.get("type", "dxa") == "dxa" else 0
        yield max(stated or sum(columns[at : at + span]) or room / len(cells), 1)
        at += span


def _borders(parent: Element, path: str, sides: dict[str, tuple[str, ...]]) -> set[str]:
    def is_drawn(name: str) -> bool:
        return found_in(parent, f"{path}/{name}").get("val", "nil") not in ("nil", "none")

    return {side for side, names in sides.items() if any(map(is_drawn, names))}


def _cell(element: Element, left: float, right: float, is_ruled: bool) -> Cell:
    before, after = (
        points((found_in(element, f"tcPr/tcMar/{one}") or found_in(element, f"tcPr/tcMar/{other}")).get("w", _MARGIN))
        for one, other in (_SIDES["left"], _SIDES["right"])
    )
    borders = set(_SIDES) if is_ruled else _borders(element, "tcPr/tcBorders", _SIDES)
    fill = found_in(element, "tcPr/shd").get("fill", "auto")
    is_merged = element.find("{*}tcPr/{*}vMerge") is not None
    return Cell(element, left, right, (before, after), borders, None if fill == "auto" else colour_of(fill), is_merged)
