"""A small network that answers one question from a row of named features."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from linemend.detect.features.line_table import Columns
from linemend_training import export
from linemend_training.fitting import Batch, Fit

LABEL = "label"
_UNITS, _PASSES = 48, 8


def train(examples: Columns, validation: Columns, work: Path, path: Path) -> list[str]:
    """Writes the network to `path`, and returns the names of its inputs. The last column of each set is LABEL."""
    names = [name for name in examples if name != LABEL]
    shard, held_out = work / f"{path.stem}.npy", work / f"{path.stem}-validation.npy"
    for file, columns in ((shard, examples), (held_out, validation)):
        np.save(file, np.stack(list(columns.values()), 1, dtype=np.float32))
    fit = Fit(path.stem.capitalize(), lambda: _network(len(names)), _batches, _loss, rate=0.004, decay=0.05)
    network = fit.run([shard] * _PASSES, [held_out], work / f"{path.stem}.pt")
    export.export_perceptron(network, next(_batches(held_out))[0], path)
    return names


def _network(inputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, _UNITS), nn.ReLU(), nn.Linear(_UNITS, _UNITS), nn.ReLU(), nn.Linear(_UNITS, 1)
    )


def _batches(shard: Path) -> Iterator[Batch]:
    rows = torch.from_numpy(np.load(shard))
    return ((batch[:, :-1], batch[:, -1:]) for batch in torch.split(rows[torch.randperm(len(rows))], 256))


def _loss(network: nn.Module, batch: Batch) -> torch.Tensor:
    return binary_cross_entropy_with_logits(network(batch[0]).float(), batch[1])
