"""The pages of a PDF, in the terms of page analysis."""

from collections.abc import Generator
from contextlib import closing, suppress

import pypdfium2

from linemend._support.arrays import Array
from linemend.formats.pages.geometry import area
from linemend.formats.pages.page import Page
from linemend.formats.pdf.file import File, has_lost_its_content
from linemend.formats.pdf.glyphs import UNKNOWN, read_glyphs
from linemend.formats.pdf.graphics import read_graphics
from linemend.formats.pdf.letters import as_read
from linemend.formats.pdf.links import add_links
from linemend.formats.pdf.pieces import pieces_of
from linemend.formats.pdf.tags import tags_of
from linemend.formats.pdf.visibility import visible

_STAMP = 100  # A scan often carries this many characters of real text, such as a stamp or a page number.


def read_pages(file: File, numbers: list[int]) -> Generator[Page]:
    with closing(file.pages(numbers)) as sources:
        for number, source in sources:
            page = Page(number, 0, 0, is_damaged=True)
            if source:
                with suppress(pypdfium2.PdfiumError):
                    page = _read_page(source, number)
                    page.is_damaged = not page.pieces and not page.unread and has_lost_its_content(source.pdf, number)
            yield page


def _read_page(source: pypdfium2.PdfPage, number: int) -> Page:
    """The page is `unread` if it shows its text as a picture, or in a font with wrong names for its characters."""
    graphics = read_graphics(source)
    matrix, box = graphics.shown
    page = Page(number, box.right, box.bottom, [], graphics.rules, graphics.fills, graphics.drawings, graphics.pictures)
    with closing(source.get_textpage()) as text_page:
        glyphs = read_glyphs(text_page, matrix)
    glyphs = glyphs and visible(glyphs, graphics, source)
    if not glyphs:
        page.unread = bool(page.pictures or page.drawings)
    elif _is_garbled(glyphs.code):
        page.unread = True
    else:
        page.unread = len(glyphs) < _STAMP and sum(map(area, page.pictures)) > 0.6 * area(box)
        add_links(glyphs := as_read(glyphs), source, matrix)
        page.pieces, drawn_by = pieces_of(glyphs, page.rules)
        for piece, tag in zip(page.pieces, tags_of(source, drawn_by), strict=True):
            piece.tag = tag
        # Labels in a font that does not name its characters can at least be seen in their figure.
        page.drawings += (
            piece.box for piece in page.pieces if 2 * piece.text.count(chr(UNKNOWN)) > len(piece.text) > 1
        )
    return page


def _is_garbled(codes: Array) -> bool:
    """Wrong names mostly come out as accented letters and signs, of which no language has so many."""
    is_unknown, is_accented = codes == UNKNOWN, (codes > 0xA0) & (codes < 0x300) & (codes != ord("·"))
    return bool(is_unknown.mean() > 0.5 or (len(codes) >= _STAMP and (is_unknown | is_accented).mean() > 0.6))
