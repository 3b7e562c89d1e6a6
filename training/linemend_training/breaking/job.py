"""What every route starts from: a typeset document and a source of chance."""

import re
from dataclasses import dataclass
from random import Random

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
_AFTER_MARKER = re.compile(r"^(?:\d+(?:\.\d+)+|\d+\.|[•●])\s|^\d{1,2}\u3000")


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
        if self.house.cjk and self.chance(0.2 * splitting):
            blocks = in_pieces(blocks, _CJK_GAPS, random.choice([0.02, 0.06, 0.15, 0.3]), False, random)
        if not self.house.cjk and self.chance(0.15 * splitting):
            blocks = in_pieces(blocks, SPACES, random.choice([0.005, 0.02, 0.04]), True, random)
        if self.chance(0.12 * splitting):
            blocks = in_pieces(blocks, SPACES, random.choice([0.001, 0.004]) * (1 + 9 * self.house.cjk), False, random)
        if self.house.cjk and self.chance(0.1 * splitting):
            blocks = in_pieces(blocks, BETWEEN_CJK, 0.002, False, random)
        if self.chance(0.15 * splitting):
            blocks = in_pieces(blocks, _AFTER_MARKER, random.choice([0.3, 0.9]), False, random)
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
