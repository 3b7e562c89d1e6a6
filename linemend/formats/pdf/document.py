"""Opens a PDF as a paragraph for each printed line, which is what the engine mends."""

from contextlib import closing
from functools import partial
from itertools import chain

import pypdfium2

from linemend._support import limits
from linemend._support.progress import Progress, stage
from linemend.document.edits import EditsByParagraph
from linemend.formats.pages.document import PagedDocument, page_notices
from linemend.formats.pages.page import Page
from linemend.formats.pdf import file, sharing
from linemend.formats.pdf.drawing import Painter
from linemend.formats.pdf.page_ranges import chosen_pages
from linemend.formats.pdf.reading import read_pages
from linemend.formats.pdf.scans import Scans, unreadable
from linemend.options import Options


class PdfDocument(PagedDocument):
    def __init__(self, data: bytes, options: Options, progress: Progress) -> None:
        scans = Scans(options)
        with file.opened(data, options.password) as document:
            numbers = chosen_pages(options.pages, len(document))
            corrupt = set(file.damaged_pages(document, data, numbers))
            pages = _read(document, data, numbers, options, scans, progress)
        damaged = sorted({*corrupt, *(page.number for page in pages if page.is_damaged)})
        recognised, self.recognised = scans.fill_in(pages)
        if not any(page.pieces and not page.unread for page in pages):
            raise file.damaged() if damaged else unreadable()
        unread = [page.number for page in pages if page.unread]
        self._painter = Painter(data, options.password)
        for page in pages:
            page.is_damaged |= page.number in corrupt
            page.draw = partial(self._painter.draw, page.number)
        named = {"unread_pages": unread, "damaged_pages": damaged, "recognised_pages": recognised}
        super().__init__(pages, [notice for code in named for notice in page_notices(code, named[code])])

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        with self._painter.ready():
            return super().write(edits, author, suffix)


def _read(
    document: pypdfium2.PdfDocument, data: bytes, numbers: list[int], options: Options, scans: Scans, progress: Progress
) -> list[Page]:
    own, *others = sharing.shares_of(numbers, len(data), options.threads)
    pages: list[Page] = []
    characters = 0
    with sharing.read_elsewhere(data, options.password, others) as rest:
        shares = (done or read_pages(document, share) for done, share in zip(rest, others, strict=True))
        for page in chain(read_pages(document, own), chain.from_iterable(shares)):
            characters += sum(len(text) for piece in page.pieces for text, _ in piece.spans)
            limits.check(characters, limits.PDF_CHARACTERS, "characters")
            if page.unread:
                with closing(document[page.number - 1]) as source:
                    scans.look_at(source, page.number, stage(progress, len(pages) / len(numbers), 1 / len(numbers)))
            pages.append(page)
            progress(len(pages) / len(numbers))
    return pages
