"""The characters on a page, with their place and look, as arrays."""

import ctypes
import re
from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from linemend._support import limits
from linemend._support.arrays import Array
from linemend.document.blocks import RunFormat
from linemend.formats.pages.page import Direction
from linemend.formats.pdf.calls import character_boxes, each, filled, handle, per_character
from linemend.formats.pdf.graphics import Matrix

DIRECTIONS: tuple[Direction, ...] = ("right", "down", "left", "up", "slanted")
RIGHT, DOWN, LEFT, UP, SLANTED = range(5)
NO_SPACE, GUESSED_SPACE, DRAWN_SPACE = range(3)
UNKNOWN = 0xFFFD

_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi(ital)?$|cmbx|sfbx|W[6-9]$|[.-]BI?(\+\w+)?$|-Bd|-Md")
_ITALIC = re.compile(r"(?i)ital|oblique|[-dt]it$|cmti|sfti|[.-]B?I(\+\w+)?$")
_FONT_DECORATION = re.compile(r"^[A-Z]{6}\+|[-,+.].*")
_INKED, _BLANK, _WITHOUT_WIDTH = range(3)
_SPACING = np.zeros(0x10000, np.int8)
_SPACING[[9, 10, 13, 32, 0xA0, *range(0x2002, 0x200B)]] = _BLANK
_SPACING[[0x200B, 0xFEFF]] = _WITHOUT_WIDTH
_STRIDE = 16


@dataclass(slots=True)
class Glyphs:
    """Every array has an entry for each character that is not a space, in drawing order."""

    run_formats: list[RunFormat]
    code: Array
    box: Array  # Left, top, right and bottom.
    origin: Array  # Where the baseline of its text object starts.
    size: Array
    direction: Array
    run_format: Array  # An index into `run_formats`.
    space: Array  # What stands before it. PDFium guesses spaces where a file draws none.
    drawn_by: Array  # Its text object.
    inked: Array  # False if it is drawn with no ink, as the recognised text of a scan is.

    def __len__(self) -> int:
        return len(self.code)

    def only(self, kept: Array) -> Glyphs:
        """`kept` is a mask, or indexes in a new order."""
        if kept.dtype == bool and kept.all():
            return self
        return Glyphs(self.run_formats, *(getattr(self, array.name)[kept] for array in fields(self)[1:]))


def read_glyphs(text_page: pypdfium2.PdfTextPage, to_shown: Matrix) -> Glyphs | None:
    text, count = handle(text_page.raw), text_page.count_chars()
    limits.check(count, limits.PAGE_CHARACTERS, "characters on one page")
    codes = _whole_characters(_codes(text_page, count))
    spacing = _SPACING[codes.clip(max=0xFFFF)]
    blanks, places = np.flatnonzero(spacing == _BLANK), np.flatnonzero(spacing == _INKED)
    if not len(places):
        return None
    guessed = np.array(per_character("FPDFText_IsGenerated", text, blanks.tolist()), bool)
    space, following = np.zeros(len(places) + 1, np.int8), np.searchsorted(places, blanks)
    space[following[guessed & (codes[blanks] == 32)]] = GUESSED_SPACE
    space[following[~guessed]] = DRAWN_SPACE

    box = to_shown.boxes(character_boxes(text, places.tolist()))
    drawn_by = _text_objects(text, places)
    objects, firsts, object_of = np.unique(drawn_by, return_index=True, return_inverse=True)
    run_formats, *looks = _looks(text, objects.tolist(), places[firsts].tolist(), box[firsts], to_shown)
    origin, size, direction, run_format, inked = (look[object_of] for look in looks)
    _guess_unnamed(text, codes, places, size)
    glyphs = Glyphs(run_formats, codes[places], box, origin, size, direction, run_format, space[:-1], drawn_by, inked)
    return glyphs.only(drawn_by != 0)


def _codes(text_page: pypdfium2.PdfTextPage, count: int) -> Array:
    """One call gives them all, unless the page has a character that PDFium leaves out of its text, or splits."""
    units = (ctypes.c_ushort * (2 * count + 1))()
    if pdfium.FPDFText_GetText(text_page.raw, 0, count, units) == count + 1:
        codes: Array = np.asarray(units)[:count].astype(np.int64)
        if not (codes >> 11 == 0xD800 >> 11).any():
            for at in np.flatnonzero(codes == 0xFFFE).tolist():  # A hyphen at a line's end, or an unnamed character.
                codes[at] = pdfium.FPDFText_GetUnicode(text_page.raw, at)
            return codes
    return np.array(per_character("FPDFText_GetUnicode", handle(text_page.raw), range(count)), np.int64)


def _text_objects(text: int, places: Array) -> Array:
    """An object draws a stretch of characters. So PDFium is asked about few, and then only between two that differ."""
    last = len(places) - 1
    objects = np.zeros(len(places), np.int64)
    asked = np.append(np.arange(0, last, _STRIDE), last)
    starts, ends = asked[:-1], asked[1:]
    while len(asked):
        objects[asked] = per_character("FPDFText_GetTextObject", text, places[asked].tolist())
        is_open = (objects[starts] != objects[ends]) & (ends - starts > 1)
        starts, ends = starts[is_open], ends[is_open]
        asked = (starts + ends) // 2
        starts, ends = np.concatenate([starts, asked]), np.concatenate([asked, ends])
    return objects[np.maximum.accumulate(np.where(objects != 0, np.arange(len(places)), 0))]


def _whole_characters(codes: Array) -> Array:
    """Joins the halves of rare characters, and marks those that the font does not name."""
    high = np.flatnonzero((codes[:-1] >> 10 == 0xD800 >> 10) & (codes[1:] >> 10 == 0xDC00 >> 10))
    codes[high] = 0x10000 + ((codes[high] - 0xD800) << 10) + codes[high + 1] - 0xDC00
    codes[high + 1] = 0x200B
    codes[(codes == 0x2) | (codes == 0xAD) | (codes == 0xFFFE)] = ord("-")  # PDFium's marks for a line's last hyphen.
    control = ((codes < 32) & (codes != 9) & (codes != 10) & (codes != 13)) | ((codes >= 0x7F) & (codes < 0xA0))
    codes[control | (codes >> 11 == 0xD800 >> 11) | (codes >> 4 == 0xFFF) | (codes > 0x10FFFF)] = UNKNOWN
    return codes


def _guess_unnamed(text: int, codes: Array, places: Array, size: Array) -> None:
    """Fonts of signs often name none of them. A bar is a minus, and a blob that opens a line is a bullet."""
    unnamed = np.flatnonzero(codes[places] == UNKNOWN)
    if not 0 < len(unnamed) < len(places) / 4:
        return
    at = places[unnamed]
    left, right, bottom, top = filled("FPDFText_GetCharBox", len(at), 4, text, at.tolist(), kind="f8").T
    width, height = (right - left) / size[unnamed], (top - bottom) / size[unnamed]
    stands_first = ((at == 0) | (codes[at - 1] == 10)) & (codes.take(at + 1, mode="clip") == 32)
    codes[at[stands_first & (np.abs(width - height) < 0.05) & (width > 0.1) & (width < 0.5)]] = ord("•")
    codes[at[(height > 0) & (height < 0.11) & (width > 0.35)]] = ord("−")


def _looks(
    text: int, objects: list[int], firsts: list[int], boxes: Array, to_shown: Matrix
) -> tuple[list[RunFormat], Array, Array, Array, Array, Array]:
    """The formats in use; then each text object's origin, size, direction and format, and whether it has ink."""
    count = len(objects)
    a, b, c, d, e, f = filled("FPDFText_GetMatrix", count, 6, text, firsts).astype(float).T
    font_size = filled("FPDFTextObj_GetFontSize", count, 1, objects)[:, 0]
    colour = filled("FPDFText_GetFillColor", count, 4, text, firsts, kind="u4").astype(np.int64)
    mode = np.array(each("FPDFTextObj_GetTextRenderMode", objects))
    fonts, font_of = np.unique(each("FPDFTextObj_GetFont", objects), return_inverse=True)
    names = [_font_name(font) for font in fonts.tolist()]

    size = np.abs(font_size) * np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-9)
    # A font that is drawn in the file itself has no name, and may have any scale.
    height = boxes[:, 3] - boxes[:, 1]
    unscaled = np.array([not name for name in names])[font_of] & ((height > 2.5 * size) | (height < 0.05 * size))
    size = np.where(unscaled, np.maximum(height, 10), size).clip(0.1, 1000)
    across, down = (to_shown.a * a + to_shown.c * b) * font_size, (to_shown.b * a + to_shown.d * b) * font_size
    quarters = np.arctan2(down, across) / (np.pi / 2)
    direction = np.where(np.abs(quarters - quarters.round()) < 0.1, quarters.round() % 4, SLANTED).astype(np.int8)

    # A font with no bold is thickened by stroking its outline, and one with no italic is slanted by the matrix.
    stroked = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    sheared = np.abs(a * c + b * d) > 0.15 * np.abs(a * d - b * c)
    rgb = (colour[:, :3] & 255) @ [1 << 16, 1 << 8, 1]
    half_points = np.maximum((size * 2).round(), 2).astype(np.int64)
    keys, format_of = np.unique(font_of << 40 | half_points << 26 | rgb << 2 | stroked << 1 | sheared, False, True)
    numbers: dict[RunFormat, int] = {}
    merged = [numbers.setdefault(_run_format(names[key >> 40], key % (1 << 40)), len(numbers)) for key in keys.tolist()]
    inked = (mode != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE) & ((colour[:, 3] > 0) | (mode > 0) | (rgb == 0) & unscaled)
    origin = np.column_stack(
        [to_shown.a * e + to_shown.c * f + to_shown.e, to_shown.b * e + to_shown.d * f + to_shown.f]
    )
    return list(numbers), origin, size, direction, np.array(merged)[format_of], inked


def _font_name(font: int) -> str:
    name = ctypes.create_string_buffer(128)
    pdfium.FPDFFont_GetBaseFontName(ctypes.cast(font, pdfium.FPDF_FONT), name, len(name))
    return name.value.decode("latin-1")


@lru_cache(4096)
def _run_format(font: str, look: int) -> RunFormat:
    family = _FONT_DECORATION.sub("", font)
    bold, italic = bool(look & 2 or _BOLD.search(font)), bool(look & 1 or _ITALIC.search(font))
    return RunFormat(family, family, (look >> 26) / 2, f"{look >> 2 & 0xFFFFFF:06X}", bold, italic)
