"""Corpus text made into an article or report, with the citations, notes, figures and tables that a corpus lacks."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from linemend_training.breaking.manuscript import is_cjk, manuscript
from linemend_training.breaking.phrases import Phrases
from linemend_training.breaking.typesetting import House, house_style
from linemend_training.corpus import Block, Text

_AFTER_STOP = re.compile(r"(?<=[a-z)][.,])(?= |$)|(?<=[。，])")


class Inline(NamedTuple):
    kind: Literal["text", "raised", "note"]
    text: str  # For a note, its mark.
    note: str = ""


@dataclass
class Part:
    kind: str  # A Block's kind, "figure" or "table".
    inlines: list[Inline]  # For a figure or table, its caption.
    rows: list[list[str]] = field(default_factory=list)


@dataclass
class Article:
    parts: list[Part]
    house: House
    columns: int
    header: str
    footer: str  # With {page} for the page's number.

    def blocks(self) -> Iterator[Block]:
        """The true paragraphs."""
        for part in self.parts:
            yield Block(part.kind, "".join(inline.text for inline in part.inlines))
            yield from (Block("note", each.text + each.note) for each in part.inlines if each.kind == "note")
            yield from (Block("cell", cell) for row in part.rows for cell in row)


def compose(texts: list[Text], length: int, with_notes: bool, random: Random) -> Article:
    """An article of about `length` characters, from as many of `texts` as that takes."""
    blocks: list[Block] = []
    for text in random.sample(texts, min(len(texts), 8)):
        if (missing := length - sum(len(block.text) for block in blocks)) > 0:
            blocks += (each for each in manuscript(text, random, missing) if not each.kind.startswith("cell"))
    say, house = Phrases(blocks, is_cjk(blocks), random), house_style(blocks, random)
    marks = _Marks(say, with_notes)
    parts = [Part(kind, marks.add_to(text) if kind == "body" else [Inline("text", text)]) for kind, text in blocks]
    places = sorted(random.choices(range(1, len(parts) + 1), k=random.choice([0, 1, 2, 4])))
    for number, place in enumerate(places, 1):
        parts.insert(place + number - 1, _float(number, say))
    columns = 2 if house.measure < 30 * house.em and random.random() < 0.85 else 1
    return Article(parts, house, columns, say.clause(20) if random.random() < 0.6 else "", _footer(say))


class _Marks:
    """Adds citations and footnotes, in one style for the whole article."""

    def __init__(self, say: Phrases, with_notes: bool) -> None:
        self._say, self._notes = say, 0
        self._citing = say.random.choice([0, 0, 0.1, 0.3]) / (3 if say.cjk else 1)
        self._noting = say.random.choice([0, 0, 0.02, 0.05]) if with_notes else 0

    def add_to(self, text: str) -> list[Inline]:
        inlines, random = [], self._say.random
        for piece in filter(None, _AFTER_STOP.split(text)):
            inlines.append(Inline("text", piece))
            if random.random() < self._noting:
                self._notes += 1
                inlines.append(Inline("note", str(self._notes), self._say.sentences(3)))
            elif random.random() < self._citing:
                first = random.randint(1, 60)
                cited = random.choice([f"{first}", f"{first}", f"{first},{first + 2}", f"{first}–{first + 3}"])
                inlines.append(Inline("raised", f"[{cited}]" if self._say.cjk else cited))
        return inlines


def _float(number: int, say: Phrases) -> Part:
    random = say.random
    kind = random.choice(["figure", "table"])
    names = {"figure": ["图", "図"], "table": ["表"]} if say.cjk else {"figure": ["Figure", "Fig."], "table": ["Table"]}
    words = random.choice([say.clause(), say.sentences(4)])
    part = Part(
        kind, [Inline("text", f"{random.choice(names[kind])} {number}{random.choice(['. ', ' ', ': '])}{words}")]
    )
    if kind == "table":
        makers: list[Callable[[], str]] = [say.term, say.number, say.number, say.clause, say.sentence]
        columns = random.choices(makers, k=random.randint(2, 4))
        part.rows = [[say.term() for _ in columns], *([cell() for cell in columns] for _ in say.times(2, 6))]
    return part


def _footer(say: Phrases) -> str:
    year, volume = say.random.randint(1995, 2025), say.random.randint(1, 60)
    journal = f"{say.clause(12).title()} {volume} ({year})"
    doi = f"https://doi.org/10.{1000 + year}/{say.name()}.{volume}"
    page = "第 {page} 页" if say.cjk else "Page {page}"
    return say.random.choice(["{page}", "{page}", "- {page} -", page, journal + " {page}", "{page} " + doi, ""])
