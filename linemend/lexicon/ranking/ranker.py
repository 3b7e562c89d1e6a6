"""Scores a query's candidates, and orders their terms."""

import numpy as np
from scipy.special import softmax

from linemend._support.arrays import Array
from linemend.lexicon.encoders.encoder import Encoding
from linemend.lexicon.linear_algebra import normalise
from linemend.lexicon.ranking.features import SHORTLIST, Query, analyse_query, find_candidates
from linemend.lexicon.ranking.tables import SearchTables
from linemend.lexicon.ranking.weights import Weights
from linemend.lexicon.storage.index import Entry

_SENSE_SHARPNESS = 10  # A sense whose cosine is higher by 0.1 is e times as likely to be what a term suggests.
_SYNONYM_BONUS = 3.5  # What the synonyms of a term gain, when the term is looked up.

_Ranking = list[tuple[str, int, float]]  # Each term once, best first, with the number of its best entry and its score.


class Ranker:
    def __init__(self, tables: SearchTables, weights: Weights) -> None:
        self._tables, self._weights = tables, weights

    def rank(self, text: str, encoding: Encoding, limit: int) -> list[tuple[Entry, float]]:
        """The best terms, each once, with its best sense and its score. A text that is itself a term comes first."""
        query = analyse_query(self._tables, text, encoding, self._weights.pos_classifier)
        senses = self._tables.entries.senses(text)
        if len(senses):
            query = self._query_for_term(query, senses)
        ranking = _with_term_first(self._ranking(query, max(SHORTLIST, 4 * limit), senses), text)
        return [(self._tables.entries.entry(number), score) for _, number, score in ranking[:limit]]

    def _query_for_term(self, query: Query, senses: Array) -> Query:
        """A term is looked up by its own definitions, each weighted by how strongly the word suggests it."""
        tables = self._tables
        weights = softmax(_SENSE_SHARPNESS * tables.embeddings.cosines(query.embedding, senses).nearest_sentence)
        embedding = normalise(weights @ tables.embeddings.as_queries(senses))
        query = query._replace(pos_probabilities=weights @ tables.pos_probabilities[senses])
        if not query.words.is_chinese:
            return query._replace(embedding=normalise(embedding + query.embedding))
        # An idiom's own embedding and characters would give its literal sense, so only its definition is used.
        entries = [tables.entries.entry(number) for number in tables.entries.numbers_of(senses[weights.argmax()])]
        words = tables.words.words_of_definition(entries)
        return query._replace(embedding=embedding, token_embeddings=embedding[None], words=words)

    def _ranking(self, query: Query, count: int, senses: Array) -> _Ranking:
        """A term's senses add up: its score is the logarithm of the sum of their odds."""
        terms, entries, features = find_candidates(self._tables, query, count, senses)
        scores = self._weights.scorer.scores(features).astype(np.float64)
        scores[np.isin(self._tables.entries.definition_of[entries], senses)] += _SYNONYM_BONUS
        best_entry: dict[str, int] = {}
        totals: dict[str, float] = {}
        for at in np.argsort(-scores, kind="stable").tolist():
            term = terms[at]
            best_entry.setdefault(term, int(entries[at]))
            totals[term] = float(np.logaddexp(totals[term], scores[at]) if term in totals else scores[at])
        return [(term, best_entry[term], totals[term]) for term in sorted(totals, key=lambda term: -totals[term])]


def _with_term_first(ranking: _Ranking, text: str) -> _Ranking:
    """If the text is a term, in any case, that moves to the front and gets the best score."""
    wanted, best_score = text.casefold(), ranking[0][2]
    own = [(term, number, best_score) for term, number, _ in ranking if term.casefold() == wanted]
    return own + [found for found in ranking if found[0].casefold() != wanted]
