import pytest
from documents import NAMESPACES, THEIRS, control, docx, field, paragraph, run, table, table_of, text_box

from linemend._support import limits
from linemend.document.blocks import RunFormat
from linemend.document.lines import split_lines
from linemend.errors import LimitError
from linemend.formats.registry import open_document

THEME = """<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><a:themeElements>
<a:clrScheme><a:accent1><a:srgbClr val="4472C4"/></a:accent1></a:clrScheme>
<a:fontScheme><a:minorFont><a:latin typeface="Calibri"/><a:ea typeface=""/>
<a:font script="Jpan" typeface="Yu Mincho"/><a:font script="Hans" typeface="DengXian"/></a:minorFont></a:fontScheme>
</a:themeElements></a:theme>"""
STYLES = """<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:asciiTheme="minorHAnsi" w:eastAsiaTheme="minorEastAsia"/>
<w:sz w:val="22"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="a"><w:pPr><w:spacing w:after="160"/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="1"><w:name w:val="heading 1"/><w:basedOn w:val="a"/>
<w:pPr><w:jc w:val="center"/></w:pPr><w:rPr><w:b/><w:color w:val="000001" w:themeColor="accent1"/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Strong"><w:rPr><w:b/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Loop"><w:basedOn w:val="Loop"/><w:rPr><w:sz w:val="30"/></w:rPr></w:style>
<w:style w:type="table" w:styleId="Grid"><w:rPr><w:sz w:val="16"/></w:rPr></w:style>"""


def read(body, **others):
    return open_document(docx(body, **others)).paragraphs


def styled(body, **others):
    return read(body, styles=STYLES, theme=THEME, **others)[0]


def test_fonts_come_from_the_defaults_and_the_theme():
    assert styled(paragraph("x")).spans == [("x", RunFormat("Calibri", "DengXian", 11))]


def test_the_documents_language_picks_the_east_asian_theme_font():
    found = styled(paragraph("x"), settings='<w:themeFontLang w:eastAsia="ja-JP"/>')
    assert found.spans[0][1].east_asian_font == "Yu Mincho"


def test_a_style_adds_to_the_style_it_is_based_on():
    found = styled(paragraph("x", '<w:pStyle w:val="1"/>'))
    assert (found.layout.alignment, found.layout.after, found.layout.heading) == ("centre", 8, True)
    assert found.spans[0][1] == RunFormat("Calibri", "DengXian", 11, "4472C4", bold=True)


def test_direct_formatting_beats_theme_fonts_and_colours():
    own = run("x", '<w:rFonts w:ascii="Arial"/><w:color w:val="ff0000"/><w:sz w:val="9pt"/>')
    assert styled(paragraph(own, '<w:pStyle w:val="1"/>')).spans[0][1] == RunFormat(
        "Arial", "DengXian", 9, "FF0000", True
    )


def test_bold_in_both_styles_is_not_bold():
    assert not styled(paragraph(run("x", '<w:rStyle w:val="Strong"/>'), '<w:pStyle w:val="1"/>')).spans[0][1].bold


def test_a_style_based_on_itself_is_read():
    assert styled(paragraph("x", '<w:pStyle w:val="Loop"/>')).spans[0][1].size == 15


def test_a_table_style_reaches_its_cells():
    found = styled(table(paragraph("x")).replace("<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr>'))
    assert (found.spans[0][1].size, found.in_cell, found.available_width) == (8, True, pytest.approx(389.2))


def test_numbering_gives_its_indents_and_characters_beat_twips():
    numbering = (
        '<w:abstractNum w:abstractNumId="4"><w:lvl w:ilvl="0"><w:pPr><w:ind w:left="720" w:hanging="360"/></w:pPr>'
        '</w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="4"/></w:num>'
    )
    item = styled(paragraph("x", '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'), numbering=numbering)
    assert (item.layout.left, item.layout.first_line, item.layout.numbered) == (36, -18, True)
    assert styled(paragraph("x", '<w:ind w:firstLine="100" w:firstLineChars="200"/>')).layout.first_line == 22


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ("<w:r><w:t> a </w:t><w:tab/><w:t>&lt;b&#x4e2d;&#150;</w:t></w:r>", "a\t<b中\x96"),
        ('<w:r><w:br/><w:cr/><w:br w:type="page"/><w:softHyphen/><w:noBreakHyphen/></w:r>', "\v\v\f\u00ad\u2011"),
        (
            f'<w:ins w:id="1" {THEIRS}>{run("new")}</w:ins>'
            f'<w:del w:id="2" {THEIRS}><w:r><w:delText>old</w:delText></w:r></w:del>',
            "new",
        ),
        (run("seen") + run("hidden", "<w:vanish/>"), "seen"),
        (field("PAGE", run("7")) + f'<w:hyperlink w:anchor="a">{run(" link")}</w:hyperlink>', "7 link"),
        (control(run("inside")) + f"<w:smartTag>{run(' tag')}</w:smartTag>", "inside tag"),
        (f"<w:r><w:ruby><w:rt>{run('かん')}</w:rt><w:rubyBase>{run('漢')}</w:rubyBase></w:ruby></w:r>", "漢"),
        (
            '<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath><w:r><w:footnoteReference w:id="2"/><w:drawing/></w:r>',
            "\ufffb\x02\ufffc",
        ),
    ],
)
def test_a_paragraphs_text_is_what_word_shows(content, shown):
    assert read(paragraph(content))[0].text == shown


def test_paragraphs_are_counted_as_word_counts_them_and_the_other_stories_follow():
    body = (
        paragraph(run("a") + text_box(paragraph("box")))
        + table(paragraph("b"), paragraph("c"))
        + control(paragraph("d"))
        + "<w:p/>"
    )
    found = read(body, footnotes=f'<w:footnote w:id="2">{paragraph("note")}</w:footnote>')
    assert [(each.story, each.text) for each in found] == [
        *(("body", text) for text in ("a\ufffc", "b", "c", "d", "")),
        ("textbox", "box"),
        ("footnote", "note"),
    ]


def test_each_section_gives_its_own_column_width():
    two_columns = (
        '<w:sectPr><w:pgSz w:w="12000"/><w:pgMar w:left="1000" w:right="1000"/>'
        '<w:cols w:num="2" w:space="400"/></w:sectPr>'
    )
    assert [each.available_width for each in read(paragraph("a", two_columns) + paragraph("b"))] == [
        240,
        pytest.approx(451.3),
    ]


def test_each_line_has_the_looks_of_its_own_ends():
    content = run("one ", "<w:b/>") + run("long middle") + "<w:r><w:br/></w:r>" + run("  two", "<w:i/>")
    first, second = split_lines(read(paragraph(content)))
    assert (first.first.bold, first.main.bold, first.last.bold, first.closes_paragraph) == (True, False, False, False)
    assert (second.text, second.lead, second.first.italic, second.opens_paragraph) == ("two", "  ", True, False)


def test_namespaces_declared_again_inside_change_nothing():
    assert read(f"<w:p {NAMESPACES}>{run('x')}</w:p>")[0].text == "x"


@pytest.mark.parametrize(
    ("properties", "position"),
    [
        ('<w:vertAlign w:val="superscript"/>', "raised"),
        ('<w:vertAlign w:val="subscript"/>', "lowered"),
        ('<w:position w:val="8"/>', "raised"),
        ('<w:position w:val="-8"/>', "lowered"),
        ('<w:position w:val="1"/>', "baseline"),
    ],
)
def test_a_run_may_be_raised_or_lowered(properties, position):
    assert read(paragraph(run("x", properties)))[0].spans[0][1].position == position


def test_paragraphs_have_the_roles_that_the_file_gives_them():
    body = (
        paragraph("a")
        + paragraph("b", '<w:outlineLvl w:val="0"/>')
        + paragraph("c", '<w:numPr><w:numId w:val="1"/></w:numPr>')
        + paragraph("d", '<w:pStyle w:val="9"/>')
        + paragraph("<w:r><w:drawing/></w:r>")
        + table(paragraph("e"))
    )
    styles = '<w:style w:styleId="9"><w:name w:val="caption"/></w:style>'
    found = read(body, styles=styles, footnotes=f'<w:footnote w:id="2">{paragraph("f")}</w:footnote>')
    assert [each.role for each in found] == ["body", "heading", "item", "caption", "picture", "table", "note"]


def test_a_row_of_exact_height_is_noted():
    rows = table_of([[paragraph("a")], [paragraph("b")]])
    rows = rows.replace("<w:tr>", '<w:tr><w:trPr><w:trHeight w:hRule="exact" w:val="200"/></w:trPr>', 1)
    assert [each.fixed_height for each in read(rows)] == [True, False]


def test_a_link_inside_a_run_is_read():
    link = f'<w:r><w:rPr/><w:hyperlink w:anchor="a">{run("link")}</w:hyperlink></w:r>'
    assert read(paragraph(run("a ") + link + run(".")))[0].text == "a link."


@pytest.mark.parametrize("text", ["a", "a />"])
def test_a_space_before_the_end_of_a_tag_changes_nothing(text):
    (found,) = read(f"<w:p><w:r><w:rPr><w:b /></w:rPr><w:t>{text}</w:t><w:br /></w:r></w:p>")
    assert (found.text, found.spans[0][1].bold) == (text + "\v", True)


def test_too_many_runs_are_refused_before_they_are_read():
    with pytest.raises(LimitError, match="runs of text"):
        read("<w:p>" + "<w:r/>" * (limits.RUNS + 1) + "</w:p>")


@pytest.mark.parametrize("part", ["body", "styles"])
def test_xml_with_too_many_nodes_is_refused_before_a_tree_is_built(monkeypatch, part):
    monkeypatch.setattr(limits, "XML_TREE_NODES", 1000)
    with pytest.raises(LimitError, match="XML nodes"):
        read(**{"body": "", part: "<!-- Only a tree can respell this. -->" + "<w:proofErr/>" * 1000})
