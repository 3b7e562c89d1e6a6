"""A tiny network that tells the spaces a converter left inside CJK paragraphs from those that the author typed."""

import re
from pathlib import Path
from random import Random

import numpy as np

from linemend.detect.features.line_table import Columns
from linemend.detect.features.matrix import Features
from linemend.detect.remnants.stray_spaces import find_spaces, space_features
from linemend.document.blocks import Paragraph
from linemend.document.lines import split_lines
from linemend.models.language import LanguageModel
from linemend.models.loading import SPACES
from linemend_training import perceptron
from linemend_training.breaking.manuscript import is_cjk, manuscript
from linemend_training.breaking.phrases import Phrases
from linemend_training.breaking.typesetting import Printed, Typesetter, house_style
from linemend_training.corpus import Block, Corpus, Text

# A corpus with no CJK text still has to give a whole model. From this, the network learns to leave spaces alone.
_SPACED_ON_PURPOSE = Text("", "", [Block("line", "天地玄黄宇宙洪荒日月盈昃 辰宿列张寒来暑往秋收冬藏")])
_HABITS = [
    ("，", " "),
    ("、", " "),
    ("([。；])", r"\1 "),
    ("([，。、：])", r"\1 "),
    ("[「“《](.{2,12}?)[」”》]", r" \1 "),
    ("([\u30a1-\u30fc]{4,}|[\u4e00-\u9fff]{2,4}(?=を))", r" \1 "),
]


def _spaced_by_its_author(blocks: list[Block], say: Phrases) -> list[Block]:
    """Lyrics, slogans and chat put spaces where prose has commas; some writers put one after every sentence,
    and manuals around the names of buttons."""
    marks, spaced = say.random.choice(_HABITS)
    rate = say.random.choice([0.05, 0.3, 1])
    return [
        block._replace(text=re.sub(marks, spaced, block.text).strip()) if say.random.random() < rate else block
        for block in blocks
    ]


def _rejoined(lines: list[Printed], rate: float, random: Random) -> tuple[str, set[int]]:
    text, strays = "", set()
    for line in lines:
        text += line.text + " " * (line.seam == " ")
        if not line.last and not line.seam and random.random() < rate:
            strays.add(len(text))
            text += " "
    return text, strays


def _example(text: Text, language: LanguageModel, random: Random) -> Columns | None:
    blocks = manuscript(text, random)
    if random.random() < 0.3:
        blocks = [
            block for block in _spaced_by_its_author(blocks, Phrases(blocks, True, random)) if block.text
        ] or blocks
    house = house_style(blocks, random)
    share, rate = random.choice([0] * 24 + [0.05, 0.15, 0.5, 1]) * house.cjk, random.choice([0.5, 1, 1])
    paragraphs, strays, broken = [], [], random.choice([0, 0.4] if share else [0, 0, 0, 0, 0.4])
    for block, printed in zip(blocks, Typesetter(blocks, house, random).lines(), strict=True):
        run_format, layout = house.style(block.kind)
        for lines in [[line._replace(last=True)] for line in printed] if random.random() < broken else [printed]:
            joined, offsets = _rejoined(lines, rate * (random.random() < share), random)
            paragraphs.append(Paragraph(joined, [(joined, run_format)], layout))
            strays.append(offsets)
    features = Features(found := split_lines(paragraphs), language)
    if not (spaces := find_spaces(features)):
        return None
    labels = [found[row].start + offset in strays[found[row].number] for row, offset, *_ in spaces]
    return space_features(features, spaces) | {perceptron.LABEL: np.array(labels)}


def _examples(sources: dict[str, list[Text]], language: LanguageModel, documents: int, seed: int) -> Columns:
    random = Random(seed)
    groups = [cjk for texts in sources.values() if (cjk := [text for text in texts if is_cjk(text.blocks)])]
    texts = [random.choice(random.choice(groups)) for _ in range(documents)] if groups else []
    parts = [found for text in texts + [_SPACED_ON_PURPOSE] * 20 if (found := _example(text, language, random))]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def train(corpus: Corpus, language: LanguageModel, output: Path, work: Path, lines: int) -> list[str]:
    """Writes the network, with examples in proportion to `lines`. Returns the names of its inputs."""
    training = _examples(corpus["combiner"], language, lines // 150, 0)
    validation = _examples(corpus["validation"], language, lines // 2000, 1)
    return perceptron.train(training, validation, work, output / SPACES)
