"""Which stems mean much the same, as the dictionary itself shows: 悲 and 哀, or pail and bucket.

A stem's vector is the mean embedding of the definitions that use it and of those that define it. So it needs no model,
and it covers rare words that the model does not know.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from linemend._support.arrays import Array
from linemend.lexicon.linear_algebra import dot_rows, normalise, principal_axes
from linemend.lexicon.ranking.lexical import InvertedIndex, QueryWords
from linemend.lexicon.ranking.sparse import normalise_rows

_MOST_PAIRS = 50_000_000  # Of stems in one definition, from which co-occurrences are counted.
_PMI_DISCOUNT = 3  # Stems that occur together this often get half of their mutual information.
_ROWS_AT_ONCE = 8192
_DIMENSIONS = 256


@dataclass(frozen=True)
class WordSimilarity:
    whitening: Array  # From an embedding to the space of `stem_vectors`.
    stem_vectors: Array
    bag_norms: Array  # For each definition, the length of the weighted sum of its stems' vectors.
    # For each pair of stems:
    pmi: csr_array  # How much more often than by chance they are in one definition.
    synonymy: csr_array  # How far they are terms for the same definitions.
    links: csr_array  # Their synonymy, and how far either is used to define the other.

    @classmethod
    def of(cls, index: InvertedIndex, definition_embeddings: Array) -> Self:
        tf_idf, whitening = index.tf_idf, _whitening(definition_embeddings)
        first_order = _stem_vectors(index, normalise(definition_embeddings @ whitening))
        second_order = _stem_vectors(index, normalise(tf_idf @ first_order))  # It reaches the neighbours' neighbours.
        vectors = normalise(first_order + second_order)
        blocks = (tf_idf[at : at + _ROWS_AT_ONCE] for at in range(0, tf_idf.shape[0], _ROWS_AT_ONCE))
        bag_norms = np.concatenate([np.linalg.norm(block @ vectors, axis=1) for block in blocks]).clip(1e-9)
        synonymy = _synonymy(index.term_stems)
        defining = normalise_rows(index.term_stems.T @ tf_idf).sqrt()
        links = (0.6 * synonymy + 0.6 * defining + defining.T).tocsr()
        return cls(whitening, vectors, bag_norms, _positive_pmi(tf_idf), synonymy, links)

    def features(
        self, words: QueryWords, embedding: Array, token_embeddings: Array, definitions: Array, tf_idf: csr_array
    ) -> dict[str, Array]:
        """Each feature's value for each of `definitions`, whose rows of the inverted index are `tf_idf`."""
        stems, columns = np.unique(tf_idf.indices, return_inverse=True)
        tf_idf = csr_array((tf_idf.data, columns, tf_idf.indptr), (len(definitions), len(stems)))
        vectors, query_vectors, weights = self.stem_vectors[stems], self.stem_vectors[words.stems], words.weights
        # These have a row for each stem of the definitions, and a column for each stem or token of the query.
        cosines = dot_rows(vectors, query_vectors)
        linked = np.tanh(cosines + self.links[words.stems][:, stems].toarray().T)
        synonymy = self.synonymy[words.stems][:, stems].toarray().T
        token_cosines = dot_rows(vectors, normalise(token_embeddings @ self.whitening))
        best_linked, own_weights, norms = _best(linked, tf_idf), tf_idf.power(2), self.bag_norms[definitions]
        return {
            # How well the definition covers the query: for each part of the query, its best match among the stems.
            "soft_recall": _best(cosines, tf_idf) @ weights,
            # A stem counts most if the other candidates do not match it.
            "distinctive_linked_recall": best_linked @ (weights * (1 - best_linked.mean(axis=0))),
            "synonym_recall": _best(synonymy, tf_idf) @ weights,
            "token_recall": _best(token_cosines, tf_idf).mean(axis=1),
            # How well the query covers the definition.
            "soft_precision": own_weights @ cosines.max(axis=1, initial=0),
            "linked_precision": own_weights @ linked.max(axis=1, initial=0),
            # The definition's stems together, against the query's embedding and against its stems together.
            "bag_to_embedding_cosine": tf_idf @ dot_rows(vectors, normalise(embedding @ self.whitening)) / norms,
            "bag_to_bag_cosine": tf_idf @ dot_rows(vectors, normalise(weights @ query_vectors)) / norms,
            # How far it has the stems that the dictionary uses together with the query's.
            "co_occurrence": tf_idf @ normalise(weights @ self.pmi[words.stems])[stems],
        }


def _best(of_stems: Array, tf_idf: csr_array) -> Array:
    """For each definition, the greatest value in each column among the rows of its stems."""
    has_stems = np.diff(tf_idf.indptr) > 0
    best = np.zeros((len(has_stems), of_stems.shape[1]), np.float32)
    best[has_stems] = np.maximum.reduceat(of_stems[tf_idf.indices], tf_idf.indptr[:-1][has_stems])
    return best


def _whitening(embeddings: Array) -> Array:
    """Evens out the variance: the model spreads texts widely by subject, and narrowly by finer shades of meaning."""
    spreads, axes, sampled = principal_axes(embeddings)
    floor = spreads.sum() * (0.3 / len(spreads) + 1 / sampled)  # Few definitions say little about the spread.
    return np.ascontiguousarray((axes / np.sqrt(spreads.clip(0) + floor + 1e-9))[:, -_DIMENSIONS:])


def _stem_vectors(index: InvertedIndex, of_definitions: Array) -> Array:
    return normalise(normalise(index.tf_idf.T @ of_definitions) + normalise(index.term_stems.T @ of_definitions))


def _synonymy(term_stems: csr_array) -> csr_array:
    senses = term_stems @ diags_array(1 / np.sqrt(term_stems.sum(axis=0) + 1))
    shared = (senses.T @ senses).tocsr()
    return (shared - diags_array(shared.diagonal())).sqrt()


def _positive_pmi(tf_idf: csr_array) -> csr_array:
    """Positive pointwise mutual information, in rows of length 1."""
    pairs = np.cumsum(np.diff(tf_idf.indptr).astype(np.int64) ** 2)
    has_stem = (tf_idf[: np.searchsorted(pairs, _MOST_PAIRS, "right")] > 0).astype(np.float32)
    together = (has_stem.T @ has_stem).tocoo()
    frequency, (first, second), counts = has_stem.sum(axis=0), together.coords, together.data
    information = np.log(counts * has_stem.shape[0] / (frequency[first] * frequency[second])).clip(0)
    together.data = np.where(first == second, 0, information * counts / (counts + _PMI_DISCOUNT))
    together.eliminate_zeros()
    return normalise_rows(together.tocsr())
