"""The training loop of every network: stream shards from disk, and leave a checkpoint after each."""

import io
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from linemend._support.saving import save

log = logging.getLogger(__name__)
Batch = tuple[Tensor, ...]
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@dataclass(frozen=True)
class Fit:
    name: str
    build: Callable[[], nn.Module]
    batches: Callable[[Path], Iterator[Batch]]
    loss: Callable[[nn.Module, Batch], Tensor]
    rate: float
    decay: float

    def run(self, shards: list[Path], validation: list[Path], checkpoint: Path) -> nn.Module:
        """Carries on from `checkpoint` if it exists, and ends with the weights that an unbroken run would have."""
        torch.manual_seed(0)
        model = self.build().to(_DEVICE)
        optimiser = torch.optim.AdamW(model.parameters(), self.rate, weight_decay=self.decay, fused=True)
        done = 0
        if checkpoint.exists():
            state = torch.load(checkpoint, _DEVICE, weights_only=True)
            model.load_state_dict(state["model"])
            optimiser.load_state_dict(state["optimiser"])
            done = state["done"]
            log.info("%s: resuming after shard %d of %d", self.name, done, len(shards))
        for number in range(done, len(shards)):
            torch.manual_seed(number)
            optimiser.param_groups[0]["lr"] = self.rate * min(1.0, 1.5 * (1 - (number + 0.5) / len(shards)))
            trained = self._learn(model.train(), optimiser, shards[number])
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": number + 1}
            torch.save(state, buffer := io.BytesIO())
            save(checkpoint, buffer.getvalue(), replace=True)
            held_out = self.validate(model.eval(), validation)
            log.info(
                "%s: shard %d of %d, loss %.4f, held out %.4f", self.name, number + 1, len(shards), trained, held_out
            )
        return model.cpu().eval()

    def _on_device(self, shard: Path) -> Iterator[Batch]:
        return (tuple(each.to(_DEVICE) for each in batch) for batch in self.batches(shard))

    def _learn(self, model: nn.Module, optimiser: torch.optim.Optimizer, shard: Path) -> float:
        losses = []
        for batch in self._on_device(shard):
            with _fast_arithmetic():
                loss = self.loss(model, batch)
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            losses.append(loss.item())
        return sum(losses) / len(losses)

    @torch.no_grad()
    def validate(self, model: nn.Module, shards: list[Path]) -> float:
        with _fast_arithmetic():
            losses = [self.loss(model, batch).item() for shard in shards for batch in self._on_device(shard)]
        return sum(losses) / len(losses)


def read_shard(shard: Path, size: int) -> Iterator[Batch]:
    """Batches of a BiLSTM's tokens, shapes and labels."""
    with np.load(shard) as saved:
        columns = [torch.from_numpy(saved[name].astype(np.int32)) for name in ("tokens", "shapes", "labels")]
    return zip(*(torch.split(column, size) for column in columns), strict=True)


def _fast_arithmetic() -> torch.autocast:
    """bfloat16 is quicker only where the processor has instructions for it."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())
