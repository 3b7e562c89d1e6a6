"""How often sound English writes a word, or a pair of words with a hyphen."""

import re
import zlib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from linemend._support.arrays import Array
from linemend.text.scripts import LETTER

_WORD = re.compile(f"{LETTER}+(?:-{LETTER}+)*")


def _key(word: str) -> int:
    return zlib.crc32(word.encode())


class Spelling:
    """Counts by checksum, which load at once however many words there are."""

    def __init__(self, keys: Array, counts: Array) -> None:
        self._keys, self._counts = keys, counts

    @classmethod
    def load(cls, path: Path) -> "Spelling":
        with np.load(path) as saved:
            return cls(saved["keys"], saved["counts"])

    @classmethod
    def of(cls, counts: Counter[str]) -> "Spelling":
        keyed = sorted({_key(word): min(count, 65_535) for word, count in counts.items()}.items())
        return cls(np.array([key for key, _ in keyed], np.uint32), np.array([count for _, count in keyed], np.uint16))

    def save(self, path: Path) -> None:
        np.savez_compressed(path, keys=self._keys, counts=self._counts)

    def count(self, word: str) -> int:
        key = np.uint32(_key(word))
        at = self._keys.searchsorted(key)
        return int(self._counts[at]) if at < len(self._keys) and self._keys[at] == key else 0


def spellings(text: str) -> list[str]:
    """Each word of a text, each two words that a hyphen ties, and each compound's first half with its hyphen."""
    found: list[str] = []
    for word in _WORD.findall(text):
        parts = word.split("-")
        found += parts if len(parts) == 1 else [*parts, f"{parts[0]}-", *map("-".join, pairwise(parts))]
    return found
