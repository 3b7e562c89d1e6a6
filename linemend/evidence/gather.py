"""All the evidence for a document, in the form that the combiner reads."""

import numpy as np

from linemend.characters import Array
from linemend.evidence.appearance import breaks, content, formatting
from linemend.evidence.context import context
from linemend.evidence.geometry import Passages, geometry
from linemend.evidence.rules import rules
from linemend.evidence.sheet import Columns, Sheet
from linemend.language.cut_words import cut_words
from linemend.language.tokens import around
from linemend.lines import Line
from linemend.model import LanguageModel

COMMON_TOKENS = 2500  # The combiner learns these one by one, and the rest by their shape.
LANGUAGE = ("asked", "inside_sentence", "same_paragraph", "paragraph_over_sentence", "cut_word", "word_boundary")


class Evidence:
    def __init__(self, lines: list[Line], language: LanguageModel) -> None:
        self.sheet = sheet = Sheet(lines)
        self._language = language
        passages = Passages(sheet)
        self.rules = rules(sheet, passages)
        self.groups: dict[str, Columns] = {
            "rules": self.rules,
            "geometry": geometry(sheet, passages),
            "formatting": formatting(sheet),
            "breaks": breaks(sheet),
            "content": content(sheet),
        }
        self.columns = {name: column for group in self.groups.values() for name, column in group.items()}
        self.groups["context"] = context(sheet, self.columns)
        self.columns |= self.groups["context"]

    def measures(self, rows: slice = slice(None)) -> Array:
        return np.stack([column[rows] for column in self.columns.values()], dtype=np.float32).T

    def edges(self) -> Array:
        """For each line: its first two and last two tokens, their shapes, and the class of its marker."""
        last = self.sheet.next_token - 1
        first = np.concatenate([[0], last[:-1] + 1])
        which = np.stack([first, np.minimum(first + 1, last), np.maximum(last - 1, first), last], 1)
        numbers, shapes = self._language.vocabulary.read(self.sheet.tokens, which)
        return np.column_stack([np.where(numbers < COMMON_TOKENS, numbers, shapes), shapes, self.sheet.markers.classes])

    def read_before(self, tokens: Array) -> Array:
        """The BiLSTM's log-probabilities that the gap before each token is inside a sentence, ends one, or ends a
        paragraph."""
        return self._language.judge(self.sheet.tokens, around(tokens))

    def language(self, rows: Array) -> Array:
        """The costly evidence, in the order of LANGUAGE. The combiner gets zeros for the breaks not asked about."""
        odds, cuts = language_odds(self.read_before(self.sheet.next_token[rows])), cut_words(self.sheet.texts, rows)
        return np.column_stack([np.ones(len(rows)), *odds, cuts > 0, cuts < 0])


def language_odds(verdicts: Array) -> list[Array]:
    inside, sentence, paragraph = verdicts.T
    either_end, no_new_paragraph = np.logaddexp(sentence, paragraph), np.logaddexp(inside, sentence)
    return [
        np.clip(odds, -10, 10) / 3 for odds in (inside - either_end, no_new_paragraph - paragraph, paragraph - sentence)
    ]
