"""Whatever stands on a page, every word of it comes out, once."""

import io
import random
import re
from collections import Counter

import docx as python_docx
import pytest

from linemend.document.blocks import Box, RunFormat
from linemend.formats.pages.document import PagedDocument
from linemend.formats.pages.page import Page, Piece
from linemend.text.raised import as_plain

OPENINGS = ["", "", "", "", "Figure 1. ", "Table 2: ", "• ", "1. ", "3 ", "* ", "x = ", "∑ "]


def any_page(chance, number, words):
    xs = sorted(chance.sample(range(20, 560, 10), chance.randint(2, 6)))
    ys = sorted(chance.sample(range(20, 780, 12), chance.randint(2, 30)))

    def box():
        (left, right), (top, bottom) = sorted(chance.sample(xs, 2)), sorted(chance.sample(ys, 2))
        return Box(left, top, right, bottom)

    page = Page(number, 600, 800)
    for _ in range(chance.randint(0, 80)):
        size, x, y = (
            chance.choice([7, 10, 10, 10, 16]),
            chance.choice(xs) + 2,
            chance.choice(ys) + chance.choice([1, 13]),
        )
        words.append(f"w{len(words)}q")
        text = chance.choice(OPENINGS) + words[-1] + chance.choice(["", ".", " and so on"])
        length, direction = (
            chance.choice([8, 30, 200]),
            chance.choice(["right"] * 20 + ["down", "up", "left", "slanted"]),
        )
        width, height = (size, length) if direction in ("up", "down") else (length, size)
        look = RunFormat(chance.choice(["Times", "Times", "Courier"]), size=size, bold=chance.random() < 0.2)
        page.pieces.append(Piece([(text, look)], x, y, x + width, y + height, size, direction))
    if chance.random() < 0.5:
        page.pieces.sort(key=chance.choice([lambda piece: piece.box, lambda piece: (piece.top, piece.left)]))
    if chance.random() < 0.5:
        page.rules += [Box(xs[0], y, xs[-1], y) for y in ys if chance.random() < 0.8]
        page.rules += [Box(x, ys[0], x, ys[-1]) for x in xs if chance.random() < 0.6]
    for shapes in (page.fills, page.drawings, page.pictures):
        shapes += (box() for _ in range(chance.choice([0, 0, 0, 1, 5])))
    page.rules += (each._replace(bottom=each.top) for each in (box() for _ in range(chance.choice([0, 4]))))
    return page


def check(seed):
    chance, words = random.Random(seed), []
    layouts = [chance.random(), chance.random()]
    document = PagedDocument([any_page(random.Random(chance.choice(layouts)), number, words) for number in (1, 2, 3)])
    text = as_plain(document.write({}, None, ".txt").decode())
    assert Counter(re.findall(r"w\d+q", text)) == Counter(words)
    assert document.write({}, None, ".md")
    for table in python_docx.Document(io.BytesIO(document.write({}, None, ".docx"))).tables:
        assert {len(row.cells) for row in table.rows} == {len(table.columns)}


@pytest.mark.parametrize("seed", range(40))
def test_no_word_is_lost_or_doubled(seed):
    check(seed)
