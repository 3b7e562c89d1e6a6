"""The text in and around a figure: its axes, keys and other labels."""

from linemend.document.blocks import Box, Role
from linemend.formats.pages.captions import opens_caption
from linemend.formats.pages.geometry import grown, holds, hull, touches
from linemend.formats.pages.lines import ends_sentence, lines_any_way, starts_in_lower_case
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.regions import Block


def possible_labels(page: Page, prose: list[Piece], body_size: float) -> list[Piece]:
    """Short texts that are neither a caption nor the end of a paragraph."""
    found = []
    blocked = prose + [piece for piece in page.pieces if opens_caption(piece)] + _narrow_paragraphs(page.pieces)
    for piece in page.pieces:
        around = Box(piece.left - 2 * piece.size, piece.top - 0.8 * piece.size, piece.right + piece.size, piece.bottom)
        if not any(touches(around, each) and abs(each.size - piece.size) < 1 for each in blocked):
            is_like_text = piece.size > body_size - 0.6 and (len(piece.text) > 4 or ends_sentence(piece))
            if piece.direction != "right" or not is_like_text:
                found.append(piece)
    return found


def _narrow_paragraphs(pieces: list[Piece]) -> list[Piece]:
    """The lines of small print that runs on beside a picture, as in a sidebar."""
    return [
        piece
        for stack in _stacks(pieces)
        if sum(line.width > 10 * line.size and abs(line.left - stack[-1].left) < 1 for line in stack) > 4
        if sum(map(starts_in_lower_case, stack)) > 1
        for piece in stack
    ]


def with_labels(box: Box, labels: list[Piece], body_size: float) -> Box:
    for _ in range(3):  # An axis has its numbers, and beyond them its title.
        reach = grown(box, 1.1 * body_size)
        box = hull([box, *(label for label in labels if touches(reach, label))])
    return box


def without_caption(box: Box, pieces: list[Piece]) -> Box:
    """A frame may hold the caption as well."""
    for piece in pieces:
        if holds(box, piece) and opens_caption(piece):
            lower = piece.middle > (box.top + box.bottom) / 2
            box = box._replace(bottom=piece.top - 1) if lower else box._replace(top=piece.bottom + 1)
    return box


def labels_in(box: Box, pieces: list[Piece]) -> list[Piece]:
    """A line that only passes through the figure is not one."""
    inside = (piece for piece in pieces if holds(box, piece))
    return [piece for piece in inside if piece.left > box.left - piece.size and piece.right < box.right + piece.size]


def loose_blocks(page: Page, pieces: list[Piece], role: Role = "picture") -> list[Block]:
    """Loose text, as a block for each stack."""
    blocks = (lines_any_way(stack, page) for stack in _stacks(pieces))
    return [Block(page, lines, hull(lines), role, aside=True, closed=True) for lines in blocks]


def _stacks(pieces: list[Piece]) -> list[list[Piece]]:
    """The lines that stand close together and were drawn one after another."""
    stacks: list[list[Piece]] = []
    for piece in pieces:
        last = stacks[-1][-1] if stacks else None
        if not last or last.direction != piece.direction or not touches(grown(last, 0.7 * last.size), piece):
            stacks.append([])
        stacks[-1].append(piece)
    return stacks
