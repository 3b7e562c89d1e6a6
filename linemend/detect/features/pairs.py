"""The features of a pair of lines, of which the later may continue the earlier past whatever is between them."""

import re

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.geometry import squash
from linemend.detect.features.line_table import Columns, LineTable
from linemend.detect.features.matrix import Features, language_odds
from linemend.detect.predictions import Predictions
from linemend.models.loading import Model
from linemend.text.characters import CJK_LETTERS, CharClass, among
from linemend.text.chinese_words import cuts_word

_CUT_WORD = re.compile(r"([^\W\d_]+)[-\u00ad\u2010]$")
_FIRST_WORD = re.compile(r"[^\W\d_]+")
# The features of single lines that say most about a pair.
_OF_BOTH = (
    *("length", "page_share_of_usual", "size_over_usual", "in_cell", "cjk", "digits", "capitals", "spaces", "symbols"),
    *("recurs", "bold", "has_tab", "stops", "commas", "brackets", "quotes", "page", "section", "boundary", "manual"),
    *("empty_line", "first_line", "caption", "wrapped_near", "only_numbers", "title_case"),
)
_OF_THE_EARLIER = ("sentence_end", "wrapped_far", "has_width", "sections_far", "width_left_on_last_line")
_CLASSES = {
    "lower": (CharClass.LOWER,),
    "upper": (CharClass.UPPER,),
    "digit": (CharClass.DIGIT,),
    "cjk": CJK_LETTERS,
    "hiragana": (CharClass.HIRAGANA,),
    "hyphen": (CharClass.HYPHEN,),
    "comma": (CharClass.COMMA, CharClass.LIST_COMMA),
    "colon": (CharClass.COLON, CharClass.SEMICOLON),
    "open": (CharClass.OPEN,),
    "close": (CharClass.CLOSE,),
}


def pair_features(features: Features, predictions: Predictions, model: Model, rows: Array, later: Array) -> Columns:
    """`rows` must be in order."""
    table, columns = features.table, features.columns
    pairs = {f"earlier_{name}": columns[name][rows] for name in (*_OF_BOTH, *_OF_THE_EARLIER)}
    pairs |= {f"later_{name}": columns[name][later] for name in _OF_BOTH}
    pairs |= {f"ends_{name}": among(table.last_class[rows], *classes) for name, classes in _CLASSES.items()}
    pairs |= {f"starts_{name}": among(table.first_class[later], *classes) for name, classes in _CLASSES.items()}
    return (
        pairs
        | _predicted(predictions, rows, later)
        | _between(features, predictions, rows, later)
        | _paragraphs(features, predictions, rows, later)
        | _likeness(table, rows, later)
        | _wording(features, model, rows, later)
    )


def _log_odds(probabilities: Array) -> Array:
    bounded = probabilities.clip(0.002, 0.998)
    return np.asarray(np.log(bounded / (1 - bounded)) / 3)


def _predicted(predictions: Predictions, rows: Array, later: Array) -> Columns:
    return {
        "joins_next": _log_odds(predictions.join[rows]),
        "cut": _log_odds(predictions.cut[rows]),
        "next_continues": _log_odds(predictions.continues[rows + 1]),
        "continues": _log_odds(predictions.continues[later]),
        "joins_previous": _log_odds(predictions.join[later - 1]),
        "previous_cut": _log_odds(predictions.cut[later - 1]),
    }


def _between(features: Features, predictions: Predictions, rows: Array, later: Array) -> Columns:
    table, skipped = features.table, later - rows - 1
    unjoined = 1 - predictions.join

    def total(column: Array, first: Array = rows + 1) -> Array:
        totals = np.concatenate([[0], np.cumsum(column, dtype=float)])
        return np.asarray(totals[later] - totals[first])

    return {
        "adjacent": skipped == 0,
        "lines_between": np.log1p(skipped) / 2,
        "characters_between": np.log1p(total(table.lengths)) / 4,
        "loose_ends_between": squash(total(predictions.cut * unjoined)),
        "loose_starts_between": squash(total(predictions.continues * np.roll(unjoined, 1))),
        "sentences_between": squash(total(features.columns["inner_stops"] + table.ends_sentence)),
        "pages_between": np.minimum(total(table.page, rows), 3),
        "sections_between": np.minimum(total(features.columns["section"], rows), 4),
        "boundaries_between": np.log1p(total(table.at_boundary, rows)),
        "captions_between": np.minimum(total(features.columns["caption"]), 2),
        **{
            f"{name}_between": total(features.columns[name]) / np.maximum(skipped, 1)
            for name in ("recurs", "digits", "size_over_usual", "in_cell", "looks_wrapped")
        },
    }


def _paragraphs(features: Features, predictions: Predictions, rows: Array, later: Array) -> Columns:
    """What the two halves are like as wholes, with the lines that are joined to them."""
    table, every = features.table, np.arange(len(features.table))
    closes = predictions.join < 0.5
    closes[-1] = True
    first = np.maximum.accumulate(np.where(np.roll(closes, 1), every, 0))[rows]
    last = np.minimum.accumulate(np.where(closes, every, len(table))[::-1])[::-1][later]
    return {
        "earlier_lines": np.log(rows - first + 1),
        "earlier_characters": np.log(table.ends[rows] - table.starts[first]) / 2 - 2,
        "earlier_is_caption": features.columns["caption"][first],
        "earlier_has_marker": table.markers.classes[first] > 0,
        "earlier_continues": _log_odds(predictions.continues[first]),
        "later_lines": np.log(last - later + 1),
        "later_characters": np.log(table.ends[last] - table.starts[later]) / 2 - 2,
        "later_has_marker": table.markers.classes[later] > 0,
        "later_ends_sentence": table.ends_sentence[last],
    }


def _likeness(table: LineTable, rows: Array, later: Array) -> Columns:
    def ratio(column: Array) -> Array:
        return np.asarray(np.log((column[later] + 1) / (column[rows] + 1)))

    def same(attribute: str) -> Array:
        column = table.main.column(lambda run_format: getattr(run_format, attribute))
        return np.asarray(column[rows] == column[later])

    return {
        "size_change": squash(10 * np.abs(ratio(table.em))),
        "width_step": squash(3 * ratio(table.width)),
        "width_change": squash(10 * np.abs(ratio(table.width))),
        "column_change": squash(5 * np.abs(ratio(table.available_width))),
        "script_change": np.abs(table.cjk_share[rows] - table.cjk_share[later]),
        **{f"same_{attribute}": same(attribute) for attribute in ("font", "colour", "bold", "italic")},
    }


def _wording(features: Features, model: Model, rows: Array, later: Array) -> Columns:
    texts = features.table.texts
    inside, same_paragraph, _ = language_odds(features.read_between(rows, later))
    ends = [(texts[row][-40:], texts[other][:40]) for row, other in zip(rows.tolist(), later.tolist(), strict=True)]
    chinese = np.array([cuts_word(*each) for each in ends])
    mended = np.array([_mends_word(*each, model) for each in ends])
    return {
        "inside_sentence": inside,
        "same_paragraph": same_paragraph,
        "behind_best_start": inside - _best_of_group(inside, rows),
        "behind_best_end": inside - _best_of_group(inside, later),
        "rank": np.log1p(np.arange(len(rows)) - np.searchsorted(rows, rows)),
        "cut_word": chinese > 0,
        "word_boundary": chinese < 0,
        "mends_word": mended > 0,
        "makes_no_word": mended < 0,
    }


def _best_of_group(values: Array, groups: Array) -> Array:
    best = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(best, groups, values)
    return np.asarray(best[groups])


def _mends_word(left: str, right: str, model: Model) -> int:
    """1 if the halves on both sides of a hyphen make a known word, -1 if not, and 0 if there is no hyphen."""
    head, tail = _CUT_WORD.search(left.lower()), _FIRST_WORD.match(right.lower())
    if not head:
        return 0
    known = tail and (model.spelling.count(head[1] + tail[0]) or model.spelling.count(f"{head[1]}-{tail[0]}"))
    return 1 if known else -1
