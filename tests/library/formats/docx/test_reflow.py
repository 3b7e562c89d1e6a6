import io

import pytest
from documents import (
    CHINESE,
    ENGLISH,
    SIZE,
    anchored,
    box,
    docx,
    frame,
    old_box,
    paragraph,
    run,
    stacked,
    table_of,
    unzipped,
    with_link,
    zipped,
)
from PIL import Image
from reviewing import text, tree

import linemend

WHOLE = " ".join(ENGLISH)
RIVER = [
    "Further down the valley the river turns east and runs between low meadows",
    "that flood in most winters, so the farmers there keep their cattle on the hill",
    "until the ground has dried and the first grass of the spring is tall enough",
    "to be grazed.",
]


def reflowed(data):
    return linemend.analyse(data, options=linemend.Options(reflow=True))


def notices(data):
    return {notice.code for notice in linemend.analyse(data).notices}


@pytest.mark.parametrize(("make", "holder"), [(box, paragraph), (old_box, paragraph), (frame, str)])
def test_lines_are_read_by_their_places_and_plain_fix_points_to_that(make, holder):
    lines = stacked(make, ENGLISH) + stacked(make, RIVER, top=270)
    data = docx(holder("".join(lines[1::2] + lines[::2])))
    assert text(tree(reflowed(data).render())) == [WHOLE, " ".join(RIVER)]
    assert "needs_reflow" in notices(data)


def test_columns_are_found_although_the_boxes_are_too_wide():
    def narrow(line, left, top):
        return box(line, left, top, size='<w:sz w:val="14"/>')

    left, right = stacked(narrow, ENGLISH, 50), stacked(narrow, RIVER, 310)
    assert text(tree(reflowed(docx(paragraph("".join(left + right)))).render())) == [WHOLE, " ".join(RIVER)]


def test_a_line_in_several_boxes_gets_its_spaces_and_raised_digits_back():
    parts = box("The field covers", 72, 200, layer=1) + box("about 10", 139, 200, layer=2)
    parts += box("6", 174, 199, layer=3, size='<w:sz w:val="13"/>') + box("square metres", 180, 200, layer=4)
    parts += box(".", 235, 200, layer=5)
    assert reflowed(docx(paragraph(parts))).texts() == ["The field covers about 10⁶ square metres."]


def test_pages_that_hang_on_one_paragraph_are_told_apart():
    pages = [*stacked(box, RIVER), *stacked(box, ENGLISH[:2], top=700), *stacked(box, ENGLISH[2:])]
    repair = reflowed(docx(paragraph("".join(pages))))
    assert repair.texts() == [" ".join(RIVER), WHOLE]
    assert [each.page for each in repair.paragraphs] == [1] * 6 + [2] * 2


def test_a_box_of_several_lines_is_set_within_its_width():
    body = box(WHOLE, 72, 200, 200, 90) + box("".join(CHINESE), 72, 320, 200, 90)
    assert reflowed(docx(paragraph(body))).texts() == [WHOLE, "".join(CHINESE)]


def sections(spacing):
    end = '<w:sectPr><w:pgSz w:w="9000" w:h="6000"/><w:pgMar w:left="1440" w:right="1300" w:top="1440"/></w:sectPr>'
    lines = iter((ENGLISH + RIVER) * 2)
    pages = [
        "".join(paragraph(run(next(lines), SIZE), f'<w:spacing w:before="{spacing(page, n)}"/>') for n in range(count))
        for page, count in enumerate([6, 8, 2])
    ]
    return docx(paragraph("", end).join(pages))


def test_a_paragraph_runs_on_from_the_section_of_one_page_to_the_next():
    data = sections(lambda page, line: 8 * page + line)
    assert reflowed(data).texts() == [WHOLE, " ".join(RIVER)] * 2
    assert "needs_reflow" in notices(data)


def test_a_writers_sections_and_a_posters_boxes_need_no_reflow():
    assert "needs_reflow" not in notices(sections(lambda page, line: 0))
    assert "needs_reflow" not in notices(docx(paragraph("".join(stacked(box, [WHOLE] * 5)))))


def test_a_ruled_table_stays_a_table():
    rows = [["Crop", "Acres"], ["Barley", "40"], ["Oats", "12"]]
    grid = table_of([[paragraph(run(cell, SIZE)) for cell in row] for row in rows], 3000)
    grid = grid.replace("<w:tblPr/>", '<w:tblPr><w:tblStyle w:val="TableGrid"/></w:tblPr>')
    result = tree(reflowed(docx(paragraph(run(WHOLE, SIZE), '<w:spacing w:after="400"/>') + grid)).render())
    assert [text(row) for row in result.iter("{*}tr")] == rows


def test_list_labels_notes_formulas_and_links_are_kept():
    level = '<w:lvl w:ilvl="0"><w:start w:val="4"/><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%1)"/></w:lvl>'
    numbering = f'<w:abstractNum w:abstractNumId="1">{level}</w:abstractNum>'
    numbering += '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    content = run("Let ") + "<m:oMath><m:r><m:t>x=y</m:t></m:r></m:oMath>"
    content += f'<w:hyperlink r:id="link">{run(" hold.")}</w:hyperlink><w:r><w:footnoteReference w:id="7"/></w:r>'
    note = f'<w:footnote w:id="7">{paragraph("<w:r><w:footnoteRef/></w:r>" + run(" It seldom does."))}</w:footnote>'
    body = paragraph(content, '<w:numPr><w:numId w:val="1"/></w:numPr>')
    repair = reflowed(with_link(docx(body, numbering=numbering, footnotes=note), "https://example.org/"))
    assert "".join("".join(repair.texts()).split()) == "(iv)Letx=yhold.¹¹Itseldomdoes."
    assert b"https://example.org/" in unzipped(repair.render())["word/_rels/document.xml.rels"]


@pytest.mark.parametrize(("kind", "count"), [("PNG", 1), ("BMP", 1), ("PNG", 2)])
def test_pictures_are_kept(kind, count):
    Image.new("RGB", (40, 40), "red").save(saved := io.BytesIO(), kind)
    picture = '<a:pic><a:blipFill><a:blip r:embed="link"/></a:blipFill></a:pic>'
    pictures = "".join(anchored(picture, 72 + 100 * number, 300, 100, 100) for number in range(count))
    data = with_link(docx(paragraph("".join(stacked(box, ENGLISH)) + pictures)), "media/picture")
    result = unzipped(reflowed(zipped(unzipped(data) | {"word/media/picture": saved.getvalue()})).render())
    (image,) = (Image.open(io.BytesIO(content)) for name, content in result.items() if "media" in name)
    assert image.convert("RGB").getpixel((image.width * 3 // 4, image.height // 2)) == (255, 0, 0)


@pytest.mark.parametrize("body", ["", paragraph(), paragraph(box(" ", 0, 0))])
def test_a_document_without_text_gives_none(body):
    assert reflowed(docx(body)).texts() == []


def test_boxes_after_a_page_break_are_on_the_next_page():
    pages = ("".join(stacked(box, lines)) for lines in (ENGLISH, RIVER))
    repair = reflowed(docx(paragraph('<w:r><w:br w:type="page"/></w:r>'.join(pages))))
    assert [each.page for each in repair.paragraphs] == [1] * 4 + [2] * 4


def test_an_object_that_cannot_be_drawn_leaves_a_sign():
    body = paragraph(run("As ") + "<w:r><w:object/></w:r>" + run(" shows."))
    assert reflowed(docx(body)).texts() == ["As [object] shows."]
