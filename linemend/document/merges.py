"""Which paragraphs become one, and with what indents and spacing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from linemend.document.applying import Lifted, edited, lift
from linemend.document.blocks import Layout, Paragraph
from linemend.document.edits import EditsByParagraph, deletes_mark, stretches
from linemend.text.marks import BLANKS

_LARGEST_INDENT = 72.0  # Lines that start further apart than this are in different columns, not indented.


class Merge(NamedTuple):
    """Paragraphs `first` to `last` become one, with the settings of paragraph `model` but this `layout`."""

    first: int
    last: int
    model: int
    layout: Layout


def merges(paragraphs: list[Paragraph], edits: EditsByParagraph) -> Iterator[Merge]:
    return merges_in_place(paragraphs, lift(paragraphs, edits))


def merges_in_place(paragraphs: list[Paragraph], lifted: Lifted) -> Iterator[Merge]:
    """A paragraph that moves away whole loses its mark, and so becomes one with the next."""
    edits = lifted.edits
    for first, last in stretches(paragraphs, edits):
        if any(number in edits and deletes_mark(edits[number]) for number in range(first, last)):
            yield _merge(paragraphs, edits, first, last)


_VISIBLE = re.compile(rf"[^\s{BLANKS}]")


def _merge(paragraphs: list[Paragraph], edits: EditsByParagraph, first: int, last: int) -> Merge:
    """Empty lines and removed page numbers have no say in how the joined paragraph looks."""
    shown = (n for n in range(first, last + 1) if _VISIBLE.search(edited(paragraphs, n, edits)))
    model = next(shown, last)
    following = next(shown, model)
    second = paragraphs[following].layout if following != model else None
    return Merge(first, last, model, _joined_layout(paragraphs[model].layout, second, paragraphs[last].layout))


@lru_cache(1024)
def _joined_layout(opening: Layout, second: Layout | None, closing: Layout) -> Layout:
    """Given those of the first two paragraphs that show any text, and of the last."""
    has_second, second = second is not None, second or opening
    layout = opening._replace(after=closing.after, right=min(opening.right, second.right, closing.right))
    # A converter shows a first-line or hanging indent by starting the first line somewhere else than the second.
    body = second.left + second.first_line
    if not opening.first_line and not opening.numbered and abs(opening.left - body) <= _LARGEST_INDENT:
        layout = layout._replace(left=body, first_line=opening.left - body)
    # It also shows the space between lines as space between paragraphs, which would be lost with their marks.
    leading = opening.after + second.before
    if has_second and 0 < leading < opening.line_height == second.line_height:
        layout = layout._replace(line_height=opening.line_height + leading)
    return layout
