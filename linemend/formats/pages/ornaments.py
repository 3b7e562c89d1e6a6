"""Sets right what is drawn beside a line without being in it: ruby, drop capitals, underlines and drawn bullets."""

import re
from bisect import bisect_right

from linemend.document.blocks import Box
from linemend.formats.pages.geometry import shared_width
from linemend.formats.pages.page import Page, Piece
from linemend.formats.pages.rules import is_level
from linemend.text.scripts import BOPOMOFO, HAN, KANA

_READING = re.compile(f"[{KANA}{BOPOMOFO}\\s]+")
_IDEOGRAPH = re.compile(f"[{HAN}々A-Za-z]")
_ONE_LETTER = re.compile(r"""[“‘"']?[^\W\d] ?""")
_RUBY_SIZE, _DROP_CAP_SIZE = 0.66, 1.7


class _Nearby:
    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = sorted(pieces, key=lambda piece: piece.middle)
        self._middles = [piece.middle for piece in self._pieces]

    def between(self, top: float, bottom: float) -> list[Piece]:
        return self._pieces[bisect_right(self._middles, top) : bisect_right(self._middles, bottom)]


def settle_ornaments(page: Page) -> None:
    nearby = _Nearby(page.pieces)
    page.pieces = [
        piece for piece in page.pieces if not _is_ruby(piece, nearby) and not _rejoin_drop_cap(piece, nearby)
    ]
    _add_drawn_bullets(page, nearby)


def drop_underlines(page: Page) -> None:
    """They would pass for the rules of a table."""
    nearby = _Nearby(page.pieces)
    page.rules = [rule for rule in page.rules if not (is_level(rule) and _is_underline(rule, nearby))]


def _is_underline(rule: Box, nearby: _Nearby) -> bool:
    """It lies just under a baseline, and has text over all of its length."""
    over = [
        piece
        for piece in nearby.between(rule.top - 20, rule.top)
        if -0.25 * piece.size < rule.top - piece.bottom < 0.06 * piece.size and shared_width(piece, rule) > 0
    ]
    covered = sum(shared_width(piece, rule) for piece in over)
    return bool(over) and covered > rule.right - rule.left - 0.6 * over[0].size


def _is_ruby(small: Piece, nearby: _Nearby) -> bool:
    """Ruby is small kana that sits right on top of larger text, and is hardly wider than that text."""
    if small.size > 12 or not _READING.match(small.spans[0][0]) or not _READING.fullmatch(small.text):
        return False
    bases = [
        base
        for base in nearby.between(small.middle, small.middle + 3.5 * small.size)
        if small.size <= _RUBY_SIZE * base.size and base.top - small.bottom < 0.45 * base.size
        if small.left < base.right and base.left < small.right and _IDEOGRAPH.search(base.text)
    ]
    for base in bases:
        base.has_ruby = True
    return bool(bases)


def _rejoin_drop_cap(capital: Piece, nearby: _Nearby) -> bool:
    if len(capital.spans[0][0]) > 3 or not _ONE_LETTER.fullmatch(capital.text):
        return False
    beside = [
        each
        for each in nearby.between(capital.top - 0.1 * capital.size, capital.bottom - 0.1 * capital.size)
        if capital.size >= _DROP_CAP_SIZE * each.size and -each.size < each.left - capital.right < 2 * each.size
    ]
    if len(beside) < 2:
        return False
    beside[0].spans.insert(0, (capital.text, beside[0].spans[0][1]))
    for each in beside:
        each.left = capital.left
    return True


def _add_drawn_bullets(page: Page, nearby: _Nearby) -> None:
    """Web browsers draw a list's bullets as small discs and squares."""
    if len(page.drawings) > 200:
        return
    for shape in page.drawings + page.fills:
        width, height, middle = shape.right - shape.left, shape.bottom - shape.top, (shape.top + shape.bottom) / 2
        if width > 7 or abs(width - height) > 0.6:
            continue
        level = [each for each in nearby.between(middle - 4, middle + 4) if each.right > shape.left - 2 * each.size]
        item = min(level, key=lambda each: each.left, default=None)
        if item and 0.2 * item.size < item.left - shape.right < 1.6 * item.size and width < 0.55 * item.size:
            item.spans.insert(0, ("• ", item.spans[0][1]._replace(link="")))
            item.left = shape.left
