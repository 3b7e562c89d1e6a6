"""Soft hyphens that an extractor set apart from their word with a space, as if they ended it."""

import re

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.remnant import Remnant
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import cut_between
from linemend.text.scripts import LETTER

_SOFT_HYPHEN = "\u00ad"
_SPACED = re.compile(f"(?<={LETTER}) ?{_SOFT_HYPHEN} (?={LETTER})")
_CONFIDENCE = 0.95


def spaced_soft_hyphens(table: LineTable, seams: Seams) -> list[Remnant]:
    """Some fonts give a dash the same code, so the halves must make a word."""
    rows = np.unique(table.ends.searchsorted(np.flatnonzero(table.characters.codes == ord(_SOFT_HYPHEN))))
    remnants = []
    for row in rows.tolist():
        text = table.lines[row].text
        for found in _SPACED.finditer(text):
            start, end = found.span()
            cut = cut_between(text[max(start - 60, 0) : start], text[end : end + 60])
            if seams.hyphens.is_word(cut.head + cut.tail, seams.hyphens.language_at(int(table.starts[row]) + start)):
                remnants.append(Remnant(row, start, found[0], "", "hyphen", "hyphenation", _CONFIDENCE))
    return remnants
