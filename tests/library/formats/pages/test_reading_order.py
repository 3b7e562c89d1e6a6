"""Columns, bands and vertical tiers, and paragraphs that run on past whatever interrupts them."""

import pytest
from documents import JAPANESE
from pdfs import STORIES, as_lines, grid, lines, notices, pdf, picture, prose, rows, rule, text, wrapped

from linemend.document.blocks import RunFormat
from linemend.formats.pages.document import PagedDocument
from linemend.formats.pages.page import Page, Piece

LONG = " ".join(STORIES)


def columns(story, y, count=2, width=50):
    printed = wrapped(story, width)
    height = -(-len(printed) // count)
    return "".join(lines(50 + 510 // count * at, y, printed[height * at : height * (at + 1)]) for at in range(count))


@pytest.mark.parametrize(("count", "width"), [(2, 50), (3, 34)])
def test_columns_are_read_one_after_another(count, width):
    assert " ".join(as_lines(pdf(columns(LONG, 100, count, width)))) == LONG


@pytest.mark.parametrize("divider", ["", rule(50, 185, 550, 185)], ids=["space", "rule"])
def test_each_band_of_columns_is_read_before_the_next(divider):
    upper, lower = " ".join(STORIES[:2]), " ".join(STORIES[2:])
    page = rule(50, 85, 550, 85) + columns(upper, 100) + divider + columns(lower, 210)
    assert " ".join(as_lines(pdf(page))) == LONG


def test_a_line_that_overflows_into_the_gutter_does_not_part_the_columns():
    left, right = wrapped(" ".join(STORIES[:2]), 50), wrapped(" ".join(STORIES[2:]), 50)
    left[4] = "bridge had last been painted, and the surveyor who came to see"
    assert " ".join(as_lines(pdf(lines(50, 100, left) + lines(300, 100, right)))) == " ".join(left + right)


INTERRUPTIONS = {
    "figure": (picture(60, 200, 300, 320) + text(60, 335, "Figure 1. The bridge.", 8), ["Figure 1. The bridge."]),
    "table": (
        text(60, 195, "Table 1. Costs", 8)
        + grid([55, 195, 335], [202, 216, 230])
        + rows(212, [("Paint", "40"), ("Bolts", "7")]),
        ["Table 1. Costs", "Paint\t40", "Bolts\t7"],
    ),
    "publisher's note": (
        text(60, 700, "Received in May and accepted in June.", 7),
        ["Received in May and accepted in June."],
    ),
    "footnote": (
        rule(60, 690, 160, 690) + text(60, 702, "* Paid for by the county.", 8),
        ["* Paid for by the county."],
    ),
}


@pytest.mark.parametrize("name", INTERRUPTIONS)
def test_a_paragraph_runs_on_past_an_interruption_which_then_follows_it(name):
    drawn, expected = INTERRUPTIONS[name]
    printed = wrapped(STORIES[0])
    data = pdf(lines(60, 150, printed[:2]) + drawn, lines(60, 100, printed[2:]) + prose(130, STORIES[1:2]))
    assert as_lines(data) == [STORIES[0], *expected, STORIES[1]]


def test_a_sidebar_is_not_mixed_into_the_text_beside_it():
    page = lines(50, 100, wrapped(STORIES[0], 22), 8) + prose(100, STORIES[1:], x=170)
    assert as_lines(pdf(page)) == STORIES


def test_long_texts_side_by_side_that_cannot_be_parted_make_the_page_doubtful():
    pairs = [("The first of the long remarks stands here", "and its answer is over there, far away")] * 3
    mixed = "".join(
        text(60, 100 + 26 * at, left) + text(330, 100 + 26 * at, right) + text(60, 113 + 26 * at, STORIES[at][:115])
        for at, (left, right) in enumerate(pairs)
    )
    assert notices(pdf(prose(100, STORIES), mixed))["doubtful_order"] == "2"


@pytest.mark.parametrize(("bands", "doubtful"), [(2, None), (3, "1")])
def test_a_patchwork_of_many_columns_is_named(bands, doubtful):
    page = "".join(
        lines(x, 100 + 220 * band, wrapped(story, 36))
        for band in range(bands)
        for x, story in zip((40, 220, 400), STORIES, strict=False)
    )
    assert notices(pdf(page)).get("doubtful_order") == doubtful


def test_vertical_tiers_are_read_from_the_top_and_each_from_the_right():
    whole = "".join(JAPANESE) * 3
    printed = [whole[at : at + 14] for at in range(0, len(whole), 14)]
    half = -(-len(printed) // 2)
    pieces = []
    for at, line in enumerate(printed):
        right, top = 500 - 16 * (at % half), 100 + 170 * (at // half)
        pieces.append(Piece([(line, RunFormat(size=10))], right - 10, top, right, top + 10 * len(line), 10, "down"))
    found = PagedDocument([Page(1, 600, 800, pieces)]).paragraphs
    assert [each.text.rstrip("\f") for each in found] == printed
    assert found[0].box == (490, 100, 500, 240)


def test_a_long_full_line_that_ends_in_a_word_is_joined_and_a_list_is_not():
    full = "The surveyor of the county wrote his long report on the bolts of the bridge for the Parish"
    found = as_lines(pdf(lines(60, 100, [full, "Council", "", full, "1. Paint"])))
    assert found == [f"{full} Council", full, "1. Paint"]
