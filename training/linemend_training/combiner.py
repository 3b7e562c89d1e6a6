"""The combiner: a small convolutional network over lines, so that each break is weighed with its neighbours."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, pad

from linemend.detect.classifier import in_doubt
from linemend.detect.features.matrix import COMMON_TOKENS, LANGUAGE
from linemend.models.tokens import SHAPES
from linemend.text.markers import CLASSES
from linemend_training.fitting import Batch, Fit

DILATIONS = (1, 1, 2, 4, 8, 1)  # Their sum may not pass linemend.detect.classifier.SIGHT.
_WIDTH = 96
_ROWS = 250  # In a sequence.
_STEPS, _FEWEST_SEQUENCES = 25, 8  # In a shard, and in a step.
_DROPOUT = 0.1
_COLUMNS = ("features", "end_tokens", "language", "labels", "present", "weights")
_OUTPUTS = (1.0, 0.3, 0.3)  # How much each counts: joins the next line, is cut, continues an earlier one.


class _Neighbours(nn.Module):
    """Mixes each line with the lines `dilation` above and below it."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(_WIDTH)
        self.mix = nn.Sequential(nn.Linear(3 * _WIDTH, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, _WIDTH))

    def forward(self, lines: Tensor, present: Tensor | float) -> Tensor:
        own, step = self.norm(lines) * present, self.dilation
        padded = pad(own, (0, 0, step, step))
        mixed: Tensor = self.mix(torch.cat([padded[:, : -2 * step], own, padded[:, 2 * step :]], 2))
        return lines + dropout(mixed, _DROPOUT, self.training)


class Combiner(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.token, self.shape = nn.Embedding(COMMON_TOKENS, 12), nn.Embedding(SHAPES, 12)
        self.marker = nn.Embedding(len(CLASSES), 8)
        self.line = nn.Sequential(
            nn.Linear(features + 4 * 12 + 8 + len(LANGUAGE), 160), nn.ReLU(), nn.Linear(160, _WIDTH)
        )
        self.layers = nn.ModuleList(map(_Neighbours, DILATIONS))
        self.output = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(_OUTPUTS)))
        for table, spread in ((self.token, 0.05), (self.shape, 0.5), (self.marker, 0.5)):
            nn.init.normal_(table.weight, std=spread)

    def forward(self, features: Tensor, end_tokens: Tensor, language: Tensor, present: Tensor | None = None) -> Tensor:
        tokens, shapes = end_tokens[..., :4], end_tokens[..., 4:8]
        if self.training:
            tokens = torch.where(torch.rand(tokens.shape, device=tokens.device) < 0.1, shapes, tokens)
        words = (self.token(tokens) + self.shape(shapes)).flatten(2)
        lines = self.line(torch.cat([features, words, self.marker(end_tokens[..., 8]), language], 2))
        for layer in self.layers:
            lines = layer(lines, 1.0 if present is None else present)
        odds: Tensor = self.output(lines)
        return odds.float()


def batches(shard: Path) -> Iterator[Batch]:
    with np.load(shard) as saved:
        columns = [torch.from_numpy(saved[name]) for name in _COLUMNS]
    rows = min(_ROWS, len(columns[0]))
    count = len(columns[0]) // rows
    sequences = [column[: count * rows].reshape(count, rows, -1) for column in columns]
    for chosen in torch.split(torch.randperm(count), max(count // _STEPS, _FEWEST_SEQUENCES)):
        yield tuple(
            each[chosen].int() if name == "end_tokens" else each[chosen].float()
            for name, each in zip(_COLUMNS, sequences, strict=True)
        )


def both_passes(model: nn.Module, batch: Batch) -> tuple[Tensor, Tensor]:
    """As linemend.detect.classifier does it: without the BiLSTM, then with it where the first pass was in doubt."""
    features, end_tokens, language, _, present, _ = batch
    first = model(features, end_tokens, torch.zeros_like(language), present)
    if model.training:  # The BiLSTM knows its own corpus's habits better than it will know a user's.
        language = language + torch.randn_like(language) * language.new_tensor([0, 0.25, 0.15, 0.15, 0, 0])
    doubtful = torch.from_numpy(in_doubt(first.detach().cpu().numpy()))[..., None].to(first.device)
    return first, model(features, end_tokens, language * doubtful * present, present)


def loss(model: nn.Module, batch: Batch) -> Tensor:
    *_, labels, present, trust = batch
    weights = trust * trust.new_tensor(_OUTPUTS)
    first, second = (
        binary_cross_entropy_with_logits(odds, labels, weights, reduction="sum") for odds in both_passes(model, batch)
    )
    return (0.4 * first + second) / present.sum().clamp(min=1)


def fit(features: int) -> Fit:
    return Fit("Combiner", lambda: Combiner(features), batches, loss, rate=0.002, decay=0.05)
