"""The steps of page analysis, in order."""

from collections.abc import Iterator

from linemend.document.blocks import Box
from linemend.formats.pages.blocks import blocks_of
from linemend.formats.pages.body_type import BodyType, body_type
from linemend.formats.pages.cells import fill_cells
from linemend.formats.pages.columns import cut
from linemend.formats.pages.figures import captioned_areas, drop_page_decoration, take_figures
from linemend.formats.pages.formulas import as_one_line, take_formulas
from linemend.formats.pages.furniture import take_furniture
from linemend.formats.pages.geometry import shared_width
from linemend.formats.pages.grids import find_grids
from linemend.formats.pages.interruptions import set_interruptions_aside
from linemend.formats.pages.labels import loose_blocks
from linemend.formats.pages.lines import as_line, with_spread_characters_joined, with_stretched_words_joined
from linemend.formats.pages.marginalia import take_marginalia
from linemend.formats.pages.ornaments import drop_underlines, settle_ornaments
from linemend.formats.pages.page import Page
from linemend.formats.pages.regions import Block, Figure, Region, Table
from linemend.formats.pages.roles import assign_roles
from linemend.formats.pages.rules import whole_rules
from linemend.formats.pages.tables import take_grids, take_level_ruled_tables
from linemend.formats.pages.tagging import settle_tags
from linemend.formats.pages.turning import main_direction, turned


def analyse_pages(pages: list[Page]) -> tuple[list[list[Region]], BodyType]:
    """Each page's regions in reading order. The pages are used up: their pieces move into the regions."""
    for page in pages:
        page.rules = whole_rules(page.rules)
        drop_underlines(page)
    settle_tags(pages)
    grids = [find_grids(page) for page in pages]
    body = body_type(pages, grids)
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


def _regions(page: Page, grids: list[Table], body: BodyType) -> list[Region]:
    if (direction := main_direction(page.pieces)) != "right":
        page = turned(page, direction)
        grids = find_grids(page)
    settle_ornaments(page)
    captioned = captioned_areas(page, body.size)
    tables = take_grids(page, grids, captioned)
    page.pieces = with_spread_characters_joined(page.pieces)
    tables += take_level_ruled_tables(page, [*captioned, *(table.box for table in grids)])
    page.pieces = with_stretched_words_joined(page.pieces)
    figures = [
        Figure(page, box, loose_blocks(page, labels))
        for box, labels in take_figures(page, captioned, tables, body.size)
    ]
    for box, pieces in take_formulas(page):
        line = as_one_line(pieces)
        figures.append(Figure(page, box, [Block(page, [line], box, "picture", aside=True)], is_formula=True))
    parts = cut(page, [piece for piece in page.pieces if piece.direction == "right"])
    blocks = [block for part in parts if not isinstance(part, Table) for block in blocks_of(page, part)]
    tables += (part for part in parts if isinstance(part, Table))
    for table in tables:
        figures = fill_cells(table, figures)
    floats: list[Table | Figure] = [*tables, *figures]
    assign_roles(blocks, [each.box for each in floats], body)
    sideways = loose_blocks(page, [piece for piece in page.pieces if piece.direction != "right"], "body")
    return [*_with_floats(blocks, floats), *sideways]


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
