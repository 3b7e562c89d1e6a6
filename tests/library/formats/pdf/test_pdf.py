"""PDFs typeset by LibreOffice, and small ones written by hand."""

import io
import subprocess
import textwrap

import docx as python_docx
import pytest
from documents import ENGLISH, JAPANESE, SECTION, paragraph, paragraphs, parts, pdf, pdf_text, run, table, zipped

import linemend

FONT = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:eastAsia="Noto Serif CJK JP"/>'
    '<w:sz w:val="22"/></w:rPr></w:rPrDefault></w:docDefaults>'
)
INDENT = '<w:ind w:firstLine="440"/>'
PLACES = "mill bridge chapel school forge quarry orchard station harbour market tannery brewery".split()
PROSE = [
    " ".join(
        " ".join(ENGLISH).replace("pump", place).replace("summer", season)
        for season in ("spring", "summer", "autumn", "winter", "year")
    )
    for place in PLACES
]
NOVEL = [
    "".join("".join(JAPANESE).replace("商店街", place).replace("春", season) for season in "春夏秋冬")
    for place in "駅前 港町 山里 城下 広場 公園 市場 学校".split()
]
NOTE = "The minutes of that meeting were lost in the flood of the following year, and have never been found again."
CELLS = [["Item", "Cost", "Paid by"], ["Washer", "3.20", "The parish"], ["Handle", "41.00", "A neighbour"]]


def typeset(body, section="", **others):
    footer = paragraph(f'{run("Parish Notes ")}<w:fldSimple w:instr="PAGE">{run("1")}</w:fldSimple>')
    contents = parts(body, footer=footer, styles=FONT, **others)
    contents["word/footer.xml"] = contents["word/footer.xml"].replace("w:footer", "w:ftr")
    page = (
        '<w:pgSz w:w="8400" w:h="11900"/>'
        '<w:pgMar w:top="1200" w:bottom="1400" w:left="900" w:right="900" w:footer="500"/>'
    )
    contents["word/document.xml"] = contents["word/document.xml"].replace(
        SECTION, f'<w:sectPr><w:footerReference w:type="default" r:id="r0"/>{page}{section}</w:sectPr>'
    )
    return zipped(contents)


def with_ruby(text):
    reading = run("とけいだい", '<w:sz w:val="11"/>')
    ruby = (
        f'<w:r><w:ruby><w:rubyPr><w:hps w:val="11"/></w:rubyPr><w:rt>{reading}</w:rt>'
        f"<w:rubyBase>{run('時計台')}</w:rubyBase></w:ruby></w:r>"
    )
    return ruby.join(map(run, text.split("時計台")))


def heading(text, size):
    return paragraph(run(text, f'<w:b/><w:sz w:val="{size}"/>'), '<w:spacing w:before="240" w:after="120"/>')


DROP_CAP = paragraph(
    run("T", '<w:sz w:val="90"/>'),
    '<w:framePr w:dropCap="drop" w:lines="3" w:wrap="around" w:vAnchor="text" w:hAnchor="text"/>',
)
SOURCES = {
    "pages": typeset(paragraphs(PROSE, INDENT)),
    "two columns": typeset(paragraphs(PROSE, INDENT), '<w:cols w:num="2" w:space="300"/>'),
    "three columns": typeset(paragraphs(PROSE, INDENT + '<w:jc w:val="both"/>'), '<w:cols w:num="3" w:space="300"/>'),
    "title over columns": typeset(
        paragraph(
            run("A Short History of the Parish", '<w:sz w:val="44"/>'),
            '<w:sectPr><w:pgSz w:w="8400" w:h="11900"/></w:sectPr>',
        )
        + paragraphs(PROSE[:2], INDENT),
        '<w:type w:val="continuous"/><w:cols w:num="2" w:space="300"/>',
    ),
    "vertical": typeset(paragraphs(map(with_ruby, NOVEL * 2), INDENT), '<w:textDirection w:val="tbRl"/>'),
    "ruby": typeset(paragraphs(map(with_ruby, NOVEL), INDENT)),
    "drop cap": typeset(DROP_CAP + paragraph(PROSE[0][1:]) + paragraph(PROSE[1], INDENT)),
    "footnote": typeset(
        paragraph(
            run(PROSE[0])
            + '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:footnoteReference w:id="2"/></w:r>',
            INDENT,
        )
        + paragraphs(PROSE[1:4], INDENT),
        footnotes='<w:footnote w:id="2">'
        + paragraph("<w:r><w:footnoteRef/></w:r>" + run(" " + NOTE, '<w:sz w:val="17"/>'))
        + "</w:footnote>",
    ),
    "styles": typeset(
        heading("Repairs", 36)
        + heading("The pump", 28)
        + paragraph(
            run("It was ")
            + run("never", "<w:b/>")
            + run(" mended, said the ")
            + run("Gazette", "<w:i/>")
            + run(" (5 * 2 <b>). " + " ".join(ENGLISH))
        )
        + paragraphs(["• " + " ".join(ENGLISH), "• A new handle"], '<w:ind w:left="400" w:hanging="200"/>')
        + "".join(table(*map(paragraph, row)).replace("8000", "2000") for row in CELLS)
        + paragraph("Table 1. What the repairs cost", '<w:spacing w:before="200"/>')
    ),
}


@pytest.fixture(scope="module")
def pdfs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pdfs")
    for name, data in SOURCES.items():
        (folder / f"{name}.docx").write_bytes(data)
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"]
    subprocess.run([*office, "pdf", *folder.glob("*.docx")], cwd=folder, check=True, timeout=300)
    locked = '{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"x"}}'
    subprocess.run(
        [*office, f"pdf:writer_pdf_Export:{locked}", "--outdir", "locked", "ruby.docx"],
        cwd=folder,
        check=True,
        timeout=300,
    )
    return {path.relative_to(folder).with_suffix("").as_posix(): path.read_bytes() for path in folder.rglob("*.pdf")}


def lines_of(data, **options):
    return linemend.analyse(data, options=linemend.Options(**options)).render(suffix=".txt").decode().splitlines()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pages", PROSE),
        ("two columns", PROSE),
        ("three columns", PROSE),
        ("vertical", NOVEL * 2),
        ("ruby", NOVEL),
        ("title over columns", ["A Short History of the Parish", *PROSE[:2]]),
        ("drop cap", PROSE[:2]),
    ],
)
def test_paragraphs_come_out_whole_and_in_order_without_furniture(pdfs, name, expected):
    assert lines_of(pdfs[name]) == expected


def test_furniture_can_be_kept(pdfs):
    assert {"Parish Notes 1", "Parish Notes 2"} <= set(lines_of(pdfs["pages"], keep_furniture=True))


def test_a_footnote_follows_the_paragraph_that_it_interrupted(pdfs):
    found = lines_of(pdfs["footnote"])
    assert found.pop(next(at for at, line in enumerate(found) if NOTE in line)) == f"¹ {NOTE}"
    assert found == [PROSE[0] + "¹", *PROSE[1:4]]


@pytest.mark.parametrize("mark", ["1", "12", "*"])
@pytest.mark.parametrize("mark_size", [6, 8, 10])
def test_a_footnote_is_known_by_its_small_text_whatever_the_size_of_its_mark(mark, mark_size):
    note = f"BT 60 100 Td /F {mark_size} Tf ({mark} ) Tj /F 8 Tf (See the minutes.) Tj ET"
    found = lines_of(pdf(f"{pdf_text(ENGLISH[:2])} {note}", pdf_text(ENGLISH[2:])))
    assert found == [" ".join(ENGLISH), f"{mark} See the minutes."]


def test_headings_lists_bold_italic_tables_and_captions_reach_the_docx(pdfs):
    result = python_docx.Document(io.BytesIO(linemend.analyse(pdfs["styles"]).render()))
    found = [each for each in result.paragraphs if each.text]
    assert [each.style.name for each in found[:5]] == ["Heading 1", "Heading 2", "Normal", "List Bullet", "List Bullet"]
    assert [(each.text.strip(), each.bold, each.italic) for each in found[2].runs[1:4:2]] == [
        ("never", True, None),
        ("Gazette", None, True),
    ]
    assert [each.text for each in found[3:6]] == [" ".join(ENGLISH), "A new handle", "Table 1. What the repairs cost"]
    assert [[cell.text for cell in row.cells] for row in result.tables[0].rows] == CELLS


def test_markdown_marks_the_same_and_escapes_the_text(pdfs):
    found = linemend.analyse(pdfs["styles"]).render(suffix=".md").decode()
    assert found.startswith(
        "# Repairs\n\n## The pump\n\nIt was **never** mended, said the *Gazette* (5 \\* 2 \\<b\\>). The"
    )
    assert "\n\n- A new handle\n\n" in found


def test_the_default_output_is_a_docx(pdfs, tmp_path):
    (tmp_path / "paper.PDF").write_bytes(pdfs["pages"])
    linemend.fix(tmp_path / "paper.PDF")
    assert [each.text for each in python_docx.Document(tmp_path / "paper.fixed.docx").paragraphs] == PROSE
    with pytest.raises(linemend.UsageError, match=r"ask for \.docx or \.txt or \.md"):
        linemend.fix(tmp_path / "paper.PDF", tmp_path / "out.pdf")


SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


@pytest.mark.parametrize("place", ["1 0 0 1 60 700", "0 1 -1 0 100 100", "0 -1 1 0 500 700", "-1 0 0 -1 500 100"])
def test_a_turned_page_reads_the_same(place):
    assert lines_of(pdf(pdf_text(ENGLISH, place))) == [" ".join(ENGLISH)]


def test_columns_drawn_row_by_row_are_read_column_by_column():
    lines = textwrap.wrap(PROSE[0], 50)
    half = len(lines) // 2 + 1
    rows = (
        pdf_text([line], f"1 0 0 1 {60 + 250 * (at >= half)} {700 - 13 * (at % half)}")
        for at, line in sorted(enumerate(lines), key=lambda each: each[0] % half)
    )
    assert lines_of(pdf(" ".join(rows))) == [PROSE[0]]


def spread(rows, top):
    """Rows of two cells, the second of which ends where the first line of ENGLISH does."""
    return " ".join(
        pdf_text([left], f"1 0 0 1 60 {top - 13 * at}") + " " + pdf_text([right], f"1 0 0 1 {x} {top - 13 * at}")
        for at, (left, right, x) in enumerate(rows)
    )


@pytest.mark.parametrize(
    ("above", "rows", "tabs"),
    [
        (ENGLISH[0], [("find", "a", 352)], 0),
        (ENGLISH[0], [("find", "a", 352), ("washer", "of", 348)], 0),
        (ENGLISH[0], [("Washer", "3", 352), ("Handle", "41", 347)], 2),
        (ENGLISH[0], [("New washer", "a", 352), ("Handle", "b", 352)], 2),
        ("Grades", [("Washer", "a", 352), ("Handle", "b", 352)], 2),
    ],
)
def test_stretched_lines_lose_their_wide_gaps_and_the_rows_of_a_table_keep_them(above, rows, tabs):
    assert "".join(lines_of(pdf(f"{pdf_text([above])} {spread(rows, 687)}"))).count("\t") == tabs


def test_a_partly_scanned_pdf_names_its_unread_pages():
    repair = linemend.analyse(
        pdf(pdf_text(ENGLISH[:2]), SCAN, SCAN, pdf_text(ENGLISH[2:]), "", SCAN + " " + pdf_text(["Stamp"]))
    )
    assert (repair.notices[0].code, repair.notices[0].before) == ("unread_pages", "2–3, 6")
    assert repair.texts()[:2] == [" ".join(ENGLISH[:2]), " ".join(ENGLISH[2:])]


def test_a_password_opens_an_encrypted_pdf_and_a_wrong_one_is_named(pdfs):
    assert lines_of(pdfs["locked/ruby"], password="x") == NOVEL
    with pytest.raises(linemend.InputError, match="does not open"):
        lines_of(pdfs["locked/ruby"], password="y")


def test_scanned_encrypted_and_damaged_pdfs_are_refused_with_the_remedy(pdfs):
    for data, code, remedy in [
        (pdf(SCAN, SCAN), "scanned", "OCR"),
        (pdfs["locked/ruby"], "encrypted", "password"),
        (b"%PDF-1.7", "damaged", "fresh copy"),
    ]:
        with pytest.raises(linemend.InputError, match=remedy) as raised:
            linemend.analyse(data)
        assert raised.value.code == code
