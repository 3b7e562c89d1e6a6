"""Finds the rest of a paragraph that something interrupts: a caption, a note, a table, a cell's end or a section break.

The combiner says which lines are cut and which start in mid-paragraph. Each cut line is paired with the nearest such
starts below it, a small network scores the pairs, and the best pairs are taken, each line at most once.
"""

from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.matrix import Features
from linemend.detect.features.pairs import pair_features
from linemend.detect.move_risks import caution
from linemend.detect.predictions import Predictions, probability
from linemend.detect.running_text import RunningText
from linemend.models.loading import Model
from linemend.text.page_numbers import is_page_number

_REACH = 400  # Lines. A page of tables can have this many.
_ABOVE = 24  # Lines.
_NONE = 2**40  # A row that is out of any reach.
_NEAREST, _FURTHER = 4, 7  # Candidates for each cut line.
_PROSE, _LONG = 13, 30  # Widths in ems.
_PROMISE_FOR_CAUTION, _MOST_PROMISE = 0.25, 0.8
_MAY_BE_CUT, _MAY_CONTINUE, _LIKELY_CONTINUES, _SURELY_JOINED = 0.1, 0.05, 0.3, 0.97


class Continuation(NamedTuple):
    row: int
    later: int  # The row that continues it.
    confidence: float


def candidate_pairs(features: Features, predictions: Predictions) -> tuple[Array, Array]:
    """The rows of cut lines, in order, and beside each a row that may continue it."""
    table, lines = features.table, features.table.lines
    usable = np.array([each.paragraph.story == "body" and not each.is_picture for each in lines])
    is_open = np.array([each.barrier != "joined" for each in lines])
    barred = np.array([each.barrier is not None for each in lines])
    loose = is_open & (barred | (predictions.join < _SURELY_JOINED))
    # A few words with no stop are as likely a label or a cell of data, and little shows what would continue them.
    ems = np.minimum(table.width / table.em, _LONG)
    is_prose = (ems >= _PROSE) | (np.roll((predictions.join > 0.5) & ~barred, 1) & ~table.in_cell)
    cut = np.flatnonzero(usable & loose & is_prose & (predictions.cut >= _MAY_BE_CUT))
    starts = np.flatnonzero(usable[1:] & loose[:-1] & (predictions.continues[1:] >= _MAY_CONTINUE)) + 1
    # Where no barrier is in the way, the combiner has already judged the very next line.
    first = cut + np.where(barred[cut], 1, 2)
    nearest = _next_of(starts, first, _NEAREST)
    likely = starts[predictions.continues[starts] >= _LIKELY_CONTINUES]
    later = np.hstack([nearest, _further_prose(ems, cut, likely, nearest[:, -1] + 1)])
    near = later - cut[:, None] <= _REACH
    # A converter that lays out a page in a table fixes its rows' heights. In other tables, each cell stands alone.
    stays_in_cell = table.in_cell[cut] & ~np.array([lines[row].paragraph.fixed_height for row in cut.tolist()], bool)
    near &= ~(stays_in_cell[:, None] & table.in_cell.take(later, mode="clip"))
    return np.broadcast_to(cut[:, None], later.shape)[near], later[near]


def _further_prose(ems: Array, cut: Array, starts: Array, first: Array) -> Array:
    """A table's cells look like loose starts too, so a line of prose also looks past them, for lines as long."""
    further = _next_of(starts[ems[starts] >= _PROSE], first, 5 * _FURTHER)
    alike = (ems.take(further, mode="clip") >= 0.75 * ems[cut, None]) & (ems[cut, None] >= _PROSE)
    # Where many lines are cut, as in columns that were read across, those far away would be guesses.
    is_rare = np.arange(len(cut)) - np.searchsorted(cut, cut - _ABOVE) <= _ABOVE // 4
    return np.where(alike & (alike.cumsum(1) <= np.where(is_rare, _FURTHER, 2)[:, None]), further, _NONE)


def _next_of(starts: Array, first: Array, count: int) -> Array:
    """For each row in `first`, the next `count` of `starts` from there on."""
    places = np.searchsorted(starts, first)[:, None] + np.arange(count)
    return np.asarray(np.append(starts, _NONE).take(places, mode="clip"))


def find_continuations(
    text: RunningText, features: Features, predictions: Predictions, model: Model, least: float
) -> list[Continuation]:
    """In document order, down to the confidence `least`. Each is likelier than any join that it would rule out."""
    rows, later = candidate_pairs(features, predictions)
    cautions = caution(features, predictions, rows, later)
    worth_judging = _is_promising(features, predictions, rows, later, cautions)
    rows, later, cautions = rows[worth_judging], later[worth_judging], cautions[worth_judging]
    if not len(rows):
        return []
    odds = model.judge("linker", pair_features(features, predictions, model, rows, later)) - cautions
    confidences = probability(odds).astype(float).round(4)
    lines, taken_ends, taken_starts, found = features.table.lines, set(), set(), []
    for at in np.argsort(-confidences, kind="stable").tolist():
        each = Continuation(int(rows[at]), int(later[at]), float(confidences[at]))
        if each.confidence < least:
            break
        if not _may_pass(text, each.row, each.later):
            continue
        rivals = [predictions.join[row] for row in (each.row, each.later - 1) if not lines[row].barrier]
        if each.row not in taken_ends and each.later not in taken_starts and each.confidence > max(rivals, default=0):
            taken_ends.add(each.row)
            taken_starts.add(each.later)
            found.append(each)
    return sorted(found)


def _is_promising(features: Features, predictions: Predictions, rows: Array, later: Array, cautions: Array) -> Array:
    """Judging a pair is costly, so a cut line is passed over unless the combiner sees promise in one of its pairs."""
    join = predictions.join * np.array([not line.barrier for line in features.table.lines])
    unrivalled = np.minimum(4 * (1 - np.maximum(join[rows], join[later - 1])), 1)
    promise = predictions.cut[rows] * predictions.continues[later] * unrivalled
    return np.isin(rows, rows[promise > np.minimum(_PROMISE_FOR_CAUTION * cautions**2, _MOST_PROMISE)])


def _may_pass(text: RunningText, row: int, later: int) -> bool:
    """Whether the one line may move up to the other, past those between them."""
    between = text.lines[row + 1 : later]
    if row in text.prefixes or later in text.prefixes or any(row in each or later in each for each in text.columns):
        return False
    if any(line.paragraph.locked and line.paragraph.role != "body" for line in between):  # As Markdown's code is.
        return False
    # A number on its own may be part of the sentence, which would then lose it.
    is_lone_number = len(between) == 1 and (between[0].text.isdecimal() or is_page_number(between[0].text))
    return not is_lone_number or any(line.barrier or line.page_after for line in text.lines[row:later])
