"""Compounds that lost their hyphen. Some extractors drop every hyphen at a line's end, and join the two lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable, following
from linemend.detect.remnants.remnant import Remnant, confidence_of
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import Cut, DocumentWords, cut_between
from linemend.detect.seams.english import compound_evidence
from linemend.detect.seams.word_lists import CLEAR
from linemend.models.loading import Model
from linemend.models.spelling import Spelling
from linemend.text.characters import CharClass
from linemend.text.languages import ENGLISH
from linemend.text.scripts import LETTER
from linemend.text.urls import ends_with_address

_WORD = re.compile(f"{LETTER}{{4,40}}")
_NEIGHBOURS = 8  # Lines on each side that show the width of a passage.
_FEWEST_FULL_LINES = 3
_TOLERANCE = 0.12  # Of that width.
_MOSTLY_HYPHENATED = 5  # Uses of a prefix with a hyphen for each word that it starts without one, as with "self".
_NARROWEST = 25  # Characters.
# In log-odds. A few words stand near each former line end, and most of those that were cut are no compounds.
_PRIOR = -3.0


class _Candidate(NamedTuple):
    row: int
    word: int  # Its offset.
    offset: int
    cut: Cut


def lost_hyphens(table: LineTable, model: Model, seams: Seams) -> list[Remnant]:
    widths = _passage_widths(table)
    rows = np.flatnonzero((table.lengths > widths * (1 + _TOLERANCE / 2)) & (table.lengths < widths * 8)).tolist()
    doubled = np.count_nonzero(table.lengths[rows] > widths[rows] * 1.5)
    if doubled <= np.count_nonzero(table.last_class == CharClass.HYPHEN) // 2:
        return []  # The hyphens at the line ends are still there.
    rows = [row for row in rows if seams.hyphens.language_at(int(table.ends[row])) is ENGLISH]
    words = seams.hyphens.words if rows else DocumentWords("")
    found = [each for row in rows for each in _candidates(table, row, widths[row], model.spelling, words)]
    if not found:
        return []
    best: dict[tuple[int, int], tuple[float, int]] = {}
    for each, evidence in zip(
        found, compound_evidence([each.cut for each in found], words, model).tolist(), strict=True
    ):
        usage = words.usage(each.cut)
        if usage.hyphenated > usage.closed:
            evidence = max(evidence, CLEAR)
        best[each.row, each.word] = max((evidence, each.offset), best.get((each.row, each.word), (-np.inf, 0)))
    return [
        Remnant(row, offset, "", "-", "hyphen", "lost_hyphen", confidence_of(evidence + _PRIOR))
        for (row, _), (evidence, offset) in best.items()
    ]


def _passage_widths(table: LineTable) -> Array:
    """In characters, where the lines around are wrapped at one width, and otherwise zero."""
    runs_on = (table.last_class == CharClass.LOWER) & (following(table.first_class) == CharClass.LOWER)
    wrapped = np.where(runs_on & ~table.is_cjk & (table.lengths >= _NARROWEST), table.lengths, 0)
    around = sliding_window_view(np.pad(wrapped, _NEIGHBOURS), 2 * _NEIGHBOURS + 1)
    widths = np.zeros(len(table))
    rows = np.flatnonzero((np.count_nonzero(around, 1) >= _FEWEST_FULL_LINES) & (table.lengths > _NARROWEST))
    ranked = np.sort(around[rows], 1)
    empty = (ranked == 0).sum(1)
    typical = ranked[np.arange(len(rows)), empty + (ranked.shape[1] - empty) * 2 // 5]
    agreeing = (np.abs(ranked - typical[:, None]) <= _TOLERANCE * typical[:, None]).sum(1)
    widths[rows] = np.where(agreeing >= np.maximum(_FEWEST_FULL_LINES, (ranked.shape[1] - empty) / 2), typical, 0)
    return widths


def _candidates(
    table: LineTable, row: int, width: float, spelling: Spelling, words: DocumentWords
) -> Iterator[_Candidate]:
    text = table.lines[row].text
    for word in _WORD.finditer(text, int(width / 2)):
        lower = word[0].lower()
        if spelling.count(lower) > 100 or ends_with_address(text[: word.end()]):
            continue
        for at in range(word.start() + 2, word.end() - 1):
            lines = max(round(at / width), 1)
            if abs(at - lines * width) <= _TOLERANCE * width * (1 + lines) / 2 + 2:
                cut = cut_between(text[max(word.start() - 1, 0) : at], text[at : word.end() + 1], "closed")
                if _may_be_compound(cut, spelling, words):
                    yield _Candidate(row, word.start(), at, cut)


def _may_be_compound(cut: Cut, spelling: Spelling, words: DocumentWords) -> bool:
    head, tail = cut.head.lower(), cut.tail.lower()
    if words.count(f"{head}-{tail}"):
        return True
    if len(tail) < 3 or words.count(head + tail) > 1:
        return False
    if not cut.tail.islower():  # As in "non-CSCs".
        return cut.tail[0].isupper() and cut.head.islower() and spelling.count(f"{head}-") > 300
    if spelling.is_prefix(head) and spelling.count(f"{head}-") < spelling.count(f"{head}+") * _MOSTLY_HYPHENATED:
        return False  # "postoperative" is as right as "post-operative".
    return spelling.count(tail) > 3 and (spelling.count(head) > 3 or words.count(head) > 0)
