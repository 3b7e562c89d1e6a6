"""Training from start to finish. Each step leaves its result on disk, and a second run carries on from there."""

import json
import logging
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch

from linemend._support.saving import save
from linemend.errors import OutputError
from linemend.models import loading
from linemend.models.language import LANGUAGE, VOCABULARY, LanguageModel
from linemend.models.loading import Model
from linemend.models.tokens import Vocabulary
from linemend_training import bilstm, combiner, export, hyphens, linker, samples, spacer, tagger
from linemend_training.corpus import Corpus, Part, read_corpus
from linemend_training.documents.reading import Document, read_documents
from linemend_training.examples import Example, Material
from linemend_training.shards import SHARD, Rows, Shards, line_feature_names, line_rows, pair_feature_names, pair_rows

log = logging.getLogger(__name__)
_HELD_OUT = 20_000
# Converted documents' share of the lines. They are few, and with more the networks would learn them by heart.
_CONVERTED_LINES, _CONVERTED_PAIRS = 0.18, 0.7


@dataclass(frozen=True)
class Plan:
    samples: int  # For the BiLSTM.
    lines: int  # For the combiner.
    passes: int  # Over those lines.

    def sized_for(self, characters: int) -> Plan:
        """Chooses the counts that were left at 0. Past these, a network only learns its corpus by heart."""
        samples = self.samples or min(max(characters // 10, 400_000), 10_000_000)
        return Plan(samples, self.lines or min(max(characters // 25, 400_000), 4_500_000), self.passes)


def train(
    corpus_folder: Path,
    output: Path,
    plan: Plan,
    exclude: Path | None = None,
    threads: int = 0,
    documents: Sequence[Path] = (),
) -> None:
    if (output / loading.ABOUT).exists():
        raise OutputError("output_exists", f"{output} already holds a model; choose another folder, or add --force.")
    if threads:
        torch.set_num_threads(threads)
    corpus = read_corpus(corpus_folder, exclude, threads)
    converted = [read_documents(folder) for folder in documents]
    work = output / "checkpoints"
    sizes = {
        part: sum(len(b.text) for texts in sources.values() for t in texts for b in t.blocks)
        for part, sources in corpus.items()
    }
    plan = plan.sized_for(sum(sizes.values()))
    about = {"format": loading.FORMAT, "characters": sizes, "documents": list(map(len, converted)), **asdict(plan)}
    _claim(work, _as_json(about))
    train_readers(corpus, output, work, plan)
    about["features"] = {
        "spaces": spacer.train(corpus, LanguageModel(output, threads), output, work, plan.lines),
        "hyphens": hyphens.train(corpus, output, work, plan.lines),  # With the spellings, which the linker reads.
        **train_classifier(corpus, converted, output, work, plan, threads),
    }
    save(output / loading.ABOUT, _as_json(about))  # Last, because it marks the model as whole.
    shutil.rmtree(work)


def _as_json(about: dict[str, object]) -> bytes:
    return json.dumps(about, indent=2).encode() + b"\n"


def discard(output: Path) -> None:
    """Removes an earlier model or run from the folder, and nothing else."""
    for name in loading.FILES:
        (output / name).unlink(missing_ok=True)
    if (output / "checkpoints" / "plan.json").exists():
        shutil.rmtree(output / "checkpoints")


def _claim(work: Path, about: bytes) -> None:
    plan = work / "plan.json"
    if not work.exists():
        save(plan, about)
    elif not plan.exists() or plan.read_bytes() != about:
        raise OutputError(
            "other_run", f"{work} belongs to a run with other text or settings; choose another folder, or add --force."
        )


def train_readers(corpus: Corpus, output: Path, work: Path, plan: Plan) -> None:
    """The two BiLSTMs, which share their text and their vocabulary."""

    @cache
    def sources(part: Part) -> list[samples.Source]:
        return [samples.Source(texts) for texts in corpus[part].values()]

    if not (output / VOCABULARY).exists():
        np.save(work / VOCABULARY, samples.choose_vocabulary(sources("language")).keys)
        (work / VOCABULARY).replace(output / VOCABULARY)
    vocabulary = Vocabulary(np.load(output / VOCABULARY))
    readers = (
        (LANGUAGE, samples.write_shards, bilstm.fit(len(vocabulary)), plan.samples),
        (loading.TAGGER, tagger.write_shards, tagger.fit(len(vocabulary)), plan.samples * 3 // 16 or 1),
    )
    for name, write_shards, fit, count in readers:
        if (output / name).exists():
            continue
        shards, held_out, done = (work / f"{fit.name}-{part}" for part in ("shards", "validation", "ready"))
        if not done.exists():
            log.info("%s: making %s samples", fit.name, f"{count:,}")
            write_shards(sources("language"), vocabulary, count, shards, 0)
            write_shards(sources("validation"), vocabulary, min(_HELD_OUT, count // 100 + 100), held_out, 1)
            done.touch()
        validation = sorted(held_out.iterdir())
        network = fit.run(sorted(shards.iterdir()), validation, work / f"{fit.name}.pt")
        tokens, shapes, _ = next(fit.batches(validation[0]))
        difference = export.export_language(network, tokens, shapes, output / name)
        log.info("%s exported; it differs from torch by at most %.4f", fit.name, difference)


def train_classifier(
    corpus: Corpus, documents: list[list[Document]], output: Path, work: Path, plan: Plan, threads: int
) -> dict[str, list[str]]:
    """The combiner, and then the linker on what the combiner finds. Returns the names of their features."""
    sound = {text.source: [each.text for each in own if each.text] for own in documents for _, text, _ in own if text}
    material = Material(
        corpus["combiner"] | sound, [[each for one in own for each in one.routes.values()] for own in documents]
    )
    held_out = Material(corpus["validation"], [])

    def write(
        name: str, rows_of: Callable[[Example, Model], Rows], lines: int, share: float
    ) -> tuple[list[Path], Path]:
        paths = [work / name / f"{number:04}.npz" for number in range(-(-lines // SHARD))]
        validation = work / name / "validation.npz"
        Shards(held_out, output, rows_of, min(SHARD // 4, lines), 0).write([validation], 1)
        Shards(material, output, rows_of, min(SHARD, lines), share).write(paths, threads or os.cpu_count() or 1)
        return paths, validation

    _train_combiner(*write("combiner", line_rows, plan.lines, _CONVERTED_LINES), output, work, plan.passes)
    _train_linker(*write("linker", pair_rows, plan.lines // 3, _CONVERTED_PAIRS), output, work, plan.passes)
    names = {"combiner": line_feature_names(LanguageModel(output, threads))}
    return names | {"linker": pair_feature_names(Model(output, threads, names))}


def _train_combiner(shards: list[Path], validation: Path, output: Path, work: Path, passes: int) -> None:
    features, end_tokens, language, *_ = next(combiner.batches(validation))
    network = combiner.fit(features.shape[2]).run(shards * passes, [validation], work / "combiner.pt")
    difference = export.export_combiner(network, features, end_tokens, language, output / loading.COMBINER)
    log.info("Combiner exported; it differs from torch by at most %.4f", difference)


def _train_linker(shards: list[Path], validation: Path, output: Path, work: Path, passes: int) -> None:
    features, _ = next(linker.batches(validation))
    network = linker.fit(features.shape[1]).run(shards * passes, [validation], work / "linker.pt")
    export.export_perceptron(network, features, output / loading.LINKER)
