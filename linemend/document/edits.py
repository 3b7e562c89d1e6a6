"""Changes to a document's text, whatever its format, and what they do to its paragraphs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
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


def by_paragraph(edits: Iterable[Edit], paragraphs: list[Paragraph]) -> EditsByParagraph:
    """The edits in document order. Raises UsageError unless every one fits the document."""
    grouped: EditsByParagraph = defaultdict(list)
    reached = (0, 0)
    for edit in sorted(edits, key=lambda edit: edit[:3]):
        if (
            edit[:2] < reached
            or not 0 <= edit.paragraph < len(paragraphs)
            or not fits(edit, paragraphs[edit.paragraph])
            or (edit.move_from and not _can_move(edit[:2], edit.move_from, paragraphs))
        ):
            raise UsageError("suggestions_mismatch", "The suggestions were made for another document; make them again.")
        reached = (edit.paragraph, edit.offset + len(edit.delete))
        grouped[edit.paragraph].append(edit)
    return grouped


def fits(edit: Edit, paragraph: Paragraph) -> bool:
    _, offset, delete, insert, move_from = edit
    end = offset + len(delete)
    if delete.endswith(PARAGRAPH_MARK):
        there = not paragraph.barrier and paragraph.text[offset:] == delete[:-1] and end == len(paragraph.text) + 1
    else:
        there = (
            bool(delete or insert or move_from) and end <= len(paragraph.text) and paragraph.text[offset:end] == delete
        )
    locked = paragraph.locked and any(offset < span.stop and span.start < end for span in paragraph.locked)
    return there and offset >= 0 and not locked


def _can_move(target: Position, source: Position, paragraphs: list[Paragraph]) -> bool:
    number, offset = source
    if source <= target or number >= len(paragraphs):
        return False
    return offset == 0 or bool(INNER_BREAK.fullmatch(paragraphs[number].text[offset - 1 : offset]))


def deletes_mark(edits: list[Edit]) -> bool:
    return edits[-1].delete.endswith(PARAGRAPH_MARK)


def stretches(edits: EditsByParagraph) -> Iterator[tuple[int, int]]:
    """The first and last of each run of paragraphs that becomes one, and each other edited paragraph as both."""
    last = -1
    for first in edits:
        if first > last:
            last = first
            while last in edits and deletes_mark(edits[last]):
                last += 1
            yield first, last
