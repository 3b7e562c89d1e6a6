"""Sets blocks of text in lines and pages, in a random house style."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from linemend.document.blocks import Alignment, Layout, RunFormat
from linemend.text.characters import CJK_LETTERS, Characters, CharClass, among
from linemend.text.widths import Face, Glyphs
from linemend_training.breaking.manuscript import is_cjk
from linemend_training.corpus import Block

FONTS = {
    Face.SERIF: "Times",
    Face.SANS: "Arial",
    Face.HUMANIST: "Calibri",
    Face.BROAD: "Verdana",
    Face.MONOSPACE: "Courier",
    Face.HALF_WIDTH: "SimSun",
}
_SYLLABLE_END = re.compile(
    r"(?<=[A-Za-z][aeiouy])(?=[b-df-hj-np-tv-z][aeiouy][a-z])|(?<=[aeiouy][lmnrscpt])(?=[b-df-hj-np-tv-z][aeiouy][a-z])"
)
_ABBREVIATION = re.compile(r"\.(?:(?<=Mr\.|Dr\.|No\.|\.g\.|\.e\.|al\.|vs\.|pp\.)|(?<=Mrs\.|Fig\.))(?= )")
_ADDRESS = re.compile(r"https?://[!-~]+")
_DECIMAL_POINT = re.compile(r"(?<=\d)\.(?=\d)")


class Printed(NamedTuple):
    """One printed line. It is line `place` of `block`, or furniture if that is negative."""

    text: str
    block: int
    place: int
    last: bool
    run_format: RunFormat
    x: float = 0.0
    gap: float = 0.0  # Space above it, beyond the usual.
    width: float = 0.0
    centred: bool = False
    seam: str = ""  # What joins it to the next line: " ", "" or "-" for a hyphen that the typesetter added.
    apart: bool = False  # An extractor took it for a block of its own.


@dataclass
class House:
    cjk: bool
    face: Face
    em: float
    measure: float
    styles: dict[str, tuple[RunFormat, Layout]]
    hyphenates: float  # How readily.
    elasticity: float  # A good typesetter squeezes and stretches lines to avoid bad breaks; a typist just guesses.
    breaks_anywhere: bool
    hangs_punctuation: bool

    def style(self, kind: str) -> tuple[RunFormat, Layout]:
        return self.styles.get(kind, self.styles["body"])


def house_style(blocks: list[Block], random: Random) -> House:
    def chance(odds: float) -> bool:
        return random.random() < odds

    cjk = is_cjk(blocks)
    face = random.choices(list(Face), [8, 5, 2, 3, 0.5, 4 if cjk else 1])[0]
    em = random.choice([9, 10, 10.5, 10.5, 11, 12, 12, 14, 16])
    ems = random.choice([random.uniform(13, 26), random.uniform(24, 46), random.uniform(30, 54)])
    font = FONTS[face] if chance(0.7) else "Unknown"
    body = RunFormat(font, font, em)
    indent = random.choice([1, 2, 2] if cjk else [1, 1.5, 2, 3]) * em * chance(0.65 if cjk else 0.45)
    gap = random.uniform(0.25, 1.2) * em * chance(0.4 if indent else 0.9)
    alignment: Alignment = "justified" if chance(0.5) else "left"
    prose = Layout(first_line=indent, after=gap, alignment=alignment)
    left, hang = random.choice([0, 1, 2, 2, 3]) * em, random.choice([0, 1, 1, 1.5, 2]) * em
    item = (
        prose
        if chance(0.2)
        else prose._replace(left=max(left, hang), first_line=-hang, after=gap * random.choice([0, 0.5, 1, 1]))
    )
    loud = body._replace(
        size=round(2 * em * random.choice([1, 1.1, 1.2, 1.4, 1.7])) / 2,
        bold=chance(0.7),
        colour="4F81BD" if chance(0.3) else "000000",
    )
    heading = Layout(
        before=random.uniform(0, 1.6) * em,
        after=gap,
        alignment="centre" if chance(0.15) else "left",
        style="Heading",
        heading=True,
    )
    line = Layout(
        left=random.choice([0, 0, 2 * em]), after=gap * chance(0.5), alignment="centre" if chance(0.08) else "left"
    )
    cell = (body, Layout(alignment="centre" if chance(0.2) else "left"))
    styles = {
        "body": (body, prose),
        "item": (body, item),
        "heading": (loud, heading) if chance(0.85) else (body, prose),
        "line": (body, line if chance(0.6) else prose),
        "reference": (body, prose._replace(left=2 * em, first_line=-2 * em) if chance(0.6) else prose),
        "code": (
            body._replace(font="Courier", size=em - random.choice([0, 1])) if chance(0.7) else body,
            Layout(left=line.left),
        ),
        "footnote": (body._replace(size=round(em * random.uniform(0.75, 0.9))), Layout(first_line=em * chance(0.5))),
        "cell": cell,
        "cell_end": cell,
    }
    return House(
        cjk, face, em, (round(ems) if cjk and chance(0.5) else ems) * em + 0.01, styles,
        hyphenates=random.uniform(0.3, 1) * chance(0.1 if cjk else 0.45),
        elasticity=random.choices([0, random.uniform(0.005, 0.035), random.uniform(0.03, 0.07)], [70, 23, 7])[0],
        breaks_anywhere=cjk and chance(0.12),
        hangs_punctuation=cjk and chance(0.5),
    )  # fmt: skip


class Typesetter:
    def __init__(self, blocks: list[Block], house: House, random: Random) -> None:
        self._blocks, self._house, self._random = blocks, house, random
        self._text = "\n".join(block.text for block in blocks) + "\n"
        characters = Characters(self._text)
        glyphs, kinds = Glyphs(characters), characters.classes
        widths = (
            np.diff(glyphs.offsets(np.array([house.face]), np.array([house.cjk]), np.array([len(self._text)]))) / 100
        )
        # No real font has exactly the widths that linemend assumes.
        if house.face not in (Face.MONOSPACE, Face.HALF_WIDTH) and random.random() < 0.7:
            scale = random.uniform(0.92, 1.08)
            widths *= np.where(glyphs.wide, 1, characters.map(lambda _: random.gauss(scale, 0.05), float))
        if house.cjk and random.random() < 0.25:
            widths[glyphs.wide & ~among(kinds, *CJK_LETTERS)] *= random.uniform(0.5, 0.9)
            widths[among(kinds, CharClass.HIRAGANA, CharClass.KATAKANA)] *= random.choice([1, random.uniform(0.8, 1)])
        if house.cjk and random.random() < 0.4:
            widths[1:] += (
                0.25
                * (glyphs.wide[1:] != glyphs.wide[:-1])
                * ((kinds[1:] != CharClass.SPACE) & (kinds[:-1] != CharClass.SPACE))
            )
        self._offsets = np.concatenate([[0], np.cumsum(widths)]).tolist()
        breakable = glyphs.breakable() | house.breaks_anywhere
        breakable[1:] |= (kinds[:-1] == CharClass.SLASH) & (random.random() < 0.7)
        for address in _ADDRESS.finditer(self._text):
            breakable[address.start() + 1 : address.end()] |= (
                kinds[address.start() : address.end() - 1] == CharClass.PERIOD
            )
        self._breakable = breakable.tolist()

    def lines(self) -> list[list[Printed]]:
        """The lines of each block."""
        start, above, result = 0, 0.0, []
        for number, block in enumerate(self._blocks):
            run_format, layout = self._house.style(block.kind)
            lines = list(self._set(number, start, start + len(block.text), run_format, layout))
            result.append([lines[0]._replace(gap=above + layout.before), *lines[1:]])
            start, above = start + len(block.text) + 1, layout.after
        return result

    def _set(self, block: int, start: int, end: int, run_format: RunFormat, layout: Layout) -> Iterator[Printed]:
        kind, place = self._blocks[block].kind, 0
        measure = self._house.measure * (9 if kind == "code" else 0.6 if kind.startswith("cell") else 1)
        while start < end:
            x = layout.left + (0 if place else layout.first_line)
            available_width = (
                max(measure * self._random.gauss(1, self._house.elasticity) - x, 4 * run_format.size) / run_format.size
            )
            stop, seam = self._break(start, end, available_width)
            width = (self._offsets[stop] - self._offsets[start]) * run_format.size
            centred = layout.alignment == "centre"
            text = self._text[start:stop].rstrip() + "-" * (seam == "-")
            start = stop
            while start < end and self._text[start].isspace():
                start, seam = start + 1, " "
            if text:
                x = max((measure - width) / 2, 0) if centred else x
                yield Printed(text, block, place, start >= end, run_format, x, 0.0, width, centred, seam)
                place += 1

    def _awkward_break(self, earliest: int, latest: int) -> int | None:
        """A break after an abbreviation or a decimal point is rare and deceptive, so it is taken when it comes near."""
        points = _DECIMAL_POINT if self._house.breaks_anywhere else _ABBREVIATION
        found = points.search(self._text, earliest - 1, latest + 2)
        return found.end() if found and found.end() <= latest and self._random.random() < 0.7 else None

    def _break(self, start: int, end: int, available_width: float) -> tuple[int, str]:
        text = self._text
        fits = bisect_right(self._offsets, self._offsets[start] + available_width, start) - 1
        if self._house.hangs_punctuation and text[fits : fits + 1] in "，。、；：！？":
            fits += 1
        if fits >= end:
            return end, ""
        if awkward := self._awkward_break(max(fits - 6, start + 1), fits):
            return awkward, ""
        stop = next((at for at in range(fits, start, -1) if self._breakable[at]), max(fits, start + 1))
        if fits - stop > 3 and self._random.random() < self._house.hyphenates:
            syllables = [
                found.start() for found in _SYLLABLE_END.finditer(text, stop, fits + 2) if found.start() < fits
            ]
            if syllables:
                return syllables[-1], "-"
        return stop, " " if text[stop - 1] == " " else ""
