"""Gives text the address of the link that lies over it."""

import ctypes
import re
from collections.abc import Iterator

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from linemend.formats.pdf.glyphs import Glyphs
from linemend.formats.pdf.graphics import Matrix

# Other kinds of address could run a script or open a file on the reader's machine.
_ADDRESS = re.compile(r"(?i)(https?://|ftp://|mailto:)[!-~]+")
_MOST_LINKS = 2000


def add_links(glyphs: Glyphs, page: pypdfium2.PdfPage, to_shown: Matrix) -> None:
    x, y = (glyphs.box[:, :2] + glyphs.box[:, 2:]).T / 2
    for address, corners in _links(page):
        left, top, right, bottom = to_shown.boxes(np.array([corners]))[0]
        under = (x > left) & (x < right) & (y > top) & (y < bottom)
        for number in np.unique(glyphs.run_format[under]).tolist():
            glyphs.run_format[under & (glyphs.run_format == number)] = len(glyphs.run_formats)
            glyphs.run_formats.append(glyphs.run_formats[number]._replace(link=address))


def _links(page: pypdfium2.PdfPage) -> Iterator[tuple[str, list[float]]]:
    at, link, box = ctypes.c_int(), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while at.value < _MOST_LINKS and pdfium.FPDFLink_Enumerate(page.raw, at, link):
        action = pdfium.FPDFLink_GetAction(link)
        if action and pdfium.FPDFAction_GetType(action) == pdfium.PDFACTION_URI:
            written = ctypes.create_string_buffer(2048)
            pdfium.FPDFAction_GetURIPath(page.pdf.raw, action, written, len(written))
            address = written.value.decode("latin-1").strip().replace(" ", "%20")
            if _ADDRESS.fullmatch(address) and pdfium.FPDFLink_GetAnnotRect(link, box):
                yield address, [box.left, box.top, box.right, box.bottom]
