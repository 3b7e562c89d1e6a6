"""Finds the furniture that does not stand at a page's head or foot: watermarks, sideways stamps and line numbers."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from linemend.formats.pages.geometry import holds, hull, rows_of
from linemend.formats.pages.lines import ends_sentence
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.turning import main_direction

_SIDE_MARGIN = 0.11  # Of the page's width.


def take_marginalia(page: Page, body_size: float) -> list[Piece]:
    """Removes them from the page, and returns them."""
    upright = [piece for piece in page.pieces if piece.direction == "right"]
    if not upright:
        return []
    found = _watermarks([piece for piece in page.pieces if piece.direction == "slanted"], body_size)
    if len(upright) < len(page.pieces) and main_direction(page.pieces) == "right":
        found += _stamps(page, upright)
    found += _line_numbers(upright)
    page.remove(found)
    return found


def _watermarks(slanted: list[Piece], body_size: float) -> list[Piece]:
    """Unlike the slanted labels of a chart, a watermark is large, or is tiled over the page."""
    repeats = Counter(piece.text for piece in slanted)
    is_tiled = len(slanted) > 3 * len(repeats)
    return [piece for piece in slanted if piece.size > 1.15 * body_size or (is_tiled and len(piece.text) > 3)]


def _stamps(page: Page, upright: list[Piece]) -> list[Piece]:
    """Sideways text in a side margin, beyond all the upright text, and in no table or figure."""
    text = hull([piece for piece in upright if piece.width > 3 * piece.size] or upright)
    margin = _SIDE_MARGIN * page.width
    return [
        piece
        for piece in page.pieces
        if piece.direction in ("up", "down")
        if piece.right < min(text.left, margin) or piece.left > max(text.right, page.width - margin)
        if not any(rule.left < piece.left and rule.right > piece.right + margin for rule in page.rules)
        if not any(holds(picture, piece) for picture in page.pictures)
    ]


def _line_numbers(pieces: list[Piece]) -> list[Piece]:
    numbers = [piece for piece in pieces if piece.width < 3 * piece.size and piece.text.strip().isdecimal()]
    stacks: dict[int, list[Piece]] = defaultdict(list)
    last = None
    for number in sorted(numbers, key=lambda piece: piece.left):
        if not last or number.left > last.right:
            last = number
        stacks[id(last)].append(number)
    return [
        number
        for stack in stacks.values()
        if len(stack) >= 3 and _counts_lines(sorted(stack, key=lambda piece: piece.top), pieces)
        for number in stack
    ]


def _counts_lines(stack: list[Piece], pieces: list[Piece]) -> bool:
    """Unlike a list's or a table's numbers, these go up with every printed line, even in the middle of a sentence."""
    steps = [int(below.text) - int(above.text) for above, below in pairwise(stack)]
    step = median(steps)
    if step not in (1, 5, 10) or steps.count(int(step)) < 0.7 * len(steps) or (step == 1 and len(stack) < 5):
        return False
    box, own = hull(stack), set(stack)
    level = [piece for piece in pieces if box.top - 2 < piece.middle < box.bottom + 2 and piece not in own]
    if sum(piece.left < box.right - 2 and piece.right > box.left + 2 for piece in level) > 0.2 * len(stack):
        return False
    beside = [[piece for piece in level if piece.left > box.left], [piece for piece in level if piece.left <= box.left]]
    for rows, nearest in zip(map(rows_of, beside), (0, -1), strict=True):
        lines = [row[nearest] for row in rows]
        widest = max((line.width for line in lines), default=0)
        wrapped = sum(line.width > max(0.8 * widest, 15 * line.size) and not ends_sentence(line) for line in lines)
        if 0.5 * sum(steps) <= len(lines) <= 1.25 * sum(steps) + 2 and wrapped >= 0.4 * len(lines):
            return step > 1 or any(map(ends_sentence, lines))
    return False
