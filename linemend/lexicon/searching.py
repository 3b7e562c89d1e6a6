"""Finds the terms that mean what a query says."""

import os
from collections import defaultdict
from dataclasses import asdict, dataclass
from threading import Lock
from typing import Any

import numpy as np

from linemend._support import limits
from linemend._support.arrays import Array
from linemend._support.garbage import gc_paused
from linemend.errors import LimitError, UsageError
from linemend.lexicon.building import one_line
from linemend.lexicon.index import Entry, damaged, unpacked
from linemend.lexicon.meanings import Meanings
from linemend.lexicon.model import PROBE, Model, key, model_behind
from linemend.lexicon.stores import open_index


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

    @gc_paused()
    def __init__(self, index: str | os.PathLike[str]) -> None:
        self._model, synonyms, vectors, counts = load(index)
        # These need the extra, which is now known to be there.
        from linemend.lexicon.fitted import shipped
        from linemend.lexicon.ranking import Ranker
        from linemend.lexicon.signs import Signs

        self._ranker = Ranker(Signs(synonyms, Meanings(vectors, counts), shipped().speech), shipped().judge)
        self._turn = Lock()  # Neither the tokeniser nor the stemmer may serve two threads at once.

    def search(self, text: str, limit: int = 10) -> list[Match]:
        """The best terms, each once. A text that is itself a term gives that term, then those of like meaning."""
        if len(text) > limits.QUERY_CHARACTERS:
            raise LimitError("too_large", f"A search takes at most {limits.QUERY_CHARACTERS:,} characters; say less.")
        if not (text := one_line(text)) or limit < 1:
            raise UsageError("bad_option", "There is nothing to search for; give a meaning and a limit of 1 or more.")
        with self._turn:
            ranked = self._ranker.rank(text, self._model.read(text), limit)
        return [
            Match(term, meaning, [*words], [*pos], round(score, 4)) for (term, meaning, words, pos), score in ranked
        ]


def load(index: str | os.PathLike[str]) -> tuple[Model, list[list[Entry]], Array, Array]:
    """The index's model, the entries of each definition, all their vectors, and how many each has."""
    with open_index(index) as opened:
        about, entries, stored = opened.about(), opened.entries(), dict(opened.all_vectors())
    if not about or about.entries != len(entries):
        raise damaged()
    synonyms: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        synonyms[entry.definition].append(entry)
    try:
        probe, *vectors = (stored[key(about.model, text)] for text in (PROBE, *synonyms))
    except KeyError:
        raise damaged() from None
    model, counts = model_behind(about.model, probe), np.array([len(each) // len(probe) for each in vectors])
    return model, list(synonyms.values()), unpacked(b"".join(vectors), about.dimensions), counts
