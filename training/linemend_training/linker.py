"""The linker: a small network that says whether a later line continues a cut one."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from linemend_training.fitting import Batch, Fit

_WIDTH, _BATCH = 128, 256


def network(features: int) -> nn.Module:
    return nn.Sequential(
        *(nn.Dropout(0.05), nn.Linear(features, _WIDTH), nn.ReLU()),
        *(nn.Dropout(0.2), nn.Linear(_WIDTH, _WIDTH // 2), nn.ReLU()),
        nn.Linear(_WIDTH // 2, 1),
    )


def batches(shard: Path) -> Iterator[Batch]:
    with np.load(shard) as saved:
        features, labels = torch.from_numpy(saved["features"]), torch.from_numpy(saved["labels"])
    return ((features[chosen], labels[chosen]) for chosen in torch.split(torch.randperm(len(labels)), _BATCH))


def loss(model: nn.Module, batch: Batch) -> Tensor:
    features, known = batch
    return binary_cross_entropy_with_logits(model(features).float(), known[:, :1], known[:, 1:])


def fit(features: int) -> Fit:
    return Fit("Linker", lambda: network(features), batches, loss, rate=0.003, decay=0.1)
