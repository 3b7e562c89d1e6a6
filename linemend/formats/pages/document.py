"""Pages of positioned text as a document that the engine can mend, and that is written as a new, flowing one."""

from collections.abc import Iterable
from statistics import mode

from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice, Place
from linemend.formats.export import writers
from linemend.formats.export.outline import Outline, Remark
from linemend.formats.pages.analysis import analyse_pages
from linemend.formats.pages.doubts import doubtful_pages
from linemend.formats.pages.flows import Flows
from linemend.formats.pages.long_tables import with_tables_joined
from linemend.formats.pages.page import Page


class PagedDocument:
    """Has a paragraph for each printed line. `pages` must not be empty, and cannot be used again."""

    suffixes: tuple[str, ...] = (".docx", ".txt", ".md")

    def __init__(self, pages: list[Page], notices: Iterable[Notice] = ()) -> None:
        page_size = mode(
            [(round(page.width, 1), round(page.height, 1)) for page in pages if page.pieces] or [(595, 842)]
        )
        regions, body = analyse_pages(pages)
        flows, stretch = Flows(), []
        for page, own, following in zip(pages, regions, [*pages[1:], None], strict=True):
            if page.unread or page.is_damaged:
                flows.parts.append(Remark(f"[The text of page {page.number} could not be read in full.]"))
            stretch += own
            if not following or not _runs_on(page, following):
                for region in with_tables_joined(stretch):
                    flows.add(region)
                flows.close()
                stretch = []
        self.paragraphs = flows.paragraphs
        doubtful = doubtful_pages([region for own in regions for region in own])
        self.notices = [*notices, *page_notices("doubtful_order", doubtful)]
        self.outline = Outline(flows.parts, page_size, body.size)

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """A new document has no original to track changes against, so `author` goes unused."""
        return writers.write(self.outline, self.paragraphs, edits, suffix)


def _runs_on(page: Page, following: Page) -> bool:
    is_whole = not (page.unread or page.is_damaged or following.unread or following.is_damaged)
    return is_whole and following.number == page.number + 1


def page_notices(code: str, numbers: list[int]) -> list[Notice]:
    """One notice that names those pages, as in "2, 5–7", or none if there are none."""
    present = set(numbers)
    firsts, lasts = ([number for number in numbers if number + step not in present] for step in (-1, 1))
    ranges = (f"{first}" if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True))
    return [Notice(code, Place("body", 0, 0), ", ".join(ranges), "", numbers[0])] if numbers else []
