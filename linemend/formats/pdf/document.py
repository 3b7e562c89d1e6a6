"""Opens a PDF as a paragraph for each printed line, which is what the engine mends."""

from contextlib import closing
from functools import partial

import pypdfium2

from linemend._support import limits
from linemend._support.progress import Progress, stage
from linemend.formats.pages.document import PagedDocument, page_notices
from linemend.formats.pages.page import Page
from linemend.formats.pdf import drawing, file
from linemend.formats.pdf.page_ranges import chosen_pages
from linemend.formats.pdf.reading import read_page
from linemend.formats.pdf.scans import Scans, unreadable
from linemend.options import Options


class PdfDocument(PagedDocument):
    def __init__(self, data: bytes, options: Options, progress: Progress) -> None:
        scans = Scans(options)
        pages, damaged = _read_pages(data, options, scans, progress)
        recognised, self.recognised = scans.fill_in(pages)
        if not any(page.pieces and not page.unread for page in pages):
            raise file.damaged() if damaged else unreadable()
        unread = [page.number for page in pages if page.unread]
        for page in pages:
            page.unread |= page.number in damaged
            page.draw = partial(drawing.draw, data, options.password, page.number)
        numbers = {"unread_pages": unread, "damaged_pages": sorted(damaged), "recognised_pages": recognised}
        super().__init__(pages, [notice for code in numbers for notice in page_notices(code, numbers[code])])


def _read_pages(data: bytes, options: Options, scans: Scans, progress: Progress) -> tuple[list[Page], set[int]]:
    """The pages that were asked for, and the numbers of the damaged ones."""
    pages, characters = [], 0
    with file.opened(data, options.password) as document:
        numbers = chosen_pages(options.pages, len(document))
        damaged = set(file.damaged_pages(document, data, numbers))
        for number in numbers:
            try:
                with closing(document[number - 1]) as source:
                    page = read_page(source, number)
                    if page.unread:
                        scans.look_at(source, number, stage(progress, len(pages) / len(numbers), 1 / len(numbers)))
                if not page.pieces and not page.unread and file.has_lost_its_content(document, number):
                    damaged.add(number)
            except pypdfium2.PdfiumError:
                page = Page(number, 0, 0)
                damaged.add(number)
            characters += sum(len(text) for piece in page.pieces for text, _ in piece.spans)
            limits.check(characters, limits.PDF_CHARACTERS, "characters")
            pages.append(page)
            progress(len(pages) / len(numbers))
    return pages, damaged
