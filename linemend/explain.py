"""Names the evidence for and against each join."""

import numpy as np

from linemend.characters import Kind, among
from linemend.decide import Verdicts
from linemend.evidence.gather import LANGUAGE, Evidence
from linemend.evidence.rules import SAYS_JOIN
from linemend.evidence.sheet import following

_MOST_REASONS = 3
Explanation = tuple[tuple[str, ...], tuple[str, ...]]


def explain(evidence: Evidence, verdicts: Verdicts) -> list[Explanation]:
    """For each break, the codes of its reasons, the most telling first, and of the rules that speak against it."""
    sheet, columns = evidence.sheet, evidence.columns
    language = dict(zip(LANGUAGE, verdicts.language.T, strict=True))
    reasons = {
        "across_page": sheet.page,
        "hyphen": sheet.last_kind == Kind.HYPHEN,
        "cut_word": language["cut_word"] > 0,
        "open_bracket": columns["open_bracket"],
        "full_line": (np.abs(columns["page_share_of_usual"]) < 0.14) & (columns["page_support"] > 0),
        SAYS_JOIN: evidence.rules[SAYS_JOIN],
        "runs_on": ~sheet.ends_sentence & ~among(sheet.last_kind, Kind.COLON, Kind.SEMICOLON, Kind.LIST_COMMA),
        "lower_case": following(sheet.first_kind) == Kind.LOWER,
        "same_paragraph": sheet.ends_sentence & (language["same_paragraph"] > 0),
        "wrapped_passage": columns["wrapped_near"] > 0.5,
    }
    doubts = {name: applies for name, applies in evidence.rules.items() if name != SAYS_JOIN}
    signs = reasons | doubts
    # Few combinations occur, so each becomes one number and is put into words once.
    patterns = np.column_stack(list(signs.values())) @ (1 << np.arange(len(signs)))

    def named(pattern: int) -> Explanation:
        names = [name for bit, name in enumerate(signs) if pattern >> bit & 1]
        in_favour = tuple(name for name in names if name in reasons)[:_MOST_REASONS]
        return in_favour or ("layout",), tuple(name for name in names if name in doubts)

    explanations = {pattern: named(pattern) for pattern in np.unique(patterns).tolist()}
    return [explanations[pattern] for pattern in patterns.tolist()]
