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
_CANDIDATES = 6
_MAY_BE_CUT, _MAY_CONTINUE, _SURELY_JOINED = 0.1, 0.05, 0.9


class Continuation(NamedTuple):
    row: int
    later: int  # The row that continues it.
    confidence: float


def candidate_pairs(features: Features, predictions: Predictions) -> tuple[Array, Array]:
    """The rows of cut lines, in order, and beside each a row that may continue it."""
    lines = features.table.lines
    usable = np.array([each.paragraph.story == "body" and not each.is_picture for each in lines])
    is_open = np.array([each.barrier != "joined" for each in lines])
    barred = np.array([each.barrier is not None for each in lines])
    loose = is_open & (barred | (predictions.join < _SURELY_JOINED))
    cut = np.flatnonzero(usable & loose & (predictions.cut >= _MAY_BE_CUT))
    starts = np.flatnonzero(usable[1:] & loose[:-1] & (predictions.continues[1:] >= _MAY_CONTINUE)) + 1
    # Where no barrier is in the way, the combiner has already judged the very next line.
    places = np.searchsorted(starts, cut + np.where(barred[cut], 1, 2))[:, None] + np.arange(_CANDIDATES)
    later = np.append(starts, len(lines) + _REACH)[np.minimum(places, len(starts))]
    near = later - cut[:, None] <= _REACH
    return np.broadcast_to(cut[:, None], later.shape)[near], later[near]


def find_continuations(
    text: RunningText, features: Features, predictions: Predictions, model: Model, least: float
) -> list[Continuation]:
    """In document order, down to the confidence `least`. Each is likelier than any join that it would rule out."""
    rows, later = candidate_pairs(features, predictions)
    if not len(rows):
        return []
    columns = pair_features(features, predictions, model, rows, later)
    odds = model.judge("linker", columns) - caution(features, predictions, rows, later)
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
