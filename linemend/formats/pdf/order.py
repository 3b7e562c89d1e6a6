"""Puts a page's strips in reading order: column by column, and in each column row by row."""

import re
from itertools import groupby
from statistics import median

from linemend.formats.pdf.strips import Strip

Column = list[Strip]  # A strip for each row.
_NARROWEST_COLUMN = 7  # Ems.
_NARROWEST_GUTTER = 0.8  # The spaces of a program's lines can stand one above another, but are narrower.
_TAB_GAP = 2.5
_DEEPEST = 4
_SPACE_OR_FIGURE = re.compile(r"[ \d]")


def rows_of(strips: list[Strip]) -> list[list[Strip]]:
    rows: list[list[Strip]] = []
    largest = None
    for strip in sorted(strips, key=lambda strip: strip.middle):
        if largest and strip.middle - largest.middle < 0.55 * max(strip.size, largest.size):
            rows[-1].append(strip)
            largest = max(largest, strip, key=lambda strip: strip.size)
        else:
            rows.append([largest := strip])
    return [sorted(row, key=lambda strip: strip.left) for row in rows]


def as_one(row: list[Strip]) -> Strip:
    """The cells of a table's row are set apart by tabs."""
    widest = max(row, key=lambda strip: strip.right - strip.left)
    whole = Strip(
        row[0].spans.copy(), row[0].left, row[0].right, widest.middle, widest.size, any(each.has_ruby for each in row)
    )
    for strip in row[1:]:
        apart = strip.left - whole.right > _TAB_GAP * whole.size and not whole.spans[-1][0].endswith(" ")
        if blank := "\t" if apart else whole.blank_before(strip.text, strip.left):
            whole.add(blank, whole.spans[-1][1])
        for text, run_format in strip.spans:
            whole.add(text, run_format)
        whole.right = max(whole.right, strip.right)
    return whole


def _column(rows: list[list[Strip]]) -> Column:
    lines = list(map(as_one, rows))
    edge = max(line.right for line in lines)
    full = [line.right > edge - line.size for line in lines]
    for tabbed, group in groupby(range(len(lines)), lambda at: "\t" in lines[at].text):
        run = list(group)
        if tabbed and _are_stretched(run, lines, full):
            for at in run:
                lines[at].spans = [(text.replace("\t", " "), run_format) for text, run_format in lines[at].spans]
    return lines


def _are_stretched(run: list[int], lines: Column, full: list[bool]) -> bool:
    """A full line with wide gaps is a stretched line, not a table's row, if the lines around it have none.

    A narrow column can stretch several in a row. Those stand beside a full line, and have one word between each two
    gaps, since all of a line's spaces stretch alike.
    """
    if not all(full[at] for at in run):
        return False
    beside_full = any(full[at] for at in (run[0] - 1, run[-1] + 1) if 0 <= at < len(lines))
    return len(run) == 1 or (beside_full and not any(_SPACE_OR_FIGURE.search(lines[at].text.strip()) for at in run))


def columns_of(strips: list[Strip], depth: int = 0) -> list[Column]:
    """A row that crosses the gutter, such as a title, divides the page into bands that are read one after another."""
    rows = rows_of(strips)
    gutter = _gutter(strips, rows) if depth < _DEEPEST else None
    if gutter is None:
        return [_column(rows)] if rows else []
    bands: list[tuple[bool, list[Strip]]] = []
    for row in rows:
        crosses = _crosses(row, gutter)
        if not bands or bands[-1][0] != crosses:
            bands.append((crosses, []))
        bands[-1][1].extend(row)
    parts: list[tuple[bool, list[Strip]]] = []
    for crosses, band in bands:
        left, right = [s for s in band if s.right <= gutter], [s for s in band if s.right > gutter]
        if not crosses and _are_columns(left, right):
            parts += (True, left), (True, right)
        elif parts and not parts[-1][0]:
            parts[-1][1].extend(band)
        else:
            parts.append((False, band))
    if len(parts) == 1:
        return [_column(rows)]
    return [column for _, part in parts for column in columns_of(part, depth + 1)]


def _crosses(row: list[Strip], gutter: float) -> bool:
    return any(strip.left < gutter < strip.right for strip in row)


def _gutter(strips: list[Strip], rows: list[list[Strip]]) -> float | None:
    """The left edge of a column: where many strips start, and few others pass through."""
    page_left, em = min(strip.left for strip in strips), median(strip.size for strip in strips)
    starts: dict[int, list[float]] = {}
    for strip in strips:
        if strip.left > page_left + _NARROWEST_COLUMN * em:
            starts.setdefault(round(strip.left / 2), []).append(strip.left)

    def merit(gutter: float) -> int:
        clear = (row for row in rows if not _crosses(row, gutter))
        return sum(row[0].right <= gutter < row[-1].left for row in clear)

    common = sorted(starts.values(), key=len, reverse=True)[:8]
    best = max(sorted(min(edges) - 0.4 * em for edges in common), key=merit, default=None)
    return best if best is not None and merit(best) else None


def _are_columns(left: list[Strip], right: list[Strip]) -> bool:
    """Unlike the columns of a table or a form, columns of text are wide, and most of their lines are full."""
    if not left or not right:
        return False
    lines, others = ([as_one(row) for row in rows_of(side)] for side in (left, right))
    start, end = min(line.left for line in lines), max(line.right for line in lines)
    width, em = end - start, median(line.size for line in lines)
    full = sum(line.right > end - 0.2 * width and "\t" not in line.text for line in lines)
    if min(line.left for line in others) - end < _NARROWEST_GUTTER * em:
        return False
    widest_other = max(line.right - line.left for line in others)
    return (
        len(lines) >= 3 and width >= _NARROWEST_COLUMN * em and full >= 0.4 * len(lines) and widest_other >= 0.5 * width
    )
