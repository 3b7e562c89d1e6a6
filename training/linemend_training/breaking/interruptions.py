"""Puts a caption, note, table, picture or section break between two lines, mostly where they belong together."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from linemend.document.blocks import Layout, Paragraph
from linemend.document.lines import split_lines
from linemend.text.marks import OBJECT
from linemend_training.breaking.authored import sound
from linemend_training.breaking.draft import Draft
from linemend_training.breaking.floats import caption, floats, footnote
from linemend_training.breaking.job import Job
from linemend_training.breaking.phrases import Phrases
from linemend_training.breaking.typesetting import House, Typesetter
from linemend_training.labels import Extent

_BETWEEN_PARAGRAPHS = 0.1  # How often, compared with inside one.


def laid_out(job: Job) -> Draft:
    """A sound document but for the paragraphs that its page layout cut in two."""
    draft = sound(job, strays=job.random.choice([0.15, 0.4]))
    interrupt(draft, job, 1)
    return draft


def interrupt(draft: Draft, job: Job, rate: float = 0) -> None:
    """`rate` is the chance at each cut line. By default there are a few in the whole document."""
    lines, say = split_lines(draft.paragraphs), Phrases(job.blocks, job.house.cjk, job.random)
    rate = rate or min(job.random.choice([1, 2, 4]) / (1 + sum(not each.closes for each in draft.extents)), 0.8)
    unused = count(-10, -1)  # Numbers that no block has.
    is_wrapped = sum(not each.closes for each in draft.extents) > 0.4 * len(lines) and job.chance(0.85)
    for row in reversed(range(1, len(lines))):
        cuts = not draft.extents[row - 1].closes
        if lines[row].opens_paragraph and job.chance(rate if cuts else rate * _BETWEEN_PARAGRAPHS):
            at = lines[row].number
            above, below = draft.paragraphs[at - 1 : at + 1]
            added = _wrapped(below, job.house, say, unused) if is_wrapped else _whole(above, below, say, unused)
            draft.paragraphs[at:at], draft.extents[row:row] = added.paragraphs, added.extents


def _wrapped(below: Paragraph, house: House, say: Phrases, numbers: Iterator[int]) -> Draft:
    """As a paragraph for each printed line. A float may be as wide as two columns."""
    random, body, draft = say.random, below.spans[0][1], Draft(below.available_width)
    house = replace(house, measure=house.measure * random.choice([1, 1, 1, 0.6, 1.5, 2.1]))
    run_format = body._replace(size=body.size * random.choice([0.85, 1]))
    spacing = 0 if body.size else random.choice([0, 0, 0.5, 1])
    for block in Typesetter(floats(say), house, random).lines():
        if random.random() < spacing:
            draft.empty_line()
        number = next(numbers)
        for line in block:
            draft.add(line.text, [line._replace(block=number)], run_format, below.layout)
    if random.random() < spacing:
        draft.empty_line()
    if not body.size and random.random() < 0.3:
        draft.page_break()
    return draft


def _whole(above: Paragraph, below: Paragraph, say: Phrases, numbers: Iterator[int]) -> Draft:
    draft = Draft(below.available_width)
    draft.paragraphs = _blocks(above, below, say)
    points = [(next(numbers), 0) for _ in split_lines(draft.paragraphs)]
    draft.extents = [Extent(point, point, opens=True, closes=True) for point in points]
    return draft


def _blocks(above: Paragraph, below: Paragraph, say: Phrases) -> list[Paragraph]:
    random, body = say.random, below.spans[0][1]
    small = body._replace(size=body.size * random.choice([0.75, 0.85, 1]))
    layout = Layout(before=random.choice([0, 6, 10]), after=random.choice([0, 6, 10])) if body.size else Layout()

    def block(text: str) -> Paragraph:
        return Paragraph(text, [(text, small)], layout, available_width=below.available_width)

    kinds = ["caption", "note", *(["section", "table", "table", "picture"] if body.size else [])]
    added: list[Paragraph] = []
    for kind in random.sample(kinds, random.choice([1, 1, 1, 2])):
        if kind == "section":
            added.append(Paragraph("", [], Layout(), barrier="section"))
        elif kind == "table":
            (added or [above])[-1].barrier = "boundary"
            cells = [block(random.choice([say.term, say.number, say.clause])()) for _ in say.times(1, 12)]
            for cell in cells:
                cell.in_cell, cell.barrier, cell.available_width = True, "boundary", random.choice([120, 390])
            added += cells
        else:
            added.append(block(OBJECT if kind == "picture" else caption(say) if kind == "caption" else footnote(say)))
    return added
