"""Fuzzes a reader with atheris. Any error but linemend's own refusals is a finding.

Usage: fuzz.py {zip,xml,elements,edits,reflow,flat,text,markdown,pdf} [libFuzzer options, such as -max_total_time=120]
"""

import contextlib
import re
import sys
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["linemend"]):
    import linemend
    import linemend.detect.engine
    import linemend.formats.docx.document
    import linemend.formats.docx.reflow.reading
    import linemend.formats.markdown.document
    import linemend.formats.pdf.document
    import linemend.formats.plain_text

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import documents
from random_edits import random_edits

NAMES = [
    *(
        f"w:{name}"
        for name in """p p p p r r r r pPr rPr t br cr tab tbl tr tc tcPr tcW sdt sdtPr sdtContent ins del moveFrom
        hyperlink fldChar fldSimple drawing pict txbxContent sectPr pgSz cols ind spacing jc sz vanish framePr numPr
        numId pStyle rStyle pPrChange rPrChange bookmarkStart footnote footnoteReference ruby rubyBase softHyphen sym
        style basedOn docDefaults trPr trHeight moveTo instrText object tabs vMerge tblGrid gridCol col""".split()
    ),
    *("mc:AlternateContent", "mc:Choice", "mc:Fallback", "m:oMath", "v:shape", "v:textbox", "v:group", "wp:inline"),
]
ATTRIBUTES = [
    *"val type left right firstLine hanging firstLineChars after w num id".split(),
    *"fldCharType styleId x y h pos line char".split(),
]
VALUES = "0 1 -1 400 1e999 nan 12pt 99999999999 page column begin separate end center a".split()
TEXTS = [*documents.ENGLISH, *documents.CHINESE, "-", " ", "12", "&amp;", "\n", "&#13;", "\u00ad", "\u200b", ">"]
BODY = documents.paragraphs(documents.ENGLISH) + documents.table(documents.paragraphs(documents.CHINESE))
BOXES = documents.paragraph(
    "".join(
        documents.stacked(documents.box, documents.ENGLISH) + documents.stacked(documents.old_box, documents.CHINESE)
    )
) + "".join(documents.stacked(documents.frame, documents.JAPANESE, top=400))
MARKUP = [
    *"\n|\n|\n|\n\n|\r\n|\r|  \n|\\\n|    |\t|\f|\0|> |>|- |1. |# |---|===|```|~~~|`|*|**|_|$|$$|:::|!!! a".split("|"),
    *"[ ] ( ) ![a](b) [^1] [^1]: [a]: | |-| <div> </div> <br> <!-- --> <a < & \\ {{< https://a.example/ +++".split(),
]
PDF = documents.pdf(*[documents.pdf_text(documents.ENGLISH * 2) + documents.pdf_text(["1"], "1 0 0 1 300 40")] * 2)


def elements(choices: atheris.FuzzedDataProvider) -> str:
    """Well-formed XML with Word's names in any arrangement, which random bytes would hardly ever reach."""
    xml, opened = "", []
    while choices.remaining_bytes():
        step, text = choices.ConsumeIntInRange(0, 7), choices.PickValueInList(TEXTS)
        if step < 3:
            opened.append(choices.PickValueInList(NAMES))
            xml += (
                f"<{opened[-1]}"
                + f' w:{choices.PickValueInList(ATTRIBUTES)}="{choices.PickValueInList(VALUES)}"' * (step == 0)
                + ">"
            )
        elif step < 5 and opened:
            xml += f"</{opened.pop()}>"
        else:
            xml += {5: f"<w:r><w:t>{text}</w:t></w:r>", 6: documents.paragraph(text)}.get(step, text)
    return xml + "".join(f"</{name}>" for name in reversed(opened))


def patched(original: bytes, choices: atheris.FuzzedDataProvider) -> bytes:
    data = bytearray(original)
    while choices.remaining_bytes():
        at = choices.ConsumeIntInRange(0, len(data))
        new = choices.ConsumeBytes(choices.ConsumeIntInRange(0, 8))
        data[at : at + (len(new) if choices.ConsumeBool() else choices.ConsumeIntInRange(0, 30))] = new
    return bytes(data)


def in_every_part(xml: str) -> bytes:
    return documents.docx(xml, styles=xml, numbering=xml, footnotes=xml)


def laid_out(choices: atheris.FuzzedDataProvider) -> bytes:
    """Boxes, frames and any other elements, with some of the boxes' measures changed."""
    fields = re.split(r"(-?\d+)", BOXES)
    for _ in range(choices.ConsumeIntInRange(0, 12)):
        number = choices.PickValueInList([*VALUES, str(choices.ConsumeInt(3))])
        fields[2 * choices.ConsumeIntInRange(0, len(fields) // 2 - 1) + 1] = number
    return in_every_part("".join(fields) + elements(choices))


def in_one_part(choices: atheris.FuzzedDataProvider) -> bytes:
    parts = documents.parts(BODY, styles="<w:style/>")
    name = choices.PickValueInList(list(parts))
    return documents.zipped(parts | {name: patched(parts[name].encode(), choices)})


def markdown(choices: atheris.FuzzedDataProvider) -> bytes:
    pieces = []
    while choices.remaining_bytes():
        pieces.append(choices.PickValueInList(MARKUP if choices.ConsumeBool() else TEXTS))
    return "".join(pieces).encode()


MAKERS = {
    "zip": lambda choices: patched(documents.docx(BODY), choices),
    "xml": in_one_part,
    "elements": lambda choices: in_every_part(elements(choices)),
    "edits": lambda choices: in_every_part(elements(choices)),
    "reflow": laid_out,
    "flat": lambda choices: patched(documents.flat_opc(BODY), choices),
    "markdown": markdown,
    "pdf": lambda choices: patched(PDF, choices),
    "text": lambda choices: patched(
        "\n".join(TEXTS).encode(choices.PickValueInList(["utf-8", "utf-16", "gb18030"])), choices
    ),
}


def repair(data: bytes) -> None:
    options = linemend.Options(threshold=1e-20, threads=1, reflow=TARGET == "reflow")
    found = linemend.analyse(data, {"text": "a.txt", "markdown": "a.md"}.get(TARGET, "a.xml"), options)
    found.render()
    found.render(accept=True, suffix=found.document.suffixes[-1])


def edit_at_random(data: bytes, seed: bytes) -> None:
    """Gives the writer joins, insertions and moves that the engine would never suggest."""
    document = linemend.formats.registry.open_document(data)
    edits = random_edits(document.paragraphs, Random(seed))
    for author in ("linemend", None):
        document.write(edits, author, ".docx")


def attempt(choices: bytes) -> None:
    data = MAKERS[TARGET](atheris.FuzzedDataProvider(choices))
    with contextlib.suppress(linemend.InputError):
        if TARGET == "edits":
            edit_at_random(data, choices)
        else:
            repair(data)


if __name__ == "__main__":
    TARGET = sys.argv.pop(1)
    atheris.Setup(sys.argv, attempt)
    atheris.Fuzz()
