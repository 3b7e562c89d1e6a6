"""Finds where some text stands side by side, and whether it does so as columns or as a table.

The order of drawing tells the two apart: a file draws one column after another, but a table row by row.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from linemend.document.blocks import Box
from linemend.formats.pages.aligned import Row, drawn_in_turn, find_columns
from linemend.formats.pages.geometry import rows_of
from linemend.formats.pages.lines import MARKER, starts_in_lower_case
from linemend.formats.pages.page import Piece
from linemend.text.scripts import is_cjk

Band = tuple[int, int]  # The start and stop of rows that were drawn together.

_MOST_TRIED, _FEW_ROWS = 12, 5
# In ems.
_TIGHT = 0.7  # Between two lines of one paragraph.
_NARROWEST_GUTTER, _NARROWEST_COLUMN, _NARROWEST_PROSE = 0.55, 4.0, 8.5


class Split(NamedTuple):
    """The rows from `start` to `stop` have a clear gutter at `x`."""

    merit: float
    kind: Literal["columns", "table"]
    x: float
    start: int
    stop: int


def best_split(rows: list[Row], rules: list[Box]) -> Split | None:
    pieces = [piece for row in rows for piece in row]
    em, margin = median(piece.size for piece in pieces), min(row[0].left for row in rows)
    splits = [
        split
        for x in _left_edges(pieces, margin + 2 * em)
        for start, stop in _clear_runs(rows, rules, x, _NARROWEST_GUTTER * em)
        for split in _splits(rows, x, start, stop, em)
    ]
    return max(splits, default=None)


def is_prose(pieces: list[Piece]) -> bool:
    """Unlike the columns of a table or a form, a column of text is wide, and most of its lines are full."""
    rows = [[piece.width / piece.size for piece in row] for row in rows_of(pieces)]
    widths, longest = list(map(sum, rows)), list(map(max, rows))
    if len(widths) < 3:
        return False
    full = 0.7 * sorted(longest)[len(widths) * 4 // 5]
    count = sum(width >= full and piece >= _NARROWEST_PROSE for width, piece in zip(widths, longest, strict=True))
    return count >= max(2, 0.45 * len(widths))


def _left_edges(pieces: list[Piece], beyond: float) -> list[float]:
    weights, least = Counter[int](), dict[int, float]()
    for piece in pieces:
        if piece.left > beyond:
            weights[key := round(piece.left / 3)] += round(piece.width) + 20
            least[key] = min(least.get(key, piece.left), piece.left)
    return [least[key] - 0.5 for key, _ in weights.most_common(_MOST_TRIED)]


def _clear_runs(rows: list[Row], rules: list[Box], x: float, width: float) -> list[tuple[int, int]]:
    """The stretches of rows in which neither text nor a rule crosses `x`, and which have text on both sides of it."""
    crossing = sorted((rule.top for rule in rules if rule.left < x - 40 and rule.right > x + 40), reverse=True)
    start, runs = 0, []
    for at, row in enumerate(rows):
        while crossing and crossing[-1] < row[0].middle:
            crossing.pop()
            runs.append((start, at))
            start = at
        if _crosses(row, x, width):
            runs.append((start, at))
            start = at + 1
    runs.append((start, len(rows)))
    return [(start, stop) for start, stop in runs if stop - start > 1 and all(_sides(rows[start:stop], x))]


def _crosses(row: Row, x: float, width: float) -> bool:
    """A line may hang or overflow into the gutter. The line beside it is then not the next to be drawn."""
    for at, piece in enumerate(row):
        if piece.left < x and piece.right > x - width:
            beside = row[at + 1] if at + 1 < len(row) else None
            if beside and (abs(beside.order - piece.order) < 4 or beside.left > x + 3 * piece.size):
                return True
            if not beside and piece.right > x:
                return True
    return False


def _sides(rows: list[Row], x: float) -> tuple[list[Piece], list[Piece]]:
    pieces = [piece for row in rows for piece in row]
    return [piece for piece in pieces if piece.left < x], [piece for piece in pieces if piece.left >= x]


def _gap(rows: list[Row], at: int) -> float:
    """Above that row, in ems."""
    return (min(piece.top for piece in rows[at]) - max(piece.bottom for piece in rows[at - 1])) / rows[at][0].size


def _line_gap(pieces: list[Piece]) -> float:
    rows = rows_of(pieces)
    return median([_gap(rows, at) for at in range(1, len(rows))] or [0.0])


def _splits(rows: list[Row], x: float, start: int, stop: int, em: float) -> Iterator[Split]:
    left, right = _sides(rows[start:stop], x)
    if are_markers(left):
        return
    cuts = [start, *(at for at, cut in enumerate(drawn_in_turn(rows[start:stop]), start + 1) if cut), stop]
    bands = [(first, last) for first, last in pairwise(cuts) if all(_sides(rows[first:last], x))]
    tall = [(first, last) for first, last in bands if _stand_as_columns(rows[first:last], x, em)]
    for first, last in tall:
        sides = _sides(rows[first:last], x)
        prose = sum(map(is_prose, sides))
        merit: float = last - first + prose
        if prose and last - first > 6:
            merit = 4 * (last - first) + 10 * prose
            tight = _line_gap(max(sides, key=len)) + 0.6
            while first > start and _gap(rows, first) < tight and prose == 2:
                first -= 1
            while last < stop and _gap(rows, last) < tight and prose == 2:
                last += 1
        yield Split(merit, "columns", x, *_widened(rows, x, range(start, stop), first, last))
    if len(bands) < 2:
        return
    first, last = bands[0][0], bands[-1][1]
    if len(bands) > 0.5 * (last - first) and _are_parallel_prose(left, right):
        yield Split(4 * (last - first), "columns", x, *_widened(rows, x, range(start, stop), first, last))
        return
    for own in _between_headings(rows, bands):
        first, last = own[0][0], own[-1][1]
        if len(own) > 1 and _is_table(rows[first:last], len(own), bool(tall)):
            while last < stop and rows[last][0].left >= x and _gap(rows, last) < _TIGHT:
                last += 1
            yield Split(last - first + 2.5, "table", x, first, last)


def _between_headings(rows: list[Row], bands: list[Band]) -> list[list[Band]]:
    """A line that stands alone in larger type ends a table. A table's own subheadings are in its size."""
    groups = [[bands[0]]]
    for above, below in pairwise(bands):
        size = max(piece.size for piece in rows[above[0]] + rows[below[0]])
        if any(len(row) == 1 and row[0].size > 1.12 * size for row in rows[above[1] : below[0]]):
            groups.append([])
        groups[-1].append(below)
    return groups


def are_markers(pieces: list[Piece]) -> bool:
    return all(
        piece.width < 5 * piece.size and MARKER.fullmatch(piece.text) and not piece.text.isdecimal() for piece in pieces
    )


def _are_parallel_prose(left: list[Piece], right: list[Piece]) -> bool:
    """Columns that are drawn row by row. A few rows are that only if their sentences run on from line to line."""
    one, other = (median(piece.width for piece in side) for side in (left, right))
    if min(one, other) <= 0.7 * max(one, other) or not is_prose(left) or not is_prose(right):
        return False
    return all(
        len(rows := rows_of(side)) > _FEW_ROWS
        or any(starts_in_lower_case(row[0]) or is_cjk(row[0].text[0]) for row in rows[1:])
        for side in (left, right)
    )


def _stand_as_columns(rows: list[Row], x: float, em: float) -> bool:
    """Whether the two sides are drawn one after the other, and neither is just the other's labels or numbers."""
    left, right = _sides(rows, x)
    if len(rows) < 2:
        return False
    sides = [piece.left < x for piece in sorted(left + right, key=lambda piece: piece.order)]
    switches = sum(one != other for one, other in pairwise(sides))
    if switches > 2 + min(len(left), len(right)) / 4 and not (is_prose(left) and is_prose(right)):
        return False
    shared = sum(row[0].left < x <= row[-1].left and abs(row[0].bottom - row[-1].bottom) < 0.3 * em for row in rows)
    for side in (left, right):
        width = max(piece.right for piece in side) - min(piece.left for piece in side)
        if width < _NARROWEST_COLUMN * em and shared >= 0.8 * len(rows_of(side)):
            return False
    return switches == 1 or min(len(rows_of(left)), len(rows_of(right))) > 1 or not shared


def _widened(rows: list[Row], x: float, run: range, first: int, last: int) -> tuple[int, int]:
    """Adds the rows in which only the left column has begun, or only one column goes on."""
    while first > run.start and rows[first - 1][-1].left < x:
        first -= 1
    while last < run.stop and (rows[last][0].left >= x or (rows[last][-1].left < x and _gap(rows, last) < _TIGHT)):
        last += 1
    return _trimmed(rows, first, last)


def _trimmed(rows: list[Row], first: int, last: int) -> tuple[int, int]:
    """Leaves out a few rows at either end that are close to the wider text beyond, and far from the columns."""
    few = min(6, (last - first) // 3)
    if first > 0 and _gap(rows, first) < _TIGHT:
        least = _gap(rows, first) + 0.5
        first = next((at for at in range(first + 1, first + few + 1) if _gap(rows, at) > max(least, _TIGHT)), first)
    if last < len(rows) and _gap(rows, last) < _TIGHT:
        last = next((at for at in range(last - 1, last - few - 1, -1) if _gap(rows, at) > 2.5), last)
    return first, last


def _is_table(rows: list[Row], bands: int, has_wrapped_cells: bool) -> bool:
    columns = find_columns(rows)
    if len(columns) < 2:
        return False
    ends = [row[-1].text for row in rows]
    if sum(".." in text or "…" in text for row in rows for text in (piece.text for piece in row)) > 1:
        return False  # A table of contents.
    is_numbered = sum(bool(MARKER.fullmatch(row[0].text)) for row in rows if len(row) > 1) > 0.6 * bands
    if len(columns) > (3 if is_numbered else 2):
        return bands >= 3 or len(columns) > 3
    figures = sum(text[-1].isdigit() and len(text) < 16 for text in ends)
    return not is_numbered and bands >= 3 and (has_wrapped_cells or figures > 0.6 * len(rows))
