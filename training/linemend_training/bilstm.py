"""The BiLSTM, read at `<sep>`, and how it is fitted."""

from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from linemend.models.tokens import SHAPES, SIDE
from linemend_training.fitting import Batch, Fit, read_shard

_BATCH = 512
_PAIRS = 65_521
_HIDDEN = 128


class BiLSTM(nn.Module):
    """Says whether the gap in `left <sep> right` is inside a sentence, ends one, or ends a paragraph.

    With one layer, the output at `<sep>` depends on the left text alone going forward and on the right text alone
    going backward, so each direction runs over its own side and no further.
    """

    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.token = nn.Embedding(vocabulary, 48)
        self.shape = nn.Embedding(SHAPES, 48)
        self.pair = nn.Embedding(_PAIRS, 24)  # Hashed neighbours: most Chinese words are two characters long.
        self.sep = nn.Parameter(torch.zeros(1, 1, 72))
        self.rightward = nn.LSTM(72, _HIDDEN)
        self.leftward = nn.LSTM(72, _HIDDEN)
        self.verdict = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * _HIDDEN + 24, 192), nn.ReLU(), nn.Linear(192, 3))
        for table, spread in ((self.token, 0.1), (self.shape, 0.1), (self.pair, 0.02)):
            nn.init.normal_(table.weight, std=spread)

    def forward(self, tokens: Tensor, shapes: Tensor) -> Tensor:
        tokens, shapes = tokens.T, shapes.T
        pairs = self.pair((tokens[:-1] * 30_011 + tokens[1:]) % _PAIRS)
        if self.training:
            pairs = pairs * (torch.rand(*pairs.shape[:2], 1, device=tokens.device) > 0.35) / 0.65
            tokens = torch.where(torch.rand(tokens.shape, device=tokens.device) < 0.05, shapes, tokens)
        singles = self.token(tokens) + self.shape(shapes)
        across = pairs[SIDE - 1]
        nothing, sep = torch.zeros_like(pairs[:1]), self.sep.expand(1, tokens.shape[1], -1)
        left = torch.cat([singles[:SIDE], torch.cat([nothing, pairs[: SIDE - 1]])], 2)
        right = torch.cat([singles[SIDE:], torch.cat([pairs[SIDE:], nothing])], 2).flip(0)
        forward = self.rightward(torch.cat([left, sep]))[1][0][0]
        backward = self.leftward(torch.cat([right, sep]))[1][0][0]
        logits: Tensor = self.verdict(torch.cat([forward, backward, across], 1))
        return logits.float().log_softmax(1)


def batches(shard: Path) -> Iterator[Batch]:
    return read_shard(shard, _BATCH)


def loss(model: nn.Module, batch: Batch) -> Tensor:
    tokens, shapes, labels = batch
    return cross_entropy(model(tokens, shapes), labels.long())


def fit(vocabulary: int) -> Fit:
    return Fit("BiLSTM", lambda: BiLSTM(vocabulary), batches, loss, rate=0.003, decay=0.15)
