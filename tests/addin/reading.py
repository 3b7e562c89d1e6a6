"""What a document becomes when the changes by the pane or by linemend are accepted or rejected."""

import re
from itertools import groupby

import reviewing
from documents import unzipped, zipped
from lxml import etree

from linemend.api import analyse
from linemend.formats.docx.spelling import regular
from linemend.formats.registry import open_document

_IN_LAYOUT = re.compile(r"(left|right|firstLine|hanging|before|after)=.*|\w+(Chars|Lines|Autospacing)=0|lineRule=auto")
_REVISIONS = ("{*}ins", "{*}del", "{*}pPrChange")


def fixed(docx, **choices):
    """What `linemend fix` writes."""
    return analyse(docx).render(**choices)


def accepted(docx):
    """Each paragraph of the main text with all its settings and formatting, and the earlier revisions that remain."""
    root = reviewing.accept(_as_linemends(docx))
    earlier = [(each.tag, "".join(each.itertext())) for each in root.iter(*_REVISIONS)]
    paragraphs = open_document(zipped(unzipped(docx) | {reviewing.MAIN: etree.tostring(root)})).paragraphs
    body = [each for each in paragraphs if each.story == "body"]
    elements = [each for each in root.iter("{*}p") if next(each.iterancestors("{*}p"), None) is None]
    return [
        (each.text, each.layout, _other_settings(element), _looks(each), earlier)
        for each, element in zip(body, elements, strict=True)
    ]


def rejected(docx):
    root = _as_linemends(docx)
    for insertion in reviewing.ours(root, "ins"):
        if reviewing.name(insertion.getparent()) == "rPr":
            paragraph = next(insertion.iterancestors("{*}p"))
            assert not paragraph.findall("{*}r"), "A new paragraph holds text that is not tracked."
            paragraph.getparent().remove(paragraph)
    return reviewing.essence(reviewing.reject(root))


def authors(docx):
    return {reviewing.attribute(revision, "author") for revision in reviewing.tree(docx).iter(*_REVISIONS)}


def assert_untouched(pane, original):
    assert (authors(pane.document), rejected(pane.document)) == (set(), rejected(original))
    assert pane.word("editor.tracking") == "Off"


def texts(paragraphs):
    return [text for text, *_ in paragraphs]


def _as_linemends(docx):
    return etree.fromstring(
        regular(unzipped(docx)[reviewing.MAIN]).replace(b'author="Word user"', b'author="linemend"')
    )


def _other_settings(paragraph):
    """Everything in its `w:pPr`, but for the lengths in points and the alignment, whose effect its layout gives."""
    found = []
    for setting in paragraph.iterfind("{*}pPr/*"):
        name = reviewing.name(setting)
        if name in ("ind", "spacing"):
            values = {etree.QName(key).localname: value for key, value in setting.items()}
            found += sorted(pair for pair in values.items() if not _IN_LAYOUT.fullmatch("=".join(pair)))
        elif name != "jc" or reviewing.attribute(setting, "val") == "distribute":
            found += reviewing.essence(setting)
    return found


def _looks(paragraph):
    """Spaces are left out: Word gives an inserted one the look of the next line, and linemend that of the last."""
    visible = (look for text, look in paragraph.spans for character in text if not character.isspace())
    return [(look, len(list(same))) for look, same in groupby(visible)]
