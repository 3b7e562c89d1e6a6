"""What a document's text becomes when edits are applied. Every format's writer starts from this."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, EditsByParagraph, Position, mismatch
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
    """The text of `slices_of`, which is several times quicker to get."""
    text, at, kept = accepted_text(paragraphs[number]), 0, []
    for _, offset, delete, insert, _ in edits.get(number, ()):
        kept.append(text[at:offset] + insert)
        at = offset + len(delete)
    return "".join(kept) + text[at:]


def apply_edits(paragraphs: list[Paragraph], edits: EditsByParagraph) -> list[Slice]:
    """The whole repaired text, in its new order."""
    lifted = lift(paragraphs, edits)
    slices = [each for number in range(len(paragraphs)) for each in slices_of(paragraphs, number, lifted.edits)]
    return lifted.put_in(slices) if lifted.lines else slices


class Lifted(NamedTuple):
    """Edits in which each moved line is deleted where it stood, and those lines, each under its `move_from`."""

    edits: EditsByParagraph
    lines: dict[Position, list[Slice]]
    departures: dict[Edit, Position]  # The deletions that stand for moved text, with the line that each belongs to.

    def put_in(self, slices: list[Slice]) -> list[Slice]:
        """Puts each moved line after the edit that asks for it. The line may itself end with a move."""
        ordered, pending = [], slices[::-1]
        while pending:
            ordered.append(each := pending.pop())
            if each.edit and each.edit.move_from:
                pending += reversed(self.lines[each.edit.move_from])
        return ordered


def lift(paragraphs: list[Paragraph], edits: EditsByParagraph) -> Lifted:
    """Takes the moved lines out, for a writer that changes a file in place. Raises UsageError if one cannot move."""
    sources = sorted([edit.move_from for own in edits.values() for edit in own if edit.move_from])
    if not sources:
        return Lifted(edits, {}, {})
    lines, breaks = _take_out(paragraphs, edits, sources)
    departures = {edit: source for source, line in lines.items() for edit in _extents(paragraphs, line)}
    if not all(paragraphs[edit.paragraph].movable for edit in departures):
        raise mismatch()
    travelling = {each.edit for line in lines.values() for each in line}
    added: EditsByParagraph = defaultdict(list)
    for edit in (*departures, *(Edit(*each[:3]) for each in breaks)):
        added[edit.paragraph].append(edit)
    touched = added.keys() | {edit.paragraph for edit in travelling if edit}
    staying = edits | {number: _left_behind(edits.get(number, []), added[number], travelling) for number in touched}
    return Lifted({number: staying[number] for number in sorted(staying) if staying[number]}, lines, departures)


def _take_out(
    paragraphs: list[Paragraph], edits: EditsByParagraph, sources: list[Position]
) -> tuple[dict[Position, list[Slice]], list[Slice]]:
    """The line that starts at each source, and the breaks that go with those lines."""
    lines: dict[Position, list[Slice]] = {source: [] for source in sources}
    breaks: list[Slice] = []
    before = Slice(-1, 0, PARAGRAPH_MARK)  # The last slice that stays.
    waiting, source, number = sources[::-1], None, 0
    while (waiting or source) and number < len(paragraphs):
        if not source and waiting[-1][0] > number:
            before = _last_slice(paragraphs, edits, range(number, waiting[-1][0])) or before
            number = waiting[-1][0]
        for each in _split_at_breaks(slices_of(paragraphs, number, edits)):
            while waiting and each[:2] >= waiting[-1]:
                source = waiting.pop()
            if not source:
                before = each
            elif each.edit or each.text not in _BREAKS:
                lines[source].append(each)
            else:
                if gone := _break_that_goes(before, each, paragraphs[number]):
                    breaks.append(gone)
                before, source = before if gone is each else each, None
        number += 1
    return lines, breaks


def _last_slice(paragraphs: list[Paragraph], edits: EditsByParagraph, numbers: range) -> Slice | None:
    for number in reversed(numbers):
        if slices := list(slices_of(paragraphs, number, edits)):
            return list(_split_at_breaks(slices[-1:]))[-1]
    return None


def _break_that_goes(before: Slice, end: Slice, paragraph: Paragraph) -> Slice | None:
    """A line that has moved takes one of the two breaks around it along, unless both must stay."""
    if end.text == LINE_BREAK and before.text in _BREAKS:
        return end
    if end.text == before.text == PARAGRAPH_MARK and not paragraph.barrier:
        return end
    return before if before.text == LINE_BREAK else None


def _split_at_breaks(slices: Iterable[Slice]) -> Iterator[Slice]:
    for each in slices:
        if each.edit:
            yield each
        else:
            for found in _BREAK_OR_TEXT.finditer(each.text):
                yield Slice(each.paragraph, each.start + found.start(), found[0])


def _extents(paragraphs: list[Paragraph], line: list[Slice]) -> Iterator[Edit]:
    """For each paragraph that gives the line some text, the deletion of that text from first to last."""
    for number, group in groupby((each for each in line if not each.edit), attrgetter("paragraph")):
        own = list(group)
        start, end = own[0].start, own[-1].start + len(own[-1].text)
        yield Edit(number, start, paragraphs[number].text[start:end])


def _left_behind(own: list[Edit], added: list[Edit], travelling: set[Edit | None]) -> list[Edit]:
    """A paragraph's edits once the `added` deletions have taken its moved text, and what was inserted into it, away."""
    kept: list[Edit] = []
    for edit in sorted([*added, *own], key=lambda edit: (edit.offset, len(edit.delete))):
        if kept and edit.offset < kept[-1].offset + len(kept[-1].delete):
            continue
        if edit not in travelling:
            kept.append(edit)
        elif edit.delete:
            kept.append(Edit(*edit[:3]))
    return kept
