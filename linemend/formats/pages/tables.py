"""Finds the tables that rules mark: full grids, and those with level rules only, as journals set them."""

from collections import defaultdict
from itertools import pairwise
from typing import Literal

from linemend.document.blocks import Box
from linemend.formats.pages.aligned import aligned_table, find_columns, with_rows_beyond
from linemend.formats.pages.captions import opens_caption
from linemend.formats.pages.geometry import holds, hull, rows_of, shared_width
from linemend.formats.pages.gutters import are_markers, is_prose
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Table
from linemend.formats.pages.rules import is_level

_SAME_END = 6.0  # Points.
_TALLEST_CELL = 14  # Lines.
_NARROWEST = 90.0


def take_grids(page: Page, grids: list[Table], figures: list[Box]) -> list[Table]:
    """Those that are in no figure. Their pieces are removed from the page."""
    present, tables = set(page.pieces), []
    for grid in grids:
        if any(holds(figure, grid.box) for figure in figures):
            continue
        for cell in grid.cells:
            cell.pieces = [piece for piece in cell.pieces if piece in present]
        if grid.pieces:
            tables.append((_has_unruled_cells(grid) and aligned_table(page, grid.pieces)) or grid)
            page.remove(grid.pieces)
    return tables


def take_level_ruled_tables(page: Page, taken: list[Box]) -> list[Table]:
    """Those outside the boxes that are `taken`. Their pieces are removed from the page."""
    tables = []
    for stack in _stacks(page, taken) if page.turned != "down" else ():
        for box, pieces in _tabular_stretches(page, stack):
            if table := aligned_table(page, with_rows_beyond(page.pieces, box, pieces)):
                table.box = hull([box, table.box])
                tables.append(table)
                page.remove(table.pieces)
    return tables


def _has_unruled_cells(grid: Table) -> bool:
    """Whether its rules only group the rows or columns, so that its cells hold stacks or rows of figures."""
    crowded = 0
    for cell in grid.cells:
        if len(cell.pieces) > 3:
            figures = sum(piece.width < 8 * piece.size and piece.text[-1] in "0123456789)%" for piece in cell.pieces)
            crowded += len(cell.pieces) if figures > 0.7 * len(cell.pieces) else 0
    return crowded > 0.4 * len(grid.pieces)


def _stacks(page: Page, taken: list[Box]) -> list[list[Box]]:
    """Level rules with the same two ends, from top to bottom. A shaded band counts as a rule above and one below."""
    rules = [rule for rule in page.rules if is_level(rule)]
    rules += (Box(fill.left, y, fill.right, y) for fill in page.fills for y in (fill.top, fill.bottom))
    stacks: dict[tuple[float, float], list[Box]] = defaultdict(list)
    for rule in sorted(rules, key=lambda rule: rule.top)[:1000]:
        if rule.right - rule.left >= _NARROWEST and not any(holds(box, rule) for box in taken):
            alike = (ends for ends in stacks if abs(ends[0] - rule.left) + abs(ends[1] - rule.right) < 2 * _SAME_END)
            stacks[next(alike, (rule.left, rule.right))].append(rule)
    return sorted(
        (stack for stack in stacks.values() if len(stack) > 1), key=lambda stack: stack[0].left - stack[0].right
    )


def _tabular_stretches(page: Page, stack: list[Box]) -> list[tuple[Box, list[Piece]]]:
    stretches: list[list[tuple[Box, list[Piece], bool]]] = [[]]
    for above, below in pairwise(stack):
        band = Box(above.left - _SAME_END, above.top, above.right + _SAME_END, below.top)
        pieces = [piece for piece in page.pieces if band.top < piece.middle < band.bottom]
        pieces = [piece for piece in pieces if piece.right > band.left and piece.left < band.right]
        kind = _kind_of_band(band, pieces)
        if kind == "other":
            stretches.append([])
        elif kind == "cells" or stretches[-1]:
            stretches[-1].append((hull([above, below]), pieces, kind != "span"))
    found = []
    for bands in stretches:
        while bands and not bands[-1][2]:
            bands.pop()
        pieces = [piece for _, own, _ in bands for piece in own]
        if sum(len(row) > 1 for row in rows_of(pieces)) > 1:
            found.append((hull(box for box, _, _ in bands), pieces))
    return found


def _kind_of_band(band: Box, pieces: list[Piece]) -> Literal["cells", "prose", "span", "other"]:
    """A "span" runs across all the columns. That and "prose" can be rows of a table, but not its first."""
    if not pieces:
        return "span" if band.bottom - band.top < 25 else "other"
    if any(piece.left < band.left or piece.right > band.right for piece in pieces):
        return "other"
    rows, text = rows_of(pieces), hull(pieces)
    if any(opens_caption(row[0]) for row in rows[:1] + rows[-3:]):
        return "other"
    if max(text.top - band.top, band.bottom - text.bottom) > 5 * pieces[0].size:
        return "other"
    columns = find_columns(rows)
    is_list = len(columns) == 2 and len(rows) > 2 and are_markers([row[0] for row in rows if len(row) > 1])
    if len(columns) < 2 or is_list:
        return "span" if len(rows) <= 2 and band.bottom - band.top < 4 * pieces[0].size else "other"
    across = sum(
        piece.left < columns[0][1] and piece.right > columns[1][0] and piece.width > 6 * piece.size for piece in pieces
    )
    sides = [[piece for piece in pieces if left <= piece.left <= right] for left, right in columns]
    if across > max(1, 0.25 * len(rows)) or (len(rows) > 8 and sum(map(is_prose, sides)) > 0.6 * len(sides)):
        return "other"
    if _longest_passage(pieces) > _TALLEST_CELL:
        return "other"
    return "prose" if all(map(is_prose, sides)) else "cells"


def _longest_passage(pieces: list[Piece]) -> int:
    """The most long lines that are drawn one after another, with nothing beside them in between."""
    longest = length = 0
    for before, after in pairwise(sorted(pieces, key=lambda piece: piece.order)):
        is_next = shared_width(before, after) > -2 * after.size and 0 <= after.top - before.top + 2 < 3 * after.size
        if not is_next:
            length = 0
        elif after.width > 15 * after.size:
            length += 1
        longest = max(longest, length)
    return longest
