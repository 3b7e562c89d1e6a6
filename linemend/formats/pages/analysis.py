"""The steps of page analysis, in order."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from linemend.document.blocks import Box, Role
from linemend.formats.pages.columns import cut
from linemend.formats.pages.figures import captioned_areas, drop_page_decoration, take_figures
from linemend.formats.pages.furniture import take_furniture
from linemend.formats.pages.geometry import grown, holds, hull, shared_width, touches
from linemend.formats.pages.grids import find_grids
from linemend.formats.pages.interruptions import set_interruptions_aside
from linemend.formats.pages.lines import as_line, lines_any_way, with_stretched_words_joined
from linemend.formats.pages.marginalia import take_marginalia
from linemend.formats.pages.ornaments import settle_ornaments
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Block, Figure, Region, Table
from linemend.formats.pages.roles import assign_roles, blocks_of
from linemend.formats.pages.rules import whole_rules
from linemend.formats.pages.tables import take_tables
from linemend.formats.pages.turning import main_direction, turned
from linemend.text.widths import Face, face_of


class Body(NamedTuple):
    """The type of a document's running text."""

    size: float
    is_monospace: bool


def analyse_pages(pages: list[Page]) -> tuple[list[list[Region]], Body]:
    """Each page's regions in reading order. The pages are used up: their pieces move into the regions."""
    for page in pages:
        page.rules = whole_rules(page.rules)
        for order, piece in enumerate(page.pieces):
            piece.order = order
    grids = [find_grids(page) for page in pages]
    body = _body_type(pages, grids)
    drop_page_decoration(pages)
    large = [[grid.box for grid in own if grid.row_count > 2 or grid.box.bottom - grid.box.top > 80] for own in grids]
    furniture = take_furniture(pages, large, body.size)
    regions = []
    for page, own, rows in zip(pages, grids, furniture, strict=True):
        margins = [as_line(row) for row in rows] + take_marginalia(page, body.size)
        blocks = [Block(page, [line], line.box, "furniture", aside=True) for line in margins]
        head = [block for block in blocks if block.lines[0].bottom < page.height / 4]
        regions.append([*head, *_regions(page, own, body), *(block for block in blocks if block not in head)])
    set_interruptions_aside([region for own in regions for region in own if isinstance(region, Block)], body.size)
    return regions, body


def _body_type(pages: list[Page], grids: list[list[Table]]) -> Body:
    """Small print, in tables and references, can outweigh the body. So long lines count most, and larger type wins."""
    sizes, monospace = Counter[float](), 0
    for page, own in zip(pages, grids, strict=True):
        in_tables = {piece for grid in own for piece in grid.pieces}
        for piece in page.pieces:
            length = round(max(piece.width, piece.bottom - piece.top) / piece.size)
            weight = 1 if piece in in_tables else length * 10 if length > 12 else length
            sizes[piece.size] += weight
            monospace += weight if face_of(piece.spans[0][1].font) == Face.MONOSPACE else 0
    commonest, most = sizes.most_common(1)[0] if sizes else (10.0, 0)
    rivals = [size for size, weight in sizes.items() if weight >= 0.4 * most and size < 1.35 * commonest]
    return Body(max(rivals, default=commonest), monospace > 0.8 * sizes.total())


def _regions(page: Page, grids: list[Table], body: Body) -> list[Region]:
    if (direction := main_direction(page.pieces)) != "right":
        page = turned(page, direction)
        grids = find_grids(page)
    settle_ornaments(page)
    captioned = captioned_areas(page, body.size)
    tables = take_tables(page, grids, captioned)
    page.pieces = with_stretched_words_joined(page.pieces)
    figures = [
        Figure(page, box, _labels(page, labels)) for box, labels in take_figures(page, captioned, tables, body.size)
    ]
    parts = cut(page, [piece for piece in page.pieces if piece.direction == "right"])
    blocks = [block for part in parts if not isinstance(part, Table) for block in blocks_of(page, part)]
    tables += (part for part in parts if isinstance(part, Table))
    for table in tables:
        figures = _fill_cells(table, figures)
    floats: list[Table | Figure] = [*tables, *figures]
    assign_roles(blocks, [each.box for each in floats], body.size, body.is_monospace)
    sideways = _labels(page, [piece for piece in page.pieces if piece.direction != "right"], "body")
    return [*_with_floats(blocks, floats), *sideways]


def _fill_cells(table: Table, figures: list[Figure]) -> list[Figure]:
    """Returns the figures that are in none of its cells."""
    for cell in table.cells:
        if cell.pieces:
            lines = lines_any_way(cell.pieces, table.page)
            text = hull(lines)
            padding = min(max(text.left - cell.box.left, 0), 6)
            column = text._replace(right=max(text.right, cell.box.right - padding))
            cell.blocks = [Block(table.page, lines, column, "table", ends_column=True, in_cell=True)]
        cell.figures = [figure for figure in figures if holds(cell.box, figure.box)]
        figures = [figure for figure in figures if figure not in cell.figures]
    return figures


def _labels(page: Page, pieces: list[Piece], role: Role = "picture") -> list[Block]:
    """Loose text, as a block for each stack of lines that were drawn one after another."""
    stacks: list[list[Piece]] = []
    for piece in pieces:
        last = stacks[-1][-1] if stacks else None
        if not last or last.direction != piece.direction or not touches(grown(last, 0.7 * last.size), piece):
            stacks.append([])
        stacks[-1].append(piece)
    blocks = (lines_any_way(stack, page) for stack in stacks)
    return [Block(page, lines, hull(lines), role, aside=True, closed=True) for lines in blocks]


def _with_floats(blocks: list[Block], floats: list[Table | Figure]) -> Iterator[Region]:
    """A table or figure comes after the last block above it in its column, or else before the first below it."""
    boxes = [block.box for block in blocks]
    waiting: dict[int, list[Region]] = {}
    for each in sorted(floats, key=lambda each: (each.box.top // 12, each.box.left)):
        waiting.setdefault(_place(each.box, blocks, boxes), []).append(each)
    for at, block in enumerate(blocks):
        yield from waiting.get(at, ())
        yield block
    yield from waiting.get(len(blocks), ())


def _place(box: Box, blocks: list[Block], boxes: list[Box]) -> int:
    middle = (box.top + box.bottom) / 2
    in_line = [at for at, block in enumerate(blocks) if shared_width(block.column, box) > 0] or range(len(blocks))
    above, below = [at for at in in_line if boxes[at].top < middle], [at for at in in_line if boxes[at].top >= middle]
    if below and blocks[below[0]].role == "caption" and boxes[below[0]].top - box.bottom < 40:
        return below[0]
    return above[-1] + 1 if above else below[0] if below else 0
