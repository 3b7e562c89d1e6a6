import pytest
from documents import SECTION, THEIRS, control, docx, field, paragraph, run, table, text_box, with_link
from reviewing import accept, accepted_text, attribute, essence, name, ours, restores, text, tree

from linemend import Edit, UsageError
from linemend.document.edits import by_paragraph, can_move
from linemend.formats.registry import open_document

BREAK = "<w:r><w:br/></w:r>"
PICTURE = '<w:r><w:drawing><wp:inline><wp:docPr id="7" name="p"/></wp:inline></w:drawing></w:r>'
CUT, CAPTION = paragraph("Cut"), paragraph("Caption")


def written(data, *edits, author="linemend"):
    document = open_document(data)
    return document.write(by_paragraph(edits, document.paragraphs), author, ".docx")


def checked(data, *edits):
    """The accepted tree, having checked that rejecting restores the original and that not tracking gives the same."""
    tracked = written(data, *edits)
    assert restores(data, tracked)
    assert text(accept(tree(tracked))) == text(tree(written(data, *edits, author=None)))
    return accept(tree(tracked))


def move(source):
    return Edit(0, 3, "", " ", source)


@pytest.mark.parametrize(
    ("body", "source", "expected"),
    [
        (CUT + CAPTION + paragraph("rest") + paragraph("End"), (2, 0), ["Cut rest", "Caption", "End"]),
        (CUT + CAPTION + paragraph("rest"), (2, 0), ["Cut rest", "Caption", ""]),
        (CUT + paragraph("", SECTION) + paragraph("rest") + paragraph("End"), (2, 0), ["Cut rest", "", "End"]),
        (CUT + table(CAPTION, paragraph("rest")) + paragraph("End"), (2, 0), ["Cut rest", "Caption", "", "End"]),
        (CUT + paragraph(run("Caption") + BREAK + run("rest")), (1, 8), ["Cut rest", "Caption"]),
        (CUT + CAPTION + paragraph(run("rest") + BREAK + run("End")), (2, 0), ["Cut rest", "Caption", "End"]),
        (
            paragraph("<w:r><w:t>Cut</w:t><w:br/><w:t>Caption</w:t><w:br/><w:t>rest</w:t><w:br/><w:t>End</w:t></w:r>"),
            (0, 12),
            ["Cut rest\vCaption\vEnd"],
        ),
    ],
)
def test_a_line_moves_up_and_leaves_the_interruption_whole(body, source, expected):
    root = checked(docx(body), move(source))
    assert text(root) == expected
    assert len(list(root.iter("{*}sectPr"))) == body.count("<w:sectPr") + 1


def test_the_mark_before_a_section_breaks_empty_paragraph_stays():
    """LibreOffice would lose the section break on accepting its deletion."""
    body = CUT + CAPTION + paragraph("rest") + paragraph("", SECTION) + paragraph("End")
    assert text(checked(docx(body), move((2, 0)))) == ["Cut rest", "Caption", "", "", "End"]


def test_the_two_halves_of_a_move_are_paired_by_name_and_have_ids_of_their_own():
    root = tree(written(docx(CUT + CAPTION + paragraph("rest") + paragraph()), move((2, 0))))
    starts = ours(root, "moveToRangeStart", "moveFromRangeStart")
    assert [name(each) for each in starts] == ["moveToRangeStart", "moveFromRangeStart"]
    assert len({attribute(each, "name") for each in starts}) == 1
    ids = [attribute(each, "id") for each in ours(root, "*")]
    assert len(ids) == len(set(ids))


def test_what_is_joined_on_and_mended_inside_travels_and_moves_chain():
    body = CUT + CAPTION + paragraph(" a hy-") + paragraph("phen andmore") + CAPTION + paragraph("last") + paragraph()
    edits = [Edit(2, 0, " "), Edit(2, 5, "-\n"), Edit(3, 8, "", " "), Edit(3, 12, "", " ", (5, 0))]
    assert text(checked(docx(body), move((2, 0)), *edits)) == ["Cut a hyphen and more last", "Caption", "Caption", ""]


def test_formatting_and_pictures_travel():
    rest = run("bold", "<w:b/>") + PICTURE + run("2", '<w:vertAlign w:val="superscript"/>')
    data = docx(CUT + CAPTION + paragraph(rest) + paragraph())
    moved = checked(data, Edit(0, 3, "", "", (2, 0))).find(".//{*}p")
    assert [attribute(each, "id") for each in tree(written(data, move((2, 0)))).iter("{*}docPr")].count("7") == 1
    moved.find(".//{*}docPr").set("id", "7")
    assert essence(moved) == essence(tree(docx(paragraph(run("Cut") + rest))).find(".//{*}p"))


@pytest.mark.parametrize("around", ["{}", "<w:r><w:rPr/>{}</w:r>"])
def test_a_link_travels_as_a_field(around):
    link = around.format(f'<w:hyperlink r:id="link" w:anchor="top">{run("here")}</w:hyperlink>')
    data = with_link(
        docx(CUT + CAPTION + paragraph(run("see ") + link + run(".")) + paragraph()), "file:///a\\b?c&amp;d"
    )
    first = checked(data, move((2, 0))).find(".//{*}p")
    assert [each.text or attribute(each, "fldCharType") for each in first.iterfind("{*}r/*")][2:] == [
        *("see ", "begin", ' HYPERLINK "file:///a\\\\b?c&d" \\l "top" ', "separate", "here", "end", ".")
    ]


def test_a_field_travels_whole():
    root = checked(docx(CUT + CAPTION + paragraph(field("REF a", run("Table 1"))) + paragraph()), move((2, 0)))
    assert [len(each.findall(".//{*}fldChar")) for each in root.iter("{*}p")] == [3, 0, 0]


@pytest.mark.parametrize(
    "ending", [f'<w:hyperlink w:anchor="a">{run("Cut-")}</w:hyperlink>', field("REF a", run("Cut-"))]
)
@pytest.mark.parametrize("more", ["", BREAK + run("Caption")])
def test_moved_text_does_not_become_part_of_a_link_or_field(ending, more):
    data = docx(paragraph(ending + more) + CAPTION + paragraph("rest") + paragraph())
    edit = Edit(0, 3, "-", "", (2, 0))
    if "fldChar" in ending and more:
        assert not can_move(edit, open_document(data).paragraphs)
    else:
        (arrival,) = ours(tree(written(data, edit)), "moveToRangeStart")
        assert name(arrival.getparent()) == "p"
        assert name(arrival.getprevious()) == "hyperlink" or arrival.getprevious().find("{*}fldChar") is not None


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_a_tracked_reference_gets_a_mended_copy_of_its_note(kind):
    reference = f'<w:r><w:{kind}Reference w:id="2"/></w:r>'
    note = f'<w:{kind} w:id="2">{paragraph("A cut")}{paragraph("note")}</w:{kind}>'
    data = docx(CUT + CAPTION + paragraph(run("rest") + reference) + paragraph(), **{f"{kind}s": note})
    edits = move((2, 0)), Edit(4, 5, "\n", " ")
    (moved,) = checked(data, *edits).iter(f"{{*}}{kind}Reference")
    notes = {attribute(each, "id"): text(each) for each in accept(tree(written(data, *edits), f"word/{kind}s.xml"))}
    assert len({attribute(each, "id") for each in tree(written(data, *edits)).iter(f"{{*}}{kind}Reference")}) == 2
    assert notes[attribute(moved, "id")] == ["A cut note"]
    assert accepted_text(written(data, *edits, author=None), f"word/{kind}s.xml") == ["A cut note"]


@pytest.mark.parametrize(
    "rest",
    [
        paragraph(f'<w:commentRangeStart w:id="1"/>{run("rest")}<w:commentRangeEnd w:id="1"/>'),
        paragraph(f'<w:bookmarkStart w:id="1" w:name="_Ref1"/>{run("rest")}<w:bookmarkEnd w:id="1"/>'),
        paragraph(run("rest") + f'<w:del w:id="1" {THEIRS}><w:r><w:delText>x</w:delText></w:r></w:del>'),
        paragraph(run("rest") + run("hidden", "<w:vanish/>")),
        paragraph(run("rest") + text_box(paragraph("box"))),
        paragraph(run("rest") + "<m:oMath/>"),
        paragraph(run("rest") + '<w:r><w:footnoteReference w:id="9"/></w:r>'),
        paragraph(control(run("rest"))),
        control(paragraph("rest")),
    ],
)
def test_what_cannot_travel_is_known_beforehand(rest):
    data = docx(CUT + CAPTION + rest)
    assert not can_move(move((2, 0)), open_document(data).paragraphs)
    with pytest.raises(UsageError, match="another document"):
        written(data, move((2, 0)))


def test_a_move_cannot_take_along_what_cannot_travel():
    with pytest.raises(UsageError, match="another document"):
        written(
            docx(CUT + CAPTION + paragraph("a") + paragraph(run("b") + "<m:oMath/>")), move((2, 0)), Edit(2, 1, "\n")
        )


@pytest.mark.parametrize(
    "content",
    [run("onetwo"), run("one") + run("two", "<w:b/>"), "<w:r><w:t>one</w:t><w:t>two</w:t></w:r>"],
)
def test_a_lost_space_is_inserted(content):
    edits = Edit(0, 0, "", " "), Edit(0, 3, "", " "), Edit(0, 6, "", " ")
    assert text(checked(docx(paragraph(content)), *edits)) == [" one two "]


def test_a_space_after_a_link_is_not_part_of_it():
    root = checked(
        docx(paragraph(f'<w:hyperlink w:anchor="a">{run("one")}</w:hyperlink>{run("two")}')), Edit(0, 3, "", " ")
    )
    assert (text(root), "".join(root.find(".//{*}hyperlink").itertext())) == (["one two"], "one")
