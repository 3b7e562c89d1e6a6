"""Writes the shards that the combiner and the linker learn from, with the features that the library itself finds."""

import io
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from random import Random

import numpy as np

from linemend._support.arrays import Array
from linemend._support.saving import save
from linemend.detect.classifier import combined
from linemend.detect.continuations import candidate_pairs
from linemend.detect.features.matrix import Features
from linemend.detect.features.pairs import pair_features
from linemend.document.blocks import Layout, Paragraph, RunFormat
from linemend.document.lines import split_lines
from linemend.models.language import LanguageModel
from linemend.models.loading import Model
from linemend_training.examples import Example, Material

log = logging.getLogger(__name__)
SHARD = 100_000  # Lines.
GAP = 8  # Empty rows between documents: as far as any one layer of the combiner reaches.
_MOST_PAIRS = 12  # That one document counts for. Two columns that were read across give hundreds.
Rows = dict[str, Array]


def line_rows(example: Example, model: Model) -> Rows:
    features, (labels, weights) = example.features, example.labels.by_line()
    rows: Rows = {
        "features": features.matrix().astype(np.float16),
        "end_tokens": features.end_tokens().astype(np.int16),
        "language": features.language(np.arange(len(labels))).astype(np.float16),
        "labels": labels.astype(np.int8),
        "weights": weights.astype(np.float16),
        "present": np.ones(len(labels), np.int8),
    }
    return {name: np.concatenate([each, np.zeros((GAP, *each.shape[1:]), each.dtype)]) for name, each in rows.items()}


def pair_rows(example: Example, model: Model) -> Rows:
    predictions = combined(example.features, model, lambda _: None)
    rows, later = candidate_pairs(example.features, predictions)
    if not len(rows):
        return {}
    columns = pair_features(example.features, predictions, model, rows, later)
    known = np.array(list(map(example.labels.continues, rows.tolist(), later.tolist(), strict=True)), np.float32)
    known[:, 1] *= _MOST_PAIRS / max(float(known[:, 0].sum()), _MOST_PAIRS)
    return {"features": np.stack(list(columns.values()), 1, dtype=np.float32), "labels": known}


def _probe(language: LanguageModel) -> Features:
    return Features(split_lines([Paragraph(text, [(text, RunFormat())], Layout()) for text in "ab"]), language)


def line_feature_names(language: LanguageModel) -> list[str]:
    return list(_probe(language).columns)


def pair_feature_names(model: Model) -> list[str]:
    features = _probe(model.language)
    return list(pair_features(features, combined(features, model, lambda _: None), model, np.array([0]), np.array([1])))


@dataclass(frozen=True)
class Shards:
    material: Material
    folder: Path  # Of the model so far.
    rows_of: Callable[[Example, Model], Rows]
    lines: int  # In each shard.
    converted_share: float

    def write(self, paths: list[Path], processes: int) -> None:
        """Writes those that are missing. A shard's name seeds it, so a resumed run makes the same shards."""
        missing = [path for path in paths if not path.exists()]
        if missing:
            log.info("Making %d shards in %s", len(missing), missing[0].parent)
        if (processes := min(processes, len(missing))) < 2:
            self._write_each(missing)
            return
        with ProcessPoolExecutor(processes, get_context("spawn")) as pool:
            list(pool.map(self._write_each, [missing[first::processes] for first in range(processes)]))

    def _write_each(self, paths: list[Path]) -> None:
        model = Model(self.folder, 1, {"combiner": line_feature_names(LanguageModel(self.folder, 1))})
        for path in paths:
            np.savez(shard := io.BytesIO(), allow_pickle=False, **self._rows(model, path))
            save(path, shard.getvalue(), replace=True)

    def _rows(self, model: Model, path: Path) -> Rows:
        random, columns = Random(f"{path.parent.name}/{path.name}"), defaultdict[str, list[Array]](list)
        lines = converted_lines = 0
        while lines < self.lines:
            converted = converted_lines < self.converted_share * lines
            if example := self.material.draw(converted, model.language, random):
                for name, column in self.rows_of(example, model).items():
                    columns[name].append(column)
                lines += (drawn := len(example.features.table) + GAP)
                converted_lines += drawn if converted else 0
        return {name: np.concatenate(parts) for name, parts in columns.items()}
