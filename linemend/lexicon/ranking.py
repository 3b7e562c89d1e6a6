"""Weighs the signs into an order of terms."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax, softmax

from linemend.lexicon.fitted import Judge
from linemend.lexicon.index import Entry
from linemend.lexicon.model import Reading, unit
from linemend.lexicon.signs import SHORTLIST, Query, Signs

_CERTAINTY = 10  # A sense whose cosine is higher by 1/10 is e times as likely to be what a term suggests.
_OWN_SENSE = 3.5  # What the synonyms of a term gain, when it is looked up.
_HOPELESS = -700  # The likelihood of a lower score would be rounded to 0.

Ranking = list[tuple[Entry, float]]  # Each term once, best first.


class Ranker:
    def __init__(self, signs: Signs, judge: Judge) -> None:
        self._signs, self._judge = signs, judge
        self._senses: defaultdict[str, list[int]] = defaultdict(list)
        for definition, entries in enumerate(signs.synonyms):
            for entry in entries:
                self._senses[entry.term.casefold()].append(definition)

    def rank(self, text: str, reading: Reading, limit: int) -> Ranking:
        query, count, term = self._signs.query(text, reading), max(SHORTLIST, 4 * limit), text.casefold()
        if not (senses := self._senses.get(term)):
            return self._ranking(query, count)[:limit]
        ranking = self._ranking(self._by_senses(query, senses), count, senses)
        own = [(entry, ranking[0][1]) for entry, _ in ranking if entry.term.casefold() == term]
        return (own + [found for found in ranking if found[0].term.casefold() != term])[:limit]

    def _by_senses(self, query: Query, senses: list[int]) -> Query:
        """A term is sought by its own senses, each counting as much as the word suggests it."""
        signs, meanings = self._signs, self._signs.meanings
        likelihoods = softmax(_CERTAINTY * meanings.exactly(query.aim, np.array(senses)).nearest)
        meant = unit(likelihoods @ np.array([meanings.of(sense) for sense in senses]))
        query = query._replace(parts=likelihoods @ signs.parts[senses])
        if not query.wording.is_chinese:
            return query._replace(aim=unit(meant + query.aim))
        # The model, and its characters, take an idiom literally.
        wording = signs.clues.of_definition(signs.synonyms[senses[likelihoods.argmax()]])
        return query._replace(aim=meant, tokens=meant[None], wording=wording)

    def _ranking(self, query: Query, count: int, senses: Sequence[int] = ()) -> Ranking:
        """Each term with its best sense. Its other senses add their likelihoods, of which a score is the logarithm."""
        entries, definitions, signs = self._signs.gather(query, count, senses)
        scores = log_softmax(self._judge.scores(signs) + _OWN_SENSE * np.isin(definitions, senses)).clip(_HOPELESS)
        order = np.argsort(-scores, kind="stable")
        best: dict[str, Entry] = {}
        likelihoods: defaultdict[str, float] = defaultdict(float)
        for at, score in zip(order.tolist(), scores[order].tolist(), strict=True):
            best.setdefault(entries[at].term, entries[at])
            likelihoods[entries[at].term] += math.exp(score)
        ranked = sorted(likelihoods, key=likelihoods.__getitem__, reverse=True)
        return [(best[term], math.log(likelihoods[term])) for term in ranked]
