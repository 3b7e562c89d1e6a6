"""Opens a PDF as a paragraph for each printed line, which is what the engine mends."""

from contextlib import closing
from functools import partial

from linemend._support import limits
from linemend._support.progress import Progress, stage
from linemend.document.edits import EditsByParagraph
from linemend.formats.export.outline import figures_in
from linemend.formats.pages.document import PagedDocument, page_notices
from linemend.formats.pages.page import Page
from linemend.formats.pdf.drawing import Painter
from linemend.formats.pdf.file import File, damaged, damaged_pages, opened
from linemend.formats.pdf.page_ranges import chosen_pages
from linemend.formats.pdf.reading import read_pages
from linemend.formats.pdf.scans import Scans, unreadable
from linemend.formats.pdf.sharing import shared
from linemend.options import Options


class PdfDocument(PagedDocument):
    def __init__(self, data: bytes, options: Options, progress: Progress) -> None:
        file, scans = File(data, options.password), Scans(options)
        with opened(*file) as document:
            numbers = chosen_pages(options.pages, len(document))
            corrupt = set(damaged_pages(document, data, numbers))
        pages = _read(file, numbers, options.threads, scans, progress)
        broken = sorted({*corrupt, *(page.number for page in pages if page.is_damaged)})
        recognised, self.recognised = scans.fill_in(pages)
        if not any(page.pieces and not page.unread for page in pages):
            raise damaged() if broken else unreadable()
        unread = [page.number for page in pages if page.unread]
        self._painter = Painter(file, options.threads)
        for page in pages:
            page.is_damaged |= page.number in corrupt
            page.draw = partial(self._painter.draw, page.number)
        named = {"unread_pages": unread, "damaged_pages": broken, "recognised_pages": recognised}
        super().__init__(pages, [notice for code in named for notice in page_notices(code, named[code])])

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        with self._painter.ready(figures_in(self.outline.parts)):
            return super().write(edits, author, suffix)


def _read(file: File, numbers: list[int], threads: int, scans: Scans, progress: Progress) -> list[Page]:
    pages: list[Page] = []
    characters = 0
    with closing(shared(read_pages, file, numbers, threads)) as results:
        for page in results:
            characters += sum(len(text) for piece in page.pieces for text, _ in piece.spans)
            limits.check(characters, limits.PDF_CHARACTERS, "characters")
            if page.unread:
                scans.look_at(file, page.number, stage(progress, len(pages) / len(numbers), 1 / len(numbers)))
            pages.append(page)
            progress(len(pages) / len(numbers))
    return pages
