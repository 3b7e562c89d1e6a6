"""Corrects the classifier's predictions where a document's structure says more than its text."""

import numpy as np

from linemend.detect.features.line_table import following, preceding
from linemend.detect.features.matrix import Features
from linemend.detect.predictions import PROBABLY_CUT, Predictions
from linemend.text.characters import CJK_LETTERS, CharClass, among

_SOFT_ODDS, _SOFT_IN_SENTENCE = 3, 0.9
_LIST_LINES, _ENTRY_EMS, _IN_A_LIST = 31, 20, 0.1


def with_structure(predictions: Predictions, features: Features) -> Predictions:
    for correct in (_with_lists_kept, _with_cuts_before_tables, _with_stated_ends):
        predictions = correct(predictions, features)
    return predictions


def _with_lists_kept(predictions: Predictions, features: Features) -> Predictions:
    """Dozens of short paragraphs in Word with hardly a sentence among them are a list, however well two of them fit."""
    table = features.table
    if len(table) < _LIST_LINES or not table.lines[0].is_formatted or table.lines[0].paragraph.page:
        return predictions
    is_prose = table.ends_sentence | (features.columns["inner_stops"] > 0) | (table.width > _ENTRY_EMS * table.em)
    window = np.ones(_LIST_LINES)
    is_list = np.convolve(is_prose, window, "valid") <= 1
    in_list = (np.convolve(is_list, window) > 0) & ~is_prose & ~table.in_cell
    scale = np.where(in_list, _IN_A_LIST, 1)
    return predictions._replace(join=predictions.join * scale, cut=predictions.cut * scale)


def _with_cuts_before_tables(predictions: Predictions, features: Features) -> Predictions:
    """A full line of a wrapped paragraph that has no stop is cut, even if a table's heading comes next."""
    table = features.table
    is_full = np.abs(features.columns["page_share_of_usual"]) < 0.14
    open_ended = among(table.last_class, CharClass.LOWER, *CJK_LETTERS) & (preceding(predictions.join) > 0.9)
    cut = is_full & open_ended & ~table.in_cell & following(table.in_cell)
    return predictions._replace(cut=np.where(cut, np.maximum(predictions.cut, PROBABLY_CUT), predictions.cut))


def _with_stated_ends(predictions: Predictions, features: Features) -> Predictions:
    """A soft end is one that Markdown shows as a space anyway, or that a page's layout shows to be a wrap. Only one
    after a stop or colon can have been meant as a break."""
    table = features.table
    stated = [line.paragraph.stated_end for line in table.lines]
    if not any(stated):
        return predictions
    join, soft = predictions.join, np.array(stated) == "soft"
    closed = table.ends_sentence | (table.last_class == CharClass.COLON)
    likelier = np.where(closed, _SOFT_ODDS * join / (1 + (_SOFT_ODDS - 1) * join), np.maximum(join, _SOFT_IN_SENTENCE))
    may_be_cut = ~soft & (table.lines[0].paragraph.page is not None)  # A column's last line may be; Markdown's are not.
    return predictions._replace(join=np.where(soft, likelier, join), cut=predictions.cut * may_be_cut)
