"""Recognises the pages of a PDF whose text cannot be read, where the `ocr` extra is installed."""

import math
from dataclasses import replace

from linemend._support.extras import has_ocr
from linemend._support.progress import Progress
from linemend.errors import InputError
from linemend.formats.ocr.saving import pages_from_json, pages_to_json
from linemend.formats.ocr.sizes import unify_sizes
from linemend.formats.pages.geometry import area
from linemend.formats.pages.page import Page
from linemend.formats.pdf.file import File, opened
from linemend.options import Options

_PIXELS_PER_POINT = 200 / 72
_MOST_PIXELS, _LONGEST_SIDE = 9_000_000, 8000  # A3 fits. A larger page is drawn more coarsely.
_FEW_LABELS = 300  # Characters. A chart has fewer, and a page of text drawn as outlines has more.


def unreadable() -> InputError:
    """For a PDF in which no text was found at all."""
    if has_ocr():
        return InputError(
            "scanned",
            "OCR found no text in the PDF; it must be print, in Chinese, Japanese or the Latin alphabet.",
        )
    return InputError(
        "scanned",
        "The PDF is a scan, or has no readable text; for OCR, install linemend's ocr extra "
        '(in linemend\'s folder, run: pip install ".[ocr]").',
    )


class Scans:
    """Is shown each unread page as it is found, and then fills them all in."""

    def __init__(self, options: Options) -> None:
        self._threads = options.threads
        self._is_saved = options.recognised is not None
        self._pages = pages_from_json(options.recognised or "[]")

    def look_at(self, file: File, number: int, progress: Progress) -> None:
        if self._is_saved or not has_ocr():
            return
        from linemend.formats.ocr.recognising import recognise  # OpenCV comes with the extra.

        with opened(*file) as document:
            source = document[number - 1]
            width, height = source.get_size()
            if min(width, height) < 10:
                return
            most = min(math.sqrt(_MOST_PIXELS / (width * height)), _LONGEST_SIDE / max(width, height))
            scale = min(_PIXELS_PER_POINT, most)
            picture = source.render(scale, grayscale=True, may_draw_forms=False).to_numpy()
        self._pages[number] = recognise(picture.reshape(picture.shape[:2]), scale, number, self._threads, progress)

    def fill_in(self, pages: list[Page]) -> tuple[list[int], str | None]:
        """Changes `pages` in place. Returns the numbers of those that got text, and `Options.recognised`."""
        if not self._pages:
            return [], None
        if not self._is_saved:
            unify_sizes(list(self._pages.values()))
        saved = pages_to_json(list(self._pages.values()))
        numbers = []
        for at, page in enumerate(pages):
            if page.unread and (scan := self._pages.get(page.number)) and not scan.unread:
                pages[at] = _combined(page, scan)
                numbers += [page.number] if scan.pieces else []
        return numbers, saved


def _combined(page: Page, scan: Page) -> Page:
    """A page that holds only a figure keeps its own graphics, which are more exact than those that can be found."""
    is_picture = sum(map(area, page.pictures)) > 0.6 * page.width * page.height
    if is_picture or sum(len(piece.text) for piece in scan.pieces) > _FEW_LABELS:
        return scan
    return replace(page, pieces=scan.pieces, unread=False)
