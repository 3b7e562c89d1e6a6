"""Finds the tables whose cells are ruled, with their merged cells."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from linemend._support.arrays import Array
from linemend.document.blocks import Box
from linemend.formats.pages.geometry import area, holds, hull
from linemend.formats.pages.page import Page
from linemend.formats.pages.regions import Cell, Table
from linemend.formats.pages.rules import NEAR, is_level, places

_MOST_RULES = 1500
_NARROWEST_CELL = 5.0


def find_grids(page: Page) -> list[Table]:
    """Each piece is in one table at most: the innermost. The page keeps its pieces."""
    tables, free = [], page.pieces
    for level, upright in sorted(_lattices(page.rules), key=lambda lattice: area(hull(lattice[0] + lattice[1]))):
        box = hull(level + upright)
        inside = [piece for piece in free if holds(box, piece)]
        xs = places([box.left, box.right, *(rule.left for rule in upright)], _NARROWEST_CELL)
        ys = places([box.top, box.bottom, *(rule.top for rule in level)], _NARROWEST_CELL)
        if len(inside) < 2 or len(xs) < 3 or len(ys) < 2:
            continue
        sides = _walls([(rule.left, rule.top, rule.bottom) for rule in upright], xs, ys).T
        floors = _walls([(rule.top, rule.left, rule.right) for rule in level], ys, xs)
        cells, owners = _cells(xs, ys, sides, floors)
        for piece in inside:
            row = min(max(bisect_right(ys, piece.middle), 1), len(ys) - 1) - 1
            column = min(max(bisect_right(xs, (piece.left + piece.right) / 2), 1), len(xs) - 1) - 1
            cells[owners[row, column]].pieces.append(piece)
        table = Table(page, box, xs, cells)
        if _is_table(table, sides, floors):
            tables.append(_without_unused_edges(table))
            free = [piece for piece in free if not holds(box, piece)]
    return tables


def _lattices(rules: list[Box]) -> Iterator[tuple[list[Box], list[Box]]]:
    """The level and the upright rules of each group that touch each other."""
    level, upright = [rule for rule in rules if is_level(rule)], [rule for rule in rules if not is_level(rule)]
    if len(level) < 2 or not upright or len(rules) > _MOST_RULES:
        return
    across, down = np.array(level)[:, None], np.array(upright)[None]
    meet = ((across[..., :2] - NEAR <= down[..., 2:]) & (down[..., :2] <= across[..., 2:] + NEAR)).all(2)
    waiting = meet.any(0)
    while waiting.any():
        columns = np.arange(len(upright)) == waiting.argmax()
        while ((reached := meet[rows := meet[:, columns].any(1)].any(0)) != columns).any():
            columns = reached
        waiting &= ~columns
        yield [level[at] for at in np.flatnonzero(rows)], [upright[at] for at in np.flatnonzero(columns)]


def _walls(rules: list[tuple[float, float, float]], lines: list[float], steps: list[float]) -> Array:
    """For each line of the grid and each step along it, whether a rule is drawn there."""
    walls = np.zeros((len(lines), len(steps) - 1), bool)
    middles = [(one + other) / 2 for one, other in pairwise(steps)]
    for at, start, end in rules:
        walls[bisect_right(lines, at) - 1, bisect_right(middles, start) : bisect_right(middles, end)] = True
    return walls


def _cells(xs: list[float], ys: list[float], sides: Array, floors: Array) -> tuple[list[Cell], Array]:
    """The cells, and which of them each square of the grid belongs to."""
    height, width = len(ys) - 1, len(xs) - 1
    cells: list[Cell] = []
    owners = np.full((height, width), -1)
    for row, column in product(range(height), range(width)):
        if owners[row, column] >= 0:
            continue
        right, bottom = column + 1, row + 1
        while right < width and not sides[row, right] and owners[row, right] < 0:
            right += 1
        while bottom < height and not (floors[bottom, column:right].any() or sides[bottom, column + 1 : right].any()):
            bottom += 1
        owners[row:bottom, column:right] = len(cells)
        cells.append(Cell(range(row, bottom), range(column, right), Box(xs[column], ys[row], xs[right], ys[bottom])))
    return cells, owners


def _is_table(table: Table, sides: Array, floors: Array) -> bool:
    """Charts, diagrams and the rules between a page's columns also make lattices."""
    used = [cell for cell in table.cells if cell.pieces]
    is_framed = sides[:, [0, -1]].mean() > 0.9
    if len(used) < 2 or (not is_framed and floors[[0, -1]].mean() < 0.45) or floors[[0, -1]].mean() < 0.3:
        return False
    if table.row_count == 1 and not is_framed:
        return False
    if table.row_count < 3 and (table.page.turned == "down" or not is_framed):
        tallest = max(cell.box.bottom - cell.box.top for cell in used)
        if tallest > 0.3 * table.page.height:
            return False
    drawings = sum(holds(table.box, drawing) for drawing in table.page.drawings)
    if drawings > 3 and len(used) < 0.5 * len(table.cells):
        return False
    unwalled = sum(
        cell.columns.stop < sides.shape[1] - 1 and not sides[cell.rows.start : cell.rows.stop, cell.columns.stop].all()
        for cell in table.cells
    )
    astride = sum(
        piece.left < cell.box.left - 6 or piece.right > cell.box.right + 6 for cell in used for piece in cell.pieces
    )
    return bool(unwalled <= 0.15 * len(table.cells) and astride <= 0.2 * len(table.pieces))


def _without_unused_edges(table: Table) -> Table:
    """An underline or a stub of a rule makes a line of the grid at which no cell starts."""
    rows = sorted({edge for cell in table.cells for edge in (cell.rows.start, cell.rows.stop)})
    columns = sorted({edge for cell in table.cells for edge in (cell.columns.start, cell.columns.stop)})
    for cell in table.cells:
        cell.rows = range(rows.index(cell.rows.start), rows.index(cell.rows.stop))
        cell.columns = range(columns.index(cell.columns.start), columns.index(cell.columns.stop))
    table.edges = [table.edges[at] for at in columns]
    return table
