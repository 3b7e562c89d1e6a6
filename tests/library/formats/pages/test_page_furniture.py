"""What is removed from a page's margins, and what must stay."""

import pytest
from pdfs import STORIES, as_lines, lines, pdf, prose, rows, text, wrapped


def pages(*extras):
    return pdf(*(extra + prose(110, [story]) for extra, story in zip(extras, STORIES, strict=False)))


@pytest.mark.parametrize(
    "margin",
    [
        lambda page: text(300, 760, page + 40),
        lambda page: text(280, 760, f"Page {page} of 3"),
        lambda page: text(60, 40, "Parish Notes", 8) + text(300, 760, f"- {page} -"),
        lambda page: text(60, 40, ["Bridges", "Bolts", "Money"][page - 1], 9) + text(520, 40, page, 9),
        lambda page: text(60, 750, "Journal of Bridges 12, 2019", 8) + text(60, 760, f"doi 10.1/a | {page}", 8),
    ],
)
def test_numbers_that_count_the_pages_and_words_that_recur_are_removed(margin):
    assert as_lines(pages(*map(margin, (1, 2, 3)))) == STORIES[:3]


@pytest.mark.parametrize(
    ("y", "texts"),
    [
        (70, ["INTRODUCTION", "METHODS", "RESULTS"]),
        (70, ["Invoice 1041", "Invoice 1042", "Invoice 1043"]),
        (70, ["Chapter 1", "Chapter 2", "Chapter 3"]),
        (70, ["1 Bridges", "2 Bolts", "3 Money"]),
        (740, ["Total due: $1,250.00", "Total due: $87.50", "Total due: $9,400.00"]),
        (400, ["Signed by the clerk"] * 3),
        (300, ["4821"]),
    ],
)
def test_headings_totals_and_other_content_at_the_edge_of_a_page_stay(y, texts):
    found = as_lines(pages(*(text(60, y, each) for each in texts)))
    assert sorted(found) == sorted(texts + STORIES[: len(texts)])


def test_no_row_of_a_long_table_is_taken_for_a_header_or_footer():
    cells = [(f"S-{1000 + at}", f"{at * 37 % 89}.5", "mg") for at in range(150)]
    data = pdf(*(rows(50, cells[start : start + 50]) for start in (0, 50, 100)))
    assert as_lines(data) == ["\t".join(row) for row in cells]


@pytest.mark.parametrize(
    "mark",
    [
        "BT /F 70 Tf 0.7 0.7 -0.7 0.7 100 500 Tm (CONFIDENTIAL) Tj ET ",
        "BT /F 9 Tf 0 1 -1 0 30 560 Tm (A copy for one reader) Tj ET ",
    ],
    ids=["watermark", "stamp"],
)
def test_a_watermark_or_a_sideways_stamp_is_removed_unless_furniture_is_kept(mark):
    data = pdf(mark + prose(100, STORIES))
    assert as_lines(data) == STORIES
    kept = as_lines(data, keep_furniture=True)
    assert len(kept) == len(STORIES) + 1 and set(STORIES) < set(kept)


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_are_removed(step):
    printed = [line for story in STORIES * 2 for line in wrapped(story)]
    numbers = [number if number % step == 0 else "" for number in range(1, len(printed) + 1)]
    assert " ".join(as_lines(pdf(lines(30, 100, numbers) + lines(60, 100, printed)))) == " ".join(STORIES * 2)


def test_the_numbers_of_a_list_are_not_line_numbers():
    items = [(str(at), f"Paint the {thing}") for at, thing in enumerate("gate fence door shed bench arch".split(), 1)]
    found = as_lines(pdf(rows(100, items, xs=(60, 80))))
    assert [line.split(None, 1) for line in found] == [list(item) for item in items]


def test_a_table_row_stays_even_if_one_of_its_numbers_happens_to_count_the_pages():
    cells = [(f"Part {chr(65 + at % 26)}{chr(65 + at // 26)}", "box", str(at // 52 + 1)) for at in range(156)]
    assert as_lines(pdf(*(rows(45, cells[start : start + 52]) for start in (0, 52, 104)))) == list(
        map("\t".join, cells)
    )


def test_an_amount_or_a_number_that_counts_nothing_stays_in_the_margin():
    assert as_lines(pages(text(300, 760, "$87"), text(300, 760, "412"))) == [STORIES[0], "$87", STORIES[1], "412"]


def test_a_footer_goes_from_the_front_matter_too():
    assert as_lines(pages(*(text(400, 760, f"Parish Notes {number}", 9) for number in ("i", 1, 2, 3)))) == STORIES
