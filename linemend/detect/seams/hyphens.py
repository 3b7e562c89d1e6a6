"""Whether a hyphen belongs to its word, or only cut it at the end of a printed line."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.detect.seams import english
from linemend.detect.seams.cuts import Cut, DocumentWords, cut_between
from linemend.detect.seams.habit import Habit
from linemend.detect.seams.seam import CLOSED, MENDED, SPACED, Seam
from linemend.detect.seams.word_lists import CLEAR, LIKELY, is_word, listed_evidence, usage_evidence
from linemend.models.loading import Model
from linemend.text.characters import CharClass
from linemend.text.languages import ENGLISH, OTHER, Profile, alphabetic_language_of
from linemend.text.urls import ends_with_address

# Of compounds among the hyphens at line ends, where the typesetter hyphenates freely, sparingly and never.
_COMPOUND_SHARES = (0.15, 0.5, 0.995)
_HYPHENATES = -0.5  # Prior log-odds of a compound, below which a document is known to hyphenate.
_PASSAGE = 200  # Characters on each side from which a place's language is told.
_INFLECTIONS = ("", "s", "d", "ed", "ing")

CutInLanguage = tuple[Cut, Profile]


class Hyphens:
    def __init__(self, table: LineTable, model: Model) -> None:
        self._table, self._model = table, model
        self._languages: dict[int, Profile] = {}

    @cached_property
    def words(self) -> DocumentWords:
        return DocumentWords(self._table.text)

    @cached_property
    def main_language(self) -> Profile:
        return alphabetic_language_of(self._table.text)

    def language_at(self, position: int) -> Profile:
        """The language of the passage around a position in the table's text."""
        if position not in self._languages:
            passage = self._table.text[max(position - _PASSAGE, 0) : position + _PASSAGE]
            self._languages[position] = alphabetic_language_of(passage, self.main_language)
        return self._languages[position]

    def evidence(self, cuts: list[CutInLanguage]) -> Array:
        """For each cut, the log of how much likelier its halves are for a compound than for a hyphenated word."""
        evidence = np.zeros(len(cuts))
        for_network: dict[Cut, list[int]] = defaultdict(list)
        for number, (cut, language) in enumerate(cuts):
            if self._is_code(cut, language):
                evidence[number] = CLEAR
            elif language is ENGLISH:
                for_network[cut].append(number)
            else:
                evidence[number] = usage_evidence(self.words.usage(cut)) or self._listed(cut, language)
        if for_network:
            judged = english.compound_evidence(list(for_network), self.words, self._model)
            for numbers, each in zip(for_network.values(), judged, strict=True):
                evidence[numbers] = each
        return evidence

    def _listed(self, cut: Cut, language: Profile) -> float:
        return 0.0 if language is OTHER else listed_evidence(cut, language)

    def _is_code(self, cut: Cut, language: Profile) -> bool:
        """A typesetter cuts neither before a capital, nor after an acronym or a figure: AB-CD, anti-Nazi, 3d-print."""
        head, tail = cut.head, cut.tail
        if not (tail[0].isupper() or (len(head) > 1 and head[-1].isupper()) or cut.before.isdigit()):
            return False
        if self.words.usage(cut).closed:
            return False
        is_in_capitals = (head + tail).isupper() and len(head + tail) > 4 and not cut.before.isdigit()
        return not (is_in_capitals and self.is_word(head + tail, language))

    def is_word(self, word: str, language: Profile) -> bool:
        if language is ENGLISH:
            return self._model.spelling.count(word.lower()) > 0
        return language is not OTHER and is_word(word, language)

    def is_suspended(self, cut: Cut, language: Profile) -> bool:
        """Whether the hyphen waits for a later word to complete it, as in "pre- and post-war"."""
        is_conjunction = cut.tail in language.conjunctions and cut.after in (" ", ".", "/", "")
        return is_conjunction and not self.is_word(cut.head + cut.tail, language)

    def is_ambiguous(self, cut: Cut, language: Profile) -> bool:
        """Whether both spellings are words of different meaning, and the document uses neither elsewhere."""
        pair = f"{cut.head}-{cut.tail}".lower()
        stems = {pair.removesuffix(ending) for ending in _INFLECTIONS}
        return bool(stems & language.homographs) and not usage_evidence(self.words.usage(cut))

    def seam(self, left: str, right: str, row: int) -> Seam:
        """The seam after line `row`, which ends with letters and a hyphen, if `right` starts with letters."""
        cut, language = self._cut_after(row, left, right)
        if self.is_suspended(cut, language):
            return SPACED
        evidence, prior = self._line_ends.get((cut, language)) or self._judge_alone(cut, language)
        if ends_with_address(left):
            evidence += CLEAR
        elif left[-1] == "\u00ad":
            evidence -= CLEAR
        elif language is OTHER and not evidence:
            return MENDED._replace(unsettled=True)
        elif prior > _HYPHENATES and self.is_ambiguous(cut, language):
            return CLOSED._replace(unsettled=True)
        return CLOSED if evidence + prior > 0 else MENDED

    def is_detached(self, left: str, right: str, row: int) -> bool:
        """Whether a hyphen that follows a space cut a word. Extractors put that space into a stretched line."""
        cut, language = self._cut_after(row, left[:-1].rstrip() + "-", right)
        if not cut.head or not cut.tail[:1].islower() or not self.is_word(cut.head + cut.tail, language):
            return False
        if left[-1] == "\u00ad":
            return True
        return bool(self.evidence([(cut, language)])[0] < -LIKELY) and self.has_fragment(cut, language)

    def has_fragment(self, cut: Cut, language: Profile) -> bool:
        """Whether one half is no word or prefix, going by how much rarer it is than the two together."""
        head, tail = cut.head.lower(), cut.tail.lower()
        if language is not ENGLISH:
            return not (self.is_word(head, language) and self.is_word(tail, language))
        count = self._model.spelling.count
        return min(count(head), count(tail)) <= max(count(head + tail) / 10, 3) and not count(f"{head}-{tail}")

    def is_compound(self, cut: Cut, language: Profile) -> bool:
        """Whether the two halves are known with a hyphen between them."""
        pair = f"{cut.head}-{cut.tail}".lower()
        return self.words.usage(cut).hyphenated > 0 or (language is ENGLISH and self._model.spelling.count(pair) > 0)

    def _cut_after(self, row: int, left: str, right: str) -> CutInLanguage:
        return cut_between(left[:-1], right), self.language_at(int(self._table.ends[row]))

    @cached_property
    def _line_end_evidence(self) -> dict[CutInLanguage, float]:
        texts = self._table.texts
        rows = np.flatnonzero(self._table.last_class[:-1] == CharClass.HYPHEN).tolist()
        cuts = dict.fromkeys(self._cut_after(row, texts[row], texts[row + 1]) for row in rows)
        whole = [each for each in cuts if each[0].head and each[0].tail and not self.is_suspended(*each)]
        return dict(zip(whole, self.evidence(whole).tolist(), strict=True))

    def _telling(self, cuts: dict[CutInLanguage, float]) -> Array:
        """The evidence, less that of the cuts that say nothing of whether the typesetter hyphenates."""
        return np.array([0.0 if self.is_ambiguous(*cut) else evidence for cut, evidence in cuts.items()])

    @cached_property
    def _habit(self) -> Habit:
        return Habit(_COMPOUND_SHARES, self._telling(self._line_end_evidence))

    @cached_property
    def _line_ends(self) -> dict[CutInLanguage, tuple[float, float]]:
        """The evidence and the prior log-odds for a compound, at each hyphen between two neighbouring lines."""
        cuts = self._line_end_evidence
        priors = self._habit.prior_odds(self._telling(cuts)).tolist()
        return dict(zip(cuts, zip(cuts.values(), priors, strict=True), strict=True))

    def _judge_alone(self, cut: Cut, language: Profile) -> tuple[float, float]:
        return float(self.evidence([(cut, language)])[0]), float(self._habit.prior_odds(np.zeros(1))[0])
