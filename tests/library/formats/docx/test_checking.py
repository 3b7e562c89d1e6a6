"""Deliberate faults in the writer, none of which may reach the user."""

import re

import pytest
from documents import SECTION, docx, field, paragraph, run, text_box, unzipped

from linemend import Edit, VerificationError
from linemend.document.edits import by_paragraph
from linemend.formats.docx import document, notes, splices
from linemend.formats.docx.splices import Splice
from linemend.formats.docx.writer import Writer
from linemend.formats.registry import open_document

REFERENCE = '<w:r><w:footnoteReference w:id="{}"/></w:r>'
DATA = docx(
    paragraph(run(" bold hy-", "<w:b/>"), '<w:keepNext/><w:ind w:left="400"/>')
    + paragraph("<w:r><w:rPr><w:i/></w:rPr><w:t>phen</w:t><w:br/><w:t>after</w:t></w:r>", SECTION)
    + paragraph(run("Caption") + REFERENCE.format(2))
    + paragraph(run("moved", '<w:u w:val="single"/>') + field("REF a", run("field")) + REFERENCE.format(3))
    + paragraph(text_box(paragraph("boxed-") + paragraph("text"))),
    footnotes=f'<w:footnote w:id="2">{paragraph("two")}</w:footnote>'
    f'<w:footnote w:id="3">{paragraph("three")}</w:footnote>',
)
EDITS = [Edit(0, 8, "-\n"), Edit(1, 4, "\v", " "), Edit(1, 10, "", " ", (3, 0)), Edit(5, 5, "-\n")]
TRACKED, UNTRACKED = ["linemend"], [None]
BOTH = TRACKED + UNTRACKED

# Each is what to find in the new XML, what to put there instead, and the ways of writing that have such a thing.
FAULTS = {
    "a split run loses its bold": (rb"<w:rPr><w:b/></w:rPr>", b"", BOTH),
    "a split run gains italics": (rb"<w:b/>", b"<w:b/><w:i/>", BOTH),
    "the rest of a run loses its format": (rb"<w:r><w:rPr><w:i/></w:rPr>$", b"<w:r>", BOTH),
    "moved text loses its underline": (
        rb"(?<!moveFrom)(<w:moveTo [^>]*><w:r>|</w:r><w:r>)<w:rPr><w:u [^>]*></w:rPr>",
        rb"\1",
        BOTH,
    ),
    "a leading space is lost": (rb'<w:t xml:space="preserve"> bold', b"<w:t> bold", BOTH),
    "a letter changes": (rb"bold", b"bald", BOTH),
    "the inserted space is lost": (rb'<w:t xml:space="preserve"> </w:t>', b"<w:t> </w:t>", BOTH),
    "a word is inserted": (rb"> </w:t>", b"> so </w:t>", BOTH),
    "a field does not travel": (rb"<w:instrText>REF a</w:instrText>", b"", BOTH),
    "a section break is lost": (rb"<w:sectPr>.*</w:sectPr>", b"", BOTH),
    "the indent is wrong": (rb'w:firstLine="400"', b'w:firstLine="40"', BOTH),
    "the XML is not well-formed": (rb"<w:r>", b'<w:r a="" a="">', BOTH),
    "a prefix is not declared": (rb"<w:r>", b'<w:r x:a="">', BOTH),
    "a reference changes its note": (rb'Reference w:id="3"', b'Reference w:id="2"', BOTH),
    "an insertion is not tracked": (rb"</?w:ins\b[^>]*>", b"", TRACKED),
    "a deletion is not tracked": (rb"<w:del [^>]*[^/]>.*?</w:del>", b"", TRACKED),
    "a deletion holds live text": (rb"delText", b"t", TRACKED),
    "a mark is not deleted": (rb"<w:del [^>]*/>", b"", TRACKED),
    "a change of settings is not tracked": (rb"<w:pPrChange .*</w:pPrChange>", b"", TRACKED),
    "the former settings are wrong": (rb"(<w:pPrChange [^>]*><w:pPr>)<w:keepNext/>", rb"\1", TRACKED),
    "moved text does not arrive": (rb"<w:moveTo .*</w:moveTo>", b"", TRACKED),
    "moved text does not leave": (rb"</?w:moveFrom\b[^>]*>", b"", TRACKED),
    "the copy of a note differs": (rb"three", b"tree", TRACKED),
}


def write(author):
    opened = open_document(DATA)
    return opened.write(by_paragraph(EDITS, opened.paragraphs), author, ".docx")


def spoil_splices(monkeypatch, spoil):
    original = Writer.splices
    monkeypatch.setattr(Writer, "splices", lambda self: {part: spoil(own) for part, own in original(self).items()})


@pytest.mark.parametrize("author", BOTH)
def test_a_sound_result_passes(author):
    assert open_document(write(author)).paragraphs[0].text.startswith(" bold hy")


@pytest.mark.parametrize("author", BOTH)
def test_the_result_is_the_same_however_it_is_divided_into_blocks(monkeypatch, author):
    def undated():
        return {name: re.sub(rb'w:date="[^"]*"', b"", xml) for name, xml in unzipped(write(author)).items()}

    whole = undated()
    monkeypatch.setattr(splices, "_IN_A_BLOCK", 1)
    assert undated() == whole


@pytest.mark.parametrize(("fault", "author"), [(fault, author) for fault in FAULTS for author in FAULTS[fault][2]])
def test_faulty_markup_is_caught(monkeypatch, fault, author):
    found, instead, _ = FAULTS[fault]
    spoil_splices(monkeypatch, lambda own: [each._replace(xml=re.sub(found, instead, each.xml)) for each in own])
    with pytest.raises(VerificationError):
        write(author)


@pytest.mark.parametrize("author", BOTH)
@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda own: own[:-1], id="the second copy of a text box is not changed"),
        pytest.param(lambda own: [own[0], *own], id="a change is made twice"),
        pytest.param(lambda own: [*own[:-1], Splice(own[-1].start, own[-1].end + 6, own[-1].xml)], id="too much goes"),
    ],
)
def test_misplaced_splices_are_caught(monkeypatch, spoil, author):
    spoil_splices(monkeypatch, spoil)
    with pytest.raises(VerificationError):
        write(author)


@pytest.mark.parametrize("author", BOTH)
@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda blocks: [each.replace(b"Caption", b"Captain") for each in blocks], id="a word changes"),
        pytest.param(lambda blocks: blocks[:-1], id="the end is lost"),
        pytest.param(lambda blocks: [*blocks, b" "], id="more follows the end"),
        pytest.param(lambda blocks: blocks[::-1], id="the blocks are out of order"),
    ],
)
def test_a_change_between_the_splices_is_caught(monkeypatch, spoil, author):
    original = document.spliced_in_blocks
    monkeypatch.setattr(document, "spliced_in_blocks", lambda *arguments: spoil(list(original(*arguments))))
    with pytest.raises(VerificationError, match="copied"):
        write(author)


@pytest.mark.parametrize("author", BOTH)
def test_notes_that_are_not_renumbered_with_their_references_are_caught(monkeypatch, author):
    def only_the_references(main, xml, kind):
        return notes.in_order_of_reference(main, xml, kind)[0], xml

    monkeypatch.setattr(document, "in_order_of_reference", only_the_references)
    with pytest.raises(VerificationError, match="its note"):
        write(author)
