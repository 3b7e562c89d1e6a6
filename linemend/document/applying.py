"""What a document's text becomes when edits are applied. Every format's writer starts from this."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, EditsByParagraph, Position
from linemend.text.marks import LINE_BREAK, PAGE_BREAK, PARAGRAPH_MARK

_BREAKS = (PARAGRAPH_MARK, LINE_BREAK, PAGE_BREAK)
_BREAK_OR_TEXT = re.compile("[{0}]|[^{0}]+".format("".join(_BREAKS)))


class Slice(NamedTuple):
    """A stretch of the repaired text, which stood at `start` in that paragraph or, with an `edit`, was inserted there.

    A paragraph's mark counts as the last character of its text.
    """

    paragraph: int
    start: int
    text: str
    edit: Edit | None = None


def accepted_text(paragraph: Paragraph) -> str:
    """With its mark, unless a revision has deleted that."""
    return paragraph.text if paragraph.barrier == "joined" else paragraph.text + PARAGRAPH_MARK


def slices_of(paragraphs: list[Paragraph], number: int, edits: EditsByParagraph) -> Iterator[Slice]:
    """One paragraph with its own edits applied, before anything is moved."""
    text, at = accepted_text(paragraphs[number]), 0
    for edit in edits.get(number, ()):
        if edit.offset > at:
            yield Slice(number, at, text[at : edit.offset])
        if edit.insert or edit.move_from:
            yield Slice(number, edit.offset, edit.insert, edit)
        at = edit.offset + len(edit.delete)
    if at < len(text):
        yield Slice(number, at, text[at:])


def edited(paragraphs: list[Paragraph], number: int, edits: EditsByParagraph) -> str:
    return "".join([each.text for each in slices_of(paragraphs, number, edits)])


def apply_edits(paragraphs: list[Paragraph], edits: EditsByParagraph) -> list[Slice]:
    """The whole repaired text, in its new order."""
    slices = [each for number in range(len(paragraphs)) for each in slices_of(paragraphs, number, edits)]
    sources = sorted(edit.move_from for own in edits.values() for edit in own if edit.move_from)
    if not sources:
        return slices
    staying, moved = _take_out(slices, sources, paragraphs)
    return _put_in(staying, moved)


def _take_out(
    slices: list[Slice], sources: list[Position], paragraphs: list[Paragraph]
) -> tuple[list[Slice], dict[Position, list[Slice]]]:
    """What stays, and the line that starts at each source."""
    staying: list[Slice] = []
    moved: dict[Position, list[Slice]] = {source: [] for source in sources}
    waiting, source = sources[::-1], None
    for each in _split_at_breaks(slices):
        if source is None and waiting and each[:2] >= waiting[-1]:
            source = waiting.pop()
        if source is None:
            staying.append(each)
        elif each.text not in _BREAKS:
            moved[source].append(each)
        else:
            _close_up(staying, each, paragraphs[each.paragraph])
            source = None
    return staying, moved


def _close_up(staying: list[Slice], end: Slice, paragraph: Paragraph) -> None:
    """A line that has moved takes one of the two breaks around it along, unless both must stay."""
    before = staying[-1].text if staying else PARAGRAPH_MARK
    if end.text == LINE_BREAK or (end.text == before == PARAGRAPH_MARK and not paragraph.barrier):
        return
    if before == LINE_BREAK:
        staying.pop()
    staying.append(end)


def _split_at_breaks(slices: Iterable[Slice]) -> Iterator[Slice]:
    for each in slices:
        if each.edit:
            yield each
        else:
            for found in _BREAK_OR_TEXT.finditer(each.text):
                yield Slice(each.paragraph, each.start + found.start(), found[0])


def _put_in(staying: list[Slice], moved: dict[Position, list[Slice]]) -> list[Slice]:
    """A moved line may itself end with a move, any number of times over."""
    ordered, pending = [], staying[::-1]
    while pending:
        ordered.append(each := pending.pop())
        if each.edit and each.edit.move_from:
            pending += reversed(moved.pop(each.edit.move_from, []))
    return ordered
