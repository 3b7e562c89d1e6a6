"""What each group of features adds: trains a small combiner without it, and scores that on a benchmark."""

import argparse
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import torch
from accuracy import ROUTES

import linemend
from linemend.detect.features.matrix import LANGUAGE, Features
from linemend.document.lines import split_lines
from linemend.formats.registry import open_document
from linemend.models import loading
from linemend_training import combiner, corpus, export, scoring
from linemend_training.examples import Material
from linemend_training.shards import SHARD, Shards, line_rows

SHARDS, PASSES = 8, 2


class Blinkered(combiner.Combiner):
    def __init__(self, features: torch.Tensor, language: torch.Tensor, neighbours: bool) -> None:
        super().__init__(len(features))
        self._masks = features, language
        for layer in () if neighbours else self.layers:  # It still sees the next line, without which there is no break.
            layer.dilation = 1
        if not neighbours:
            del self.layers[1:]

    def forward(self, features, end_tokens, language, present=None):
        return super().forward(features * self._masks[0], end_tokens, language * self._masks[1], present)


def variants(groups: dict[str, dict]) -> dict[str, set[str]]:
    return {
        "nothing": set(),
        "the nine rules": set(groups["rules"]),
        "geometry": set(groups["geometry"]),
        "other formatting": set(groups["formatting"]),
        "captions, citations": set(groups["purpose"]),
        "context": set(groups["context"]),
        "the BiLSTM": set(LANGUAGE[1:4]),
        "jieba": set(LANGUAGE[4:]),
    }


def make_shards(shared: Path, folder: Path) -> None:
    texts = corpus.read_corpus(shared / "corpus", shared / "bench/excluded-from-training.tsv")
    names = {"combiner": [f"{number:04}" for number in range(SHARDS)], "validation": ["validation"]}
    for part, own in names.items():
        writer = Shards(Material(texts[part], []), loading.SHIPPED, line_rows, SHARD, 0)
        writer.write([folder / f"{name}.npz" for name in own], 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with bench/ and corpus/")
    parser.add_argument("--shards", type=Path, help="the combiner's shards from a training run, to save making them")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    language = loading.load(None, 1).language
    features = Features(split_lines(open_document(b"a\nb").paragraphs), language)
    print(f"{'Without':18}{'loss':>7}" + "".join(f"{route:>11}" for route in ROUTES))
    with tempfile.TemporaryDirectory() as scratch:
        if not (shards := arguments.shards):
            make_shards(arguments.shared, shards := Path(scratch))
        validation = shards / "validation.npz"
        for name, hidden in variants(features.groups).items():
            folder = shutil.copytree(loading.SHIPPED, Path(scratch, name))
            masks = [
                torch.tensor([float(each not in hidden) for each in names]) for names in (features.columns, LANGUAGE)
            ]
            fit = replace(combiner.fit(0), build=lambda masks=masks, name=name: Blinkered(*masks, name != "context"))
            network = fit.run(sorted(shards.glob("0*.npz"))[:SHARDS] * PASSES, [validation], folder / "checkpoint")
            export.export_combiner(network, *next(combiner.batches(validation))[:3], folder / loading.COMBINER)
            options = linemend.Options(model=folder, threads=1)
            scores = scoring.scores(list(scoring.judge_cases(arguments.shared / "bench", options, ROUTES)))
            errors = "".join(f"{scores[route]['error']:11.2f}" for route in ROUTES)
            print(f"{name:18}{fit.validate(network, [validation]):7.3f}{errors}", flush=True)
