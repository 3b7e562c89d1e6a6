"""Shards of labelled lines for the combiner, with the evidence that the library itself finds in them."""

import io
import itertools
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np

from linemend._support.arrays import Array
from linemend._support.saving import save
from linemend.detect.features.matrix import Features
from linemend.detect.running_text import of_lines
from linemend.document.lines import split_lines
from linemend.formats.registry import open_document
from linemend.models.language import LanguageModel
from linemend_training.breaking.job import Job
from linemend_training.breaking.manuscript import manuscript
from linemend_training.breaking.routes import ROUTES
from linemend_training.breaking.typesetting import Typesetter, house_style
from linemend_training.corpus import Text

SHARD = 100_000
GAP = 8  # Empty rows between documents: as far as any one layer of the combiner reaches.
_BALANCE = 0.35


def example(text: Text, language: LanguageModel, random: Random) -> tuple[Features, dict[str, Array]]:
    """One broken document. Its labels say whether the next line continues each line, and whether any does."""
    blocks = manuscript(text, random)
    house = house_style(blocks, random)
    route = random.choices(range(len(ROUTES)), list(ROUTES.values()))[0]
    draft = list(ROUTES)[route](Job(blocks, Typesetter(blocks, house, random).lines(), house, random))
    every = split_lines(draft.paragraphs)
    origin_of = dict(zip(every, draft.origins, strict=True))
    lines = of_lines(every).lines
    origins = [origin_of[line] for line in lines]
    joins = [origin.continues_in(after) for origin, after in itertools.pairwise(origins)]
    features = Features(lines or every, language)
    return features, {
        "measures": features.measures().astype(np.float16),
        "edges": features.edges().astype(np.int16),
        "language": features.language(np.arange(len(lines))).astype(np.float16),
        "labels": np.array([[*joins, False], [not origin.last.last for origin in origins]], np.int8).T,
        "present": np.ones(len(lines), np.int8),
        "decidable": ~features.table.at_boundary,
        "route": np.full(len(lines), route, np.int8),
    }


def feature_names(language: LanguageModel) -> list[str]:
    return list(Features(split_lines(open_document(b"a").paragraphs), language).columns)


def write_shard(sources: dict[str, list[Text]], language: LanguageModel, lines: int, path: Path) -> None:
    """The shard's name seeds it, so a resumed run makes the same shards."""
    random = Random(f"{path.parent.name}/{path.name}")
    groups = list(sources.values())
    sizes = [[sum(len(block.text) for block in text.blocks) ** 0.7 for text in texts] for texts in groups]
    weights = [sum(size) ** _BALANCE for size in sizes]
    columns: dict[str, list[Array]] = defaultdict(list)
    while lines > 0:
        source = random.choices(range(len(groups)), weights)[0]
        _, rows = example(random.choices(groups[source], sizes[source])[0], language, random)
        for name, column in rows.items():
            columns[name] += column, np.zeros((GAP, *column.shape[1:]), column.dtype)
        lines -= len(rows["labels"]) + GAP
    whole = {name: np.concatenate(parts) for name, parts in columns.items()}
    np.savez(shard := io.BytesIO(), allow_pickle=False, **whole)
    save(path, shard.getvalue(), replace=True)
