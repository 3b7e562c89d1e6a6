import io
import zipfile

import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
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
    wrapped,
)
from PIL import Image

from linemend.document.blocks import RunFormat
from linemend.formats.pages.document import PagedDocument
from linemend.formats.pages.page import Page, Piece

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
    assert [bool(row._tr.xpath("w:trPr/w:tblHeader")) for row in as_word(pdf(first, second)).tables[0].rows] == [
        True,
        False,
        False,
    ]


def test_loosely_justified_lines_are_no_table():
    loose = [("were", "used", "again", "for"), ("each", "test", "made", "was"), ("done", "with", "much", "care")]
    page = "".join(text(60, 100 + 13 * at, " ".join(words), before="12 Tw") for at, words in enumerate(loose))
    assert cells(pdf(page)) == []


def narrow_cell(printed):
    page = grid([55, 125, 300], [200, 214, 300]) + rows(210, [("Name", "Remark")], (60, 130))
    return cells(pdf(page + lines(60, 224, printed) + text(130, 224, "None")))[0][1][0]


def test_a_line_that_fills_its_cell_is_joined_even_before_a_capital():
    assert narrow_cell(["Parish Bridge", "Committee"]) == "Parish Bridge Committee"


@pytest.mark.parametrize(
    "printed", [["Paint", "Bolts", "Rails"], ["1. Parish Hall", "2. Old Forge"], ["1,200,300.00", "4,500,600.00"]]
)
def test_a_list_in_a_cell_keeps_its_lines(printed):
    assert narrow_cell(printed) == "\n".join(printed)


def test_cells_keep_their_alignment():
    page = rows(210, [("Item", "Cost", "Paid by")], (60, 256, 340)) + rows(
        224, [("Washer", "3.20", "Us")], (60, 313, 340)
    )
    table = as_word(pdf(grid(XS, YS[:3]) + page)).tables[0]
    assert [[cell.paragraphs[0].alignment for cell in row.cells] for row in table.rows] == [
        [None, WD_ALIGN_PARAGRAPH.CENTER, None],
        [None, WD_ALIGN_PARAGRAPH.RIGHT, None],
    ]


def test_an_underline_is_no_rule_of_a_table():
    assert cells(pdf(rows(210, COSTS) + rule(60, 225.5, 90, 225.5))) == [[list(row) for row in COSTS]]


def test_a_heading_parts_two_unruled_tables():
    data = pdf(prose(100, STORIES[:1]) + rows(210, COSTS) + text(60, 275, "Next year", 13, "B") + rows(295, COSTS))
    assert cells(data) == 2 * [[list(row) for row in COSTS]]


def test_a_few_lines_with_remarks_beside_them_are_no_columns():
    printed = [(f"Pump number {at} at the forge", "(Checked by the smith in May)") for at in range(3)]
    assert as_lines(pdf(rows(210, printed, (60, 240)))) == list(map("\t".join, printed))


def test_lines_that_are_lined_up_with_tabs_are_read_across():
    printed = [("Order paint", "number", "tins,"), ("", "string", "colour,"), ("", "date", "due")]
    found = as_lines(pdf(prose(100, STORIES[:1]) + rows(210, printed, (60, 160, 220), step=12)))
    assert " ".join(found[1:]).split() == " ".join(map(" ".join, printed)).split()


def cjk_lines(*placed):
    """The result for texts at those places, each character ten points wide, with nothing joined."""
    pieces = [Piece([(words, RunFormat(size=10))], x, y, x + 10 * len(words), y + 10, 10) for x, y, words in placed]
    return PagedDocument([Page(1, 600, 800, pieces)]).write({}, None, ".txt").decode().splitlines()


def test_characters_that_are_spread_over_a_width_are_no_table():
    names = ["商店街振興組合", "（公印省略）", "駅前公園管理課"]
    spread = [
        (200 + 180 * at / (len(name) - 1), 200 + 16 * row, character)
        for row, name in enumerate(names)
        for at, character in enumerate(name)
    ]
    assert cjk_lines(*spread) == names


def test_cjk_cells_wrap_in_a_table_with_no_rules():
    first = [(200, 200, "桥面的油漆已经剥落，栏杆"), (200, 214, "也生了锈")]
    rest = [(x, y, words) for y in (240, 260, 280) for x, words in ((60, "河道"), (200, "正常"), (400, "无"))]
    heading = [(60, 180, "地点"), (200, 180, "情况"), (400, 180, "备注")]
    assert cjk_lines(*heading, *first, *rest)[1] == "\t桥面的油漆已经剥落，栏杆 也生了锈"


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


@pytest.mark.parametrize("label", ["Figure-1:", "Fig. 2", "Table 3."])
def test_a_caption_is_known_by_its_label_and_comes_out_whole(label):
    caption = [f"{label} The bolts and rails of the bridge", "(% of their weight) that had rusted."]
    data = pdf(prose(100, STORIES[:2]) + picture(60, 220, 260, 320) + lines(60, 335, caption, 8))
    assert [each.text for each in as_word(data).paragraphs if each.style.name == "Caption"] == [" ".join(caption)]


def test_a_paragraph_of_small_print_under_a_picture_is_not_its_labels():
    sidebar = picture(40, 100, 120, 180) + lines(40, 190, wrapped(STORIES[0], 30), 7)
    assert STORIES[0] in as_lines(pdf(sidebar + prose(100, STORIES[1:], x=200)))


def test_artwork_that_runs_off_a_cover_and_under_its_title_is_no_picture():
    wave = "q 0.5 g 0 0 m 0 700 l 250 700 100 300 220 0 c f Q\n"
    data = pdf(wave + text(140, 150, "The Bridge and Its Bolts", 24))
    assert images(data) == []
    assert as_lines(data) == ["The Bridge and Its Bolts"]
