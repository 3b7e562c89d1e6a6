"""Copies what interrupts a paragraph in one extracted text into other texts.

A document has only a few interruptions, and a network would learn those by heart along with the sentences around them.
"""

from random import Random
from typing import NamedTuple

from linemend.document.blocks import Paragraph
from linemend.document.lines import Line, split_lines
from linemend.text.scripts import is_wide
from linemend_training.labels import Extent, Labelled, Labels

_LONGEST = 60  # Lines.
_LINES_BETWEEN = 25  # On average, from one interruption to the next.
_RENUMBERING = 1_000_000  # Keeps an interruption's paragraph numbers apart from its host's.


class Interruption(NamedTuple):
    paragraphs: list[Paragraph]
    extents: list[Extent]
    cjk: bool


def _is_extracted(lines: list[Line]) -> bool:
    """Plain text, so that each line is a paragraph of the file."""
    return bool(lines) and not any(line.is_formatted for line in lines)


def _is_cjk(line: Line) -> bool:
    return any(map(is_wide, line.text))


def interruptions_in(labelled: Labelled) -> list[Interruption]:
    """Only those that cut a long line, since short ones are mostly a table's cells, read across."""
    paragraphs, extents, slack = labelled
    if not _is_extracted(lines := split_lines(paragraphs)):
        return []
    return [
        Interruption(
            paragraphs[lines[row].number + 1 : lines[later].number], extents[row + 1 : later], _is_cjk(lines[row])
        )
        for row, later in Labels(extents, slack).successors.items()
        if 1 < later - row <= _LONGEST and len(lines[row].text) >= (25 if _is_cjk(lines[row]) else 40)
        if lines[row].closes_paragraph and lines[later].opens_paragraph and _stands_apart(extents[row + 1 : later])
    ]


def _stands_apart(extents: list[Extent]) -> bool:
    """Not so if an extractor mixed two columns, and these lines belong to the other."""
    return extents[0].opens is not False and extents[-1].closes is not False


def interrupt(labelled: Labelled, interruptions: list[Interruption], random: Random) -> Labelled:
    """They go between any two lines, so some cut a paragraph and some do not."""
    lines = split_lines(labelled.paragraphs)
    if len(lines) < 4 or not _is_extracted(lines) or not interruptions:
        return labelled
    paragraphs, extents = labelled.paragraphs.copy(), labelled.extents.copy()
    is_spaced = len(paragraphs) > 1.05 * len(lines)
    rows = random.sample(range(1, len(lines)), 1 + len(lines) // _LINES_BETWEEN)
    for row in sorted(rows, reverse=True):
        fitting = (each for each in random.choices(interruptions, k=8) if each.cjk == _is_cjk(lines[row]))
        if lines[row].opens_paragraph and (chosen := next(fitting, None)):
            at = lines[row].number
            paragraphs[at:at] = [each for each in chosen.paragraphs if is_spaced or each.text]
            extents[row:row] = [_renumbered(each, row * _RENUMBERING) for each in chosen.extents]
    return Labelled(paragraphs, extents, labelled.slack)


def _renumbered(extent: Extent, offset: int) -> Extent:
    start, end = (point and (point[0] + offset, point[1]) for point in (extent.start, extent.end))
    return extent._replace(start=start, end=end)
