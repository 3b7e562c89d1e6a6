"""XML in one regular spelling, so that it can be scanned and spliced as bytes.

The spelling is Word's own: UTF-8, double quotes, single spaces in tags, no comments or CDATA, `>` escaped in
attributes, and the prefixes below. lxml checks every part, and rewrites any that is spelt otherwise. Scanning bytes is
several times quicker than walking a tree from Python, needs no tree in memory, and lets the writer copy everything
that it does not change.
"""

import html
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from lxml import etree

from linemend._support import limits
from linemend.errors import InputError, LimitError

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"
_PREFIXES = {
    WORD: "w",
    STRICT_WORD: "w",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m",
}
ANY_TAG = rb"<(/?[^\s/>]+)[^>]*+>"  # Its group is the name, which for an end tag starts with a slash.
_PROLOG = re.compile(rb"""(?i)<\?xml version=.1\.0. encoding=.utf-8.[^>]*>\s*""")
_ODD_TAG = re.compile(rb'<(?!/?[\w:.-]++(?: [\w:.-]++="[^">]*+")*/?>)')
_REFERENCE = re.compile(r"&#(x?)(\w+);|&\w+;")
_DECLARATION = re.compile(rb' xmlns:?([^=\s<>]*)="([^"<>]*)"(?=[^<>]*>)')
_EMPTY_PARAGRAPH = re.compile(rb"<w:p( [^>]*)?/>")
_ATTRIBUTE = re.compile(rb' w:(\w+)="([^"]*)"')
_TAG = re.compile(rb"<([^\s/>]+)[^>]*>")


def damaged(detail: str) -> InputError:
    return InputError(
        "damaged", f"The document is damaged or cut off ({detail}); get a fresh copy, or repair it in Word and save it."
    )


class _Prolog:
    """A parser target that stops at the first element, so that a DOCTYPE is refused before any entity is read."""

    def doctype(self, *_: object) -> None:
        raise InputError(
            "doctype", "The document has an XML DOCTYPE, which Word never writes; save it again from Word."
        )

    def start(self, *_: object) -> None:
        raise StopIteration

    def close(self) -> None: ...


class _NoTree:
    def close(self) -> None: ...


def parse(data: bytes, *, long_texts: bool = False) -> etree._Element:
    return _run(data, remove_comments=True, remove_pis=not long_texts, huge_tree=long_texts, collect_ids=False)


def check_well_formed(data: bytes) -> None:
    _run(data, target=_NoTree())


def _run(data: bytes, **settings: Any) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, **settings)
    try:
        _refuse_doctype(data)
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            message = f"The document nests more than {limits.NESTING} elements deep; flatten its nested tables."
            raise LimitError("too_deep", message) from error
        raise damaged("its XML is not well-formed") from error
    if parser.error_log.filter_from_errors():  # Without a tree, lxml only logs a bad prefix.
        raise damaged("its XML is not well-formed")
    return root


def _refuse_doctype(data: bytes) -> None:
    parser = etree.XMLParser(target=_Prolog(), resolve_entities=False)  # type: ignore[arg-type]
    try:
        for start in range(0, len(data), 4096):
            parser.feed(data[start : start + 4096])
    except StopIteration:
        return


def regular(data: bytes) -> bytes:
    """The same XML in the regular spelling, and with an end tag for every paragraph."""
    with ThreadPoolExecutor(1) as background:  # libxml2 lets go of the interpreter, so both checks run at once.
        checked = background.submit(check_well_formed, data)
        prolog = _PROLOG.match(data)
        is_regular = prolog and data.find(b"\r", prolog.end()) < 0 and not _ODD_TAG.search(data, prolog.end())
        checked.result()
    xml = data if is_regular else _serialise(parse(data))
    if _has_odd_prefixes(xml):
        xml = _serialise(_with_usual_prefixes(parse(xml)))
        if _has_odd_prefixes(xml):
            raise damaged("its XML namespaces contradict each other")
    return _EMPTY_PARAGRAPH.sub(rb"<w:p\1></w:p>", xml)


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


@cache
def _tags_named(name: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"</?" + re.escape(name) + rb"(?=[\s/>])[^>]*>")


def element_end(xml: bytes, name: bytes, start: int) -> int:
    """Where the element that starts at `start` ends."""
    depth = 0
    for found in _tags_named(name).finditer(xml, start):
        tag = found[0]
        depth += -1 if tag.startswith(b"</") else not tag.endswith(b"/>")
        if not depth:
            return found.end()
    raise damaged("an XML element is not closed")


def leading(xml: bytes, name: bytes, start: int, end: int) -> bytes:
    """The element called `name`, if it is the first thing from `start` on."""
    first = xml.find(b"<", start, end)
    there = xml.startswith((b"<%b>" % name, b"<%b " % name, b"<%b/>" % name), first)
    return xml[first : element_end(xml, name, first)] if there else b""


def child_spans(xml: bytes, start: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """The name, start and end of each child of the element at `xml[start:end]`."""
    at = xml.find(b">", start, end) + 1
    while at and (found := _TAG.search(xml, at, end)):
        at = found.end() if found[0].endswith(b"/>") else element_end(xml, found[1], found.start())
        yield found[1], found.start(), at


def children(element: bytes) -> dict[bytes, bytes]:
    """An element's children by name, in order. Word lets the last of a repeated setting win, and so does this."""
    return {name: element[start:end] for name, start, end in child_spans(element, 0, len(element))}


def elements(xml: bytes, name: bytes) -> Iterator[bytes]:
    """The outermost elements with this name."""
    at = 0
    while found := _tags_named(name).search(xml, at):
        at = element_end(xml, name, found.start())
        yield xml[found.start() : at]


def attributes(element: bytes) -> dict[str, str]:
    """The `w:` attributes of an element's start tag."""
    return {name.decode(): unescape(value) for name, value in _ATTRIBUTE.findall(element, 0, element.find(b">"))}


def value(element: bytes | None) -> str:
    return attributes(element).get("val", "") if element else ""


def unescape(text: bytes) -> str:
    return _REFERENCE.sub(_referent, text.decode()) if b"&" in text else text.decode()


def _referent(found: re.Match[str]) -> str:
    """`html.unescape` alone would read some numbers as Windows-1252, as browsers do."""
    return chr(int(found[2], 16 if found[1] else 10)) if found[2] else html.unescape(found[0])


def escape(text: str) -> bytes:
    return html.escape(text).replace("\r", "&#13;").encode()
