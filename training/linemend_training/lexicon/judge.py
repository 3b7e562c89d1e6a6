"""Fits the network that weighs the signs, so that the term that was meant is as likely as can be."""

import logging

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from linemend.lexicon.fitted import Judge
from linemend.lexicon.signs import HELPING
from linemend_training.lexicon.examples import Example

log = logging.getLogger(__name__)
_HIDDEN = 48
_BATCH = 64
_EPOCHS = 30
_LEAST_HELP = 0.03


def fit_judge(examples: list[Example]) -> Judge:
    torch.manual_seed(0)
    firsts = np.vstack([example.signs[:50] for example in examples]).astype(np.float64)
    mean, spread = firsts.mean(axis=0).astype(np.float32), firsts.std(axis=0).clip(1e-3).astype(np.float32)
    network = _Network(len(mean))
    _learn(network, [Example((signs - mean) / spread, right) for signs, right in examples])
    (direct,), inward, bias, (outward,) = (weights.detach().numpy() for weights in network.parameters())
    return Judge(direct / spread, inward / spread, bias - inward @ (mean / spread), outward)


class _Network(nn.Module):
    def __init__(self, signs: int) -> None:
        super().__init__()
        self.direct = nn.Linear(signs, 1, bias=False)
        self.inward = nn.Linear(signs, _HIDDEN)
        self.outward = nn.Linear(_HIDDEN, 1, bias=False)

    def loss(self, batch: list[Example]) -> Tensor:
        signs = torch.from_numpy(np.vstack([example.signs for example in batch]))
        flat = (self.direct(signs) + self.outward(self.inward(signs).tanh()))[:, 0]
        scores = pad_sequence(list(flat.split([len(example.right) for example in batch])), True, -1e4)
        right = pad_sequence([torch.from_numpy(example.right) for example in batch], True)
        return (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).mean()

    @torch.no_grad()
    def keep_helping(self) -> None:
        """Rewordings avoid the definition's words, so a free network learns to hold a shared word against an entry."""
        self.direct.weight[:, :HELPING].clamp_(min=_LEAST_HELP)
        self.inward.weight[:, :HELPING].clamp_(min=0)
        self.outward.weight.clamp_(min=0)


def _learn(network: _Network, examples: list[Example]) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02)
    steps = -(-len(examples) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=_EPOCHS * steps)
    for epoch in range(_EPOCHS):
        total = 0.0
        for numbers in torch.split(torch.randperm(len(examples)), _BATCH):
            loss = network.loss([examples[at] for at in numbers])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            network.keep_helping()
            schedule.step()
            total += loss.item()
        log.info("Epoch %d of %d, loss %.4f", epoch + 1, _EPOCHS, total / steps)
