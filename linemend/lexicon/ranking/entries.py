"""A dictionary's entries, numbered so that those of one definition are neighbours."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.ranking.strings import Positions, Strings
from linemend.lexicon.storage.index import Entry


@dataclass(frozen=True)
class EntryTable:
    # For each entry:
    terms: Strings
    definition_of: Array
    by_term: Positions  # Without regard to case.
    # For each definition:
    definitions: Strings
    keywords: Strings
    pos: Strings
    first_entry: Array  # It ends with the number of entries.

    @classmethod
    def of(cls, by_definition: list[list[Entry]]) -> Self:
        terms = [entry.term for entries in by_definition for entry in entries]
        firsts, counts = [entries[0] for entries in by_definition], list(map(len, by_definition))
        return cls(
            terms=Strings.of(terms),
            definition_of=np.repeat(np.arange(len(counts), dtype=np.int32), counts),
            by_term=Positions.of([term.casefold() for term in terms]),
            definitions=Strings.of(first.definition for first in firsts),
            keywords=Strings.of(" ".join(first.keywords) for first in firsts),
            pos=Strings.of(" ".join(first.pos) for first in firsts),
            first_entry=np.cumsum([0, *counts]),
        )

    def entry(self, number: int) -> Entry:
        at = self.definition_of[number]
        return Entry(self.terms[number], self.definitions[at], self.keywords[at].split(), self.pos[at].split())

    def numbers_of(self, definition: int) -> range:
        """The entries that have a definition."""
        return range(self.first_entry[definition], self.first_entry[definition + 1])

    def senses(self, term: str) -> Array:
        """The definitions of a term, in any case."""
        return self.definition_of[self.by_term.find(term.casefold())]
