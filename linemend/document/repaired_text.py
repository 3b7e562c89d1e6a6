"""The repaired document as bare text, with the page on which each stretch of it stood."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linemend.document.applying import Slice
from linemend.document.blocks import Paragraph
from linemend.text.marks import NOT_TEXT, PARAGRAPH_MARK


class RepairedText(NamedTuple):
    """One paragraph, without the marks that stand for notes and pictures."""

    text: str
    pages: list[tuple[int, int]]  # The offset at which each page begins, and its number. Empty without fixed pages.

    def page_at(self, offset: int) -> int | None:
        begun = bisect_right(self.pages, offset, key=lambda page: page[0])
        return self.pages[begun - 1][1] if begun else None


def repaired_texts(paragraphs: list[Paragraph], slices: Iterable[Slice]) -> list[RepairedText]:
    """Each paragraph that has any text."""
    return [each for each in _all_texts(paragraphs, slices) if each.text.strip()]


def _all_texts(paragraphs: list[Paragraph], slices: Iterable[Slice]) -> Iterator[RepairedText]:
    pieces: list[str] = []
    pages: list[tuple[int, int]] = []
    length = 0
    for each in slices:
        page = paragraphs[each.paragraph].page
        if page is not None and (not pages or pages[-1][1] != page):
            pages.append((length, page))
        pieces.append(NOT_TEXT.sub("", each.text.removesuffix(PARAGRAPH_MARK)))
        length += len(pieces[-1])
        if each.text.endswith(PARAGRAPH_MARK):
            yield RepairedText("".join(pieces), pages)
            pieces, pages, length = [], [], 0
    yield RepairedText("".join(pieces), pages)
