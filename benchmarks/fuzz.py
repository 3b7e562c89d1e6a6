"""Fuzzes a reader with atheris. Any error but linemend's own refusals is a finding.

Usage: fuzz.py {zip,xml,elements,flat,text,pdf} [libFuzzer options, such as -max_total_time=120]
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["linemend"]):
    import linemend
    import linemend.detect.engine
    import linemend.formats.docx.document
    import linemend.formats.pdf.document
    import linemend.formats.plain_text

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import documents

NAMES = [
    *(
        f"w:{name}"
        for name in """p p p p r r r r pPr rPr t br cr tab tbl tr tc tcPr tcW sdt sdtPr sdtContent ins del moveFrom
        hyperlink fldChar fldSimple drawing pict txbxContent sectPr pgSz cols ind spacing jc sz vanish framePr numPr
        numId pStyle rStyle pPrChange rPrChange bookmarkStart footnote footnoteReference ruby rubyBase softHyphen sym
        style basedOn docDefaults""".split()
    ),
    *("mc:AlternateContent", "mc:Choice", "mc:Fallback", "m:oMath"),
]
ATTRIBUTES = "val type left right firstLine hanging firstLineChars after w num id fldCharType styleId".split()
VALUES = "0 1 -1 400 1e999 nan 12pt 99999999999 page column begin separate end center a".split()
TEXTS = [*documents.ENGLISH, *documents.CHINESE, "-", " ", "12", "&amp;", "\n", "&#13;", "\u00ad", "\u200b", ">"]
BODY = documents.paragraphs(documents.ENGLISH) + documents.table(documents.paragraphs(documents.CHINESE))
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


def in_one_part(choices: atheris.FuzzedDataProvider) -> bytes:
    parts = documents.parts(BODY, styles="<w:style/>")
    name = choices.PickValueInList(list(parts))
    return documents.zipped(parts | {name: patched(parts[name].encode(), choices)})


MAKERS = {
    "zip": lambda choices: patched(documents.docx(BODY), choices),
    "xml": in_one_part,
    "elements": lambda choices: in_every_part(elements(choices)),
    "flat": lambda choices: patched(documents.flat_opc(BODY), choices),
    "pdf": lambda choices: patched(PDF, choices),
    "text": lambda choices: patched(
        "\n".join(TEXTS).encode(choices.PickValueInList(["utf-8", "utf-16", "gb18030"])), choices
    ),
}


def repair(data: bytes) -> None:
    try:
        found = linemend.analyse(
            MAKERS[TARGET](atheris.FuzzedDataProvider(data)),
            name="a.txt" if TARGET == "text" else "a.xml",
            options=linemend.Options(threshold=1e-20, threads=1),
        )
        found.render()
        found.render(accept=True, suffix=found.document.suffixes[-1])
    except linemend.InputError:
        pass


if __name__ == "__main__":
    TARGET = sys.argv.pop(1)
    atheris.Setup(sys.argv, repair)
    atheris.Fuzz()
