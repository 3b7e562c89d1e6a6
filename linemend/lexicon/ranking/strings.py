"""Lists and maps of strings that are held in arrays, so that an index opens without a Python object for each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from linemend._support.arrays import Array


@dataclass(frozen=True)
class Strings:
    utf8: Array
    offsets: Array  # Where each string starts, and where the last one ends.

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode() for string in strings]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, at: int) -> str:
        return self.utf8[self.offsets[at] : self.offsets[at + 1]].tobytes().decode()


@dataclass(frozen=True)
class Positions:
    """Finds where a string stood in a list, by binary search."""

    sorted_strings: Strings
    positions: Array

    @classmethod
    def of(cls, strings: Sequence[str]) -> Self:
        order = sorted(range(len(strings)), key=strings.__getitem__)
        return cls(Strings.of(strings[at] for at in order), np.array(order, np.int32))

    def find(self, string: str) -> list[int]:
        """Every position of `string`, in ascending order."""
        start, end = bisect_left(self.sorted_strings, string), bisect_right(self.sorted_strings, string)
        return [int(position) for position in self.positions[start:end]]
