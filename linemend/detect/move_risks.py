"""Where a move needs more evidence than the linker's word.

A wrong move changes the order of the text, which is far worse than a wrong join. The linker has seen few formulas and
commands, and takes them for interruptions when they are part of the sentence around them.
"""

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.matrix import Features
from linemend.detect.predictions import PROBABLY_CUT, Predictions
from linemend.text.characters import CharClass, among
from linemend.text.markers import CLASSES

# In log-odds.
_ANY_MOVE, _UNEXPLAINED, _ENDED, _BETWEEN_CELLS = 0.5, 1.5, 2.0, 2.5
_MAY_BELONG, _DISPLAYED, _AMONG_FORMULAS = 4.0, 6.0, 20.0
_DISPLAY_LINES = 3  # A formula or command that is set apart inside a sentence is seldom longer.
_NEAR = 8  # Lines on each side.
_NOTE_MARKERS = [CLASSES.index(name) for name in ("footnote", "number", "reference")]


def caution(features: Features, predictions: Predictions, rows: Array, later: Array) -> Array:
    """How much to take off the log-odds of each pair."""
    table, columns = features.table, features.columns

    def count(marked: Array, first: Array, stop: Array) -> Array:
        totals = np.concatenate([[0], np.cumsum(marked)])
        return np.asarray(totals[stop.clip(0, len(table))] - totals[first.clip(0, len(table))])

    is_picture = np.array([line.is_picture for line in table.lines])
    stands_apart = columns["caption"] | table.in_cell | is_picture | np.isin(table.markers.classes, _NOTE_MARKERS)
    explained = (later == rows + 1) | (count(table.page | table.section, rows, later) > 0)
    explained |= count(stands_apart, rows + 1, later) > 0
    # If the lines between end in mid-sentence too, they are another column's, and not a display.
    may_belong = ~explained & (later - rows - 1 <= _DISPLAY_LINES) & (predictions.cut[later - 1] < PROBABLY_CUT)
    is_formula = _formulas(features) & ~is_picture
    around = count(is_formula, rows - _NEAR, rows + 1) + count(is_formula, later, later + _NEAR + 1)
    # A journal's imprint can look like a formula, but it recurs.
    displayed = (later - rows - 1 <= 2 * _DISPLAY_LINES) & (count(is_formula & ~columns["recurs"], rows + 1, later) > 0)
    risks = {
        _AMONG_FORMULAS: around >= _NEAR // 2,
        _DISPLAYED: displayed,
        _MAY_BELONG: may_belong,
        _BETWEEN_CELLS: table.in_cell[rows] & table.in_cell[later],  # It may be a table of data after all.
        _ENDED: table.ends_sentence[rows],  # The paragraph may as well end there.
        _UNEXPLAINED: ~explained,
    }
    return np.select(list(risks.values()), list(risks), _ANY_MOVE)


def _formulas(features: Features) -> Array:
    """Lines that are thick with operators, symbol-font characters or embedded objects."""
    table = features.table
    symbols = table.count(among(table.characters.classes, CharClass.MATH, CharClass.BULLET, CharClass.OBJECT))
    symbols -= table.first_class == CharClass.BULLET
    return np.asarray((symbols > 0) & (25 * symbols >= table.lengths))
