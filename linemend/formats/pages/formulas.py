"""Finds displayed formulas that are more than one line tall. Read as lines they would be wrong, so they are drawn."""

import re

from linemend.document.blocks import Box
from linemend.formats.pages.geometry import grown, hull, touches
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.rules import is_level

_LARGE_OPERATOR = re.compile("[∑∏∫⎛-⎭\uf8eb-\uf8fe]")
_RELATION = re.compile("[=≈≤≥<>∝≡∑∫]")
_SENTENCE = re.compile(r"(?:[^\W\d_]{2,}[,.]? ){5}|[，。、]")
_EQUATION_NUMBER = re.compile(r"\(\d{1,3}[a-z]?(\.\d+)?\)")
_WORD = re.compile(r"[^\W\d_]{4,8}")
_MOST_SEEDS, _MOST_WORDS = 100, 5


def take_formulas(page: Page) -> list[tuple[Box, list[Piece]]]:
    """Each formula's box and pieces. The pieces are removed from the page."""
    bars = [rule for rule in page.rules if is_level(rule) and rule.right - rule.left < 0.6 * page.width]
    seeds = [bar for bar in bars[:_MOST_SEEDS] if _is_fraction(bar, page.pieces)]
    seeds += (
        piece.box for piece in page.pieces if piece.width < 15 * piece.size and _LARGE_OPERATOR.search(piece.text)
    )
    found = []
    for seed in seeds[:_MOST_SEEDS]:
        pieces = _around(seed, page.pieces)
        if _is_formula(pieces):
            box = hull([seed, *pieces])
            pieces += _number_beside(box, page.pieces)
            found.append((grown(hull([seed, *pieces]), 3), pieces))
            page.remove(pieces)
    return found


def _is_formula(pieces: list[Piece]) -> bool:
    """Text that would be drawn could no longer be edited or translated, so a formula has few words."""
    wording = " ".join(piece.text for piece in pieces)
    has_words = len(_WORD.findall(wording)) > _MOST_WORDS or any(_SENTENCE.search(piece.text) for piece in pieces)
    return len(pieces) > 2 and bool(_RELATION.search(wording)) and not has_words


def as_one_line(pieces: list[Piece]) -> Piece:
    """A formula's wording, in drawing order, for results that have no pictures."""
    in_turn = sorted(pieces, key=lambda piece: piece.order)
    spans = [span for piece in in_turn for span in (*piece.spans, (" ", piece.spans[-1][1]))]
    return Piece(spans[:-1], *hull(pieces), in_turn[0].size)


def _is_fraction(bar: Box, pieces: list[Piece]) -> bool:
    """One of its two parts is as wide as the bar, and the other is no wider."""
    over = [
        piece
        for piece in pieces
        if 0 < bar.top - piece.middle < 1.1 * piece.size and piece.left < bar.right and piece.right > bar.left
    ]
    under = [
        piece
        for piece in pieces
        if 0 < piece.middle - bar.top < 1.1 * piece.size and piece.left < bar.right and piece.right > bar.left
    ]
    if not over or not under:
        return False
    both = hull(over + under)
    return abs(both.left - bar.left) < 4 and abs(both.right - bar.right) < 4


def _around(seed: Box, pieces: list[Piece]) -> list[Piece]:
    """The pieces that reach the seed by standing beside or tight upon each other."""
    box, found = seed, list[Piece]()
    while len(found) < 200:
        reach = Box(box.left - 14, box.top - (1 if found else 6), box.right + 14, box.bottom + (1 if found else 6))
        near = [piece for piece in pieces if touches(reach, piece) and piece not in found]
        if not near:
            break
        found += near
        if any(_SENTENCE.search(piece.text) for piece in near):
            break
        box = hull([box, *near])
    return found


def _number_beside(box: Box, pieces: list[Piece]) -> list[Piece]:
    beyond = [piece for piece in pieces if piece.left > box.right and box.top < piece.middle < box.bottom]
    nearest = min(beyond, key=lambda piece: piece.left, default=None)
    return [nearest] if nearest and _EQUATION_NUMBER.fullmatch(nearest.text) else []
