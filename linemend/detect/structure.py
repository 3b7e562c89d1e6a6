"""Corrects the classifier's predictions where a document's structure says more than its text."""

import numpy as np

from linemend.detect.features.line_table import LineTable, following, preceding
from linemend.detect.features.matrix import Features
from linemend.detect.predictions import PROBABLY_CUT, Predictions
from linemend.text.characters import CJK_LETTERS, CharClass, among

_SOFT_ODDS, _SOFT_IN_SENTENCE = 3, 0.9


def with_cuts_before_tables(predictions: Predictions, features: Features) -> Predictions:
    """A full line of a wrapped paragraph that has no stop is cut, even if a table's heading comes next."""
    table = features.table
    is_full = np.abs(features.columns["page_share_of_usual"]) < 0.14
    open_ended = among(table.last_class, CharClass.LOWER, *CJK_LETTERS) & (preceding(predictions.join) > 0.9)
    cut = is_full & open_ended & ~table.in_cell & following(table.in_cell)
    return predictions._replace(cut=np.where(cut, np.maximum(predictions.cut, PROBABLY_CUT), predictions.cut))


def with_stated_ends(predictions: Predictions, table: LineTable) -> Predictions:
    """A soft end is one that Markdown shows as a space anyway, or that a page's layout shows to be a wrap. Only one
    after a stop or colon can have been meant as a break."""
    stated = [line.paragraph.stated_end for line in table.lines]
    if not any(stated):
        return predictions
    join, soft = predictions.join, np.array(stated) == "soft"
    closed = table.ends_sentence | (table.last_class == CharClass.COLON)
    likelier = np.where(closed, _SOFT_ODDS * join / (1 + (_SOFT_ODDS - 1) * join), np.maximum(join, _SOFT_IN_SENTENCE))
    may_be_cut = ~soft & (table.lines[0].paragraph.page is not None)  # A column's last line may be; Markdown's are not.
    return predictions._replace(join=np.where(soft, likelier, join), cut=predictions.cut * may_be_cut)
