"""A model's own tokenizer, loaded quickly enough for a single search."""

import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import Unigram


def load_tokenizer(description: dict[str, Any], max_tokens: int) -> Callable[[str], list[int]]:
    """A function from a text to its token ids. `description` is the content of tokenizer.json."""
    model = description["model"]
    if model.get("type") == "Unigram" and not model.get("byte_fallback"):
        return _LazyUnigram(description, max_tokens).token_ids
    tokenizer = _tokenizer(description, max_tokens)
    return lambda text: list(tokenizer.encode(text).ids)


def _tokenizer(description: dict[str, Any], max_tokens: int) -> Any:
    tokenizer = Tokenizer.from_str(json.dumps(description))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return tokenizer


def _hash(string: str) -> int:
    return hash(string.encode())  # A string's own hash is that of its bytes in memory, where "be" and "敢" are alike.


class _LazyUnigram:
    """Gives the tokenizer only those pieces of its vocabulary that occur in the text, which yields the same tokens.

    Building its search tree for all 250,000 pieces of a multilingual model takes a second and 300 MB.
    """

    def __init__(self, description: dict[str, Any], max_tokens: int) -> None:
        model = description["model"]
        vocabulary, self._unknown_id = model["vocab"], model["unk_id"]
        # Pieces are found by their 64-bit hashes, which take a tenth of the memory that a dict of them would.
        hashes = np.array([_hash(piece) for piece, _ in vocabulary])
        self._ids = np.argsort(hashes)
        self._hashes = hashes[self._ids]
        self._scores = np.array([score for _, score in vocabulary])
        self._longest = max(len(piece) for piece, _ in vocabulary)
        # An unknown character is scored relative to the least likely piece, so that one is always included.
        self._always = [tuple(vocabulary[number]) for number in (self._unknown_id, self._scores.argmin())]
        self._added_ids = {token["content"]: token["id"] for token in description["added_tokens"]}
        self._added = re.compile("|".join(map(re.escape, self._added_ids)) or "$")
        self._tokenizer = _tokenizer(description | {"model": model | {"vocab": self._always, "unk_id": 0}}, max_tokens)

    def token_ids(self, text: str) -> list[int]:
        ids = self._look_up(self._substrings(text))
        pieces = [(piece, float(self._scores[number])) for piece, number in ids.items()]
        self._tokenizer.model = Unigram([*self._always, *pieces], 0)
        # The tokenizer's own ids count within the few pieces that it was given.
        tokens = self._tokenizer.encode(text).tokens
        return [self._added_ids.get(token.strip(), ids.get(token, self._unknown_id)) for token in tokens]

    def _substrings(self, text: str) -> list[str]:
        text = self._added.sub(" ", text)  # A token such as <s> is split off first, and a new word starts after it.
        if normaliser := self._tokenizer.normalizer:
            text = normaliser.normalize_str(text)
        splitter = self._tokenizer.pre_tokenizer
        words = [word for word, _ in splitter.pre_tokenize_str(text)] if splitter else [text]
        return [
            word[start:end]
            for word in words
            for start in range(len(word))
            for end in range(start + 1, min(start + self._longest, len(word)) + 1)
        ]

    def _look_up(self, strings: list[str]) -> dict[str, int]:
        """The id of each string that is a piece."""
        hashes = np.array([_hash(string) for string in strings], np.int64)
        places = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
        return {strings[at]: int(self._ids[places[at]]) for at in np.flatnonzero(self._hashes[places] == hashes)}
