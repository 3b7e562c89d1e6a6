"""Safe parsing of XML with lxml, and scanning of XML that is in the regular spelling of `spelling.py`."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from lxml import etree

from linemend._support import limits
from linemend.errors import InputError, LimitError

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"
# A run's start tag, and its properties if they hold no tracked change.
RUN_START = rb"<w:r(?: [^>]*+)?>(<w:rPr/>|<w:rPr>(?:<(?!/?w:rPr[ >C])[^>]*+>)*+</w:rPr>)?"
ANY_TAG = rb"<(/?[^\s/>]+)[^>]*+>"  # Its group is the name, which for an end tag starts with a slash.
_REFERENCE = re.compile(r"&#(x?)(\w+);|&\w+;")
_ATTRIBUTE = re.compile(rb' w:(\w+)="([^"]*)"')
_TAG = re.compile(rb"<([^\s/>]+)[^>]*>")
_FED_AT_ONCE = 4 * limits.MEGABYTE  # libxml2 refuses more than 10 MB.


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
    if len(data) > limits.XML_TREE_NODES:
        limits.check(data.count(b"<") + data.count(b'="') + data.count(b"='"), limits.XML_TREE_NODES, "XML nodes")
    return _run(data, remove_comments=True, remove_pis=not long_texts, huge_tree=long_texts, collect_ids=False)


def check_well_formed(data: bytes) -> None:
    _run(data, target=_NoTree())


def well_formed(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same for linemend's own XML, which is passed on block by block."""
    parser = etree.XMLParser(resolve_entities=False, target=_NoTree())  # type: ignore[arg-type]
    with _explaining(lambda: parser.feed_error_log):
        for block in blocks:
            for start in range(0, len(block), _FED_AT_ONCE):
                parser.feed(block[start : start + _FED_AT_ONCE])
            yield block
        parser.close()


def _run(data: bytes, **settings: Any) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, **settings)
    with _explaining(lambda: parser.error_log):
        _refuse_doctype(data)
        return etree.fromstring(data, parser)


@contextmanager
def _explaining(log: Callable[[], Any]) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if any(entry.type == etree.ErrorTypes.ERR_NO_MEMORY for entry in log()):
            raise MemoryError from error
        if "depth" in str(error):
            message = f"The document nests more than {limits.NESTING} elements deep; flatten its nested tables."
            raise LimitError("too_deep", message) from error
        raise damaged("its XML is not well-formed") from error
    if log().filter_from_errors():  # Without a tree, lxml only logs a bad prefix.
        raise damaged("its XML is not well-formed")


def _refuse_doctype(data: bytes) -> None:
    parser = etree.XMLParser(target=_Prolog(), resolve_entities=False)  # type: ignore[arg-type]
    try:
        for start in range(0, len(data), 4096):
            parser.feed(data[start : start + 4096])
    except StopIteration:
        return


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
    is_there = first >= 0 and xml.startswith(name, first + 1) and xml[first + 1 + len(name)] in b" />"
    return xml[first : element_end(xml, name, first)] if is_there else b""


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
