"""The entries that a query may mean, and the features by which they are ranked. A change needs new weights."""

from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.encoders.encoder import Encoding
from linemend.lexicon.ranking.lexical import QueryWords, shares_in_query
from linemend.lexicon.ranking.parts_of_speech import PosClassifier
from linemend.lexicon.ranking.tables import SearchTables

# The order of the columns. The weights list these names too, and loading them checks that the lists agree.
FEATURES = (
    "definition_cosine",
    "nearest_sentence_cosine",
    "last_sentence_cosine",
    "word_overlap",
    "soft_recall",
    "distinctive_linked_recall",
    "synonym_recall",
    "token_recall",
    "soft_precision",
    "linked_precision",
    "bag_to_embedding_cosine",
    "bag_to_bag_cosine",
    "co_occurrence",
    "log_pos_agreement",
    "log_definition_stems",
    "other_language",
    "query_is_chinese",
    "log_dictionary_size",
    "log_query_stems",
    "log_query_tokens",
    "term_share_in_query",
    "term_in_query",
)
SHORTLIST = 300  # The number of sentences whose definitions get their features computed.
# The shortlist adds these multiples of two features to the cosine. The default model is more reliable in English.
_OVERLAP_IN_CHINESE, _OVERLAP_IN_ENGLISH, _POS_AGREEMENT = 0.8, 0.4, 0.15
_TOKEN_CENTRING = 0.8  # Each token's embedding carries much of the whole text's, which would hide its own.


class Query(NamedTuple):
    embedding: Array  # Centred, as the dictionary's are.
    token_embeddings: Array
    words: QueryWords
    pos_probabilities: Array  # How likely it is to ask for each part of speech.


class Candidates(NamedTuple):
    terms: list[str]
    entries: Array  # The number of each.
    features: Array  # A row for each, with the columns of `FEATURES`.


def analyse_query(tables: SearchTables, text: str, encoding: Encoding, classifier: PosClassifier) -> Query:
    tokens = encoding.token_embeddings
    return Query(
        embedding=tables.embeddings.centred(encoding.embedding),
        token_embeddings=tokens - _TOKEN_CENTRING * tokens.mean(axis=0),
        words=tables.words.words_of_text(text),
        pos_probabilities=classifier.probabilities([(text, "")])[0],
    )


def find_candidates(tables: SearchTables, query: Query, count: int, included: Array | None = None) -> Candidates:
    """The entries of the definitions that have the `count` likeliest sentences, and of those that are `included`."""
    overlap = tables.words.overlap(query.words)
    pos_agreement = tables.pos_probabilities @ query.pos_probabilities
    overlap_weight = _OVERLAP_IN_CHINESE if query.words.is_chinese else _OVERLAP_IN_ENGLISH
    definitions = tables.embeddings.shortlist(
        query.embedding, overlap_weight * overlap + _POS_AGREEMENT * pos_agreement, count
    )
    if included is not None:
        definitions = np.union1d(definitions, included)
    entries = [number for definition in definitions for number in tables.entries.numbers_of(definition)]
    terms = [tables.entries.terms[number] for number in entries]
    rows = np.searchsorted(definitions, tables.entries.definition_of[entries])
    of_definitions = _of_definitions(tables, query, definitions, overlap[definitions], pos_agreement[definitions])
    named = {name: values[rows] for name, values in of_definitions.items()}
    named |= _of_terms(terms, query) | _of_query(tables, query)
    features = np.column_stack(np.broadcast_arrays(*(named[name] for name in FEATURES))).astype(np.float32)
    return Candidates(terms, np.array(entries), features)


def _of_definitions(
    tables: SearchTables, query: Query, definitions: Array, overlap: Array, pos_agreement: Array
) -> dict[str, Array]:
    cosines, tf_idf = tables.embeddings.cosines(query.embedding, definitions), tables.words.tf_idf[definitions]
    return {
        "definition_cosine": cosines.whole,
        "nearest_sentence_cosine": cosines.nearest_sentence,
        "last_sentence_cosine": cosines.last_sentence,
        "word_overlap": overlap,
        **tables.similarity.features(query.words, query.embedding, query.token_embeddings, definitions, tf_idf),
        "log_pos_agreement": np.log(pos_agreement + 0.01),
        "log_definition_stems": np.log1p(np.diff(tf_idf.indptr)),
        # Such a definition cannot be expected to share words with the query.
        "other_language": tables.is_chinese[definitions] != query.words.is_chinese,
    }


def _of_terms(terms: list[str], query: Query) -> dict[str, Array]:
    shares = shares_in_query(terms, query.words)
    return {"term_share_in_query": shares, "term_in_query": shares == 1}


def _of_query(tables: SearchTables, query: Query) -> dict[str, Array]:
    """These are the same for every candidate, but change what the other features are worth."""
    values = {
        "query_is_chinese": query.words.is_chinese,
        "log_dictionary_size": np.log1p(len(tables.entries.definitions)),
        "log_query_stems": np.log1p(len(query.words.stems)),
        "log_query_tokens": np.log1p(len(query.token_embeddings)),
    }
    return {name: np.array(value) for name, value in values.items()}
