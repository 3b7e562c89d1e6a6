"""Headings, lists, code, footnotes and the set-up of a new document."""

import io
import re
import zipfile

import docx
import mammoth
import pytest
from documents import CHINESE, ENGLISH, JAPANESE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from markdown_it import MarkdownIt
from pdfs import STORIES, as_lines, as_markdown, as_word, lines, mended, pdf, prose, rows, rule, text

from linemend.document.blocks import RunFormat
from linemend.formats.pages.document import PagedDocument
from linemend.formats.pages.page import Page, Piece

BULLET = r"\267"
CENTRE, RIGHT = WD_ALIGN_PARAGRAPH.CENTER, WD_ALIGN_PARAGRAPH.RIGHT


def written(suffix, *printed, size=(600, 800)):
    """A document with those lines, each a text or a list of spans, and nothing joined."""
    spans = [[(line, RunFormat(size=10))] if isinstance(line, str) else line for line in printed]
    pieces = [Piece(each, 60, 200 + 20 * at, 400, 210 + 20 * at, 10) for at, each in enumerate(spans)]
    return PagedDocument([Page(1, *size, pieces)]).write({}, None, suffix)


def part(result, name):
    return zipfile.ZipFile(io.BytesIO(result)).read(f"word/{name}.xml").decode()


def test_headings_are_judged_against_the_body_and_not_against_a_table_of_small_type():
    table = rows(300, [(f"Sample {at}", f"{at}.25", "dry and sandy soil") for at in range(30)], size=7, step=10)
    page = text(60, 90, "Results", 14) + text(60, 120, "1.1 The soil", font="I") + prose(140, STORIES[:2]) + table
    assert as_markdown(pdf(page)).startswith(f"# Results\n\n## *1.1 The soil*\n\n{STORIES[0]}\n\n{STORIES[1]}\n\n|")


def test_lists_are_nested_by_their_indents():
    items = [(60, f"{BULLET} Paint"), (80, f"{BULLET} Red lead"), (80, f"{BULLET} Green"), (60, f"{BULLET} Bolts")]
    data = pdf(prose(100, STORIES[:1]) + "".join(text(x, 160 + 14 * at, item) for at, (x, item) in enumerate(items)))
    assert as_markdown(data).endswith("- Paint\n\n  - Red lead\n\n  - Green\n\n- Bolts\n")
    html = mammoth.convert_to_html(io.BytesIO(mended(data).render())).value
    assert html.endswith("<ul><li>Paint<ul><li>Red lead</li><li>Green</li></ul></li><li>Bolts</li></ul>")


def test_code_keeps_its_lines_and_indents():
    code = ["def area(side):", "    if side < 0:", "        raise ValueError(side)", "    return side * side"]
    data = pdf(prose(100, STORIES[:1]) + lines(60, 160, code, font="C") + prose(240, STORIES[1:2]))
    assert as_lines(data) == [STORIES[0], *code, STORIES[1]]
    assert "```\n" + "\n".join(code) + "\n```" in as_markdown(data)
    assert [each.text for each in as_word(data).paragraphs if each.style.name == "Code"] == code


@pytest.mark.parametrize("mark", ["1", "7", "*"])
def test_a_footnote_becomes_a_real_one_with_its_own_mark(mark):
    sentence = f"BT /F 10 Tf 60 640 Td (The bolts were new.) Tj /F 7 Tf 4 Ts ({mark}) Tj ET 0 Ts\n"
    note = rule(60, 690, 160, 690) + text(60, 702, f"{mark} They came from the forge.", 8)
    data = pdf(prose(100, STORIES[:1]) + sentence + note)
    assert as_markdown(data).endswith("The bolts were new.[^1]\n\n[^1]: They came from the forge.\n")
    result = mended(data).render()
    assert re.search(
        r'<li id="footnote-1">.*They came from the forge', mammoth.convert_to_html(io.BytesIO(result)).value
    )
    if mark == "*":
        assert '<w:footnoteReference w:customMarkFollows="1" w:id="1"/><w:t>*</w:t>' in part(result, "document")
    else:
        assert f'<w:numStart w:val="{mark}"/>' in part(result, "document")
        assert "customMarkFollows" not in part(result, "document")


def test_word_counts_the_notes_that_are_in_sequence_and_the_others_keep_their_marks():
    marks = ["*", "4", "5", "9"]
    cited = "".join(
        f"BT /F 10 Tf 60 {640 - 20 * at} Td (The bolts were new.) Tj /F 7 Tf 4 Ts ({mark}) Tj ET 0 Ts\n"
        for at, mark in enumerate(marks)
    )
    notes = "".join(
        f"BT /F 6 Tf 60 {98 - 11 * at} Td 3 Ts ({mark}) Tj /F 8 Tf 0 Ts ( They came from the forge.) Tj ET\n"
        for at, mark in enumerate(marks)
    )
    body = part(mended(pdf(prose(100, STORIES[:1]) + cited + rule(60, 690, 160, 690) + notes)).render(), "document")
    assert re.findall(r"<w:footnoteReference [^>]*>(?:<w:t>(.))?", body) == ["*", "", "", "9"]
    assert '<w:numStart w:val="4"/>' in body


@pytest.mark.parametrize(
    ("printed", "language", "font"),
    [
        (CHINESE, "zh-CN", "SimSun"),
        (["圖書館的新閱覽室設在三樓東側，靠窗的座位可以望見整條河道。"], "zh-TW", "PMingLiU"),
        (JAPANESE, "ja-JP", "MS Mincho"),
        (["도서관의 새 열람실은 삼층 동쪽에 있습니다."], "ko-KR", "Malgun Gothic"),
    ],
)
def test_the_word_document_is_set_up_for_its_language(printed, language, font):
    styles = part(written(".docx", *printed), "styles")
    assert f'w:eastAsia="{language}"' in styles and f'w:eastAsia="{font}"' in styles


def test_the_word_document_has_the_pages_size_and_no_compatibility_mode():
    result = written(".docx", *ENGLISH, size=(842, 595))
    assert '<w:pgSz w:w="16840" w:h="11900" w:orient="landscape"/>' in part(result, "document")
    assert re.search(r'"compatibilityMode"[^>]*w:val="15"', part(result, "settings"))
    assert '<w:lang w:val="en-US"' in part(result, "styles")


@pytest.mark.parametrize(
    "line",
    ["□ Yes √ No", "□ Agreed", "# 5 <b>&amp; *so* [on](x)", "1986) A year", "+ 4 more", "-5 degrees", "=== | ---"],
)
def test_text_stays_text_in_markdown_and_word(line):
    html = MarkdownIt().render(written(".md", line).decode())
    escaped = line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert html == f"<p>{escaped}</p>\n"
    assert f">{escaped}<" in part(written(".docx", line), "document")


def test_markdown_does_not_renumber_a_list():
    html = MarkdownIt().render(written(".md", "3. Paint", "4. Bolts", "9. Rails").decode())
    assert '<ol start="3">' in html and "<p>9. Rails</p>" in html


def test_emphasis_beside_punctuation_shows_no_stars():
    plain, bold = RunFormat(size=10), RunFormat(size=10, bold=True)
    html = MarkdownIt().render(written(".md", [("注意：", bold), ("请勿触摸。", plain)]).decode())
    assert html == "<p><b>注意：</b>请勿触摸。</p>\n"


def test_the_dots_in_a_table_of_contents_become_a_tab():
    entry = "The pump " + "." * 90 + " 12"
    assert written(".txt", entry, "Wait... 3").decode() == "The pump\t12\nWait... 3\n"
    assert '<w:tab w:val="right" w:leader="dot"' in part(written(".docx", entry), "document")


def test_a_footnote_keeps_its_second_paragraph():
    sentence = "BT /F 10 Tf 60 640 Td (The bolts were new.) Tj /F 7 Tf 4 Ts (1) Tj ET 0 Ts\n"
    note = (
        rule(60, 690, 160, 690)
        + text(60, 702, "1 See the bill.", 8)
        + text(70, 720, "It is kept at the forge, with all the others.", 8)
    )
    assert as_markdown(pdf(prose(100, STORIES[:1]) + sentence + note)).endswith(
        "[^1]: See the bill.\n\n    It is kept at the forge, with all the others.\n"
    )


def styles(page):
    return [(each.style.name, each.text[:12]) for each in as_word(pdf(page)).paragraphs]


def test_a_long_title_and_a_small_bold_heading_are_headings_and_the_authors_are_not():
    title = ["Rust in the", "bolts of a", "village bridge", "and what was", "done about it"]
    authors = (
        "BT /B 12 Tf 60 570 Td (Ann Lee,) Tj /B 8 Tf 4 Ts (1) Tj /B 12 Tf 0 Ts ( Bo Tan) Tj /B 8 Tf 4 Ts (2) Tj ET"
    )
    page = lines(60, 100, title, 20) + authors + " 0 Ts " + text(60, 270, "Methods", 8.5, "B") + prose(286, STORIES)
    assert styles(page)[:3] == [("Heading 1", "Rust in the "), ("Normal", "Ann Lee,1 Bo"), ("Heading 2", "Methods")]


def test_an_initial_opens_no_list():
    page = prose(100, ["E. coli was found in the water. " + STORIES[0]]) + lines(60, 200, ["A. Paint", "B. Bolts"])
    assert [name for name, _ in styles(page)] == ["Normal", "List", "List"]


def test_small_print_stays_small():
    page = prose(100, STORIES[:2]) + text(60, 230, "Printed for the parish by the county.", 7)
    assert [name for name, _ in styles(page)] == ["Normal", "Normal", "Small Print"]


def test_centred_and_right_aligned_lines_stay_so():
    column = [("x" * 80, 60, 460), ("4 May", 430, 460), ("Notice", 240, 280), ("Dear all,", 80, 120)]
    pieces = [
        Piece([(words, RunFormat(size=10))], left, 200 + 20 * at, right, 210 + 20 * at, 10)
        for at, (words, left, right) in enumerate(column)
    ]
    result = PagedDocument([Page(1, 600, 800, pieces)]).write({}, None, ".docx")
    assert [each.alignment for each in docx.Document(io.BytesIO(result)).paragraphs] == [None, RIGHT, CENTRE, None]
