"""Spaces that a converter lost, where it still started a run at each word."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.runs import Boundary, Runs
from linemend.document.lines import Line
from linemend.text.languages import ENGLISH
from linemend.text.scripts import is_wide

_HYPHENS = "-\u2010"
_NO_SPACE_AFTER, _NO_SPACE_BEFORE = _HYPHENS + "–—/([{“‘'", _HYPHENS + "–—/)]},.;:!?%”’'"
_MANY_WORDS, _LONG = 5, 24  # Runs in a row without a space, and their letters. No word is that long and that split.
_A_HABIT = 2


def has_run_for_each_word(table: LineTable) -> bool:
    lengths = table.tokens.ends - table.tokens.starts
    rows = np.unique(table.ends.searchsorted(table.tokens.starts[lengths >= _LONG]))
    paragraphs = {table.lines[row].paragraph for row in rows.tolist()}
    return sum(_phrases([text for text, _ in each.spans]) for each in paragraphs) >= _A_HABIT


def _phrases(runs: list[str]) -> int:
    """How often many runs in a row have only letters, as many on average as a word has."""
    edges = [-1, *(at for at, run in enumerate(runs) if not run.isalpha() or is_wide(run[0])), len(runs)]
    rows = (runs[start + 1 : end] for start, end in pairwise(edges) if end - start > _MANY_WORDS)
    return sum(sum(map(len, row)) >= max(_LONG, 3 * len(row)) for row in rows)


def between_runs(line: Line, runs: Runs) -> Iterator[int]:
    """The offsets at which a run starts for no other reason than that a word does."""
    starts = runs.starts(line, Boundary.NEEDLESS)
    for at, end in pairwise([*starts, len(line.text)]):
        last, first = line.text[at - 1 : at + 1]
        if last.isspace() or first.isspace() or is_wide(last) or is_wide(first):
            continue
        is_suspended = last in _HYPHENS and line.text[at:end] in ENGLISH.conjunctions - {"to"}
        if is_suspended or (last not in _NO_SPACE_AFTER and first not in _NO_SPACE_BEFORE):
            yield at
