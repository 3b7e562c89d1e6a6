"""Searches whose answers are known: in whole dictionaries, and in subsets and mixtures of them of every size."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.encoders import query_encoder
from linemend.lexicon.encoders.encoder import Encoding
from linemend.lexicon.linear_algebra import normalise
from linemend.lexicon.loading import read_model
from linemend.lexicon.ranking.features import SHORTLIST, analyse_query, find_candidates
from linemend.lexicon.ranking.parts_of_speech import PosClassifier
from linemend.lexicon.ranking.tables import SearchTables
from linemend.lexicon.storage import open_index
from linemend.lexicon.storage.index import Definitions, Entry, group_definitions

# How many definitions a subset takes from a dictionary, how many such subsets are drawn, and the searches in each.
_SUBSETS = ((6, 30, 5), (30, 20, 15), (300, 6, 60), (3000, 2, 250), (10_000, 1, 400))
_LENGTHENED = (0.3, 0, 0.9, 0, 0)  # The share of definitions that are lengthened, in each subset in turn.
_MOST_SENSES = 7
# The shares of searches that:
_VERBATIM = 0.08  # quote the definition, as someone who remembers it would;
_NAMED = 0.02  # have the term itself beside its meaning;
_WITHOUT_TOKENS = 0.05  # have no token embeddings, as when an idiom is looked up by its stored embedding.


class Example(NamedTuple):
    features: Array
    is_answer: Array  # Which rows are the term's.


class Search(NamedTuple):
    term: str
    text: str
    encoding: Encoding
    pos_probabilities: Array


class Definition(NamedTuple):
    entries: list[Entry]
    vectors: Array

    def sentence_vectors(self) -> Array:
        return self.vectors[1:] if len(self.vectors) > 1 else self.vectors

    def merged_with(self, senses: list[Definition]) -> Definition:
        """Its terms, defined by all of these at once."""
        firsts = [sense.entries[0] for sense in senses]
        text = "; ".join(first.definition for first in firsts)
        keywords = list(dict.fromkeys(word for first in firsts for word in first.keywords))
        sentences = np.vstack([sense.sentence_vectors() for sense in senses])
        entries = [entry._replace(definition=text, keywords=keywords) for entry in self.entries]
        return Definition(entries, np.vstack([normalise(sentences.sum(axis=0)), sentences]))


class Dictionary(NamedTuple):
    definitions: list[Definition]
    senses: dict[str, list[int]]
    searches: list[Search]

    def subset(self, size: int, count: int, chance: random.Random) -> Dictionary:
        """`count` searches, their terms' senses, and others to make up the size."""
        drawn = chance.choices(self.searches, k=count)
        meant = {sense for search in drawn for sense in self.senses[search.term]}
        others = chance.choices(range(len(self.definitions)), k=max(0, size - len(meant)))
        return _dictionary([self.definitions[at] for at in sorted(meant.union(others))], drawn)

    def lengthened(self, share: float, chance: random.Random) -> Dictionary:
        """Many dictionaries give all of a term's senses, or a whole story, in one definition."""
        definitions = []
        for definition in self.definitions:
            senses = [definition, *chance.choices(self.definitions, k=chance.randint(1, _MOST_SENSES))]
            chance.shuffle(senses)
            definitions.append(definition.merged_with(senses) if chance.random() < share else definition)
        return self._replace(definitions=definitions)


def read_meanings(path: Path) -> list[tuple[str, str]]:
    return [(term, text) for term, text in (line.split("\t") for line in path.read_text("utf-8").splitlines())]


def read_dictionary(
    location: str, meanings: list[tuple[str, str]], pos_probabilities: Array, classifier: PosClassifier
) -> Dictionary:
    """`pos_probabilities` has a row for each meaning, from a classifier that was not fitted to it."""
    with open_index(location) as index:
        about, probe = read_model(index)
        by_definition, vectors, counts = group_definitions(about, index.entries(), index.all_vectors())
    encoder, chance = query_encoder(about.model, probe), random.Random(0)
    asked = [(term, f"{text}, {term}" if chance.random() < _NAMED else text) for term, text in meanings]
    drawn = chance.choices(by_definition, k=round(_VERBATIM * len(asked)))
    quoted = [(first.term, first.definition) for first, *_ in drawn]
    probabilities = [*pos_probabilities, *classifier.probabilities((text, "") for _, text in quoted)]
    searches = [
        Search(term, text, encoder.encode(text), row)
        for (term, text), row in zip(asked + quoted, probabilities, strict=True)
    ]
    of_each = np.split(vectors.astype(np.float32), np.cumsum(counts)[:-1])
    return _dictionary(list(map(Definition, by_definition, of_each, strict=True)), searches)


def examples_from(dictionaries: list[Dictionary], classifier: PosClassifier) -> Iterator[Example]:
    """One for each search whose term is among its candidates."""
    chance = random.Random(0)
    for dictionary in _variations(dictionaries, chance):
        entries, vectors = zip(*dictionary.definitions, strict=True)
        definitions = Definitions(list(entries), np.vstack(vectors), np.array(list(map(len, vectors))))
        tables = SearchTables.of(definitions, classifier)
        for term, text, encoding, pos_probabilities in dictionary.searches:
            query = analyse_query(tables, text, encoding, classifier)._replace(pos_probabilities=pos_probabilities)
            if chance.random() < _WITHOUT_TOKENS:
                query = query._replace(token_embeddings=query.embedding[None])
            candidates = find_candidates(tables, query, SHORTLIST)
            if term in candidates.terms:
                yield Example(candidates.features, np.array(candidates.terms) == term)


def _variations(dictionaries: list[Dictionary], chance: random.Random) -> Iterator[Dictionary]:
    yield from dictionaries
    shares = cycle(_LENGTHENED)
    largest = max(len(each.definitions) for each in dictionaries)
    for size, times, count in _SUBSETS:
        if size >= largest:
            continue
        for _ in range(times):
            yield from (each.subset(size, count, chance).lengthened(next(shares), chance) for each in dictionaries)
            mixed = [each.subset(size, count, chance).lengthened(next(shares), chance) for each in dictionaries]
            yield _dictionary(
                [definition for each in mixed for definition in each.definitions],
                [search for each in mixed for search in each.searches],
            )


def _dictionary(definitions: list[Definition], searches: list[Search]) -> Dictionary:
    senses = defaultdict(list)
    for at, definition in enumerate(definitions):
        for entry in definition.entries:
            senses[entry.term].append(at)
    return Dictionary(definitions, senses, searches)
