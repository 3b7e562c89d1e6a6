"""How often sound English writes a word, two words with a hyphen, or a word as part of a longer one.

Besides words, the table counts these spellings, all in lower case:

    "well-known"   two words that a hyphen ties
    "well-"        a word before a hyphen
    "-known"       a word after one
    "micro+"       the start of a longer word whose rest is a word too; each longer word counts once
    "+ness"        the end of one
"""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np

from linemend._support.arrays import Array
from linemend.text.scripts import LETTER

WORD = re.compile(f"{LETTER}+(?:-{LETTER}+)*")
_KEY_MASK = (1 << 29) - 1  # One unknown word in a thousand passes for a known one, and most of those for a rare one.
_MANY_WORDS = 60
_STEPS = 2  # Counts are stored as logarithms, with this many steps for each doubling.
_COUNTS = np.concatenate([[0], 2 ** (np.arange(255) / _STEPS)]).clip(max=1e9).astype(np.float32)


def _keys(words: Iterable[str]) -> Array:
    return np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint32) & np.uint32(_KEY_MASK)


class Spelling:
    """Two counts for each spelling: in the training corpus, and in a billion words of general English.

    The corpus is clean and has hyphens. The general list has far more words, with common misspellings and pieces of
    words among them. Spellings are stored by checksum, so the table loads at once however large it is.
    """

    def __init__(self, keys: Array, levels: Array) -> None:
        self._keys, self._levels = keys, levels
        self._key_list = keys.data

    @classmethod
    def load(cls, path: Path) -> Spelling:
        with np.load(path) as saved:
            gaps = saved["gaps"].T.copy().view("<u4").ravel()
            return cls(np.cumsum(gaps, dtype=np.uint32), saved["levels"])

    @classmethod
    def of(cls, in_corpus: Mapping[str, float], in_general: Mapping[str, float]) -> Spelling:
        keys = np.unique(_keys([*in_corpus, *in_general]))
        levels = np.zeros((2, len(keys)), np.uint8)
        for row, counts in zip(levels, (in_corpus, in_general), strict=True):
            logarithms = np.log2(np.fromiter(counts.values(), float))
            np.maximum.at(row, keys.searchsorted(_keys(counts)), np.round(logarithms * _STEPS + 1).astype(np.uint8))
        return cls(keys, levels)

    def save(self, path: Path) -> None:
        # The gaps between sorted keys are small, and compress best with each of their four bytes in a row of its own.
        gaps = np.diff(self._keys, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4)
        np.savez_compressed(path, gaps=gaps.T.copy(), levels=self._levels)

    def count(self, spelling: str) -> float:
        """In the corpus, to within a fifth."""
        return self.both_counts(spelling)[0]

    def is_prefix(self, word: str) -> bool:
        """Whether many words are made by putting it before another, as with "micro" and "over"."""
        return self.count(word.lower() + "+") >= _MANY_WORDS

    def both_counts(self, spelling: str) -> tuple[float, float]:
        """In the corpus, and in general English."""
        key = zlib.crc32(spelling.encode()) & _KEY_MASK
        at = bisect_left(self._key_list, key)
        if at == len(self._key_list) or self._key_list[at] != key:
            return 0.0, 0.0
        return _COUNTS.item(self._levels.item(0, at)), _COUNTS.item(self._levels.item(1, at))

    def counts(self, spellings: Iterable[str]) -> Array:
        """For many spellings at once, a row of their counts in the corpus and a row of those in general English."""
        keys = _keys(spellings)
        places = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == keys, _COUNTS[self._levels[:, places]], np.float32(0))


def spellings(text: str) -> list[str]:
    """Each word of a text, each two words that a hyphen ties, and each of those two with its hyphen."""
    found: list[str] = []
    for word in WORD.findall(text):
        parts = word.split("-")
        found += parts
        for head, tail in pairwise(parts):
            found += (f"{head}-{tail}", f"{head}-", f"-{tail}")
    return found
