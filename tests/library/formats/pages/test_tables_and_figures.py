import io
import zipfile

import pytest
from pdfs import (
    STORIES,
    as_lines,
    as_markdown,
    as_word,
    fill,
    grid,
    lines,
    mended,
    pdf,
    picture,
    prose,
    rows,
    rule,
    text,
)
from PIL import Image

COSTS = [
    ("Item", "Cost", "Paid by"),
    ("Washer", "3.20", "The parish"),
    ("Handle", "41.00", "A neighbour"),
    ("Paint", "", "Nobody"),
]
XS, YS = [55, 195, 335, 475], [200, 214, 228, 242, 256]
REMARK = ["Bought second-hand from the", "forge in the next village, and", "carried home on a bicycle."]


def cells(data):
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in as_word(data).tables]


@pytest.mark.parametrize(
    "rules",
    [
        grid(XS, YS),
        "".join(rule(55, y, 475, y) for y in (200, 214, 256)),
        fill(55, 200, 475, 214, 0.8) + fill(55, 228, 475, 242, 0.8),
        rule(55, 214, 475, 214),
        "",
    ],
    ids=["grid", "three rules", "stripes", "one rule", "none"],
)
def test_a_table_is_found_however_it_is_ruled(rules):
    data = pdf(prose(100, STORIES[:1]) + rules + rows(210, COSTS) + prose(300, STORIES[1:2]))
    assert cells(data) == [[list(row) for row in COSTS]]
    assert as_lines(data) == [STORIES[0], *map("\t".join, COSTS), STORIES[1]]
    assert "| Item | Cost | Paid by |\n| --- | --- | --- |\n| Washer | 3.20 | The parish |\n" in as_markdown(data)


@pytest.mark.parametrize(
    "rules",
    [grid(XS, [200, 214, 256, 270]), "".join(rule(55, y, 475, y) for y in (200, 214, 270))],
    ids=["grid", "three rules"],
)
def test_the_lines_of_a_cell_are_mended(rules):
    page = (
        rows(210, [("Item", "Cost", "Remark"), ("Handle", "41.00")]) + lines(340, 224, REMARK) + rows(266, COSTS[1:2])
    )
    assert cells(pdf(rules + page))[0][1:] == [["Handle", "41.00", " ".join(REMARK)], list(COSTS[1])]


def test_merged_cells_are_merged_in_word():
    rules = (
        grid([55, 195, 475], [200, 242]) + rule(195, 214, 475, 214) + rule(55, 228, 475, 228) + rule(335, 214, 335, 242)
    )
    data = pdf(rules + rows(210, [("Item", "Cost"), ("", "Parts", "Labour"), ("Washer", "3.20", "0.50")]))
    assert cells(data) == [[["Item", "Cost", "Cost"], ["Item", "Parts", "Labour"], ["Washer", "3.20", "0.50"]]]
    assert as_lines(data) == ["Item\tCost", "\tParts\tLabour", "Washer\t3.20\t0.50"]


def test_a_table_and_its_cut_row_run_on_to_the_next_page_without_the_repeated_header():
    header = ("Item", "Cost", "Remark")
    first = grid(XS, [700, 714, 742]) + rows(710, [header, ("Handle", "41.00")]) + lines(340, 724, REMARK[:2])
    second = grid(XS, [100, 114, 128, 142]) + rows(110, [header, ("", "", REMARK[2]), COSTS[1]])
    assert cells(pdf(first, second)) == [[list(header), ["Handle", "41.00", " ".join(REMARK)], list(COSTS[1])]]


def test_loosely_justified_lines_are_no_table():
    loose = [("were", "used", "again", "for"), ("each", "test", "made", "was"), ("done", "with", "much", "care")]
    page = "".join(text(60, 100 + 13 * at, " ".join(words), before="12 Tw") for at, words in enumerate(loose))
    assert cells(pdf(page)) == []


def images(data):
    with zipfile.ZipFile(io.BytesIO(mended(data).render())) as package:
        return [Image.open(io.BytesIO(package.read(name))) for name in package.namelist() if "/media/" in name]


def test_a_picture_keeps_its_place_its_size_and_its_caption():
    data = pdf(
        prose(100, STORIES[:1])
        + picture(60, 160, 260, 260)
        + text(60, 275, "Figure 1. The bridge.", 8)
        + prose(310, STORIES[1:2])
    )
    result = as_word(data)
    assert [each.style.name for each in result.paragraphs] == ["Normal", "Picture", "Caption", "Normal"]
    assert (result.inline_shapes[0].width.pt, result.inline_shapes[0].height.pt) == (200, 100)
    assert images(data)[0].getpixel((50, 50)) == (ord("x"),) * 3
    assert "![Picture on page 1][picture-1]\n\nFigure 1. The bridge." in as_markdown(data)


def test_a_chart_is_drawn_with_its_labels_and_their_words_follow_it():
    axes = rule(100, 160, 100, 260) + rule(100, 260, 300, 260) + "100 540 m 150 620 250 560 300 630 c S\n"
    labels = rows(165, [["20"], ["10"], ["0"]], xs=[88], step=47, size=7) + text(180, 270, "Weeks of rain", 7)
    data = pdf(prose(100, STORIES[:1]) + axes + labels + text(60, 295, "Figure 1. The river.", 8))
    assert as_lines(data) == [STORIES[0], "Weeks of rain", "Figure 1. The river."]
    assert len(images(data)) == 1


def test_a_logo_on_every_page_and_the_shading_behind_text_are_no_pictures():
    assert (
        images(
            pdf(*(picture(500, 20, 560, 60) + fill(50, 85, 450, 150, 0.9) + prose(100, [story]) for story in STORIES))
        )
        == []
    )


def test_a_displayed_fraction_is_drawn_and_parts_the_text_around_it():
    formula = text(200, 170, "x =") + text(220, 163, "a + b") + rule(220, 167, 240, 167) + text(227, 177, "2")
    data = pdf(prose(100, STORIES[:1]) + formula + prose(210, STORIES[1:2]))
    assert [each.style.name for each in as_word(data).paragraphs] == ["Normal", "Picture", "Normal"]
    assert as_lines(data) == [STORIES[0], "x = a + b 2", STORIES[1]]
