"""Fits the network that scores the candidates, so that the term that was meant is as likely as can be."""

import logging
import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from linemend.lexicon.ranking.features import FEATURES
from linemend.lexicon.ranking.weights import Scorer
from linemend_training.lexicon.examples import Example

log = logging.getLogger(__name__)
_HIDDEN = 48
_BATCH = 64
_EPOCHS = 30
# A higher value of one of these never lowers a score. Rewordings avoid the definition's words, so an unconstrained
# network would learn to count a shared word against an entry.
_MONOTONIC = [
    FEATURES.index(name)
    for name in ("definition_cosine", "nearest_sentence_cosine", "last_sentence_cosine", "word_overlap")
]
_LEAST_SLOPE = 0.03


def fit_scorer(examples: list[Example]) -> Scorer:
    """The features are standardised for training, and that is folded into the weights that are returned."""
    torch.manual_seed(0)
    sample = np.vstack([example.features[:50] for example in examples]).astype(np.float64)
    mean, deviation = sample.mean(axis=0).astype(np.float32), sample.std(axis=0).clip(1e-3).astype(np.float32)
    network = _Network(len(mean))
    _train(network, [Example((features - mean) / deviation, is_answer) for features, is_answer in examples])
    (linear,), hidden, bias, (output,) = (weights.detach().numpy() for weights in network.parameters())
    return Scorer(linear / deviation, hidden / deviation, bias - hidden @ (mean / deviation), output)


class _Network(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.linear = nn.Linear(width, 1, bias=False)
        self.hidden = nn.Linear(width, _HIDDEN)
        self.output = nn.Linear(_HIDDEN, 1, bias=False)

    def loss(self, batch: list[Example]) -> Tensor:
        features = torch.from_numpy(np.vstack([example.features for example in batch]))
        flat = (self.linear(features) + self.output(self.hidden(features).tanh()))[:, 0]
        scores = pad_sequence(list(flat.split([len(example.is_answer) for example in batch])), True, -1e4)
        is_answer = pad_sequence([torch.from_numpy(example.is_answer) for example in batch], True)
        return (scores.logsumexp(1) - scores.masked_fill(~is_answer, -1e4).logsumexp(1)).mean()

    @torch.no_grad()
    def keep_monotonic(self) -> None:
        self.linear.weight[:, _MONOTONIC] = self.linear.weight[:, _MONOTONIC].clamp(min=_LEAST_SLOPE)
        self.hidden.weight[:, _MONOTONIC] = self.hidden.weight[:, _MONOTONIC].clamp(min=0)
        self.output.weight.clamp_(min=0)


def _train(network: _Network, examples: list[Example]) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02)
    steps = math.ceil(len(examples) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=_EPOCHS * steps)
    for epoch in range(_EPOCHS):
        total = 0.0
        for numbers in torch.split(torch.randperm(len(examples)), _BATCH):
            loss = network.loss([examples[at] for at in numbers])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            network.keep_monotonic()
            schedule.step()
            total += loss.item()
        log.info("Epoch %d of %d, loss %.4f", epoch + 1, _EPOCHS, total / steps)
