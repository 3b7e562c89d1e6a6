"""Paragraphs that something interrupts."""

import textwrap
import unicodedata

import pytest
from documents import SECTION, docx, paragraph, paragraphs, run, table
from reviewing import accepted_text, restores

import linemend

BEFORE = (
    "The harbour was surveyed twice during the year, once in the calm of early summer and once after the gales of "
    "November, so that the two sets of soundings could be compared."
)
STORY = (
    "The second survey showed that the bar at the entrance had moved some forty metres to the east, and that the "
    "channel which the fishing boats have used for a generation is now too shallow for the larger of them except "
    "during the two hours on either side of high water. The board has therefore asked for tenders to dredge it."
)
AFTER = "No work can begin before April, because the contractors are busy elsewhere on the coast until then."
CAPTION = "Figure 3. Soundings at the entrance in June and in November."
NOTE = "4 The older soundings were taken with a lead line, and are less exact."
LINES = textwrap.wrap(STORY, 70)
ABOVE, BELOW = [*textwrap.wrap(BEFORE, 70), *LINES[:2]], [*LINES[2:], *textwrap.wrap(AFTER, 70)]


@pytest.mark.parametrize("interruption", [[CAPTION], [NOTE], [NOTE, CAPTION]])
def test_in_text_the_rest_moves_up_and_the_interruption_stays_whole(interruption):
    repair = linemend.analyse("\n".join([*ABOVE, *interruption, *BELOW]).encode())
    assert repair.texts() == [BEFORE, STORY, *interruption, AFTER]


@pytest.mark.parametrize(
    ("interruption", "texts"),
    [
        (paragraph("", SECTION), []),
        (table(paragraph("June"), paragraph("4.1 m")), ["June", "4.1 m"]),
        (paragraph(run(CAPTION, '<w:sz w:val="16"/>'), '<w:spacing w:before="200" w:after="200"/>'), [CAPTION]),
    ],
    ids=["section", "table", "caption"],
)
def test_in_word_the_move_is_tracked(interruption, texts):
    halves = " ".join(LINES[:2]), " ".join(LINES[2:])
    original = docx(paragraphs([BEFORE, halves[0]]) + interruption + paragraphs([halves[1], AFTER]))
    repair = linemend.analyse(original)
    assert [(each.kind, each.reasons) for each in repair.chosen()] == [("move", ("continues_later",))]
    assert list(filter(None, accepted_text(repair.render()))) == [BEFORE, STORY, *texts, AFTER]
    assert restores(original, repair.render())


def test_a_move_into_a_row_that_cannot_grow_is_only_offered():
    row = '<w:tr><w:trPr><w:trHeight w:val="600" w:hRule="exact"/></w:trPr>'
    cell = table(paragraphs([BEFORE, " ".join(LINES[:2])])).replace("<w:tr>", row)
    repair = linemend.analyse(docx(cell + paragraphs([" ".join(LINES[2:]), AFTER])))
    move = repair.suggestions[0]
    assert repair.chosen() == []
    assert (move.kind, move.sure, move.doubts) == ("move", False, ("fixed_height",))


def test_a_cut_line_whose_rest_is_nowhere_is_reported():
    heading = paragraph("Notices to Mariners", '<w:spacing w:before="400"/><w:outlineLvl w:val="0"/>')
    repair = linemend.analyse(docx(paragraphs(ABOVE) + table(heading) + paragraph(AFTER)))
    assert [(each.code, each.place.paragraph) for each in repair.notices] == [("no_continuation", len(ABOVE) - 1)]


@pytest.mark.parametrize("citation", ["12", "3,7–9", "¹²"])
def test_a_citation_after_a_stop_ends_a_paragraph_only_where_the_line_is_short(citation):
    first = "The bar has moved east in every winter since the new pier was built." + citation
    lines = [*textwrap.wrap(BEFORE + citation, 70), first, *LINES]
    assert linemend.analyse("\n".join(lines).encode()).texts() == [BEFORE + citation, f"{first} {STORY}"]


def test_a_citation_on_a_line_of_its_own_does_not_cut_the_paragraph():
    lines = [*LINES[:2], "12,13", *LINES[2:]]
    assert len(linemend.analyse("\n".join(lines).encode()).texts()) == 1


@pytest.mark.parametrize(
    "lines",
    [
        ["Date:", "_" * 40, "Signature:", "_" * 40],
        ["Harbour Board", "Department of Works", "1200 Quay Road, Suite 40", "Port Ellen, WA 98362", "Tel: 555-0100"],
        ["Rules for Mooring in the Inner Basin", "(as amended in the spring)", AFTER],
        ["The Sea and the Shore", "A Short History of the Lighthouse Service", "Tides of the Western Channel", "Knots"],
        ["港湾の利用に関する規則", "（令和三年四月改正）", "この規則は、港内の係留施設の利用について定める。"],
    ],
)
def test_short_lines_that_were_meant_are_left_alone(lines):
    assert linemend.analyse(docx(paragraphs(lines))).chosen() == []


@pytest.mark.parametrize(
    "cells",
    [
        ["Berth", "Depth", "Length", "Tide"],
        [*"abcdefgh"],
        LINES,
        ["N1、北码头", "S2、南码头", "E3、东港池", "W4、西港池", "F5、渔港", "Y6、游艇港"],
        ["mean high water", "the average height of all the high tides over a period of nineteen years", "chart datum"],
    ],
)
def test_nothing_moves_between_the_cells_of_a_table_of_data(cells):
    assert linemend.analyse(docx(paragraph(BEFORE) + table(*map(paragraph, cells)) + paragraph(AFTER))).chosen() == []


def test_nothing_moves_among_formulas():
    steps = [f"设函数 f(x) = x{n} + a 在区间 [a, b] 上连续, 且 f(a) < 0 < f(b), 根据连续函数" for n in range(2, 6)]
    lines = [line for step in steps for line in (step, "x → +∞", "的中间值定理, 存在 c ∈ (a, b), 使得 f(c) = 0.")]
    assert "move" not in {each.kind for each in linemend.analyse(docx(paragraphs(lines))).chosen()}


def test_a_long_list_of_titles_in_narrow_columns_is_left_alone():
    words = [
        "渡口",
        "灯塔",
        "看潮的人",
        "最后一班船",
        "风从海上来",
        "没有名字的小岛",
        "等待，也是一种航行",
        "把锚留在心里的水手",
    ]
    titles = [first + second * (len(first + second) < 12) for first in words for second in ["", *words[:5]]]
    columns = SECTION.replace("</w:sectPr>", '<w:cols w:num="3" w:space="425"/></w:sectPr>')
    assert linemend.analyse(docx(paragraphs(titles) + paragraph("", columns))).chosen() == []


def test_a_stretched_line_that_came_out_a_word_at_a_time_is_put_together():
    lines = textwrap.wrap(STORY, 60)
    broken = [*textwrap.wrap(BEFORE, 60), "\n\n".join(lines[0].split()), *lines[1:]]
    assert linemend.analyse("\n".join(broken).encode()).texts() == [BEFORE, STORY]


def test_commands_after_a_prompt_stay_on_their_own_lines():
    commands = ["$ mkdir soundings", "$ chmod 755 soundings", "$ cd .."]
    lines = [*textwrap.wrap(BEFORE, 70), "To keep the figures, run", *commands, *LINES]
    assert linemend.analyse("\n".join(lines).encode()).texts() == [BEFORE, "To keep the figures, run", *commands, STORY]


@pytest.mark.parametrize(
    "rest",
    ["\u00adchannel12\n. The board has asked for tenders.", "12 metre channel. The board has asked for tenders."],
    ids=["soft hyphen and citation", "number"],
)
def test_a_sentence_runs_on_into_a_line_that_begins_oddly(rest):
    lines = [
        *textwrap.wrap(BEFORE, 70),
        LINES[0],
        "forty metres to the east, and that it had very nearly closed up the",
        rest,
    ]
    assert len(linemend.analyse("\n".join(lines).encode()).texts()) == 2


@pytest.mark.parametrize(
    "text",
    [STORY.replace("e ", "é "), "港の入り口では砂が東へ動いたので、漁船が通る水路はもう浅すぎるようになっている。" * 3],
)
def test_accents_that_were_saved_apart_change_no_decision(text):
    whole = "\n".join(textwrap.wrap(text, 70 if " " in text else 25))
    composed, apart = (linemend.analyse(unicodedata.normalize(form, whole).encode()) for form in ("NFC", "NFD"))
    assert [each.confidence for each in apart.suggestions] == [each.confidence for each in composed.suggestions]
    assert apart.texts() == [unicodedata.normalize("NFD", text)]
