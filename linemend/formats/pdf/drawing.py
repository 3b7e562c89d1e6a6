"""Draws parts of a PDF's pages, for the pictures in a result."""

import io
import math
from contextlib import closing

import pypdfium2

from linemend.document.blocks import Box
from linemend.formats.pdf import file

_PIXELS_PER_POINT = 150 / 72
_MOST_PIXELS = 4_000_000
_FLAT_COLOURS = 1024  # A chart or diagram has no more than this, and keeps its sharp edges as a PNG.


def draw(data: bytes, password: str | None, number: int, box: Box) -> bytes | None:
    with file.opened(data, password) as document:
        try:
            with closing(document[number - 1]) as page:
                return _picture(page, box)
        except (pypdfium2.PdfiumError, ValueError):
            return None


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
