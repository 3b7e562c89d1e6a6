"""Joins the parts of a table that runs over several pages, and of a row that a page's end has cut."""

from linemend.formats.pages.lines import ends_sentence, starts_in_lower_case
from linemend.formats.pages.regions import Block, Cell, Region, Table

_SAME_WIDTH = 4.0  # Points.


def with_tables_joined(regions: list[Region]) -> list[Region]:
    """A header row that is repeated on the next page becomes furniture."""
    joined: list[Region] = []
    above: Table | None = None
    last_page = 0
    for region in regions:
        if isinstance(region, Table):
            if above and region.page.number == last_page + 1 and _have_same_columns(above, region):
                joined += _append(above, region)
            else:
                joined.append(above := region)
            last_page = region.page.number
        else:
            joined.append(region)
            if not isinstance(region, Block) or region.role not in ("furniture", "note"):
                above = None
    return joined


def _have_same_columns(one: Table, other: Table) -> bool:
    return len(one.edges) == len(other.edges) and all(
        abs((a - one.edges[0]) - (b - other.edges[0])) < _SAME_WIDTH
        for a, b in zip(one.edges, other.edges, strict=True)
    )


def _append(table: Table, rest: Table) -> list[Block]:
    """Returns the blocks of the repeated header."""
    header = _repeated_header(table, rest)
    skipped = max((cell.rows.stop for cell in header), default=0)
    cells, height = rest.cells[len(header) :], table.row_count
    ends = _lowest_cells(table)
    first = [cell for cell in cells if cell.rows.start == skipped]
    if (
        first
        and all(cell.columns in ends for cell in first)
        and _is_cut([(ends[cell.columns], cell) for cell in first])
    ):
        cells, height = cells[len(first) :], height - 1
        for cell in first:
            start = ends[cell.columns]
            start.blocks += cell.blocks
            start.figures += cell.figures
            start.rows = range(start.rows.start, cell.rows.stop - skipped + height)
    for cell in cells:
        cell.rows = range(cell.rows.start - skipped + height, cell.rows.stop - skipped + height)
    table.cells += cells
    table.header_rows = table.header_rows or skipped
    furniture = [block for cell in header for block in cell.blocks]
    for block in furniture:
        block.role, block.aside, block.in_cell = "furniture", True, False
    return furniture


def _lowest_cells(table: Table) -> dict[range, Cell]:
    lowest, width = {}, 0
    for cell in reversed(table.cells):
        if cell.rows.stop == table.row_count:
            lowest[cell.columns], width = cell, width + len(cell.columns)
        if width == len(table.edges) - 1:
            break
    return lowest


def _text(cell: Cell) -> str:
    return "".join(piece.text for piece in cell.pieces).replace(" ", "")


def _repeated_header(table: Table, rest: Table) -> list[Cell]:
    same = 0
    for one, other in zip(table.cells, rest.cells[:-1], strict=False):
        if (one.rows, one.columns, _text(one)) != (other.rows, other.columns, _text(other)):
            break
        same += 1
    header = [cell for cell in rest.cells[:same] if cell.rows.start < rest.cells[same].rows.start]
    is_whole = all(cell.rows.stop <= rest.cells[len(header)].rows.start for cell in header)
    return (
        header if is_whole and any(map(str.isalpha, "".join(map(_text, header)))) and not _has_figures(header) else []
    )


def _has_figures(cells: list[Cell]) -> bool:
    """Two rows of data can be equal, and neither may go."""
    return any(text.replace(".", "").replace(",", "").isdecimal() and len(text) != 4 for text in map(_text, cells))


def _is_cut(pairs: list[tuple[Cell, Cell]]) -> bool:
    """Whether the first row on a page is the rest of the last one on the page before."""
    written = [(above, below) for above, below in pairs if below.blocks]
    if not written or not all(above.blocks for above, _ in written):
        return False
    runs_on = [_runs_on(above, below) for above, below in written]
    if pairs[0][1].blocks:
        return runs_on[0] and (
            len(written) < len(pairs) or all(runs_on) or starts_in_lower_case(written[0][1].blocks[0].lines[0])
        )
    return any(runs_on) or len(written) == 1


def _runs_on(above: Cell, below: Cell) -> bool:
    last, first = above.blocks[-1].lines[-1], below.blocks[0].lines[0]
    is_full = above.box.right - last.right < max(2.2 * last.size, 0.25 * (above.box.right - above.box.left))
    has_words = any(map(str.isalpha, last.text))
    return (
        has_words
        and not ends_sentence(last)
        and (starts_in_lower_case(first) or (is_full and not first.text[0].isupper()))
    )
