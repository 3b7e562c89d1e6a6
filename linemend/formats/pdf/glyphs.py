"""The characters on each page, with their place and look. Nothing else in linemend knows PDFium."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from linemend._support import limits
from linemend.document.blocks import RunFormat
from linemend.errors import InputError

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, even across documents.
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi$|cmbx|sfbx|W[6-9]$")
_ITALIC = re.compile(r"(?i)ital|oblique|-it$|cmti|sfti")
_FONT_DECORATION = re.compile(r"^[A-Z]{6}\+|[-,].*")
_LINE_END_HYPHEN = (0x2, 0xFFFE)  # What PDFium makes of a hyphen at the end of a line.
_UNKNOWN = "\ufffd"


class Glyph(NamedTuple):
    """`y` grows down the page."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    run_format: RunFormat


class Page(NamedTuple):
    glyphs: list[Glyph]
    unread: bool  # It shows something, but as a picture or in a font that does not say which characters it draws.


def read_pages(data: bytes) -> Iterator[tuple[Page, float]]:
    """Each page, with the share of the document that has then been read."""
    try:
        with _ONE_AT_A_TIME, pypdfium2.PdfDocument(data) as document:
            limits.check(len(document), limits.PAGES, "pages")
            for number, page in enumerate(document, 1):
                yield _read_page(page), number / len(document)
                page.close()
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            message = "The PDF is protected by a password; open it with the password and save a copy without one."
            raise InputError("encrypted", message) from error
        raise InputError("damaged", "The PDF is damaged or cut off; get a fresh copy.") from error


def _read_page(page: pypdfium2.PdfPage) -> Page:
    text = page.get_textpage()
    glyphs = list(_glyphs(text.raw))
    unknown = sum(glyph.text == _UNKNOWN for glyph in glyphs)
    if unknown * 2 > len(glyphs):
        return Page([], True)
    # A scan often carries a little real text, such as a stamp or a page number.
    width, height = page.get_size()
    pictures = page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]) if len(glyphs) < 100 else ()
    covered = sum(
        (right - left) * (top - bottom) for left, bottom, right, top in (each.get_bounds() for each in pictures)
    )
    outlined = not glyphs and pdfium.FPDFPage_CountObjects(page.raw) > 0
    return Page(glyphs, outlined or covered > 0.6 * width * height)


def _glyphs(text: Any) -> Iterator[Glyph]:
    box, run_formats, high_half = pdfium.FS_RECTF(), dict[bytes, RunFormat](), 0
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if 0xD800 <= code < 0xDC00:
            high_half = code
            continue
        drawn_by = pdfium.FPDFText_GetTextObject(text, index)
        if not drawn_by or (code <= 32 and pdfium.FPDFText_IsGenerated(text, index)):
            continue  # PDFium's own guesses at spaces and line ends.
        key = bytes(drawn_by)
        run_format = run_formats.get(key) or run_formats.setdefault(key, _run_format(text, index))
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        if math.isfinite(box.left + box.right + box.top + box.bottom):
            yield Glyph(_character(code, high_half), box.left, box.right, -box.top, -box.bottom, run_format)


def _character(code: int, high_half: int) -> str:
    if 32 <= code < 0xD800:
        return chr(code)
    if code in _LINE_END_HYPHEN:
        return "-"
    if code in (9, 10, 13):
        return " "
    if 0xDC00 <= code < 0xE000 and high_half:
        return chr(0x10000 + (high_half - 0xD800 << 10) + code - 0xDC00)
    return chr(code) if 0xE000 <= code < 0xFFF0 or 0x10000 <= code < 0x110000 else _UNKNOWN


def _run_format(text: Any, index: int) -> RunFormat:
    name, flags, matrix = ctypes.create_string_buffer(128), ctypes.c_int(), pdfium.FS_MATRIX()
    colour = [ctypes.c_uint() for _ in "rgba"]
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    pdfium.FPDFText_GetFillColor(text, index, *colour)
    font = name.value.decode("latin-1")
    size = abs(pdfium.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    # A font with no bold is thickened by stroking its outline, and one with no italic is slanted by the matrix.
    stroked = (
        pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(text, index))
        == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    )
    slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) > 0.15 * abs(matrix.a * matrix.d - matrix.b * matrix.c)
    family = _FONT_DECORATION.sub("", font)
    return RunFormat(
        family,
        family,
        min(max(round(size * 2) / 2, 1.0), 1000.0) if math.isfinite(size) else 1.0,
        "".join(f"{channel.value & 255:02X}" for channel in colour[:3]),
        stroked or bool(_BOLD.search(font)),
        slanted or bool(_ITALIC.search(font)),
    )
