"""Sets the text of a table's cells as lines, and reads from each cell's sides how they are aligned and which wrap."""

import re
from itertools import pairwise

from linemend.document.blocks import Alignment, Box
from linemend.formats.pages.geometry import holds, hull
from linemend.formats.pages.lines import ends_sentence, is_bold, lines_any_way
from linemend.formats.pages.page import Piece
from linemend.formats.pages.regions import Block, Cell, Figure, Table
from linemend.formats.pages.turning import main_direction
from linemend.text.markers import CLASSES, find_markers
from linemend.text.scripts import UNSPACED, is_wide

_WIDEST_PADDING = 6.0  # Points.
# As much of a line as must move as one: a word, or a CJK character with those that may not start a line.
_FIRST_WORD = re.compile(rf"[(（「『【“]?(?:[^\s{UNSPACED}-]+-?|.)[，。、）」』】ーァィゥェォッャュョっゃゅょ]*")
_NO_ITEM = [CLASSES.index(name) for name in ("none", "number", "footnote")]
_ADDRESS = re.compile(r"https?://|www\.")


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
        block.wrapped = _wrapped(lines, room, cell.alignment)
    return block


def _alignment(lines: list[Piece], room: Box) -> Alignment:
    slack = [(line.left - room.left, room.right - line.right) for line in lines]
    em = lines[0].size
    if max(left for left, _ in slack) < 0.4 * em:
        return "left"
    if all(abs(left - right) < 0.4 * em for left, right in slack):
        return "centre"
    return "right" if all(right < min(left, 0.6 * em) for left, right in slack) else "left"


def _wrapped(lines: list[Piece], room: Box, alignment: Alignment) -> set[Piece]:
    """The lines that end only because the next word would not fit.

    The classifier judges a line by the width of its neighbours, and in a table those are other cells.
    """
    if len(lines) < 2:
        return set()
    tightest = min(below.top - above.bottom for above, below in pairwise(lines))
    markers = find_markers([line.text for line in lines[1:]]).classes.tolist()
    is_full = {
        above: _first_word(below) > room.right - (above.right if alignment == "left" else room.left + above.width)
        for (above, below), marker in zip(pairwise(lines), markers, strict=True)
        if marker in _NO_ITEM and _may_run_on(above, below)
        if below.top - above.bottom < min(tightest + 0.25 * above.size, 1.1 * above.size)
    }
    # A cell with short lines and no stops is a list, in which a line may be full by chance.
    return set(is_full) if all(is_full.values()) else set()


def _may_run_on(above: Piece, below: Piece) -> bool:
    text = above.text.rstrip()
    is_open = any(map(str.isalpha, text)) and not ends_sentence(above) and not text.endswith((":", "：", ";", "；"))
    is_alike = abs(above.size - below.size) < 0.6 and is_bold(above) == is_bold(below)
    return is_open and is_alike and "\t" not in text + below.text and not _ADDRESS.match(below.text)


def _first_word(line: Piece) -> float:
    """Its width, with the space that it would need before it."""

    def ems(text: str) -> float:
        return sum(1 if is_wide(character) else 0.5 for character in text)

    found = _FIRST_WORD.match(line.text)
    word = found[0] if found else ""
    return line.width * ems(word) / ems(line.text) + (0.3 if word.isascii() else 0.1) * line.size
