"""One trace of a former line end inside a line, the edit that removes it, and what its finders share."""

import math
from typing import Literal, NamedTuple

import numpy as np

from linemend._support.arrays import Array


class Remnant(NamedTuple):
    row: int
    offset: int  # In the text of the line as the document has it, `table.lines[row].text`.
    delete: str
    insert: str
    kind: Literal["space", "hyphen"]
    reason: str  # A key of REASONS.
    confidence: float


def confidence_of(log_odds: float) -> float:
    return round(1 / (1 + math.exp(-max(min(log_odds, 9.0), -9.0))), 4)


def missing_space(row: int, offset: int, confidence: float) -> Remnant:
    return Remnant(row, offset, "", " ", "space", "missing_space", confidence)


def count_near(counts: Array, reach: int) -> Array:
    """For each place, the sum of the counts that are at most `reach` places from it, its own included."""
    return np.convolve(counts, np.ones(2 * reach + 1))[reach:-reach]
