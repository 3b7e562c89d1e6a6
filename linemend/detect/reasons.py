"""Names what speaks for and against each join."""

import numpy as np

from linemend.detect.features.line_table import following
from linemend.detect.features.matrix import LANGUAGE, Features
from linemend.detect.features.rules import SAYS_JOIN
from linemend.detect.predictions import Predictions
from linemend.text.characters import CharClass, among

_MOST_REASONS = 3
Explanation = tuple[tuple[str, ...], tuple[str, ...]]


def explain(features: Features, predictions: Predictions) -> list[Explanation]:
    """For each break, the codes of its reasons, the most telling first, and of the rules that speak against it."""
    table, columns = features.table, features.columns
    language = dict(zip(LANGUAGE, predictions.language.T, strict=True))
    reasons = {
        "across_page": table.page,
        "hyphen": table.last_class == CharClass.HYPHEN,
        "cut_word": language["cut_word"] > 0,
        "citation": following(columns["starts_raised"] & columns["only_numbers"]),
        "open_bracket": columns["open_bracket"],
        "full_line": (np.abs(columns["page_share_of_usual"]) < 0.14) & (columns["page_support"] > 0),
        SAYS_JOIN: features.rules[SAYS_JOIN],
        "runs_on": ~table.ends_sentence
        & ~among(table.last_class, CharClass.COLON, CharClass.SEMICOLON, CharClass.LIST_COMMA),
        "lower_case": following(table.first_class) == CharClass.LOWER,
        "same_paragraph": table.ends_sentence & (language["same_paragraph"] > 0),
        "wrapped_passage": columns["wrapped_near"] > 0.5,
    }
    doubts = {name: applies for name, applies in features.rules.items() if name != SAYS_JOIN}
    conditions = reasons | doubts
    # Few combinations occur, so each becomes one number and is put into words once.
    patterns = np.column_stack(list(conditions.values())) @ (1 << np.arange(len(conditions)))

    def named(pattern: int) -> Explanation:
        names = [name for bit, name in enumerate(conditions) if pattern >> bit & 1]
        in_favour = tuple(name for name in names if name in reasons)[:_MOST_REASONS]
        return in_favour or ("layout",), tuple(name for name in names if name in doubts)

    explanations = {pattern: named(pattern) for pattern in np.unique(patterns).tolist()}
    return [explanations[pattern] for pattern in patterns.tolist()]
