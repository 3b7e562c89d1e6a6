"""LibreOffice and mammoth read our tracked changes. Word itself has never been tried."""

import io
import subprocess

import mammoth
import pytest
from documents import CHINESE, ENGLISH, JAPANESE, SECTION, docx, paragraph, paragraphs, run, table, with_link
from reviewing import attribute, text, tree

import linemend
from linemend.document.edits import Edit, by_paragraph
from linemend.formats.registry import open_document

HYPHENATED = [
    "The trustees agreed that the reading room should stay open dur-",
    "ing the winter, provided that enough volunteers could be found to",
    "staff it.",
]
BODY = (
    paragraph(ENGLISH[0], '<w:ind w:left="420"/>')
    + paragraphs(ENGLISH[1:], '<w:ind w:left="0"/>')
    + paragraph("<w:r><w:br/></w:r>".join(map(run, HYPHENATED)))
    + table(paragraphs(CHINESE))
    + paragraphs(each for line in JAPANESE for each in (line + " ", ""))
    + paragraph("End")
)
PROMISED = [
    " ".join(ENGLISH),
    " ".join(HYPHENATED).replace("- ", ""),
    "".join(CHINESE),
    "".join(JAPANESE) + " ",
    "",
    "End",
]


def reference(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


NOTES = '<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>'
NOTES += '<w:footnote w:type="continuationSeparator" w:id="1"><w:p/></w:footnote>'
NOTES += "".join(
    f'<w:footnote w:id="{number}">{paragraph("<w:r><w:footnoteRef/></w:r>" + run(note))}</w:footnote>'
    for number, note in enumerate(["of the start", "of the caption", "of the rest", "of the end"], 2)
)
LINK = f'<w:hyperlink r:id="link">{run("a link")}</w:hyperlink>'
INTERRUPTED = with_link(
    docx(
        paragraph(run("The start") + reference(2) + run(" is inter-"))
        + paragraph(run("Caption") + reference(3), '<w:jc w:val="center"/>' + SECTION)
        + paragraph(run("rupted", "<w:b/>") + reference(4) + run(" by ") + LINK + run(" and"), '<w:ind w:left="900"/>')
        + paragraph("a table,")
        + paragraph("Next", '<w:ind w:left="300"/>')
        + table(paragraph("Cell"), paragraph(run("then ends.") + "<w:r><w:br/></w:r>" + run("Other")))
        + paragraph(run("End") + reference(5)),
        footnotes=NOTES,
    ),
    "https://example.org/page",
)
MOVED = ["The start is interrupted by a link and a table, then ends.", "Caption", "Next", "Cell", "Other", "End"]


def moved(author):
    document = open_document(INTERRUPTED)
    edits = [Edit(0, 19, "-", "", (2, 0)), Edit(2, 21, "\n", " "), Edit(3, 8, "", " ", (6, 0))]
    return document.write(by_paragraph(edits, document.paragraphs), author, ".docx")


def notes_in_order(data):
    notes = {attribute(note, "id"): "".join(text(note)).strip() for note in tree(data, "word/footnotes.xml")}
    return [notes[attribute(each, "id")] for each in tree(data).iter("{*}footnoteReference")]


MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub Review(folder As String)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  Dim saving(0) As New com.sun.star.beans.PropertyValue
  saving(0).Name = "FilterName" : saving(0).Value = "MS Word 2007 XML"
  For Each file In Array("joins", "moves", "untracked") : For Each action In Array("Accept", "Reject")
    document = StarDesktop.loadComponentFromURL(folder + "/" + file + ".docx", "_blank", 0, hidden())
    createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch( _
      document.CurrentController.Frame, ".uno:" + action + "AllTrackedChanges", "", 0, Array())
    document.storeToURL(folder + "/" + file + action + ".docx", saving())
    document.close(True)
  Next : Next
  StarDesktop.terminate()
End Sub
</script:module>"""


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    (folder / "joins.docx").write_bytes(linemend.analyse(docx(BODY)).render())
    (folder / "moves.docx").write_bytes(moved("linemend"))
    (folder / "untracked.docx").write_bytes(moved(None))
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--norestore"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=180)
    (folder / "profile/user/basic/Standard/Module1.xba").write_text(MACRO)
    subprocess.run([*office, f'macro:///Standard.Module1.Review("{folder.as_uri()}")'], check=True, timeout=180)
    return {path.stem: path.read_bytes() for path in folder.glob("*.docx")}


def test_libreoffice_accepts_to_the_promised_text_and_indent(reviewed):
    assert text(tree(reviewed["joinsAccept"])) == PROMISED
    assert attribute(tree(reviewed["joinsAccept"]).find(".//{*}ind"), "firstLine") == "420"


def test_libreoffice_rejects_to_the_original_text_and_indent(reviewed):
    assert text(tree(reviewed["joinsReject"])) == text(tree(docx(BODY)))
    assert attribute(tree(reviewed["joinsReject"]).find(".//{*}ind"), "left") == "420"


@pytest.mark.parametrize("accept", [False, True])
def test_mammoth_reads_the_promised_text(accept):
    result = linemend.analyse(docx(BODY)).render(accept=accept)
    assert mammoth.extract_raw_text(io.BytesIO(result)).value.split("\n\n")[:-1] == PROMISED


@pytest.mark.parametrize("result", ["movesAccept", "untrackedAccept"])
def test_libreoffice_accepts_a_move_with_its_format_link_and_note(reviewed, result):
    root = tree(reviewed[result])
    assert text(root) == MOVED
    first, _, following, *_ = root.iter("{*}p")
    assert ["".join(bold.getparent().getparent().itertext()) for bold in first.iter("{*}b")] == ["rupted"]
    assert ["".join(link.itertext()) for link in root.iter("{*}hyperlink")] == ["a link"]
    assert attribute(following.find(".//{*}ind"), "left") == "300"
    assert notes_in_order(reviewed[result]) == ["of the start", "of the rest", "of the caption", "of the end"]


def test_libreoffice_rejects_a_move(reviewed):
    root = tree(reviewed["movesReject"])
    assert text(root) == text(tree(INTERRUPTED))
    assert ["".join(link.itertext()) for link in root.iter("{*}hyperlink")] == ["a link"]
    assert [attribute(each, "left") for each in root.iter("{*}ind") if attribute(each, "left") != "0"] == ["900", "300"]
    assert notes_in_order(reviewed["movesReject"]) == notes_in_order(INTERRUPTED)


@pytest.mark.parametrize("author", ["linemend", None])
def test_mammoth_reads_the_moved_text(author):
    assert mammoth.extract_raw_text(io.BytesIO(moved(author))).value.split("\n\n")[:-1] == MOVED
