"""What a document becomes when the changes by the pane or by linemend are accepted or rejected."""

from itertools import groupby

import reviewing
from documents import unzipped, zipped
from lxml import etree

from linemend.api import analyse
from linemend.formats.registry import open_document

_REVISIONS = ("{*}ins", "{*}del", "{*}pPrChange")


def fixed(docx, **choices):
    """What `linemend fix` writes."""
    return analyse(docx).render(**choices)


def accepted(docx):
    """Each paragraph of the main text with its layout and formatting, and the earlier revisions that remain."""
    root = reviewing.accept(_as_linemends(docx))
    earlier = [(each.tag, "".join(each.itertext())) for each in root.iter(*_REVISIONS)]
    paragraphs = open_document(zipped(unzipped(docx) | {reviewing.MAIN: etree.tostring(root)})).paragraphs
    return [(each.text, each.layout, _looks(each), earlier) for each in paragraphs if each.story == "body"]


def rejected(docx):
    return reviewing.essence(reviewing.reject(_as_linemends(docx)))


def authors(docx):
    return {reviewing.attribute(revision, "author") for revision in reviewing.tree(docx).iter(*_REVISIONS)}


def assert_untouched(pane, original):
    assert (authors(pane.document), rejected(pane.document)) == (set(), rejected(original))
    assert pane.word("editor.tracking") == "Off"


def texts(paragraphs):
    return [text for text, *_ in paragraphs]


def _as_linemends(docx):
    return etree.fromstring(unzipped(docx)[reviewing.MAIN].replace(b'author="Word user"', b'author="linemend"'))


def _looks(paragraph):
    """Spaces are left out: Word gives an inserted one the look of the next line, and linemend that of the last."""
    visible = (look for text, look in paragraph.spans for character in text if not character.isspace())
    return [(look, len(list(same))) for look, same in groupby(visible)]
