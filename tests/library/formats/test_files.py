"""Files as people really save them, and files that must be refused."""

import codecs
import re
import struct

import pytest
from documents import (
    ENGLISH,
    PROLOG,
    RELATIONS,
    WORD,
    docx,
    flat_opc,
    paragraph,
    paragraphs,
    parts,
    table,
    unzipped,
    zipped,
)
from lxml import etree
from reviewing import accepted_text, text, tree

import linemend
from linemend._support import limits

MAIN = "word/document.xml"
WHOLE = " ".join(ENGLISH)
INDENTED = paragraph(ENGLISH[0], '<w:ind w:left="400"/>') + paragraphs(ENGLISH[1:])
COMPOUND_FILE = bytes.fromhex("D0CF11E0A1B11AE1") + bytes(600)


def respelt(change):
    contents = parts(INDENTED)
    return zipped(contents | {MAIN: change(contents[MAIN])})


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(r"\bw:", "ns0:", xml).replace("xmlns:w=", "xmlns:ns0="),
        lambda xml: re.sub(r"(</?)w:", r"\1", xml).replace("xmlns:w=", f'xmlns="{WORD}" xmlns:w='),
        lambda xml: etree.tostring(etree.fromstring(xml.encode()), pretty_print=True),
        lambda xml: xml.replace('"', "'").replace("/>", " />"),
        lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16"),
        lambda xml: codecs.BOM_UTF8 + xml.encode(),
        lambda xml: xml.replace("village", "<![CDATA[village]]><!-- </w:p> -->"),
        lambda xml: xml.replace("<w:p>", '<w:p w:rsidR="a>b">'),
    ],
)
def test_any_spelling_of_the_xml_gives_the_same_repair(change):
    assert accepted_text(linemend.analyse(respelt(change)).render()) == [WHOLE]


def test_strict_documents_stay_strict():
    strict = {
        name: xml.replace(WORD, "http://purl.oclc.org/ooxml/wordprocessingml/main")
        .replace(RELATIONS, "http://purl.oclc.org/ooxml/officeDocument/relationships")
        .replace('w:left="400"', 'w:start="20pt"')
        for name, xml in parts(INDENTED).items()
    }
    result = linemend.analyse(zipped(strict)).render()
    assert accepted_text(result) == [WHOLE]
    assert b'<w:ind w:start="0" w:startChars="0" w:firstLine="400" w:firstLineChars="0"/>' in unzipped(result)[MAIN]
    assert WORD.encode() not in unzipped(result)[MAIN]


def test_the_main_part_is_found_under_any_name_and_case():
    contents = {
        name.replace("document.xml", "Main 2.xml"): xml.replace("word/document.xml", "/WORD/main%202.xml")
        for name, xml in parts(INDENTED).items()
    }
    assert accepted_text(linemend.analyse(zipped(contents)).render(), "word/Main 2.xml") == [WHOLE]


@pytest.mark.parametrize(
    ("kind", "suffix"),
    [
        ("application/vnd.ms-word.document.macroEnabled.main+xml", ".docm"),
        ("application/vnd.openxmlformats-officedocument.wordprocessingml.template.main+xml", ".dotx"),
    ],
)
def test_macros_and_templates_keep_their_type(tmp_path, kind, suffix):
    source = tmp_path / f"a{suffix}"
    source.write_bytes(zipped(parts(INDENTED, kind) | {"word/vbaProject.bin": b"\1\2"}))
    linemend.fix(source)
    assert unzipped((tmp_path / f"a.fixed{suffix}").read_bytes())["word/vbaProject.bin"] == b"\1\2"
    with pytest.raises(linemend.UsageError, match=suffix):
        linemend.fix(source, tmp_path / "b.docx")


def test_flat_opc_comes_back_flat_or_zipped():
    repair = linemend.analyse(flat_opc(INDENTED))
    assert b"<?mso-application" in repair.render()
    assert text(etree.fromstring(repair.render(accept=True))) == [WHOLE]
    assert accepted_text(repair.render(suffix=".docx")) == [WHOLE]
    assert len(tree(repair.render(suffix=".docx"), "[Content_Types].xml")) == 3


@pytest.mark.parametrize("data", [b"\n\n", b" ", docx(""), docx(paragraph())])
def test_a_document_without_text_comes_back_unchanged(data):
    assert linemend.analyse(data).render() == data


def nested(depth):
    return paragraph("x") if not depth else table(nested(depth - 1) + paragraph())


def with_declared_size(data, size):
    at = data.rindex(MAIN.encode()) - 46
    return data[: at + 24] + struct.pack("<I", size) + data[at + 28 :]


@pytest.mark.parametrize(
    ("data", "name", "code"),
    [
        (b"", "a.docx", "empty"),
        (docx(INDENTED)[:-40], "a.docx", "damaged"),
        (b"<html>Sign in</html>", "a.docx", "damaged"),
        (respelt(lambda xml: xml[:-20]), "a.docx", "damaged"),
        (respelt(lambda xml: xml.replace("<w:body>", "<w:body><unknown:prefix/>")), "a.docx", "damaged"),
        (zipped({"_rels/.rels": parts("")["_rels/.rels"]}), "a.docx", "damaged"),
        (with_declared_size(docx(INDENTED), 50), "a.docx", "damaged"),
        (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "a.docx", "encrypted"),
        (COMPOUND_FILE, "a.doc", "legacy_word"),
        (b"{\\rtf1 text}", "a.doc", "rtf"),
        (b"<html>Sign in</html>", "a.pdf", "damaged"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), "a.odt", "opendocument"),
        (
            zipped({"_rels/.rels": parts("")["_rels/.rels"].replace("word/document", "xl/workbook")}),
            "a.xlsx",
            "not_word",
        ),
        (zipped({"a.txt": "text"}), "a.zip", "not_word"),
        (b"a,b\n1,2\n", "a.csv", "unsupported"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\xff\xfe", "a.txt", "not_text"),
        (respelt(lambda xml: xml.replace(PROLOG, PROLOG + '<!DOCTYPE d [<!ENTITY e "x">]>')), "a.docx", "doctype"),
        (respelt(lambda xml: xml.replace(PROLOG, "<!DOCTYPE d>").encode("utf-16")), "a.docx", "doctype"),
        (flat_opc(INDENTED).replace(b"<?mso", b"<!DOCTYPE d><?mso"), "a.xml", "doctype"),
        (with_declared_size(docx(INDENTED), limits.XML_BYTES + 1), "a.docx", "too_large"),
        (b"PK\x03\x04" + b"PK\x01\x02" * (limits.MEMBERS + 1), "a.docx", "too_large"),
        (b"a\n" * (limits.BREAKS + 1), "a.txt", "too_large"),
        (docx(nested(90)), "a.docx", "too_deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_sentence_with_the_cause_and_the_remedy(data, name, code):
    with pytest.raises(linemend.InputError) as raised:
        linemend.analyse(data, name)
    assert raised.value.code == code
    assert re.fullmatch(r"[A-Z][^;]+; [^;]+\.", raised.value.message)


def test_tables_nested_almost_to_the_limit_are_read():
    assert len(linemend.analyse(docx(nested(80))).paragraphs) == 81


def test_a_link_to_another_file_is_never_followed(tmp_path):
    outside = tmp_path / "notes.xml"
    outside.write_text(parts("", footnotes=paragraph("outside"))["word/footnotes.xml"])
    for target in (f'"{outside}"', f'"{outside.as_uri()}" TargetMode="External"'):
        contents = parts(paragraph("inside"), footnotes="")
        contents["word/_rels/document.xml.rels"] = contents["word/_rels/document.xml.rels"].replace(
            '"footnotes.xml"', target
        )
        assert [each.text for each in linemend.analyse(zipped(contents)).paragraphs] == ["inside"]
