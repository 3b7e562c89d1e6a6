"""Any sentence-transformers model, run by that library. It builds every index, and takes seconds to import."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from linemend._support.arrays import Array
from linemend.errors import UsageError
from linemend.lexicon.encoders.encoder import Encoding
from linemend.lexicon.encoders.hub import is_on_disk, plain_user_agent, turn_off_telemetry
from linemend.lexicon.linear_algebra import normalise
from linemend.text.stops import sentence_starts

_SEMICOLON = re.compile("; ")  # English dictionaries separate senses with it. Chinese ones use theirs between glosses.


class SentenceModel:
    def __init__(self, name: str, download: bool) -> None:
        """Raises `UsageError` if the model cannot be loaded. Unless `download` is set, it makes no connection."""
        self.name = name
        try:
            self._network = _load(name, download)
        except (OSError, ValueError, TypeError) as error:  # The last is for a module whose settings are missing.
            raise UsageError(
                "bad_model",
                f"The model {name} cannot be loaded; check its name or folder, and for a download the network.",
            ) from error

    def encode(self, text: str) -> Encoding:
        found = self._network.encode(text, output_value=None, show_progress_bar=False)
        embedding = found["sentence_embedding"].float().cpu().numpy()
        tokens = found.get("token_embeddings", found["sentence_embedding"][None]).float().cpu().numpy()
        return Encoding(normalise(embedding), tokens if tokens.shape[1] == len(embedding) else embedding[None])

    def embed(self, texts: list[str]) -> Array:
        """A row of length 1 for each text."""
        return np.asarray(self._network.encode(texts, normalize_embeddings=True, show_progress_bar=False), np.float32)

    def embed_definitions(self, definitions: list[str]) -> list[Array]:
        """For each, its own embedding, and then each sentence's if it has several.

        Its own is the mean of its sentences'. That is as accurate as embedding it whole, halves the work, and covers a
        definition that is longer than the model reads.
        """
        split = [_sentences(definition) for definition in definitions]
        distinct = list(dict.fromkeys(sentence for sentences in split for sentence in sentences))
        vector_of = dict(zip(distinct, self.embed(distinct), strict=True))
        stacks = (np.stack([vector_of[sentence] for sentence in sentences]) for sentences in split)
        return [np.vstack([normalise(stack.sum(axis=0)), stack]) if len(stack) > 1 else stack for stack in stacks]

    def has_vocabulary(self) -> bool:
        """A model whose tokenizer is missing may load all the same, and then takes every word for unknown."""
        first, second = self.embed(["a", "1"])
        return not (first.any() and np.allclose(first, second, atol=1e-5))


def load_model(name: str) -> SentenceModel:
    """The copy on this machine, with no connection. It is downloaded only if it is missing or incomplete."""
    with suppress(UsageError):
        if is_on_disk(name) and (model := SentenceModel(name, download=False)).has_vocabulary():
            return model
    return SentenceModel(name, download=True)


def _load(name: str, download: bool) -> Any:
    turn_off_telemetry()
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    if not download:
        return SentenceTransformer(name, local_files_only=True)
    with plain_user_agent():
        return SentenceTransformer(name)


def _sentences(definition: str) -> list[str]:
    starts = {0, len(definition), *sentence_starts(definition), *(at.end() for at in _SEMICOLON.finditer(definition))}
    parts = (definition[start:end].strip("; ") for start, end in pairwise(sorted(starts)))
    return [part for part in parts if part] or [definition]
