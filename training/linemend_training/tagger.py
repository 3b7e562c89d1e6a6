"""The BiLSTM that finds sentence ends where the stops are missing. It reads a whole paragraph in one pass."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from linemend._support.arrays import Array
from linemend.models.tokens import ALL_CAPITALS, PADDING, SHAPES, Vocabulary
from linemend.text.characters import CharClass
from linemend_training.fitting import Batch, Fit, read_shard
from linemend_training.samples import Source, quotas

LENGTH = 100
_SHARD = 25_000
_BATCH = 48
_PAIRS = 32_749
_HIDDEN = 96
# Japanese needs the most practice: it has no capitals, and one form of a verb both ends a sentence and modifies a noun.
_JAPANESE_SHARE = 5


class Tagger(nn.Module):
    """Gives the log-odds that a sentence starts at each token."""

    def __init__(self, vocabulary: int) -> None:
        super().__init__()
        self.token, self.shape, self.pair = (
            nn.Embedding(vocabulary, 40),
            nn.Embedding(SHAPES, 40),
            nn.Embedding(_PAIRS, 24),
        )
        self.reader = nn.LSTM(64, _HIDDEN, num_layers=2, bidirectional=True, batch_first=True)
        self.verdict = nn.Sequential(nn.Linear(4 * _HIDDEN, 64), nn.ReLU(), nn.Linear(64, 1))
        for table, spread in ((self.token, 0.1), (self.shape, 0.1), (self.pair, 0.02)):
            nn.init.normal_(table.weight, std=spread)

    def forward(self, tokens: Tensor, shapes: Tensor) -> Tensor:
        pairs = self.pair((pad(tokens, (1, 0))[:, :-1] * 30_011 + tokens) % _PAIRS)
        if self.training:
            pairs = pairs * (torch.rand(*tokens.shape, 1, device=tokens.device) > 0.2) / 0.8
            tokens = torch.where(torch.rand(tokens.shape, device=tokens.device) < 0.03, shapes, tokens)
        read = self.reader(torch.cat([self.token(tokens) + self.shape(shapes), pairs], 2))[0]
        odds: Tensor = self.verdict(torch.cat([pad(read, (0, 0, 1, 0))[:, :-1], read], 2))
        return odds[..., 0].float()


class _Stream:
    """A source's tokens without the stops that end its sentences."""

    def __init__(self, source: Source, vocabulary: Vocabulary) -> None:
        final = ((source.keys == ord("。")) | (source.keys == ord("."))) & (np.roll(source.labels, -1) > 0)
        self.shapes, self.labels = source.shapes[~final], source.labels[~final] > 0
        self.tokens = vocabulary.number(source.keys[~final], self.shapes).astype(np.uint16)
        self._starts = np.flatnonzero(self.labels)
        self._lengths = np.diff(self._starts, append=len(self.labels))
        had_stop = np.roll(final, -1)[~final][self._starts + self._lengths - 1]
        self._whole = np.flatnonzero((had_stop & (self._lengths < 1.5 * LENGTH)) | ~had_stop.any())
        self.is_japanese = np.mean(self.shapes == CharClass.HIRAGANA) > 0.1

    def sample(self, count: int, random: np.random.Generator) -> list[Array]:
        """Some samples are running text. The rest string unrelated sentences together, as notes and messages do."""
        running = random.integers(len(self.labels), size=(count // 3 + 1, 1)) + np.arange(LENGTH)
        chosen = random.choice(self._whole if len(self._whole) else len(self._starts), 12 * count + 1)
        lengths = self._lengths[chosen]
        strung = np.repeat(self._starts[chosen] - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
        which = np.concatenate([running, np.resize(strung, (count - count // 3, LENGTH))])
        return [column.take(which, mode="wrap") for column in (self.tokens, self.shapes, self.labels)]


def write_shards(sources: list[Source], vocabulary: Vocabulary, count: int, folder: Path, seed: int) -> None:
    random, shards = np.random.default_rng(seed), -(-count // _SHARD)
    streams = [_Stream(source, vocabulary) for source in sources]
    shares = np.array(quotas(sources, 1_000_000)) * [_JAPANESE_SHARE if stream.is_japanese else 1 for stream in streams]
    folder.mkdir(exist_ok=True)
    for shard in range(shards):
        parts = [
            stream.sample(int(count / shards * share / shares.sum()), random)
            for stream, share in zip(streams, shares, strict=True)
        ]
        order = random.permutation(sum(len(part[0]) for part in parts))
        tokens, shapes, labels = (np.concatenate(column)[order] for column in zip(*parts, strict=True))
        # Dictation and chat have no capitals to go by.
        lowered = (random.random((len(order), 1)) < 0.15) & ((shapes == CharClass.UPPER) | (shapes == ALL_CAPITALS))
        shapes[lowered] = CharClass.LOWER
        # A paragraph has padding on both sides, so some samples start and end with theirs.
        sentence = np.cumsum(labels, 1)
        outside = (random.random((len(order), 1)) < 0.25) & ((sentence == 0) | (sentence == sentence[:, -1:]))
        tokens[outside] = shapes[outside] = PADDING
        np.savez(folder / f"{shard:04}.npz", tokens=tokens, shapes=shapes, labels=labels & ~outside)


def batches(shard: Path) -> Iterator[Batch]:
    return read_shard(shard, _BATCH)


def loss(model: nn.Module, batch: Batch) -> Tensor:
    tokens, shapes, labels = batch
    return 10 * binary_cross_entropy_with_logits(model(tokens, shapes), labels.float())


def fit(vocabulary: int) -> Fit:
    return Fit("Tagger", lambda: Tagger(vocabulary), batches, loss, rate=0.004, decay=0.1)
