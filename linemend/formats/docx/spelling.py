"""Puts XML into one regular spelling, so that it can be scanned and spliced as bytes.

The spelling is Word's own: UTF-8, double quotes, single spaces in tags, no comments or CDATA, `>` escaped in
attributes, `xml:space` on the text itself, and the prefixes below. lxml checks every part, and rewrites any that is
spelt otherwise. Scanning bytes is several times quicker than walking a tree from Python, needs no tree in memory, and
lets the writer copy everything that it does not change.
"""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from lxml import etree

from linemend.formats.docx.markup import STRICT_WORD, WORD, check_well_formed, damaged, parse

_PREFIXES = {
    WORD: "w",
    STRICT_WORD: "w",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m",
}
_PROLOG = re.compile(rb"""(?i)<\?xml version=.1\.0. encoding=.utf-8.[^>]*>\s*""")
_ODD_TAG = re.compile(rb'<(?!/?[\w:.-]++(?: [\w:.-]++="[^">]*+")*/?>)')
_DECLARATION = re.compile(rb' xmlns:?([^=\s<>]*)="([^"<>]*)"(?=[^<>]*>)')
_EMPTY_PARAGRAPH = re.compile(rb"<w:p( [^>]*)?/>")
_INHERITED_SPACE = re.compile(rb' xml:space="(?<!<[wm]:t xml:space=")(?<!Text xml:space=")')
_TEXT_END, _AT_ONCE = b"</w:t>", 2 * 1024 * 1024
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def regular(data: bytes) -> bytes:
    """The same XML in the regular spelling, which is `data` itself if that has it already."""
    with ThreadPoolExecutor(1) as background:  # libxml2 lets go of the interpreter, so both checks run at once.
        checked = background.submit(check_well_formed, data)
        xml = _without_a_tree(data)
        checked.result()
    if xml is None or _INHERITED_SPACE.search(xml):
        xml = _serialise(_with_own_spaces(parse(data)))
    if _has_odd_prefixes(xml):
        xml = _serialise(_with_usual_prefixes(parse(xml)))
        if _has_odd_prefixes(xml):
            raise damaged("its XML namespaces contradict each other")
    return xml


def with_end_tags(xml: bytes) -> bytes:
    """Gives each empty paragraph one, so that all paragraphs have one shape."""
    return _EMPTY_PARAGRAPH.sub(rb"<w:p\1></w:p>", xml)


def _without_a_tree(data: bytes) -> bytes | None:
    """The XML with regular tags, if it has them already or differs only as .NET's does, by a space before `/>`."""
    prolog = _PROLOG.match(data)
    if not prolog or data.find(b"\r", prolog.end()) >= 0:
        return None
    if not _has_odd_tag(data, prolog.end()):
        return data
    if data.count(b"<") != data.count(b">"):  # Some text may hold those characters too.
        return None
    closed_up = data.replace(b" />", b"/>")
    return None if _has_odd_tag(closed_up, prolog.end()) else closed_up


def _has_odd_tag(xml: bytes, start: int) -> bool:
    """The markup between one text and the next is mostly the same few stretches, so each is searched only once."""
    while start < len(xml):
        end = xml.find(_TEXT_END, start + _AT_ONCE)
        end = end if end >= 0 else len(xml)
        pieces = xml[start:end].split(_TEXT_END)
        if any(map(_ODD_TAG.search, {piece[: max(piece.rfind(b">"), piece.rfind(b"<")) + 1] for piece in pieces})):
            return True
        start = end
    return False


def _with_own_spaces(root: etree._Element) -> etree._Element:
    """Gives each text the `xml:space` that it inherits."""
    for text in root.iter("{*}t", "{*}delText"):
        if _SPACE not in text.attrib and text.text and text.text != text.text.strip():
            inherited = (setting for ancestor in text.iterancestors() if (setting := ancestor.get(_SPACE)))
            if next(inherited, None) == "preserve":
                text.set(_SPACE, "preserve")
    return root


def _serialise(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)


def _has_odd_prefixes(xml: bytes) -> bool:
    """Word 2007 declares a `ve` prefix that it hardly ever uses, so only prefixes in use count."""
    declared = {(prefix.decode(), name.decode()) for prefix, name in _DECLARATION.findall(xml)}
    odd = {prefix for prefix, name in declared if _PREFIXES.get(name, None if prefix == "w" else prefix) != prefix}
    return any(not prefix or f"<{prefix}:".encode() in xml or f" {prefix}:val=".encode() in xml for prefix in odd)


def _attributes_of(element: etree._Element) -> dict[Any, Any]:
    return dict(element.items())


def _with_usual_prefixes(root: etree._Element) -> etree._Element:
    """A copy. Moving the elements under a new root would respell them too, but in quadratic time."""

    def others(element: etree._Element) -> dict[Any, str]:
        return {prefix: name for prefix, name in element.nsmap.items() if name not in _PREFIXES and prefix != "w"}

    def fill(copy: etree._Element, element: etree._Element) -> etree._Element:
        copy.text, copy.tail = element.text, element.tail
        for child in element:
            fill(etree.SubElement(copy, child.tag, _attributes_of(child), others(child)), child)
        return copy

    strict = etree.QName(root).namespace == STRICT_WORD
    usual = {prefix: name for name, prefix in _PREFIXES.items() if prefix == "mc" or ("purl" in name) == strict}
    return fill(etree.Element(root.tag, _attributes_of(root), others(root) | usual), root)
