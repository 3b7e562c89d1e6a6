"""English that has lost the spaces between its words, where only the words themselves show it."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.fusions import NOT_PROSE, Fusion, find_fusions
from linemend.detect.remnants.remnant import Remnant, missing_space
from linemend.detect.remnants.segmenting import FUNCTION_WORDS, KNOWN, LETTERS, Gap, Segmenter
from linemend.detect.seams import Seams
from linemend.document.lines import Line
from linemend.models.spelling import Spelling
from linemend.text.languages import ENGLISH
from linemend.text.scripts import LETTER

_CHUNK = re.compile(r"\S{2,}")
_AT_PUNCTUATION = re.compile(
    rf"""(?<=[\w)\]%”][,;:])(?=[a-z]|{LETTER}{{2}}|[(“])  # After a comma, but not inside a number.
    | (?<=[a-z\d)\]%”]\.)(?=[A-Z][a-z])  # Between sentences.
    | (?<=[)\]%”])(?=[a-z]{{2}}) | (?<=[a-z]{{2}})(?=\((?!s\))|“|\[\d)  # Outside brackets.
    | (?<=[a-z]’s)(?=[a-z]{{3}})""",
    re.VERBOSE,
)
_PASSAGE = 15_000  # Characters on each side.
_A_HABIT = 3  # Fusions in a passage. Fewer are an author's slips.
_RIFE = 8  # With this many, any two common words may be fused.
_CLEAR_PHRASE = 6  # Words.
_SQUEEZED = 3  # Spaces that one line lacks.
_LIKELY, _POSSIBLE = 0.9, 0.4
_IN_SQUEEZED_LINE, _IN_OTHER_LINE = Gap(0.5), Gap(3.0)


def lost_spaces(table: LineTable, spelling: Spelling, seams: Seams) -> list[Remnant]:
    def is_english(row: int) -> bool:
        return seams.hyphens.language_at(int(table.starts[row])) is ENGLISH

    fusions = find_fusions(table, Segmenter(spelling), is_english)
    if not fusions:
        return []
    near = _fusions_near(table, fusions)
    confidences = {each.row: _confidence_alone(each) for each in fusions if each.is_phrase}
    confidences |= dict.fromkeys(np.flatnonzero(near >= _A_HABIT).tolist(), _LIKELY)
    if not confidences:
        return []
    segmenter = Segmenter(spelling, "\n".join([table.texts[row] for row in confidences]))
    spacer = _Spacer(table.lines, segmenter, (near >= _RIFE).tolist())
    return [
        missing_space(row, offset, confidence)
        for row, confidence in confidences.items()
        if (offsets := spacer.offsets(row)) and is_english(row)
        for offset in offsets
    ]


def _fusions_near(table: LineTable, fusions: list[Fusion]) -> Array:
    """For each row, how many there are in its passage. A phrase counts for two."""
    rows = [each.row for each in fusions] + [each.row for each in fusions if each.is_phrase]
    places = np.sort(table.starts[rows])
    return places.searchsorted(table.starts + _PASSAGE, "right") - places.searchsorted(table.starts - _PASSAGE)


def _confidence_alone(phrase: Fusion) -> float:
    return _LIKELY if len(phrase.words) >= _CLEAR_PHRASE else _POSSIBLE


class _Spacer:
    def __init__(self, lines: list[Line], segmenter: Segmenter, is_rife: list[bool]) -> None:
        self._lines, self._segmenter, self._is_rife = lines, segmenter, is_rife

    def offsets(self, row: int) -> list[int]:
        """Where the line lacks a space."""
        offsets = self._in_line(row, is_squeezed=False)
        return self._in_line(row, is_squeezed=True) if len(offsets) >= _SQUEEZED else offsets

    def _in_line(self, row: int, is_squeezed: bool) -> list[int]:
        text, offsets = self._lines[row].text, set[int]()
        for chunk in _CHUNK.finditer(text):
            if NOT_PROSE.search(chunk[0]):
                continue
            tokens = {token: self._in_token(row, token, is_squeezed) for token in LETTERS.finditer(text, *chunk.span())}
            splits = [at for each in tokens.values() for at in each]
            offsets.update(splits)
            if len(splits) > 1 or self._is_rife[row] or (is_squeezed and (splits or len(chunk[0]) > 8)):
                offsets.update(found.start() for found in _AT_PUNCTUATION.finditer(text, *chunk.span()))
                offsets.update(at for token, own in tokens.items() for at in self._beside_numbers(token, own))
        return sorted(offsets)

    def _in_token(self, row: int, token: re.Match[str], is_squeezed: bool) -> list[int]:
        if self._segmenter.are_words(token[0]):
            return []
        gap = _IN_SQUEEZED_LINE if is_squeezed else _IN_OTHER_LINE
        splits = self._segmenter.split_in_line(self._lines, row, token.span(), {}, gap)
        return splits if not splits or is_squeezed or self._is_clear(row, _words(token, splits)) else []

    def _is_clear(self, row: int, words: list[str]) -> bool:
        """Outside a squeezed line, an unknown word is more often a rare term than two words, so more is asked."""
        dearest = max(self._segmenter.cost(part) for word in words for part in word.split("-") if part)
        if any(word.lower() in FUNCTION_WORDS for word in words):
            changes_case = any(one[-1].isupper() != other[0].isupper() for one, other in pairwise(words))
            return changes_case or len(words) > 3 or dearest <= KNOWN + 3
        is_new = self._segmenter.cost("".join(words)) > KNOWN + 6
        stand_alone = all(
            word == "a" or (len(word) > 2 and not self._segmenter.spelling.is_prefix(word)) for word in words
        )
        return self._is_rife[row] and is_new and stand_alone and dearest < KNOWN - 1

    def _beside_numbers(self, token: re.Match[str], splits: list[int]) -> Iterator[int]:
        """Between a figure and a common word. A name such as p53 and a unit such as 5mm stay whole."""
        text, (start, end), words = token.string, token.span(), _words(token, splits)
        if text[start - 1 : start].isdigit() and self._segmenter.is_ordinary(words[0]):
            yield start
        if text[end : end + 1].isdigit() and self._segmenter.is_ordinary(words[-1]):
            yield end


def _words(token: re.Match[str], splits: list[int]) -> list[str]:
    return [token.string[start:end] for start, end in pairwise([token.start(), *splits, token.end()])]
