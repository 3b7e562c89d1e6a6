"""LibreOffice and mammoth read our tracked changes. Word itself has never been tried."""

import io
import subprocess

import mammoth
import pytest
from documents import CHINESE, ENGLISH, JAPANESE, docx, paragraph, paragraphs, run, table
from reviewing import attribute, text, tree

import linemend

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

MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1" script:language="StarBasic">
Sub Review(folder As String)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  Dim saving(0) As New com.sun.star.beans.PropertyValue
  saving(0).Name = "FilterName" : saving(0).Value = "MS Word 2007 XML"
  For Each action In Array("Accept", "Reject")
    document = StarDesktop.loadComponentFromURL(folder + "/tracked.docx", "_blank", 0, hidden())
    createUnoService("com.sun.star.frame.DispatchHelper").executeDispatch( _
      document.CurrentController.Frame, ".uno:" + action + "AllTrackedChanges", "", 0, Array())
    document.storeToURL(folder + "/" + action + ".docx", saving())
    document.close(True)
  Next
  StarDesktop.terminate()
End Sub
</script:module>"""


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    (folder / "tracked.docx").write_bytes(linemend.analyse(docx(BODY)).render())
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--norestore"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=180)
    (folder / "profile/user/basic/Standard/Module1.xba").write_text(MACRO)
    subprocess.run([*office, f'macro:///Standard.Module1.Review("{folder.as_uri()}")'], check=True, timeout=180)
    return {action: tree((folder / f"{action}.docx").read_bytes()) for action in ("Accept", "Reject")}


def test_libreoffice_accepts_to_the_promised_text_and_indent(reviewed):
    assert text(reviewed["Accept"]) == PROMISED
    assert attribute(reviewed["Accept"].find(".//{*}ind"), "firstLine") == "420"


def test_libreoffice_rejects_to_the_original_text_and_indent(reviewed):
    assert text(reviewed["Reject"]) == text(tree(docx(BODY)))
    assert attribute(reviewed["Reject"].find(".//{*}ind"), "left") == "420"


@pytest.mark.parametrize("accept", [False, True])
def test_mammoth_reads_the_promised_text(accept):
    result = linemend.analyse(docx(BODY)).render(accept=accept)
    assert mammoth.extract_raw_text(io.BytesIO(result)).value.split("\n\n")[:-1] == PROMISED
