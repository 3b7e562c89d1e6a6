"""Edits of every kind at random places, which a writer must cope with whatever the engine would have suggested."""

import itertools

from linemend.document.edits import Edit, by_paragraph, can_move, fits
from linemend.document.lines import split_lines
from linemend.text.marks import BLANKS, HYPHENS


def _joins(paragraphs, left, right):
    """The deletion of all between two lines, or nothing if that is not allowed."""
    edits = []
    for number in range(left.number, right.number + 1):
        text = paragraphs[number].text + "\n"
        start, end = left.end if number == left.number else 0, right.start if number == right.number else len(text)
        if end > start:
            edits.append(Edit(number, start, text[start:end], "" if edits else " "))
    return edits if all(fits(edit, paragraphs[edit.paragraph]) for edit in edits) else []


def _remnants(line, random):
    for offset in sorted(random.sample(range(line.start, line.end), min(3, len(line.text)))):
        character = line.paragraph.text[offset]
        if character in BLANKS + HYPHENS:
            yield Edit(line.number, offset, character, random.choice(["", " "]))
        elif random.random() < 0.3:
            yield Edit(line.number, offset, "", " ")


def random_edits(paragraphs, random):
    lines, edits, taken = split_lines(paragraphs), [], set()
    for at, (line, following) in enumerate(itertools.pairwise(lines)):
        edits += (edit for edit in _remnants(line, random) if fits(edit, line.paragraph))
        step, source = random.random(), random.choice(lines[at + 1 : at + 6])
        start = (source.number, source.start - len(source.lead))
        move = Edit(line.number, line.end, random.choice(["", line.trail]), random.choice(["", " "]), start)
        if step < 0.4 and (following.paragraph.movable or not taken):
            edits += _joins(paragraphs, line, following)
        elif step < 0.8 and start not in taken and fits(move, line.paragraph) and can_move(move, paragraphs):
            edits.append(move)
            taken.add(start)
    return by_paragraph(edits, paragraphs)
