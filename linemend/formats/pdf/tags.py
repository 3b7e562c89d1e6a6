"""Reads the tags with which some PDFs state their own paragraphs, headings and reading order."""

import ctypes

import pypdfium2
import pypdfium2.raw as pdfium

from linemend.formats.pages.page import Tag
from linemend.formats.pdf.calls import each, handle, plain

_INLINE = {
    "Span",
    "Link",
    "Reference",
    "Quote",
    "Code",
    "Em",
    "Strong",
    "Sub",
    "Annot",
    "Ruby",
    "RB",
    "RT",
    "NonStruct",
    "Lbl",
}
_HEADINGS = {"H", "H1", "H2", "H3", "H4", "H5", "H6", "Title"}
_DEEPEST, _MOST_ELEMENTS = 40, 20_000


def tags_of(page: pypdfium2.PdfPage, objects: list[int]) -> list[Tag | None]:
    """The paragraph that each text object is in. All are None if the page has no tags."""
    tree = pdfium.FPDFCatalog_IsTagged(page.pdf.raw) and pdfium.FPDF_StructTree_GetForPage(page.raw)
    if not tree:
        return [None] * len(objects)
    try:
        roots = each("FPDF_StructTree_GetChildAtIndex", handle(tree), range(pdfium.FPDF_StructTree_CountChildren(tree)))
        tags = _by_marked_content(roots)
    finally:
        pdfium.FPDF_StructTree_Close(tree)
    return [tags.get(mark) for mark in each("FPDFPageObj_GetMarkedContentID", objects)]


def _by_marked_content(roots: list[int]) -> dict[int, Tag]:
    tags: dict[int, Tag] = {}
    pending = [(root, Tag(0, False), 0) for root in reversed(roots) if root]
    count = 0
    while pending and count < _MOST_ELEMENTS:
        element, tag, depth = pending.pop()
        count += 1
        if (kind := _kind(element)) not in _INLINE:
            tag = Tag(count, kind in _HEADINGS)
        children = range(plain("FPDF_StructElement_CountChildren")(element))
        tags.update(
            (mark, tag) for mark in each("FPDF_StructElement_GetChildMarkedContentID", element, children) if mark >= 0
        )
        if depth < _DEEPEST:
            inner = each("FPDF_StructElement_GetChildAtIndex", element, children)
            pending += ((child, tag, depth + 1) for child in reversed(inner) if child)
    return tags


def _kind(element: int) -> str:
    name = ctypes.create_string_buffer(64)
    plain("FPDF_StructElement_GetType")(element, ctypes.addressof(name), len(name))
    return name.raw.decode("utf-16-le", "replace").rstrip("\0")
