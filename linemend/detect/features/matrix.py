"""All the features of a document's lines, in the form that the combiner reads."""

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.appearance import breaks, content, formatting, purpose
from linemend.detect.features.context import context
from linemend.detect.features.geometry import Passages, geometry
from linemend.detect.features.line_table import Columns, LineTable
from linemend.detect.features.rules import rules
from linemend.document.lines import Line
from linemend.models.language import LanguageModel
from linemend.text.chinese_words import cut_words

COMMON_TOKENS = 2500  # The combiner learns these one by one, and the rest by their shape.
LANGUAGE = ("asked", "inside_sentence", "same_paragraph", "paragraph_over_sentence", "cut_word", "word_boundary")


class Features:
    """Each column has a row for each line, which describes that line and the break after it."""

    def __init__(self, lines: list[Line], language: LanguageModel) -> None:
        self.table = table = LineTable(lines)
        self._language = language
        passages = Passages(table)
        self.rules = rules(table, passages)
        self.groups: dict[str, Columns] = {
            "rules": self.rules,
            "geometry": _narrowed(geometry(table, passages)),
            "formatting": formatting(table),
            "breaks": breaks(table),
            "purpose": purpose(table),
            "content": content(table),
        }
        self.columns = {name: column for group in self.groups.values() for name, column in group.items()}
        self.groups["context"] = _narrowed(context(table, self.columns))
        self.columns |= self.groups["context"]

    def matrix(self, rows: slice = slice(None)) -> Array:
        return np.stack([column[rows] for column in self.columns.values()], dtype=np.float32).T

    def end_tokens(self) -> Array:
        """For each line: its first two and last two tokens, their shapes, and the class of its marker."""
        last = self.table.next_token - 1
        first = np.concatenate([[0], last[:-1] + 1])
        which = np.stack([first, np.minimum(first + 1, last), np.maximum(last - 1, first), last], 1)
        numbers, shapes = self._language.encode(self.table.tokens, which)
        return np.column_stack([np.where(numbers < COMMON_TOKENS, numbers, shapes), shapes, self.table.markers.classes])

    def read_before(self, tokens: Array) -> Array:
        """The BiLSTM's log-probabilities that the gap before each token is inside a sentence, ends one, or ends a
        paragraph."""
        return self._language.predict(self.table.tokens, tokens, tokens)

    def read_between(self, rows: Array, later: Array) -> Array:
        """The same for the end of each row, if the start of a later one came next."""
        tokens = self.table.tokens
        left = np.searchsorted(tokens.starts, self.table.wording_ends[rows].astype(np.int32))
        return self._language.predict(tokens, left, self.table.next_token[later - 1])

    def language(self, rows: Array) -> Array:
        """The costly features, in the order of LANGUAGE. The combiner gets zeros for the breaks not asked about."""
        odds, cuts = language_odds(self.read_between(rows, rows + 1)), cut_words(self.table.texts, rows)
        return np.column_stack([np.ones(len(rows)), *odds, cuts > 0, cuts < 0])


def _narrowed(columns: Columns) -> Columns:
    """The networks read 32 bits, so keeping 64 would only take memory."""
    return {name: each.astype(np.float32) if each.dtype == np.float64 else each for name, each in columns.items()}


def language_odds(predictions: Array) -> list[Array]:
    inside, sentence, paragraph = predictions.T
    either_end, no_new_paragraph = np.logaddexp(sentence, paragraph), np.logaddexp(inside, sentence)
    return [
        np.clip(odds, -10, 10) / 3 for odds in (inside - either_end, no_new_paragraph - paragraph, paragraph - sentence)
    ]
