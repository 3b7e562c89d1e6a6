"""Draws parts of a PDF's pages, for the pictures in a result."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager

import pypdfium2

from linemend.document.blocks import Box
from linemend.formats.pdf import file

_PIXELS_PER_POINT = 150 / 72
_MOST_PIXELS = 4_000_000
_FLAT_COLOURS = 1024  # A chart or diagram has no more than this, and keeps its sharp edges as a PNG.


class Painter:
    """Draws only while it is `ready`, so that a document holds none of PDFium's memory between two results."""

    def __init__(self, data: bytes, password: str | None) -> None:
        self._data, self._password = data, password
        self._document: pypdfium2.PdfDocument | None = None
        self._last: tuple[int, pypdfium2.PdfPage] | None = None

    @contextmanager
    def ready(self) -> Iterator[None]:
        with file.opened(self._data, self._password) as self._document:
            try:
                yield
            finally:
                self._document = self._last = None

    def draw(self, number: int, box: Box) -> bytes | None:
        try:
            return _picture(self._page(number), box)
        except (pypdfium2.PdfiumError, ValueError):  # The page is damaged, or the box is off it.
            return None

    def _page(self, number: int) -> pypdfium2.PdfPage:
        assert self._document
        if not self._last or self._last[0] != number:
            previous, self._last = self._last, (number, self._document[number - 1])
            if previous:
                previous[1].close()
        return self._last[1]


def _picture(page: pypdfium2.PdfPage, box: Box) -> bytes:
    width, height = page.get_size()
    scale = min(_PIXELS_PER_POINT, math.sqrt(_MOST_PIXELS / max((box.right - box.left) * (box.bottom - box.top), 1)))
    crop = [max(cut, 0) for cut in (box.left, height - box.bottom, width - box.right, box.top)]
    image = page.render(scale, crop=crop, may_draw_forms=False, rev_byteorder=True).to_pil()
    saved = io.BytesIO()
    if image.getcolors(_FLAT_COLOURS):
        image.save(saved, "PNG", compress_level=1)
    else:
        image.save(saved, "JPEG", quality=88)
    return saved.getvalue()
