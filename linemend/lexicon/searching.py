"""Finds the terms that mean what a query says."""

import os
from collections import defaultdict
from dataclasses import asdict, dataclass
from threading import Lock
from typing import Any

import numpy as np

from linemend import limits
from linemend.errors import LimitError, UsageError
from linemend.garbage import without_cycle_search
from linemend.lexicon.building import one_line
from linemend.lexicon.index import About, Entry, damaged, open_index, unpacked
from linemend.lexicon.meanings import Meanings
from linemend.lexicon.model import PROBE, key, model_behind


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

    @without_cycle_search()
    def __init__(self, index: str | os.PathLike[str]) -> None:
        about, synonyms, (probe, *vectors) = _load(index)
        from linemend.lexicon.ranking import Ranker  # It needs the extra, which is now known to be there.

        self._model = model_behind(about.model, probe)
        counts = np.array([len(each) // len(probe) for each in vectors])
        self._ranker = Ranker(synonyms, Meanings(unpacked(b"".join(vectors), about.dimensions), counts))
        self._turn = Lock()  # Neither the tokeniser nor the stemmer may serve two threads at once.

    def search(self, text: str, limit: int = 10) -> list[Match]:
        """The best terms, each once. A text that is itself a term gives that term, then those of like meaning."""
        if len(text) > limits.QUERY_CHARACTERS:
            raise LimitError("too_large", f"A search takes at most {limits.QUERY_CHARACTERS:,} characters; say less.")
        if not (text := one_line(text)) or limit < 1:
            raise UsageError("bad_option", "There is nothing to search for; give a meaning and a limit of 1 or more.")
        with self._turn:
            ranked = self._ranker.rank(text, self._model.embed([text])[0], limit)
        return [
            Match(term, meaning, [*words], [*pos], round(score, 4)) for (term, meaning, words, pos), score in ranked
        ]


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
