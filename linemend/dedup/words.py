"""Counts the words of many texts at once.

A word is a run of letters and digits, or one of jieba's words in a run of Chinese characters.
Most of the work is done on arrays, outside Python's lock, so threads share it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csc_array

from linemend._support.arrays import Array

_BATCH_CHARACTERS = 400_000
_SHORT_TEXT = 200  # In a longer one, a word of one character is not counted.
_BLANK, _LETTER, _HAN = range(3)
_CODE_POINTS = 0x110000
_CASED = 0x2D00  # Nearly all capital letters come before this.


class Counts(NamedTuple):
    """How often each text of a batch has each word. Words are in UTF-32, since they are only ever compared."""

    words: pa.Array
    matrix: csc_array


def batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= _BATCH_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


def count_words(texts: Sequence[str]) -> Counts:
    kind_of, lower = _tables()
    codes = np.frombuffer((" ".join(texts) + " ").encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = kind_of.take(codes)
    edges = _edges(codes, kinds)
    lengths = np.array([len(text) + 1 for text in texts])
    in_short_text = np.repeat(lengths <= _SHORT_TEXT, lengths)[edges[:-1]]
    is_word = (kinds[edges[:-1]] != _BLANK) & ((np.diff(edges) > 1) | in_short_text)
    pieces = pa.Array.from_buffers(
        pa.large_binary(), len(is_word), [None, pa.py_buffer(edges * 4), pa.py_buffer(lower.take(codes))]
    )
    words = pieces.filter(is_word).dictionary_encode()
    text_starts = np.cumsum([0, *lengths])
    first_words = np.searchsorted(edges[:-1][is_word], text_starts).astype(np.int32)
    each_use = csc_array(
        (np.ones(len(words), np.float32), words.indices.to_numpy(), first_words), (len(words.dictionary), len(texts))
    )
    matrix = each_use.T.tocsc()  # This sorts by word in one pass.
    matrix.sum_duplicates()
    return Counts(words.dictionary, matrix.copy())  # A copy frees the room that the repeats took.


def _edges(codes: Array, kinds: Array) -> Array:
    """Where each word or gap starts, and where the last one ends."""
    is_edge = np.ones(len(codes) + 1, bool)
    is_edge[1:-1] = kinds[1:] != kinds[:-1]
    is_han = kinds == _HAN
    if is_han.any():
        import rjieba  # Its dictionary is slow to load.

        given = np.flatnonzero(is_han | (is_edge[:-1] & np.roll(is_han, 1)))  # One blank parts each run from the next.
        words = rjieba.cut(np.where(is_han[given], codes[given], ord(" ")).tobytes().decode("utf-32-le"))
        is_edge[given[np.fromiter(map(len, words), np.int64, len(words)).cumsum()[:-1]]] = True
    return np.flatnonzero(is_edge).astype(np.int64, copy=False)


@cache
def _tables() -> tuple[Array, Array]:
    """The kind of each character, and its lower case."""
    lower = np.arange(_CODE_POINTS, dtype=np.uint32)
    kinds = np.strings.isalnum(lower.view("U1")).astype(np.uint8) * np.uint8(_LETTER)
    kinds[0x4E00:0x9FD6] = _HAN  # The range that jieba knows.
    lower[:_CASED] = [ord(chr(code).lower()[0]) for code in range(_CASED)]
    return kinds, lower
