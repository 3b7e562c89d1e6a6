"""Counts the words of many texts at once.

A word is a run of letters, digits and combining marks, or one of jieba's words in a run of Chinese characters.
Most of the work is done on arrays, outside the global interpreter lock, so threads share it.
"""

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy.sparse import csc_array

from linemend._support.arrays import Array
from linemend.text.scripts import HAN

_BATCH_CHARACTERS = 400_000
_SINGLE_CHARACTERS_UP_TO = 200  # In a longer text, a word of one character is not counted.
_SHORT_WORDS, _SHORT_CHARACTERS = 40, 400  # A text within both is short: a sentence or two.
_SEPARATOR, _LETTER, _HAN = range(3)
_CASED_END = 0x2D00  # Nearly all capital letters come before this code point,
_MARKS_END = 0x20000  # and all vowel signs and accents before this one.
# The punctuation that copies of a short text may differ in. The marks in 1.5, !=, 5! and 12" are part of what it says.
_PUNCTUATION = re.compile(r"""(?:[.,;:…]|(?<!\d)!)+(?=["”’)]*(?:\s|$))|[。，、；！।]|：(?!\d)|(?<!\d)["“”«»「」]""")


class WordCounts(NamedTuple):
    """The words of a batch of texts."""

    words: pa.Array  # In UTF-32, since they are only ever compared.
    matrix: csc_array  # How often each text (a row) has each word (a column).
    wordings: pa.Array  # Each short text without its case, spacing and sentence punctuation. Null for the others.


def batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + 1
        if size >= _BATCH_CHARACTERS or end == len(texts):
            yield texts[start:end]
            start, size = end, 0


def count_words(texts: Sequence[str]) -> WordCounts:
    """Tokenises the texts, in lower case. It is safe to call from several threads."""
    class_of, lower = _character_tables()
    codes = np.frombuffer((" ".join(texts) + " ").encode("utf-32-le", "surrogatepass"), np.uint32)
    classes = class_of.take(codes)
    boundaries = _boundaries(codes, classes)
    starts = boundaries[:-1]
    lengths = np.array([len(text) + 1 for text in texts])
    may_be_single = np.repeat(lengths <= _SINGLE_CHARACTERS_UP_TO, lengths)[starts]
    is_word = (classes[starts] != _SEPARATOR) & ((np.diff(boundaries) > 1) | may_be_single)
    pieces = pa.Array.from_buffers(
        pa.large_binary(), len(is_word), [None, pa.py_buffer(boundaries * 4), pa.py_buffer(lower.take(codes))]
    )
    words = pieces.filter(is_word).dictionary_encode()
    first_words = np.searchsorted(starts[is_word], np.cumsum([0, *lengths])).astype(np.int32)
    return WordCounts(words.dictionary, _count_matrix(words, first_words), _wordings(texts, np.diff(first_words)))


def _count_matrix(words: pa.DictionaryArray, first_words: Array) -> csc_array:
    shape = (len(words.dictionary), len(first_words) - 1)
    occurrences = csc_array((np.ones(len(words), np.float32), words.indices.to_numpy(), first_words), shape)
    matrix = occurrences.T.tocsc()  # This sorts by word in one pass.
    matrix.sum_duplicates()
    return matrix.copy()  # A copy frees the memory that the repeats took.


def _wordings(texts: Sequence[str], word_counts: Array) -> pa.Array:
    wordings = [
        _wording(text) if count <= _SHORT_WORDS and len(text) <= _SHORT_CHARACTERS else None
        for text, count in zip(texts, word_counts.tolist(), strict=True)
    ]
    return pa.array(wordings, pa.large_binary())


def _wording(text: str) -> bytes:
    words = _PUNCTUATION.sub("", text.lower()).replace("’", "'").split()
    return "".join(words).encode(errors="surrogatepass")


def _boundaries(codes: Array, classes: Array) -> Array:
    """Where each word or gap starts, and where the last one ends."""
    is_boundary = np.ones(len(codes) + 1, bool)
    is_boundary[1:-1] = classes[1:] != classes[:-1]
    is_han = classes == _HAN
    if is_han.any():
        import rjieba  # Its dictionary is slow to load.

        # jieba gets only the runs of Chinese characters, with one space after each.
        given = np.flatnonzero(is_han | (is_boundary[:-1] & np.roll(is_han, 1)))
        words = rjieba.cut(np.where(is_han[given], codes[given], ord(" ")).tobytes().decode("utf-32-le"))
        is_boundary[given[np.fromiter(map(len, words), np.int64, len(words)).cumsum()[:-1]]] = True
    return np.flatnonzero(is_boundary).astype(np.int64, copy=False)


@cache
def _character_tables() -> tuple[Array, Array]:
    """For each code point, its class and its lower case."""
    codes = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    characters = codes[:_MARKS_END].tobytes().decode("utf-32-le", "surrogatepass")
    classes = np.full(len(codes), _SEPARATOR, np.uint8)
    classes[np.strings.isalnum(codes.view("U1"))] = _LETTER
    classes[[code for code, character in enumerate(characters) if unicodedata.category(character)[0] == "M"]] = _LETTER
    for run in re.finditer(f"[{HAN}]+", characters):
        classes[run.start() : run.end()] = _HAN
    lower = codes.copy()
    lower[:_CASED_END] = [ord(character.lower()[0]) for character in characters[:_CASED_END]]
    return classes, lower
