"""Draws parts of a PDF's pages, for the pictures in a result."""

import io
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial

import pypdfium2

from linemend.document.blocks import Box
from linemend.formats.export.outline import Figure
from linemend.formats.export.pictures import drawing_scale
from linemend.formats.pdf.file import ONE_AT_A_TIME, File
from linemend.formats.pdf.sharing import shared

_FLAT_COLOURS = 1024  # A chart or diagram has no more than this, and keeps its sharp edges as a PNG.

Drawn = dict[tuple[int, Box], bytes | None]


class Painter:
    """Draws only while it is `ready`, so that a document holds none of PDFium's memory between two results."""

    def __init__(self, file: File, threads: int) -> None:
        self._file, self._threads = file, threads
        self._coming: Iterator[Drawn] = iter(())
        self._drawn: Drawn = {}

    @contextmanager
    def ready(self, figures: Iterable[Figure]) -> Iterator[None]:
        """Each of the figures can then be drawn once. Nothing is drawn until the first is asked for."""
        boxes: dict[int, list[Box]] = {}
        for figure in figures:
            boxes.setdefault(figure.page, []).append(figure.box)
        work = partial(_draw_pages, boxes)
        with ONE_AT_A_TIME, closing(shared(work, self._file, list(boxes), self._threads)) as self._coming:
            try:
                yield
            finally:
                self._drawn.clear()

    def draw(self, number: int, box: Box) -> bytes | None:
        while (number, box) not in self._drawn and (page := next(self._coming, None)):
            self._drawn |= page
        return self._drawn.pop((number, box), None)


def _draw_pages(boxes: dict[int, list[Box]], file: File, numbers: list[int]) -> Generator[Drawn]:
    with closing(file.pages(numbers)) as pages:
        for number, page in pages:
            yield {(number, box): _picture(page, box) if page else None for box in boxes[number]}


def _picture(page: pypdfium2.PdfPage, box: Box) -> bytes | None:
    width, height = page.get_size()
    crop = [max(cut, 0) for cut in (box.left, height - box.bottom, width - box.right, box.top)]
    try:
        image = page.render(drawing_scale(box), crop=crop, may_draw_forms=False, rev_byteorder=True).to_pil()
    except pypdfium2.PdfiumError, ValueError:  # The page is damaged, or the box is off it.
        return None
    saved = io.BytesIO()
    if image.getcolors(_FLAT_COLOURS):
        image.save(saved, "PNG", compress_level=1)
    else:
        image.save(saved, "JPEG", quality=88)
    return saved.getvalue()
