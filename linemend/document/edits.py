"""Changes to a document's text, whatever its format, and what they do to its paragraphs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from linemend.document.blocks import Paragraph
from linemend.errors import UsageError
from linemend.text.marks import INNER_BREAK, PARAGRAPH_MARK

Position = tuple[int, int]  # A paragraph's index, and an offset in its text.


class Edit(NamedTuple):
    """Replaces `delete`, found at `offset` in one paragraph's text, with `insert`.

    Offsets count code points. A "\\n" at the end of `delete` is the paragraph's mark.

    `move_from` is the start of a later line. That line, as the other edits leave it and with all that they join onto
    it, moves here and follows `insert`.
    """

    paragraph: int
    offset: int
    delete: str
    insert: str = ""
    move_from: Position | None = None


EditsByParagraph = dict[int, list[Edit]]


def mismatch() -> UsageError:
    return UsageError("suggestions_mismatch", "The suggestions were made for another document; make them again.")


def by_paragraph(edits: Iterable[Edit], paragraphs: list[Paragraph]) -> EditsByParagraph:
    """The edits in document order. Raises UsageError unless every one fits the document and none overlaps another."""
    grouped: EditsByParagraph = defaultdict(list)
    reached = (0, 0)
    sources: set[Position] = set()
    for edit in sorted(edits, key=itemgetter(0, 1, 2)):
        number, offset, delete, _, source = edit
        if (number, offset) < reached or not 0 <= number < len(paragraphs) or not fits(edit, paragraphs[number]):
            raise mismatch()
        if source:
            if source in sources or not can_move(edit, paragraphs):
                raise mismatch()
            sources.add(source)
        reached = (number, offset + len(delete))
        grouped[number].append(edit)
    return grouped


def fits(edit: Edit, paragraph: Paragraph) -> bool:
    """Whether the paragraph has the text that the edit deletes, and may be changed there."""
    _, offset, delete, insert, move_from = edit
    text, end = paragraph.text, offset + len(delete)
    if delete.endswith(PARAGRAPH_MARK):
        there = not paragraph.barrier and end == len(text) + 1 and text[offset:] == delete[:-1]
    else:
        there = bool(delete or insert or move_from) and end <= len(text) and text[offset:end] == delete
    if not there or offset < 0:
        return False
    if not paragraph.locked:
        return True
    if not delete:  # An insertion touches the characters on both sides, or at the paragraph's end only its mark.
        offset, end = (offset if offset == len(text) else offset - 1), end + 1
    return not any(offset < span.stop and span.start < end for span in paragraph.locked)


def can_move(edit: Edit, paragraphs: list[Paragraph]) -> bool:
    """Whether the line at `edit.move_from` can move to the edit. Paragraphs joined onto it must be `movable` too."""
    if not edit.move_from or edit.move_from <= edit[:2] or edit.move_from[0] >= len(paragraphs):
        return False
    number, offset = edit.move_from
    target, source = paragraphs[edit.paragraph], paragraphs[number]
    starts_line = offset == 0 or (offset > 0 and bool(INNER_BREAK.match(source.text, offset - 1)))
    # A break may lie inside a link or a field, unless the paragraph is movable.
    has_room = target.movable or edit.offset + len(edit.delete) >= len(target.text)
    return starts_line and has_room and source.movable and source.story == target.story == "body"


def deletes_mark(edits: list[Edit]) -> bool:
    return edits[-1].delete.endswith(PARAGRAPH_MARK)


def stretches(paragraphs: list[Paragraph], edits: EditsByParagraph) -> Iterator[tuple[int, int]]:
    """The first and last of each run of paragraphs that becomes one, and each other edited paragraph as both.

    A run takes in the paragraphs that earlier revisions have joined to it.
    """
    last = -1
    for first in edits:
        if first > last:
            last = first
            while first and paragraphs[first - 1].barrier == "joined":
                first -= 1
            while (last in edits and deletes_mark(edits[last])) or paragraphs[last].barrier == "joined":
                last += 1
            yield first, last
