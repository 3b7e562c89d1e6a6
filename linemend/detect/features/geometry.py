"""Is the line full for its own passage, and would the next word have fitted on it?

A passage's line length (its measure, to a typesetter) is not stored anywhere.
It is estimated from the nearest lines that stop in mid-sentence.
"""

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import Columns, LineTable, following, preceding
from linemend.text import markers
from linemend.text.characters import CharClass, among

_EACH_SIDE = 6
_REACH = 60  # Lines.
_BAND = (0.86, 1.12)  # The widths, relative to the typical one, that count as the same measure.


def squash(amount: Array) -> Array:
    """Fine near zero and coarse far from it, so that neither small differences nor outliers are lost."""
    return np.asarray(np.arcsinh(np.clip(amount, -100, 100) * 2) / 2)


class Passages:
    """For each line, the nearest other lines that look as if they were wrapped."""

    def __init__(self, table: LineTable) -> None:
        item_follows = np.isin(following(table.markers.classes), [markers.BULLET, *markers.ORDERED])
        closed = table.ends_sentence | among(table.last_class, CharClass.COLON, CharClass.SEMICOLON)
        long = table.width >= np.maximum(7 * table.em, 0.7 * following(table.width))
        self.open: Array = ~closed & ~item_follows & ~table.at_boundary & long
        rows, pool = np.arange(len(table)), np.flatnonzero(self.open)
        pool = np.concatenate([[-_REACH - 1] * _EACH_SIDE, pool, [len(table) + _REACH] * _EACH_SIDE]).astype(np.int32)
        steps = np.arange(_EACH_SIDE)
        above, below = np.searchsorted(pool, rows) - 1, np.searchsorted(pool, rows, "right")
        near = pool[np.concatenate([above - steps[:, None], below + steps[:, None]])]
        self.present = np.abs(near - rows) <= _REACH
        self.near = near.clip(0, len(table) - 1)
        self.count = self.present.sum(0)

    def typical(self, column: Array, quantile: float = 0.5) -> Array:
        """The quantile of a column over the neighbours, or the line's own value if it has none."""
        ranked = np.sort(np.where(self.present, column.astype(np.float32)[self.near], np.inf).T, axis=1)
        chosen = ranked[np.arange(len(column)), (self.count * quantile).astype(int)]
        return np.where(self.count > 0, chosen, column)

    def fullness(self, ends: Array, word: Array, em: Array) -> Columns:
        """How far each line falls short of its passage's measure, with and without the next word."""
        ends, word, em = (column.astype(np.float32) for column in (np.maximum(ends, 1), word, em))
        others, usual = ends[self.near], self.typical(ends, 0.6)
        alike = self.present & (others >= usual * _BAND[0]) & (others <= usual * _BAND[1])
        support, known = alike.sum(0), self.count > 0
        # The measure is at least the longest line, and less than any wrapped line would be with its next word.
        longest = np.where(known, (others * alike).max(0), ends)
        overflow = np.where(known, np.where(alike, (ends + word)[self.near], np.inf).min(0), ends)
        spread = (np.abs(others - usual) * alike).sum(0) / np.maximum(support, 1)
        distance = np.where(self.present, np.abs(others - ends), np.inf)
        overall, overall_support = self._across_document(ends, usual)
        return {
            "short_of_longest": squash((longest - ends) / em),
            "space_for_word": squash((longest - ends - word) / em) * known,
            "space_at_most": squash((overflow - ends - word) / em) * known,
            "short_of_usual": squash((usual - ends) / em),
            "share_of_usual": np.log(ends / usual).clip(-2, 2),
            "spread": squash(2 * spread / em),
            "support": support / _EACH_SIDE,
            "consistency": squash((overflow - longest) / em),
            "equals": (distance < 0.6 * em).sum(0) / _EACH_SIDE,
            "near_equals": (distance < 0.07 * ends).sum(0) / _EACH_SIDE,
            "short_of_next": squash((following(ends) - ends) / em),
            "space_by_next": squash((following(ends) - ends - word) / em),
            "space_by_previous": squash((preceding(ends) - ends - word) / em),
            "short_of_overall": squash((overall - ends) / em),
            "space_by_overall": squash((overall - ends - word) / em),
            "overall_support": np.log1p(np.minimum(overall_support, 100)) / 3,
        }

    def _across_document(self, ends: Array, usual: Array) -> tuple[Array, Array]:
        """A better estimate of the same measure, from all the wrapped lines of about that width."""
        ranked = np.concatenate([np.sort(ends[self.open]), [np.inf]])
        low, high = (np.searchsorted(ranked, usual * bound) for bound in (0.93, 1.07))
        return np.where(high > low, ranked[low + ((high - low) * 0.85).astype(int)], usual), high - low


def _pieces_of_a_line(table: LineTable, passages: Passages) -> Columns:
    """Extractors split a printed line where it has a wide gap. Do this line and its neighbours add up to a full one?"""
    totals, rows = np.concatenate([[0], np.cumsum(table.width)]), np.arange(len(table))
    usual = passages.typical(table.width, 0.75)
    starts = [totals.take(rows - back, mode="clip") for back in range(5)]
    ends = [totals.take(rows + ahead, mode="clip") for ahead in range(1, 6)]

    def best_fit(starts: list[Array], ends: list[Array]) -> Array:
        return squash(np.min([np.abs(end - start - usual) for start in starts for end in ends], 0) / table.em)

    measure = passages.typical(table.width)
    lines = np.round(table.width / measure)
    return {
        "piece_of_line": best_fit(starts[:3], ends[1:]),
        "last_piece_of_line": best_fit(starts[1:], ends[:1]),
        # They also run lines together where they mend a hyphen.
        "short_of_whole_lines": squash((lines * measure - table.width) / table.em) * (lines > 1),
    }


def geometry(table: LineTable, passages: Passages) -> Columns:
    em, width = table.em, table.width
    # Which ruler is right depends on where the lines came from, so the combiner gets all three.
    rulers = {
        "page": (table.indent + table.page_width, table.next_word),
        "text": (table.lead + width, table.next_word),
        "cells": (table.lead + table.cell_width, table.next_cell_word),
    }
    columns = {
        f"{ruler}_{name}": column
        for ruler, (ends, word) in rulers.items()
        for name, column in passages.fullness(ends, word, em).items()
    }
    has_width = table.available_width > 0
    available_width = np.maximum(table.available_width - table.left - table.right, em)
    printed = (table.first_line + table.lead + table.page_width) / available_width
    body_indent = passages.typical(following(table.indent))
    return columns | {
        **_pieces_of_a_line(table, passages),
        "length": np.log(width / em).clip(0, 6) - 3,
        "next_word": squash(table.next_word / em),
        "neighbours": passages.count / _EACH_SIDE,
        "looks_wrapped": passages.open,
        "has_width": has_width,
        "share_of_width": np.log(np.maximum(printed, 0.05)).clip(max=2.5) * has_width,
        "width_left": squash((1 - printed) * available_width / em) * has_width,
        "width_left_on_last_line": squash((np.ceil(printed) - printed) * available_width / em) * has_width,
        "has_box": table.has_box,
        "stretch": squash(10 * np.log(table.page_width / width)),
        "indent": squash(table.indent / em),
        "indent_step": squash((following(table.indent) - table.indent) / em),
        "left_step": squash((following(table.indent) - table.left) / em),
        "next_indent_over_body": squash((following(table.indent) - body_indent) / em),
        "first_line": squash(table.first_line / em),
        "lead": squash(table.lead / em),
        "right_indent": squash(table.right / em),
        "gap": squash(2 * table.gap / em),
        "gap_over_usual": squash(4 * (table.gap - passages.typical(table.gap, 0.4)) / em) * ~table.page,
    }
