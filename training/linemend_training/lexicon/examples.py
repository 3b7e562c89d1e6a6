"""Searches whose answers are known: in whole dictionaries, and in parts and mixtures of them of every size."""

import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.index import Entry
from linemend.lexicon.meanings import Meanings
from linemend.lexicon.model import Reading, unit
from linemend.lexicon.searching import load
from linemend.lexicon.signs import SHORTLIST, Signs
from linemend.lexicon.speech import Speech

# How many definitions a part takes from a dictionary, how many such parts are drawn, and the searches in each.
_PARTS = ((6, 30, 5), (30, 20, 15), (300, 6, 60), (3000, 2, 250), (10_000, 1, 400))
_LENGTHENED = (0.3, 0, 0.9, 0, 0)  # The share of definitions in each part, by turns.
_MOST_SENSES = 7
_VERBATIM = 0.08  # Someone who remembers the very words must find the term too,
_NAMED = 0.02  # and so must someone who says it along with its meaning.
_WITHOUT_TOKENS = 0.05  # As when an idiom is looked up by its stored vector.


class Example(NamedTuple):
    signs: Array
    right: Array  # Which rows are the term's.


class Search(NamedTuple):
    term: str
    text: str
    reading: Reading
    parts: Array


class Definition(NamedTuple):
    entries: list[Entry]
    vectors: Array

    def among(self, senses: list["Definition"]) -> "Definition":
        """Its terms, defined by all of these at once."""
        firsts = [sense.entries[0] for sense in senses]
        text = "; ".join(first.definition for first in firsts)
        keywords = list(dict.fromkeys(word for first in firsts for word in first.keywords))
        sentences = np.vstack([sense.vectors[len(sense.vectors) > 1 :] for sense in senses])
        entries = [entry._replace(definition=text, keywords=keywords) for entry in self.entries]
        return Definition(entries, np.vstack([unit(sentences.sum(axis=0)), sentences]))


class Dictionary(NamedTuple):
    definitions: list[Definition]
    senses: dict[str, list[int]]
    searches: list[Search]

    def part(self, size: int, count: int, chance: random.Random) -> "Dictionary":
        """`count` searches, their terms' senses, and others to make up the size."""
        drawn = chance.choices(self.searches, k=count)
        meant = {sense for search in drawn for sense in self.senses[search.term]}
        others = chance.choices(range(len(self.definitions)), k=max(0, size - len(meant)))
        return _dictionary([self.definitions[at] for at in sorted(meant.union(others))], drawn)

    def lengthened(self, share: float, chance: random.Random) -> "Dictionary":
        """Many dictionaries give all of a term's senses, or a whole story, in one definition."""
        definitions = []
        for definition in self.definitions:
            senses = [definition, *chance.choices(self.definitions, k=chance.randint(1, _MOST_SENSES))]
            chance.shuffle(senses)
            definitions.append(definition.among(senses) if chance.random() < share else definition)
        return self._replace(definitions=definitions)


def read_meanings(path: Path) -> list[tuple[str, str]]:
    return [(term, text) for term, text in (line.split("\t") for line in path.read_text("utf-8").splitlines())]


def read_dictionary(index: str, meanings: list[tuple[str, str]], parts: Array, speech: Speech) -> Dictionary:
    """`parts` is the guess for each meaning, by weights that were not fitted to it."""
    model, synonyms, vectors, counts = load(index)
    chance = random.Random(0)
    asked = [(term, f"{text}, {term}" if chance.random() < _NAMED else text) for term, text in meanings]
    quoted = [(first.term, first.definition) for first, *_ in chance.choices(synonyms, k=round(_VERBATIM * len(asked)))]
    guesses = [*parts, *speech.parts((text, "") for _, text in quoted)]
    searches = [
        Search(term, text, model.read(text), guess) for (term, text), guess in zip(asked + quoted, guesses, strict=True)
    ]
    return _dictionary(list(map(Definition, synonyms, np.split(vectors, np.cumsum(counts)[:-1]))), searches)


def examples_from(dictionaries: list[Dictionary], speech: Speech) -> Iterator[Example]:
    chance = random.Random(0)
    for dictionary in _variations(dictionaries, chance):
        synonyms, vectors = zip(*dictionary.definitions, strict=True)
        signs = Signs(list(synonyms), Meanings(np.vstack(vectors), np.array(list(map(len, vectors)))), speech)
        for term, text, reading, parts in dictionary.searches:
            query = signs.query(text, reading)._replace(parts=parts)
            if chance.random() < _WITHOUT_TOKENS:
                query = query._replace(tokens=query.aim[None])
            found = signs.gather(query, SHORTLIST)
            if (right := np.array([entry.term == term for entry in found.entries])).any():
                yield Example(found.signs, right)


def _variations(dictionaries: list[Dictionary], chance: random.Random) -> Iterator[Dictionary]:
    yield from dictionaries
    shares = cycle(_LENGTHENED)
    for size, times, count in _PARTS:
        for _ in range(times if size < max(len(each.definitions) for each in dictionaries) else 0):
            yield from (each.part(size, count, chance).lengthened(next(shares), chance) for each in dictionaries)
            mixed = [each.part(size, count, chance).lengthened(next(shares), chance) for each in dictionaries]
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
