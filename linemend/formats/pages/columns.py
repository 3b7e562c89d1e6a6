"""Cuts a page's text into columns and unruled tables, in reading order."""

from linemend.formats.pages.aligned import aligned_table, with_rows_beyond
from linemend.formats.pages.geometry import hull, rows_of
from linemend.formats.pages.gutters import best_split
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Table
from linemend.formats.pages.rules import is_level

_DEEPEST = 16


def cut(page: Page, pieces: list[Piece], depth: int = 0) -> list[list[Piece] | Table]:
    """Takes out the most convincing stretch of side-by-side text, and cuts what is above, in and below it in turn."""
    if not pieces:
        return []
    rows = rows_of(pieces)
    split = best_split(rows, list(filter(is_level, page.rules))) if depth < _DEEPEST and len(rows) > 1 else None
    if split is None:
        return [pieces]
    above, inside, below = (
        [piece for row in part for piece in row]
        for part in (rows[: split.start], rows[split.start : split.stop], rows[split.stop :])
    )
    middle: list[list[Piece] | Table]
    if split.kind == "table":
        inside = with_rows_beyond(above + below, hull(inside), inside)
        taken = set(inside)
        above, below = ([piece for piece in part if piece not in taken] for part in (above, below))
        middle = [(page.turned != "down" and aligned_table(page, inside)) or inside]
    else:
        middle = cut(page, [piece for piece in inside if piece.left < split.x], depth + 1)
        middle += cut(page, [piece for piece in inside if piece.left >= split.x], depth + 1)
    return [*cut(page, above, depth + 1), *middle, *cut(page, below, depth + 1)]
