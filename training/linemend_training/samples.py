"""Labelled breaks for the BiLSTM, made from sound text without any labelling, and saved as shuffled shards.

A sample is the tokens on each side of a gap. Every other break in it is hidden, as it is when a document is repaired.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from linemend._support.arrays import Array
from linemend.models.tokens import ALL_CAPITALS, PADDING, SIDE, Tokens, Vocabulary, around
from linemend.text.characters import Characters, CharClass
from linemend.text.stops import sentence_starts
from linemend_training.corpus import Text

INSIDE_SENTENCE, SENTENCE_END, PARAGRAPH_END = range(3)
SHARD = 200_000
_VOCABULARY = 24_000
_SENTENCE_TOKENS = range(2, 400)
_BALANCE = 0.65  # A source's share grows as its size to this power, so that statutes do not drown the rest.


class Source:
    """One source as a stream of tokens, with the label of the gap before each."""

    def __init__(self, texts: list[Text]) -> None:
        paragraphs = [paragraph for number, text in enumerate(texts) for paragraph in _as_printed(text, number)]
        tokens = Tokens(Characters("\n".join(paragraphs) + "\n"))
        every = np.arange(len(tokens))
        self.keys, self.shapes = tokens.keys(every), tokens.shapes(every)
        self.labels = np.zeros(len(tokens), np.uint8)
        offsets = np.cumsum([0, *(len(paragraph) + 1 for paragraph in paragraphs[:-1])])
        sentences = [
            at + start for at, text in zip(offsets.tolist(), paragraphs, strict=True) for start in sentence_starts(text)
        ]
        for label, places in ((SENTENCE_END, np.array(sentences, int)), (PARAGRAPH_END, offsets)):
            self.labels[np.searchsorted(tokens.starts, places).clip(max=len(tokens) - 1)] = label
        starts = np.flatnonzero(self.labels)
        usable = self._usable_sentences(starts)
        self.ends = starts[1:][usable[1:] | usable[:-1]]
        inside = np.repeat(usable, np.diff(starts, append=len(tokens))) & (self.labels == INSIDE_SENTENCE)
        self.cuts = np.flatnonzero(inside).astype(np.int32)

    def _usable_sentences(self, starts: Array) -> Array:
        """Not repeats, nor sentences too short, too long or full of symbols. Those still serve as context."""
        lengths = np.diff(starts, append=len(self.keys))
        words = (self.shapes <= CharClass.KATAKANA) | (self.shapes >= ALL_CAPITALS)
        wordy = np.add.reduceat(words, starts, dtype=np.int32) * 2 >= lengths
        fingerprints = np.add.reduceat(self.keys.astype(np.uint64) ** 3, starts)
        first = np.zeros(len(starts), bool)
        first[np.unique(fingerprints, return_index=True)[1]] = True
        return first & wordy & (lengths >= _SENTENCE_TOKENS.start) & (lengths < _SENTENCE_TOKENS.stop)

    def gaps(self, count: int, random: np.random.Generator) -> Array:
        """Sentence and paragraph ends in their natural proportion, and cuts, many of which look like ends."""
        before, after = self.shapes[self.cuts - 1], self.shapes[self.cuts]
        capital_or_number = (after == CharClass.UPPER) | (after == CharClass.DIGIT) | (after >= ALL_CAPITALS)
        punctuation = (before > CharClass.KATAKANA) & (before < ALL_CAPITALS)
        deceptive = self.cuts[capital_or_number | punctuation | (after == CharClass.OPEN)]
        shares: list[tuple[Array, float]] = [(self.ends, 0.55), (self.cuts, 0.3), (deceptive, 0.15)]
        return np.concatenate([np.resize(random.permutation(p), int(count * s)) for p, s in shares if len(p)])


def _as_printed(text: Text, number: int) -> Iterator[str]:
    """The corpus drops the bullets of list items. Half of the documents get theirs back."""
    for kind, paragraph in text.blocks:
        unmarked = kind == "item" and number % 2 and paragraph[0].isalpha() and paragraph[1:2] not in "、\u3000.)"
        yield "• " + paragraph if unmarked else paragraph


def quotas(sources: list[Source], count: int) -> list[int]:
    weights = np.array([len(source.ends) + 1 for source in sources]) ** _BALANCE
    return [int(quota) for quota in count * weights / weights.sum()]


def choose_vocabulary(sources: list[Source]) -> Vocabulary:
    counts: Counter[int] = Counter()
    for source in sources:
        keys, seen = np.unique(source.keys, return_counts=True)
        weight = len(source.keys) ** (_BALANCE - 1)
        counts.update(dict(zip(keys[seen > 1].tolist(), (seen[seen > 1] * weight).tolist(), strict=True)))
    return Vocabulary(np.array([key for key, _ in counts.most_common(_VOCABULARY)], np.uint32))


def write_shards(sources: list[Source], vocabulary: Vocabulary, count: int, folder: Path, seed: int) -> None:
    """Every shard holds every source, so that training can stream them one at a time."""
    random = np.random.default_rng(seed)
    folder.mkdir(exist_ok=True)
    shards = -(-count // SHARD)
    gaps = [
        random.permutation(source.gaps(quota, random))
        for source, quota in zip(sources, quotas(sources, count), strict=True)
    ]
    numbers = [vocabulary.number(source.keys, source.shapes).astype(np.uint16) for source in sources]
    for shard in range(shards):
        parts = [_cut(*each[:2], each[2][shard::shards], random) for each in zip(sources, numbers, gaps, strict=True)]
        tokens, shapes, labels = (np.concatenate(column) for column in zip(*parts, strict=True))
        order = random.permutation(len(labels))
        np.savez(folder / f"{shard:04}.npz", tokens=tokens[order], shapes=shapes[order], labels=labels[order])


def _cut(source: Source, numbers: Array, gaps: Array, random: np.random.Generator) -> tuple[Array, Array, Array]:
    labels, which = source.labels[gaps], around(gaps, gaps)
    # People leave the stop off far more paragraphs than an edited corpus does.
    stopped = np.isin(source.shapes[gaps - 1], [CharClass.STOP, CharClass.PERIOD, CharClass.SEMICOLON])
    which[stopped & (labels == PARAGRAPH_END) & (random.random(len(gaps)) < 0.12), :SIDE] -= 1
    tokens, shapes = numbers.take(which, mode="wrap"), source.shapes.take(which, mode="wrap")
    reach = np.where(random.random((len(gaps), 2)) < 0.08, random.integers(2, SIDE, (len(gaps), 2)), SIDE)
    places = np.arange(-SIDE, SIDE)
    cropped = (places < -reach[:, :1]) | (places >= reach[:, 1:])
    tokens[cropped] = shapes[cropped] = PADDING
    return tokens, shapes, labels
