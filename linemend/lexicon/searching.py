"""Finds the terms that mean what a query says."""

from dataclasses import asdict, dataclass
from threading import Lock
from typing import Any

from linemend._support import limits
from linemend.errors import LimitError, UsageError
from linemend.lexicon.building import one_line
from linemend.lexicon.extra import require_extra
from linemend.lexicon.storage import Location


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
    """An index and its model, ready to search. Later builds do not change it, and threads may share it."""

    def __init__(self, index: Location) -> None:
        """`index` is a folder or a MongoDB URL. Raises `InputError` if it is missing, unfinished or damaged."""
        require_extra()
        from linemend.lexicon.loading import load

        self._encoder, self._ranker = load(index)
        self._lock = Lock()  # Neither the tokenizer nor the stemmer may serve two threads at once.

    def search(self, text: str, limit: int = 10) -> list[Match]:
        """The best terms, each once. A text that is itself a term gives that term, then those of like meaning."""
        if len(text) > limits.QUERY_CHARACTERS:
            raise LimitError("too_large", f"A search takes at most {limits.QUERY_CHARACTERS:,} characters; say less.")
        if not (text := one_line(text)) or limit < 1:
            raise UsageError("bad_option", "There is nothing to search for; give a meaning and a limit of 1 or more.")
        with self._lock:
            ranked = self._ranker.rank(text, self._encoder.encode(text), limit)
        return [Match(*entry, round(score, 4)) for entry, score in ranked]
