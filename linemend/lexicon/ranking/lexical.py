"""An inverted index of the definitions' words, for matching a query's wording.

What it calls a stem is the stem of an English keyword or adverb, a Chinese keyword, or a Chinese character. Characters
carry meaning, and a rewording keeps many more of them than of whole words.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple, Self

import numpy as np
import Stemmer
from scipy.sparse import csr_array, diags_array

from linemend._support.arrays import Array
from linemend.lexicon.keywords import HAN, LATIN_WORD, adverbs_of, characters_of, keywords_of
from linemend.lexicon.ranking.sparse import indicator_matrix, normalise_rows
from linemend.lexicon.ranking.strings import Positions
from linemend.lexicon.storage.index import Entry

_CHINESE_WORD_WEIGHT = 0.15  # Its characters count already.
_MOST_TERMS = 40  # Of one definition. Each is linked to every other, and thousands may share "a surname".
_stem = lru_cache(100_000)(Stemmer.Stemmer("english", 0).stemWord)


class QueryWords(NamedTuple):
    stems: list[int]  # The numbers of those that the dictionary has.
    weights: Array  # Each one's share of the IDF of all the query's stems, known or not.
    is_chinese: bool
    all_words: frozenset[str]  # All its stems and characters, stop words too.


@dataclass(frozen=True)
class InvertedIndex:
    vocabulary: Positions  # The number of each stem.
    idf: Array
    postings: csr_array  # For each stem, a 1 for each definition that has it.
    tf_idf: csr_array  # A row of length 1 for each definition, without Chinese words.
    term_stems: csr_array  # For each definition, a 1 for each stem that is one of its terms.

    @classmethod
    def of(cls, by_definition: list[list[Entry]]) -> Self:
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        has_stem = indicator_matrix([numbers[stem] for stem in _stems_of(entries)] for entries in by_definition)
        idf = _idf(numbers, has_stem.sum(axis=0), len(by_definition))
        tf_idf = normalise_rows(has_stem @ diags_array(np.where(_are_chinese_words(numbers), 0, idf)))
        terms = (dict.fromkeys(_stem(entry.term.lower()) for entry in each[:_MOST_TERMS]) for each in by_definition)
        known_terms = ([numbers[stem] for stem in stems if stem in numbers] for stems in terms)
        term_stems = indicator_matrix(known_terms, len(numbers))
        return cls(Positions.of(list(numbers)), idf, has_stem.T.tocsr(), tf_idf, term_stems)

    def words_of_text(self, text: str) -> QueryWords:
        return self._query_words(_stems(keywords_of(text), text), text, _all_words(text))

    def words_of_definition(self, entries: list[Entry]) -> QueryWords:
        """For finding other definitions like the one that these entries share."""
        return self._query_words(_stems_of(entries), entries[0].definition + entries[0].term, frozenset())

    def overlap(self, words: QueryWords) -> Array:
        """For every definition, the share of the query's IDF that is in stems which it has too."""
        shares: Array = words.weights @ self.postings[words.stems]
        return shares

    def _query_words(self, stems: list[str], text: str, all_words: frozenset[str]) -> QueryWords:
        found = {stem: self.vocabulary.find(stem) for stem in stems}
        known = [numbers[0] for numbers in found.values() if numbers]
        unknown = [stem for stem in stems if not found[stem]]
        total = self.idf[known].sum() + _idf(unknown, np.ones(len(unknown)), self.tf_idf.shape[0]).sum()
        return QueryWords(known, self.idf[known] / (total or 1), bool(HAN.search(text)), all_words)


def shares_in_query(terms: list[str], words: QueryWords) -> Array:
    """The share of each term's words that the query has. Someone who uses a word is seldom looking for it."""
    return np.array([len(own & words.all_words) / (len(own) or 1) for own in map(_all_words, terms)])


def _idf(stems: Iterable[str], document_frequency: Array, definitions: int) -> Array:
    idf = np.log1p((definitions - document_frequency + 0.5) / (document_frequency + 0.5))  # As in BM25.
    return np.asarray(idf * np.where(_are_chinese_words(stems), _CHINESE_WORD_WEIGHT, 1), np.float32)


def _stems(keywords: Iterable[str], text: str) -> list[str]:
    return list(dict.fromkeys([*map(_stem, [*keywords, *adverbs_of(text)]), *characters_of(text)]))


def _stems_of(entries: list[Entry]) -> list[str]:
    """Those of a definition and of its terms, whose own words and characters hint at the meaning too."""
    terms = " ".join([entry.term for entry in entries[:_MOST_TERMS]]).lower()
    return _stems([*entries[0].keywords, *LATIN_WORD.findall(terms)], f"{entries[0].definition} {terms}")


def _all_words(text: str) -> frozenset[str]:
    return frozenset([*map(_stem, LATIN_WORD.findall(text.lower())), *HAN.findall(text)])


def _are_chinese_words(stems: Iterable[str]) -> Array:
    return np.array([len(stem) > 1 and bool(HAN.match(stem)) for stem in stems], bool)
