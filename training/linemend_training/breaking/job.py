"""What every route starts from: a typeset document and a source of chance."""

import re
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from linemend.document.blocks import RunFormat
from linemend.text.scripts import HAN, KANA
from linemend_training.breaking.draft import Draft
from linemend_training.breaking.pages import in_pieces, paginate, with_drop_caps, with_hyphens_mended
from linemend_training.breaking.phrases import Phrases
from linemend_training.breaking.typesetting import FONTS, House, Printed
from linemend_training.corpus import Block

_CJK_GAPS = re.compile(r"[、。，；）」”](?![、。，）」”])|[）」”](?=[、。，])")
BETWEEN_CJK = re.compile(f"[{KANA}{HAN}，、](?=[{KANA}{HAN}])")
SPACES = re.compile(" +")
_AFTER_MARKER = re.compile(r"^(?:\d+(?:\.\d+)+|\(?\w[.)]|\d+\.|[•●◆\uf0b7])\s|^(?:\d{1,2}|[ア-ン一二三四五])\u3000")
# What is in another font or size, or off the baseline.
_LATIN_IN_CJK = re.compile(r"([A-Za-z][!-~]{2,} ?)")
_ASIDE = re.compile(r"([（(][^（）()]{1,20}[）)])")
_NOTE_MARK = re.compile(rf"(?<=[{KANA}{HAN}A-Z”])(\d{{1,2}})(?=[{KANA}{HAN}，。、])")
_CITATION = re.compile(r"(?<=[a-z)][.,])(\d+(?:[,–]\d+)?)(?= |$)")
_AFTER_CITATION = re.compile(r"(?<=[a-z]{3})\d+(?:[,–]\d+)?(?=[.,]| [a-z])")


class _Split(NamedTuple):
    """One way in which extractors cut a printed line into several."""

    gaps: re.Pattern[str]
    odds: float  # That a document shows it.
    rates: list[float]  # How often it then happens.
    whole: bool = False


_MARKERS_APART = _Split(_AFTER_MARKER, 0.15, [0.3, 0.9])
_CJK_SPLITS = [
    _Split(_CJK_GAPS, 0.2, [0.02, 0.06, 0.15, 0.3]),
    _Split(SPACES, 0.12, [0.01, 0.04]),
    _Split(BETWEEN_CJK, 0.1, [0.002]),
    _Split(_LATIN_IN_CJK, 0.15, [0.02, 0.05, 0.15]),
    _Split(_ASIDE, 0.12, [0.2, 0.7]),
    _Split(_NOTE_MARK, 0.12, [0.1, 0.5]),
    _MARKERS_APART,
]
_LATIN_SPLITS = [
    _Split(SPACES, 0.15, [0.005, 0.02, 0.04], whole=True),
    _Split(SPACES, 0.12, [0.001, 0.004]),
    _Split(_CITATION, 0.3, [0.1, 0.5]),
    _Split(_AFTER_CITATION, 0.5, [0.3, 0.9]),
    _MARKERS_APART,
]


@dataclass
class Job:
    blocks: list[Block]
    printed: list[list[Printed]]
    house: House
    random: Random

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def pages(self, splitting: float = 0.0, mends_hyphens: bool = False) -> list[Printed]:
        """`splitting` is how prone the route is to cut one printed line into several."""
        blocks, random = with_hyphens_mended(self.printed) if mends_hyphens else self.printed, self.random
        for gaps, odds, rates, whole in _CJK_SPLITS if self.house.cjk else _LATIN_SPLITS:
            if self.chance(odds * splitting):
                blocks = in_pieces(blocks, gaps, random.choice(rates), whole, random)
        blocks = with_drop_caps(blocks) if self.chance(0.06) else blocks
        lines = [line for block in blocks for line in block]
        return paginate(lines, self.house, Phrases(self.blocks[:30], self.house.cjk, self.random))

    def any_run_format(self) -> RunFormat:
        font = self.random.choice(
            [*FONTS.values(), "Times", "Calibri", "Unknown"]
            if self.chance(0.2)
            else ["Times", "Calibri", "Arial", "SimSun" if self.house.cjk else "Times"]
        )
        return RunFormat(font, font, self.random.choice([10, 10.5, 11, 12, 14]))

    def available_width(self) -> float:
        return self.house.measure * self.random.choice([1, self.random.uniform(1, 1.15), self.random.uniform(0.9, 2.2)])


def emphasise_an_end(draft: Draft, job: Job) -> None:
    """A link, a bold term or a word in code at one end of the last line."""
    paragraph = draft.paragraphs[-1]
    text, run_format = paragraph.spans.pop()
    odd = job.random.choice(
        [
            run_format._replace(bold=True),
            run_format._replace(italic=True),
            run_format._replace(colour="0000FF"),
            run_format._replace(font="Courier"),
            run_format._replace(size=run_format.size - 1),
            run_format._replace(east_asian_font="Other", font="Other"),
        ]
    )
    at = job.random.randint(0, len(text))
    run_formats = job.random.sample([run_format, odd], 2)
    paragraph.spans += [span for span in zip((text[:at], text[at:]), run_formats, strict=True) if span[0]]
