"""The exact edits that join two lines, move one up to the other, or remove the furniture between them."""

from collections.abc import Iterator

from linemend.detect.seams import Seam
from linemend.document.blocks import Paragraph
from linemend.document.edits import Edit, Position
from linemend.document.lines import Line
from linemend.text.marks import HYPHENS, PARAGRAPH_MARK


def removal(line: Line) -> Edit:
    """Takes a whole line away, with the break that ends it."""
    start, end = line.start - len(line.lead), line.end + len(line.trail) + 1
    return Edit(line.number, start, (line.paragraph.text + PARAGRAPH_MARK)[start:end])


def removal_between_paragraphs(line: Line) -> Edit:
    """The same where nothing is joined, so a page break or the mark of other text must stay."""
    if line.opens_paragraph and line.closes_paragraph and not line.paragraph.barrier:
        return removal(line)
    return Edit(line.number, line.start, line.text)


def move(left: Line, right: Line, seam: Seam) -> tuple[Edit, ...]:
    """Brings `right` up to the end of `left`, and leaves whatever is between them as it is."""
    start, source = left.end - _dropped(left, seam), (right.number, right.start - len(right.lead))
    pull = Edit(left.number, start, left.paragraph.text[start : left.end] + left.trail, seam.space, source)
    return (pull, Edit(*source, right.lead)) if right.lead else (pull,)


def _dropped(left: Line, seam: Seam) -> int:
    """Seams reads a line without its invisible marks, one of which may follow the hyphen."""
    return seam.dropped if not left.text[-seam.dropped :].strip(" " + HYPHENS) else 0


def join(paragraphs: list[Paragraph], left: Line, right: Line, seam: Seam, removals: list[Edit]) -> tuple[Edit, ...]:
    """Deletes everything between the two lines' text, except what `removals` take, and leaves the seam there."""
    start, insert = left.end, seam.space
    if seam.dropped and (dropped := _dropped(left, seam)):
        start -= dropped
    elif insert and left.trail.startswith(insert):
        start, insert = start + 1, ""
    if right.number == left.number + 1 and right.start == 0 and not removals:
        return (Edit(left.number, start, left.paragraph.text[start:] + PARAGRAPH_MARK, insert),)
    edits: list[Edit] = []
    position = (left.number, start)
    for number, offset, removed, *_ in removals:
        edits += _deletions(paragraphs, position, (number, offset))
        position = (number, offset + len(removed))
    edits += _deletions(paragraphs, position, (right.number, right.start))
    return (edits[0]._replace(insert=insert), *edits[1:])


def _deletions(paragraphs: list[Paragraph], start: Position, end: Position) -> Iterator[Edit]:
    for number in range(start[0], end[0] + 1):
        text = paragraphs[number].text
        begins = start[1] if number == start[0] else 0
        deleted = text[begins : end[1]] if number == end[0] else text[begins:] + PARAGRAPH_MARK * (begins <= len(text))
        if deleted:
            yield Edit(number, begins, deleted)
