"""Attributes and lengths in a tree of the main part, whichever flavour of OOXML it is in."""

from lxml import etree

from linemend.formats.docx.styles import attributes_of, points

Element = etree._Element
EMUS = 12_700  # English metric units in a point.


def name_of(element: Element) -> str:
    return etree.QName(element).localname


def found_in(parent: Element, path: str) -> dict[str, str]:
    """The attributes of the first element at a path of plain names, such as "pPr/framePr"; none if there is none."""
    return attributes_of(parent.find("/".join("{*}" + step for step in path.split("/"))))


def emus(length: str | None) -> float:
    return points(length, EMUS)
