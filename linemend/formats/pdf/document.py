"""A PDF as a paragraph for each printed line, which is what the engine mends."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from linemend._support import limits
from linemend._support.progress import Progress
from linemend.document.blocks import Layout, Paragraph, Story
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice, Place
from linemend.errors import InputError
from linemend.formats.export import flowing
from linemend.formats.pdf.glyphs import read_pages
from linemend.formats.pdf.margins import find_margins
from linemend.formats.pdf.order import Column, columns_of
from linemend.formats.pdf.strips import Strip, strips_of
from linemend.options import Options
from linemend.text.marks import PAGE_BREAK

_NOTE_MARK = re.compile(r"[\d¹²³⁰⁴-⁹*†‡※①-⑳注註]+")
_SMALL_PRINT = 0.93  # Times the body's size.


class PdfDocument:
    suffixes: tuple[str, ...] = (".docx", ".txt", ".md")

    def __init__(self, data: bytes, options: Options, progress: Progress) -> None:
        pages, unread, sizes, count = [], [], Counter[float](), 0
        for number, (page, done) in enumerate(read_pages(data), 1):
            limits.check(count := count + len(page.glyphs), limits.PDF_CHARACTERS, "characters")
            pages.append(strips_of(page.glyphs))
            unread += [number] * page.unread
            sizes.update(glyph.run_format.size for glyph in page.glyphs[::7])
            progress(done)
        if len(unread) == len(pages) or not any(pages):
            raise InputError(
                "scanned",
                "The PDF is a scan, or has no readable text; run OCR on it (with OCRmyPDF, for one) and try again.",
            )
        self.notices = [Notice("unread_pages", Place("body", 0, 0), _ranges(unread), "")] if unread else []
        self._body_size = sizes.most_common(1)[0][0]
        self.paragraphs: list[Paragraph] = []
        # Footnotes stand aside, so that a paragraph can be followed from one page to the next.
        self._notes: list[tuple[int, Paragraph]] = []
        for number, margins in enumerate(find_margins(pages, self._body_size), 1):
            self._add_page(number, margins.head, columns_of(margins.body) if margins.rows else [], margins.foot)
            if number in unread or number == len(pages):
                self.paragraphs.append(Paragraph("", [], Layout(), barrier="boundary", page=number))
        self._anchors = {len(self.paragraphs) + at: anchor for at, (anchor, _) in enumerate(self._notes)}
        self.paragraphs += (note for _, note in self._notes)

    def _add_page(self, page: int, head: list[Strip], columns: list[Column], foot: list[Strip]) -> None:
        self._add_furniture(page, head)
        for column, below in zip(columns, [*columns[1:], None], strict=False):
            notes = column[self._first_note(column) :]
            self.paragraphs += _paragraphs(column[: len(column) - len(notes)], "body", page)
            self._notes += ((len(self.paragraphs) - 1, note) for note in _paragraphs(notes, "footnote", page))
            if notes:
                self._notes[-1][1].barrier = "boundary"
            if not below or below[0].middle < column[-1].middle:
                self.paragraphs[-1].text += PAGE_BREAK
                self.paragraphs[-1].spans.append((PAGE_BREAK, self.paragraphs[-1].spans[-1][1]))
        self._add_furniture(page, foot)

    def _add_furniture(self, page: int, rows: list[Strip]) -> None:
        self.paragraphs += (Paragraph(row.text, row.spans, Layout(), role="furniture", page=page) for row in rows)

    def _first_note(self, column: Column) -> int:
        """Footnotes are the small print at a column's foot, from the first line there that starts with a mark."""
        small = len(column)
        while small > 1 and self._is_small_print(column[small - 1]):
            small -= 1
        marked = (
            at
            for at in range(small, len(column))
            if _NOTE_MARK.match(column[at].text) and "\t" not in column[at].text[4:]
        )
        return len(column) if self._is_small_print(column[small - 1]) else next(marked, len(column))

    def _is_small_print(self, row: Strip) -> bool:
        """A note's mark may be as large as the body's text, so it does not count."""
        largest = _SMALL_PRINT * self._body_size
        (first, _), *rest = row.spans
        if rest and _NOTE_MARK.fullmatch(first.strip()) and all(run_format.size < largest for _, run_format in rest):
            return True
        return row.size < largest

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """A new document has no original to track changes against, so `author` goes unused."""
        return flowing.WRITERS[suffix](flowing.blocks(self.paragraphs, edits, self._anchors, self._body_size))


def _paragraphs(rows: Column, story: Story, page: int) -> list[Paragraph]:
    if not rows:
        return []
    left = min(row.left for row in rows)
    available_width = max(row.right for row in rows) - left
    # Ruby pushes lines apart, so the gaps beside it say nothing about paragraphs.
    gaps = [None] + [
        None if above.has_ruby or below.has_ruby else below.middle - above.middle - (above.size + below.size) / 2
        for above, below in pairwise(rows)
    ]
    usual = median([gap for gap in gaps if gap is not None] or [0.0])
    layouts = (
        Layout(round(row.left - left, 1), before=round(max(usual if gap is None else gap, 0), 1))
        for row, gap in zip(rows, gaps, strict=True)
    )
    return [
        Paragraph(row.text, row.spans, layout, story, available_width, page=page)
        for row, layout in zip(rows, layouts, strict=True)
    ]


def _ranges(numbers: list[int]) -> str:
    present = set(numbers)
    firsts, lasts = ([number for number in numbers if number + step not in present] for step in (-1, 1))
    return ", ".join(
        f"{first}" if first == last else f"{first}–{last}" for first, last in zip(firsts, lasts, strict=True)
    )
