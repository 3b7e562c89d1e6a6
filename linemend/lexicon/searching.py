"""Finds the terms that mean what a query says."""

import os
from collections import defaultdict
from dataclasses import asdict, dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from linemend import limits
from linemend.characters import Array
from linemend.errors import InputError, LimitError, UsageError
from linemend.lexicon.building import one_line
from linemend.lexicon.index import About, Entry, damaged, open_index, unpacked
from linemend.lexicon.meanings import Meanings
from linemend.lexicon.model import PROBE, Model, key

if TYPE_CHECKING:
    from linemend.lexicon.clues import Wording

_SHARED, _ASSOCIATED = 0.7, 1.5  # Beside the meaning's 1.
_SHORTLIST = 1000  # Definitions that are scored exactly.
_SENSES = 3  # Of a term that is looked up.


@dataclass(frozen=True)
class Match:
    term: str
    definition: str
    keywords: list[str]
    pos: list[str]
    score: float  # Higher is better. It compares only the matches of one search.

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


class Lexicon:
    """An index and its model, in memory. Later builds do not change it, and threads may share it."""

    def __init__(self, index: str | os.PathLike[str]) -> None:
        about, self._synonyms, (probe, *vectors) = _load(index)
        from linemend.lexicon.clues import Clues  # SciPy, which only the extra brings.

        self._model = Model(about.model)
        if not self._model.made(probe):
            raise InputError("bad_index", f"{about.model} has changed since the index was built; build it again.")
        counts = np.array([len(each) // len(probe) for each in vectors])
        self._meanings = Meanings(unpacked(b"".join(vectors), about.dimensions), counts)
        self._clues = Clues(self._synonyms)
        self._senses: defaultdict[str, list[int]] = defaultdict(list)
        for definition, synonyms in enumerate(self._synonyms):
            for entry in synonyms:
                self._senses[entry.term.casefold()].append(definition)
        self._turn = Lock()  # Neither the tokeniser nor the stemmer may serve two threads at once.

    def search(self, text: str, limit: int = 10) -> list[Match]:
        """The best terms, each once. A text that is itself a term gives that term, then those of like meaning."""
        if len(text) > limits.QUERY_CHARACTERS:
            raise LimitError("too_large", f"A search takes at most {limits.QUERY_CHARACTERS:,} characters; say less.")
        if not (text := one_line(text)) or limit < 1:
            raise UsageError("bad_option", "There is nothing to search for; give a meaning and a limit of 1 or more.")
        with self._turn:
            ranked = self._rank(text, max(_SHORTLIST, 4 * limit))
        found: dict[str, Match] = {}
        for definition, score in ranked:
            for term, meaning, keywords, pos in sorted(
                self._synonyms[definition], key=lambda entry: entry.term.casefold() != text.casefold()
            ):
                found.setdefault(term, Match(term, meaning, [*keywords], [*pos], round(score, 4)))
            if len(found) >= limit:
                break
        return list(found.values())[:limit]

    def _rank(self, text: str, count: int) -> list[tuple[int, float]]:
        aim = self._meanings.aim(self._model.embed([text])[0])
        if text.casefold() not in self._senses:
            return self._nearest(aim, self._clues.of_text(text), count)
        # The model knows a definition far better than a rare word, and the word only says which senses are usual.
        senses = np.array(self._senses[text.casefold()])
        usual = senses[np.argsort(-self._meanings.exactly(aim, senses), kind="stable")[:_SENSES]].tolist()
        alike = self._nearest(self._meanings.of(usual[0]), self._clues.of_definition(self._synonyms[usual[0]]), count)
        return [(sense, alike[0][1]) for sense in usual] + alike

    def _nearest(self, aim: Array, wording: "Wording", count: int) -> list[tuple[int, float]]:
        shared = _SHARED * self._clues.shared(wording)
        rough = self._meanings.roughly(aim) + shared
        best = np.argpartition(rough, -min(count, len(rough)))[-count:]
        scores = self._meanings.exactly(aim, best) + shared[best] + _ASSOCIATED * self._clues.associated(wording, best)
        order = np.lexsort((best, -scores))
        return list(zip(best[order].tolist(), scores[order].tolist(), strict=True))


def _load(index: str | os.PathLike[str]) -> tuple[About, list[list[Entry]], list[bytes]]:
    """The entries of each definition, and the vectors of the probe and of each definition."""
    with open_index(index) as opened:
        about, entries, stored = opened.about(), opened.entries(), dict(opened.all_vectors())
    if not about or about.entries != len(entries):
        raise damaged()
    synonyms: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        synonyms[entry.definition].append(entry)
    try:
        return about, list(synonyms.values()), [stored[key(about.model, text)] for text in (PROBE, *synonyms)]
    except KeyError:
        raise damaged() from None
