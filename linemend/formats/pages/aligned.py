"""Builds a table from text that is only aligned, with at most some level rules to mark its rows."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise
from statistics import median

from linemend.document.blocks import Box
from linemend.formats.pages.captions import opens_caption
from linemend.formats.pages.geometry import grown, holds, hull, rows_of, shared_width, touches
from linemend.formats.pages.lines import MARKER, ends_sentence, starts_in_lower_case
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Cell, Table
from linemend.formats.pages.rules import is_level
from linemend.text.scripts import is_cjk

Row = list[Piece]
Interval = tuple[float, float]


def aligned_table(page: Page, pieces: list[Piece]) -> Table | None:
    """None unless the pieces fall into at least two columns, and are more than aligned lines."""
    rows, box = rows_of(pieces), hull(pieces)
    columns = find_columns(rows)
    if len(columns) < 2:
        return None
    edges = [box.left, *((one[1] + other[0]) / 2 for one, other in pairwise(columns)), box.right]
    spans = {piece: _columns_under(piece, columns, edges) for piece in pieces}
    groups = _table_rows(page, rows, spans, columns)
    if len(groups) == 1 and all(drawn_in_turn(rows)):  # Lines that are only lined up with tabs.
        return None
    cells = [cell for number, group in enumerate(groups) for cell in _cells_of_row(number, group, spans, edges)]
    return Table(page, box, edges, _merged_across_short_rules(page, cells, box))


def with_rows_beyond(around: list[Piece], box: Box, pieces: list[Piece]) -> list[Piece]:
    """A header may stand above the first rule, and the last rows may have no rule below them."""
    size = median(piece.size for piece in pieces)
    near = [piece for piece in around if shared_width(piece, box) > 0]
    above = rows_of(piece for piece in near if piece.middle < box.top)[::-1][:3]
    below = rows_of(piece for piece in near if piece.middle > box.bottom)
    columns = find_columns(rows_of(pieces))
    for rows in (above, below):
        for row in rows:
            is_close = touches(grown(box, 1.6 * size), hull(row)) and abs(row[0].size - size) < 1.1
            under = [[left for left, right in columns if piece.left < right and left < piece.right] for piece in row]
            in_columns = all(len(each) <= 1 for each in under)
            if len(row) < 2 or not is_close or not in_columns or opens_caption(row[0]):
                break
            box, pieces = hull([box, *row]), pieces + row
    return pieces


def find_columns(rows: list[Row]) -> list[Interval]:
    """Narrow pieces mark out the columns, and wider ones widen a column or span several."""
    columns: list[Interval] = []
    for piece in sorted((piece for row in rows if len(row) > 1 for piece in row), key=lambda piece: piece.width):
        under = _overlapping(piece, columns)
        if not under:
            columns.insert(under.start, (piece.left, piece.right))
        elif len(under) == 1:
            left, right = columns[under.start]
            columns[under.start] = min(left, piece.left), max(right, piece.right)
    parted, bridged = [0] * len(columns), [0] * len(columns)
    for row in rows:
        spans = [_overlapping(piece, columns) for piece in row]
        for span in spans if len(row) > 1 else ():
            for at in span[1:]:
                bridged[at] += 1
        for (one, before), (other, after) in pairwise(zip(row, spans, strict=True)):
            if before and after and other.left - one.right > 0.5 * other.size:
                for at in range(before.stop, after.start + 1):
                    parted[at] += 1
    merged: list[Interval] = []
    for at, column in enumerate(columns):
        if merged and (parted[at] <= bridged[at] or _holds_bullets(merged[-1], rows)):
            merged[-1] = merged[-1][0], column[1]
        else:
            merged.append(column)
    return merged


def _holds_bullets(column: Interval, rows: list[Row]) -> bool:
    if column[1] - column[0] > 14:
        return False
    texts = [piece.text for row in rows for piece in row if column[0] <= piece.left and piece.right <= column[1]]
    return all(MARKER.fullmatch(text) and not text.isalnum() for text in texts)


def _overlapping(piece: Piece, columns: list[Interval]) -> range:
    first = bisect_left(columns, piece.left, key=lambda column: column[1])
    return range(first, max(first, bisect_right(columns, piece.right, key=lambda column: column[0])))


def _columns_under(piece: Piece, columns: list[Interval], edges: list[float]) -> range:
    nearest = min(max(bisect_right(edges, (piece.left + piece.right) / 2), 1), len(columns)) - 1
    return _overlapping(piece, columns) or range(nearest, nearest + 1)


def drawn_in_turn(rows: list[Row]) -> list[bool]:
    """For each row but the first, whether all that stands above it was drawn before all from there on."""
    latest = accumulate((max(piece.order for piece in row) for row in rows[:-1]), max)
    earliest = list(accumulate((min(piece.order for piece in row) for row in reversed(rows[1:])), min))
    return [above < below for above, below in zip(latest, reversed(earliest), strict=True)]


def _table_rows(page: Page, rows: list[Row], spans: dict[Piece, range], columns: list[Interval]) -> list[Row]:
    """Groups printed rows into the table's rows, whose cells may wrap."""
    box, in_turn = hull(spans), drawn_in_turn(rows)
    floors = [
        rule.top for rule in page.rules if is_level(rule) and shared_width(rule, box) > 0.3 * (box.right - box.left)
    ]
    floors += (y for fill in page.fills if shared_width(fill, box) > 0.9 * (box.right - box.left) for y in fill[1::2])
    floors.sort()
    ruled = [
        bisect_left(floors, above[0].middle) < bisect_left(floors, below[0].middle) for above, below in pairwise(rows)
    ]
    is_drawn_by_row = sum(in_turn) >= max(2, 0.1 * len(rows))
    groups = [rows[0].copy()]
    for row, has_rule, may_start in zip(rows[1:], ruled, in_turn, strict=True):
        is_inside_cell = is_drawn_by_row and not may_start and _is_drawn_among(row, groups[-1])
        if has_rule or not (is_inside_cell or _wraps(groups[-1], row, spans, columns)):
            groups.append([])
        groups[-1] += row
    return groups


def _is_drawn_among(row: Row, above: Row) -> bool:
    first, last = min(piece.order for piece in above), max(piece.order for piece in above)
    orders = [piece.order for piece in row]
    return first - len(row) - 3 <= min(orders) < last and last - first < 3 * len(above) + 30


def _wraps(above: Row, row: Row, spans: dict[Piece, range], columns: list[Interval]) -> bool:
    """Whether a printed row only continues the cells above it."""
    last = {spans[piece].start: piece for piece in above}
    if row[0].top - max(piece.bottom for piece in above) < -0.2 * row[0].size:
        return True
    votes = []
    for piece in row:
        over = last.get(spans[piece].start)
        if not over or piece.top - over.bottom > 0.75 * piece.size:
            return False
        first_word = min(piece.width, (len(piece.text.split()[0]) + 1) * 0.5 * piece.size, 10 * piece.size)
        is_full = over.right + first_word > columns[spans[over][-1]][1] and over.width > 3 * over.size
        if not any(map(str.isalpha, piece.text)) and piece.text[0] not in "([":
            return False
        votes.append((is_full, starts_in_lower_case(piece) or piece.text[0] in "(["))
    if all(_runs_on_in_cjk(last[spans[piece].start], piece, columns[spans[piece][-1]][1]) for piece in row):
        return True
    is_partial = len({spans[piece].start for piece in row}) < len(last)
    if spans[row[0]].start > min(last):
        return all(is_full or is_lower for is_full, is_lower in votes)
    opens_in_capitals = not starts_in_lower_case(above[0])
    return votes[0][1] and (opens_in_capitals or is_partial) and (is_partial or all(full for full, _ in votes))


def _runs_on_in_cjk(above: Piece, below: Piece, right: float) -> bool:
    """CJK has no capitals to show where a cell starts, but its wrapped lines are long and reach the column's edge."""
    is_full = above.width > 7 * above.size and right - above.right < 1.2 * above.size
    return is_full and is_cjk(above.text[-1]) and is_cjk(below.text[0]) and not ends_sentence(above)


def _merged_across_short_rules(page: Page, cells: list[Cell], box: Box) -> list[Cell]:
    """A rule that parts two rows in some columns only leaves the cells in the others tall."""
    rules = [rule for rule in page.rules if is_level(rule) and holds(box, rule) and rule.right - rule.left > 20]
    merged: list[Cell] = []
    lowest: dict[range, Cell] = {}
    for cell in cells:
        above = lowest.get(cell.columns)
        if above and rules and above.rows.stop == cell.rows.start:
            between = [rule for rule in rules if above.box.bottom - 4 < rule.top < cell.box.top + 4]
            is_parted = any(shared_width(rule, cell.box) > 0.3 * (cell.box.right - cell.box.left) for rule in between)
            is_stacked = above.pieces and cell.pieces and not starts_in_lower_case(cell.pieces[0])
            if between and not is_parted and not is_stacked:
                above.rows, above.box = range(above.rows.start, cell.rows.stop), hull([above.box, cell.box])
                above.pieces += cell.pieces
                continue
        merged.append(cell)
        lowest[cell.columns] = cell
    return merged


def _cells_of_row(number: int, pieces: Row, spans: dict[Piece, range], edges: list[float]) -> list[Cell]:
    box, spanned = hull(pieces), {at for piece in pieces for at in spans[piece][1:]}
    starts = [at for at in range(len(edges)) if at not in spanned]
    return [
        Cell(
            range(number, number + 1),
            range(start, stop),
            Box(edges[start], box.top, edges[stop], box.bottom),
            [piece for piece in pieces if start <= spans[piece].start < stop],
        )
        for start, stop in pairwise(starts)
    ]
