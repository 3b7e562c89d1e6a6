"""What pages do to running text: numbers, headers, footnotes, columns and drop caps."""

import re
from itertools import pairwise
from random import Random

from linemend_training.breaking.phrases import Phrases
from linemend_training.breaking.typesetting import House, Printed

FURNITURE, NEW_PAGE = -1, -2  # In place of a block's number.
_NUMBERS = ["{n}", "{n}", "{n}", "- {n} -", "Page {n}", "{n} / 57", "第 {n} 页", "{title} {n}", ""]


def paginate(lines: list[Printed], house: House, say: Phrases) -> list[Printed]:
    random = say.random
    length, number = random.randint(22, 60), random.choice([1, 1, random.randint(2, 200)])
    furnished, has_notes = random.random() < 0.6, random.random() < 0.2
    title, numbering = say.clause(14), random.choice(_NUMBERS)
    header, number_on_top = title * (random.random() < 0.5), random.random() < 0.3
    columns = 2 if house.measure < 27 * house.em and random.random() < 0.6 else 1
    shift, shuffled = (house.measure + 2 * house.em) * (random.random() < 0.4), random.random() < 0.1
    small = lines[0].run_format._replace(size=house.em - random.choice([0, 1, 2]), bold=False, colour="000000")

    def furniture(text: str) -> list[Printed]:
        return [
            Printed(text, FURNITURE, 0, True, small, random.choice([0, 0.5, 0.9]) * house.measure, 2 * house.em)
        ] * bool(text and furnished)

    pages: list[Printed] = []
    for column, start in enumerate(range(0, len(lines), length)):
        body = [line._replace(x=line.x + shift * (column % columns)) for line in lines[start : start + length]]
        if start:
            body[0] = body[0]._replace(gap=random.choice([0, 0, 2 * house.em]))
        if shuffled and len(body) > 8 and random.random() < 0.5:
            first, second = sorted(random.sample(range(1, len(body)), 2))
            body = body[:first] + body[second:] + body[first:second]
        folio = furniture(numbering.format(n=number, title=title))
        if column % columns == 0:
            pages += furniture(header) + folio * number_on_top
        pages += body
        if column % columns == columns - 1:
            notes = [_footnote(n, house, say) for n in say.times(0, 3 * has_notes)]
            pages += [line for note in notes for line in furniture(note)] + folio * (not number_on_top)
            pages.append(Printed("", NEW_PAGE, 0, True, small))
            number += 1
    return pages


def _footnote(number: int, house: House, say: Phrases) -> str:
    mark = say.random.choice([f"{number}", f"{number} ", "¹²³"[number - 1], "* "])
    text = say.sentence() if say.random.random() < 0.7 else f"https://{say.name()}.org/{say.name()}/"
    return (mark + text)[: int(house.measure / house.em * (1 if house.cjk else 2.3))].strip()


def in_pieces(
    blocks: list[list[Printed]], gaps: re.Pattern[str], rate: float, whole: bool, random: Random
) -> list[list[Printed]]:
    """An extractor splits a printed line at a wide gap: at some of the `gaps`, or at all of them in a `whole` line.

    If the pattern has a group, the line is split on both sides of that.
    """
    apart = random.choice([0, 0.5, 1])

    def pieces(line: Printed) -> list[Printed]:
        stretched = not line.last and random.random() < rate
        chosen = (found for found in gaps.finditer(line.text) if (stretched if whole else random.random() < rate))
        cuts = [at for found in chosen for at in (found.span(1) if gaps.groups else [found.end()])]
        parts = [part for start, end in pairwise([0, *cuts, None]) if (part := line.text[start:end]).strip()]
        inner = [line._replace(text=part.strip(), last=False, seam=" " * part.endswith(" ")) for part in parts[:-1]]
        return [
            piece._replace(gap=0.0, apart=random.random() < apart) if at else piece
            for at, piece in enumerate([*inner, line._replace(text=parts[-1])])
        ]

    split = ([piece for line in block for piece in pieces(line)] for block in blocks)
    return [[piece._replace(place=place) for place, piece in enumerate(block)] for block in split]


def with_hyphens_mended(blocks: list[list[Printed]]) -> list[list[Printed]]:
    """pdftotext runs a line that ends with a hyphen into the next, and leaves the other breaks."""
    result = []
    for block in blocks:
        lines = block[:1]
        for line in block[1:]:
            if (above := lines[-1]).text.endswith("-"):
                lines[-1] = above._replace(text=above.text[:-1] + line.text, last=line.last, seam=line.seam)
            else:
                lines.append(line._replace(place=len(lines)))
        result.append(lines)
    return result


def with_drop_caps(blocks: list[list[Printed]]) -> list[list[Printed]]:
    """The first letter after a heading becomes a line of its own."""
    result = blocks[:1]
    for above, (first, *rest) in pairwise(blocks):
        if len(above) == 1 and len(rest) > 1 and first.text[:1].isupper() and first.text[1:2].islower():
            capital = first._replace(
                text=first.text[0],
                run_format=first.run_format._replace(size=3 * first.run_format.size),
                place=-1,
                x=0.0,
                seam="",
            )
            result.append([capital, first._replace(text=first.text[1:], gap=0.0, x=2.5 * first.run_format.size), *rest])
        else:
            result.append([first, *rest])
    return result
