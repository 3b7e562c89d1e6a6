"""Citations and note marks, as they read once they have lost their formatting."""

import re

from linemend.text.scripts import HAN
from linemend_training.breaking.phrases import Phrases
from linemend_training.corpus import Block

_STOP = re.compile(r"(?<=[a-z)])\.(?= [A-Z]|$)")
_AFTER_WORD = re.compile(f"(?<=[{HAN}A-Z])(?=[{HAN}，。、])")
_STYLES = [".{numbers}", ".{numbers}", ".{numbers}", "{numbers}.", " [{numbers}].", ".[{numbers}]", " ({author})."]


def with_citations(blocks: list[Block], say: Phrases) -> list[Block]:
    """In one style for the whole document."""
    random = say.random
    style, between, rate = random.choice(_STYLES), random.choice([",", ",", " ", ", "]), random.choice([0.2, 0.55])

    def cited(stop: re.Match[str]) -> str:
        if random.random() > rate:
            return stop[0]
        first = random.randint(1, 60)
        numbers = random.choice([f"{first}", f"{first}", f"{first}{between}{first + 3}", f"{first}–{first + 2}"])
        return style.format(numbers=numbers, author=f"{say.name().title()} et al. {random.randint(1980, 2024)}")

    def marked(_: re.Match[str]) -> str:
        return str(random.randint(1, 12)) if random.random() < rate / 60 else ""

    return [
        block._replace(text=_AFTER_WORD.sub(marked, block.text) if say.cjk else _STOP.sub(cited, block.text))
        for block in blocks
    ]
