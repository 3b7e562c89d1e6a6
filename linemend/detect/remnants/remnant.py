"""One trace of a former line end inside a line, and the edit that removes it."""

import math
from typing import Literal, NamedTuple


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
