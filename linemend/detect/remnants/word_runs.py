"""Spaces that a converter lost, where it still started a run at each word."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.remnant import Remnant, missing_space
from linemend.detect.remnants.runs import Boundary, Runs
from linemend.detect.remnants.segmenting import LETTERS, Gap, Segmenter
from linemend.detect.seams.cuts import PLAIN_HYPHENS
from linemend.document.lines import Line
from linemend.models.spelling import Spelling
from linemend.text.languages import ENGLISH, OTHER, Profile, alphabetic_language_of
from linemend.text.scripts import is_wide

_NO_SPACE_AFTER, _NO_SPACE_BEFORE = PLAIN_HYPHENS + "–—/([{“‘'", PLAIN_HYPHENS + "–—/)]},.;:!?%”’'"
_LIGATURES = frozenset("ff fi fl ffi ffl ﬀ ﬁ ﬂ ﬃ ﬄ".split())  # These often have a font, and so a run, of their own.
_MANY_WORDS, _LONG = 5, 24  # Runs in a row with nothing but letters, and those letters.
_A_HABIT = 2  # Such phrases.
_CONFIDENCE = 0.99
_AT_RUN = Gap(-3.0, 9.0)  # Where a run starts for no other reason, or the format changes beside a word.
_AT_SYMBOL = Gap(5.0)  # Where the format changes beside something else.
_INSIDE_RUN = Gap(13.0)


def spaces_between_runs(table: LineTable, spelling: Spelling, runs: Runs) -> list[Remnant]:
    """None, unless the document shows that it has a run for each word."""
    language = _language_of_word_runs(table)
    if not language:
        return []
    segmenter = Segmenter(spelling, table.text)
    remnants = []
    for row, line in enumerate(table.lines):
        offsets = set(_needless_boundaries(line, runs))
        if language is ENGLISH:  # Between letters, the word list has a say too.
            offsets = {at for at in offsets if not line.text[at - 1 : at + 1].isalpha()}
            offsets.update(_between_words(table.lines, row, runs, segmenter))
        remnants += [missing_space(row, offset, _CONFIDENCE) for offset in sorted(offsets)]
    return remnants


def _language_of_word_runs(table: LineTable) -> Profile | None:
    lengths = table.tokens.ends - table.tokens.starts
    rows = np.unique(table.ends.searchsorted(table.tokens.starts[lengths >= _LONG]))
    paragraphs = dict.fromkeys(table.lines[row].paragraph for row in rows.tolist())
    phrases = [phrase for each in paragraphs for phrase in _phrases([text for text, _ in each.spans])]
    language = alphabetic_language_of(" ".join(word for phrase in phrases for word in phrase), OTHER)
    # A long word may be split into many runs too, for its kerning, but those runs are no common words.
    with_grammar = sum(not language.common_words.isdisjoint(phrase[1:-1]) for phrase in phrases)
    return language if with_grammar >= max(_A_HABIT, len(phrases) / 3) else None


def _phrases(runs: list[str]) -> Iterator[list[str]]:
    for is_word, group in groupby(runs, lambda run: run.isalpha() and not is_wide(run[0])):
        words = list(group)
        if is_word and len(words) >= _MANY_WORDS and sum(map(len, words)) >= max(_LONG, 3 * len(words)):
            yield words


def _needless_boundaries(line: Line, runs: Runs) -> Iterator[int]:
    """Those at which a space may stand, and none does."""
    for at, end in pairwise([*runs.starts(line, Boundary.NEEDLESS), len(line.text)]):
        last, first = line.text[at - 1], line.text[at]
        if last.isspace() or first.isspace() or is_wide(last) or is_wide(first):
            continue
        is_suspended = last in PLAIN_HYPHENS and line.text[at:end] in ("and", "or")
        if is_suspended or (last not in _NO_SPACE_AFTER and first not in _NO_SPACE_BEFORE):
            yield at


def _between_words(lines: list[Line], row: int, runs: Runs, segmenter: Segmenter) -> Iterator[int]:
    for token in LETTERS.finditer(lines[row].text):
        gaps = _gaps_at_runs(lines[row], *token.span(), runs, segmenter)
        if gaps or not segmenter.are_words(token[0]):
            yield from segmenter.split_in_line(lines, row, token.span(), gaps, _INSIDE_RUN)


def _gaps_at_runs(line: Line, start: int, end: int, runs: Runs, segmenter: Segmenter) -> dict[int, Gap]:
    edges = [start, *(at for at in range(start + 1, end) if runs.boundary(line, at) is not Boundary.NONE), end]
    gaps = {}
    for before, at, after in zip(edges, edges[1:], edges[2:], strict=False):
        pieces = line.text[before:at].rpartition("-")[2], line.text[at:after].partition("-")[0]
        is_beside_word = any(map(segmenter.is_ordinary, pieces)) and _LIGATURES.isdisjoint(pieces)
        gaps[at] = _AT_RUN if is_beside_word or runs.boundary(line, at) is Boundary.NEEDLESS else _AT_SYMBOL
    return gaps
