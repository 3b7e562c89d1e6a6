"""Sets the text of a table's cells as lines, and reads from each cell's sides how they are aligned and which wrap."""

from linemend.document.blocks import Alignment, Box
from linemend.formats.pages.geometry import holds, hull
from linemend.formats.pages.lines import lines_any_way
from linemend.formats.pages.page import Piece
from linemend.formats.pages.regions import Block, Cell, Figure, Table
from linemend.formats.pages.turning import main_direction
from linemend.formats.pages.wraps import wrapped_in_cell

_WIDEST_PADDING = 6.0  # Points.


def fill_cells(table: Table, figures: list[Figure]) -> list[Figure]:
    """Returns the figures that are in none of its cells."""
    written = {cell: hull(cell.pieces) for cell in table.cells if cell.pieces}
    margins = sorted(min(text.left - cell.box.left, cell.box.right - text.right) for cell, text in written.items())
    padding = min(max(margins[len(margins) // 4], 0), _WIDEST_PADDING) if margins else 0
    for cell in written:
        cell.blocks = [_block(table, cell, padding)]
    for cell in table.cells if figures else ():
        cell.figures = [figure for figure in figures if holds(cell.box, figure.box)]
        figures = [figure for figure in figures if figure not in cell.figures]
    return figures


def _block(table: Table, cell: Cell, padding: float) -> Block:
    lines = lines_any_way(cell.pieces, table.page)
    text = hull(lines)
    indent = min(max(text.left - cell.box.left, 0), _WIDEST_PADDING)
    column = text._replace(right=max(text.right, cell.box.right - indent))
    block = Block(table.page, lines, column, "table", in_cell=True)
    if main_direction(cell.pieces) == "right":
        room = cell.box._replace(left=cell.box.left + padding, right=cell.box.right - padding)
        cell.alignment = _alignment(lines, room)
        ends = [line.right if cell.alignment == "left" else room.left + line.width for line in lines]
        block.wrapped = wrapped_in_cell(lines, [room.right - end for end in ends])
    return block


def _alignment(lines: list[Piece], room: Box) -> Alignment:
    slack = [(line.left - room.left, room.right - line.right) for line in lines]
    em = lines[0].size
    if max(left for left, _ in slack) < 0.4 * em:
        return "left"
    if all(abs(left - right) < 0.4 * em for left, right in slack):
        return "centre"
    return "right" if all(right < min(left, 0.6 * em) for left, right in slack) else "left"
