"""Weighs meaning and wording into an order of terms."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linemend.characters import Array
from linemend.lexicon.clues import Clues, Wording
from linemend.lexicon.index import Entry
from linemend.lexicon.kinship import Kinship
from linemend.lexicon.meanings import Meanings
from linemend.lexicon.model import unit


class _Worth(NamedTuple):
    """Beside the meaning's 1."""

    shared: float
    kin: tuple[float, float, float, float]  # In the order of `Kin`.


# Fitted to the development sets in benchmarks/meanings. The default model is much surer of English.
_IN_CHINESE = _Worth(0.8, (1.9, 0.5, 1.2, -0.2))
_IN_ENGLISH = _Worth(0.2, (0.8, 0.85, 0.8, -0.08))
_SMALL_DICTIONARY = 2000  # One with this many definitions is half believed about kinship.
_CERTAINTY = 10  # A score that is higher by 1/10 is e times as likely to be what was meant.
_SHORTLIST = 400  # Sentences, whose definitions are then scored in full.
_OWN_SENSE = 0.35  # What the synonyms of a term gain, when it is looked up.

Ranking = list[tuple[Entry, float]]  # Each term once, best first.


class Ranker:
    def __init__(self, synonyms: list[list[Entry]], meanings: Meanings) -> None:
        """`synonyms` has the entries of each definition."""
        self._synonyms, self._meanings = synonyms, meanings
        self._clues = Clues(synonyms)
        self._kinship = Kinship(self._clues, meanings.of_all())
        self._senses: defaultdict[str, list[int]] = defaultdict(list)
        for definition, entries in enumerate(synonyms):
            for entry in entries:
                self._senses[entry.term.casefold()].append(definition)

    def rank(self, text: str, vector: Array, limit: int) -> Ranking:
        aim, count = self._meanings.aim(vector), max(_SHORTLIST, 4 * limit)
        if text.casefold() in self._senses:
            return self._like_term(text.casefold(), aim, count)[:limit]
        return self._by_term(self._nearest(aim, self._clues.of_text(text), count))[:limit]

    def _like_term(self, term: str, aim: Array, count: int) -> Ranking:
        """A term is sought by its own senses, each counting as much as the word suggests it."""
        senses = self._senses[term]
        likelihoods = np.exp(_CERTAINTY * self._meanings.exactly(aim, np.array(senses)))
        meant = unit(likelihoods @ np.array([self._meanings.of(sense) for sense in senses]))
        if (wording := self._clues.of_text(term)).is_chinese:  # The model, and its characters, take an idiom literally.
            wording = self._clues.of_definition(self._synonyms[senses[likelihoods.argmax()]])
        else:
            meant = unit(meant + aim)
        ranking = self._by_term(self._nearest(meant, wording, count, senses))
        own = [(entry, ranking[0][1]) for entry, _ in ranking if entry.term.casefold() == term]
        return own + [found for found in ranking if found[0].term.casefold() != term]

    def _nearest(self, aim: Array, wording: Wording, count: int, senses: Sequence[int] = ()) -> list[tuple[int, float]]:
        """Definitions and their scores, best first. Those in `senses` are favoured."""
        worth = _IN_CHINESE if wording.is_chinese else _IN_ENGLISH
        shared = worth.shared * self._clues.shared(wording)
        best = np.union1d(self._meanings.shortlist(aim, shared, count), np.array(senses, int))
        kinship = np.dot(worth.kin, self._kinship.of(wording, aim, best))  # It counts the shared clues too.
        belief = len(shared) / (len(shared) + _SMALL_DICTIONARY)
        scores = self._meanings.exactly(aim, best) + belief * kinship + (1 - belief) * shared[best]
        scores += _OWN_SENSE * np.isin(best, senses)
        order = np.lexsort((best, -scores))
        return list(zip(best[order].tolist(), scores[order].tolist(), strict=True))

    def _by_term(self, definitions: list[tuple[int, float]]) -> Ranking:
        """Each term with its best sense. Its other senses add their likelihoods, of which a score is the logarithm."""
        best: dict[str, Entry] = {}
        likelihoods: defaultdict[str, float] = defaultdict(float)
        for definition, score in definitions:
            for entry in self._synonyms[definition]:
                best.setdefault(entry.term, entry)
                likelihoods[entry.term] += math.exp(_CERTAINTY * score)
        ranked = sorted(likelihoods, key=likelihoods.__getitem__, reverse=True)
        return [(best[term], math.log(likelihoods[term]) / _CERTAINTY) for term in ranked]
