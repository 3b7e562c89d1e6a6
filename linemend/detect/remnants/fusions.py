"""A quick look for unmistakably fused English words, which tells whether a document has lost spaces at all."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.segmenting import FUNCTION_WORDS, KNOWN, Segmenter
from linemend.text.characters import CharClass, among

# Addresses, paths and code have words without spaces on purpose.
NOT_PROSE = re.compile(r"://|www\.|[@_#\\{}`]|\(\)|\.(?:com|org|net|gov|edu|html?|py|js|txt|pdf)\b|^[-/.]|/\w+/")
_LONG = 18  # Letters. Few English words have as many.
_WORDS_IN_PHRASE = 4
_FUSED_PAIR = re.compile(r"(of|the|and|with|that|from)([a-z]{3,})|([a-z]{2,})(the|of|and|with|that|from)")
_RARE = 15.5  # A fused pair costs more as one word; "thereof" and "theme" cost less.


class Fusion(NamedTuple):
    row: int
    words: list[str]

    @property
    def is_phrase(self) -> bool:
        return len(self.words) >= _WORDS_IN_PHRASE


def find_fusions(table: LineTable, segmenter: Segmenter, is_english: Callable[[int], bool]) -> list[Fusion]:
    """Long strings that split into common words, and pairs such as "ofthe". Each spelling is listed once."""
    starts, ends = table.tokens.starts, table.tokens.ends
    lengths = ends - starts
    long = np.flatnonzero(lengths >= _LONG)
    long = long[among(table.characters.classes[starts[long]], CharClass.LOWER, CharClass.UPPER)]
    sized = np.flatnonzero(lengths >= 5)
    codes, firsts, lasts = table.characters.codes, starts[sized], ends[sized] - 2
    paired = sized[_has_pair(codes, firsts, "of", "th", "an") | _has_pair(codes, lasts, "he", "of")]
    phrases = [
        Fusion(row, words)
        for row, text in _distinct(table, long)
        if is_english(row) and (words := _as_phrase(text, segmenter))
    ]
    pairs = [Fusion(row, words) for row, text in _distinct(table, paired) if (words := _as_pair(text, segmenter))]
    return phrases + [pair for pair in pairs if is_english(pair.row)]


def _has_pair(codes: Array, places: Array, *pairs: str) -> Array:
    found = codes[places].clip(max=255) * 256 + codes[places + 1].clip(max=255)
    return np.isin(found, [ord(first) * 256 + ord(second) for first, second in map(tuple, pairs)], kind="table")


def _distinct(table: LineTable, tokens: Array) -> Iterator[tuple[int, str]]:
    """The row and the text of each token that stands in prose, where it first occurs."""
    text, seen = table.text, set()
    for start, end in zip(table.tokens.starts[tokens].tolist(), table.tokens.ends[tokens].tolist(), strict=True):
        if (token := text[start:end]) not in seen:
            seen.add(token)
            before, after = text[max(start - 40, 0) : start + 1].split()[-1], text[end - 1 : end + 40].split()[0]
            if token.isascii() and not NOT_PROSE.search(before + after):
                yield int(table.ends.searchsorted(start)), token


def _as_phrase(letters: str, segmenter: Segmenter) -> list[str]:
    letters = letters[:100]
    if sum(map(str.isupper, letters[1:])) * 12 > len(letters) or segmenter.cost(letters) < _RARE + 5:
        return []
    cuts = segmenter.split(letters)
    words = [letters[start:end] for start, end in pairwise([0, *cuts, len(letters)])]
    in_known_words = sum(len(word) for word in words if segmenter.cost(word) < KNOWN)
    grammar = sum(word.lower() in FUNCTION_WORDS for word in words)
    is_prose = grammar > 0 and in_known_words >= 0.8 * len(letters) and len(letters) >= 3.3 * len(words)
    return words if is_prose and len(words) >= _WORDS_IN_PHRASE else []


def _as_pair(letters: str, segmenter: Segmenter) -> list[str]:
    found = _FUSED_PAIR.fullmatch(letters)
    words = [word for word in found.groups() if word] if found else []
    is_fused = words and segmenter.cost(letters) > _RARE - 2 and max(map(segmenter.cost, words)) < KNOWN - 2
    return words if is_fused and not segmenter.are_words(letters) else []
