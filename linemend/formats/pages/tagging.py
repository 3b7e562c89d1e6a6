"""Decides whether a document's own tags can be trusted, and if so puts its text in their order.

Tags that a program guessed, or that make a paragraph of every line, are worse than none.
"""

from itertools import pairwise

from linemend.formats.pages.lines import ends_sentence, starts_in_lower_case
from linemend.formats.pages.page import Page, Piece


def settle_tags(pages: list[Page]) -> None:
    """Afterwards, every tag that is left is sound, and every piece knows its turn."""
    is_sound = _are_sound([piece for page in pages for piece in page.pieces])
    for page in pages:
        if is_sound and any(piece.tag for piece in page.pieces):
            page.is_tagged = True
            page.pieces = _in_tag_order(page.pieces)
        for order, piece in enumerate(page.pieces):
            piece.order, piece.tag = order, piece.tag if is_sound else None


def _are_sound(pieces: list[Piece]) -> bool:
    """Most long lines are tagged, and a sentence that runs on to the next line stays in its paragraph."""
    lines = [piece for piece in pieces if piece.width > 12 * piece.size]
    if sum(line.tag is not None for line in lines) < max(1, 0.7 * len(lines)):
        return False
    wrapped = [
        above.tag is below.tag
        for above, below in pairwise(lines)
        if 0 < below.top - above.top < 2.5 * above.size and above.right > below.right - above.size
        if not ends_sentence(above) and (starts_in_lower_case(below) or not below.text[0].isascii())
    ]
    return sum(wrapped) >= 0.85 * len(wrapped)


def _in_tag_order(pieces: list[Piece]) -> list[Piece]:
    """An untagged piece stays after the one that it was drawn after."""
    turns, turn = {}, 0
    for piece in pieces:
        turns[piece] = turn = piece.tag.number if piece.tag else turn
    return sorted(pieces, key=turns.__getitem__)
