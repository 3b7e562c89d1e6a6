"""The sentence-transformers model that turns a text into a vector."""

import hashlib
import os
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.errors import InputError, UsageError
from linemend.lexicon.index import packed, unpacked
from linemend.text.stops import sentence_starts

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# An index keeps this text's vector, which shows whether a name still stands for the same model.
PROBE = "to mend a broken line, 修补断行"
_SEMICOLON = re.compile("; ")  # English dictionaries part senses with it. Chinese ones use theirs between glosses.


def full_name(name: str) -> str:
    """A folder's absolute path, or a name on the Hugging Face Hub with its owner, as sentence-transformers reads it."""
    if os.path.isdir(name):  # noqa: PTH112 (Path.is_dir raises when a name is too long)
        return os.path.realpath(name)
    return name if "/" in name else f"sentence-transformers/{name}"


def key(model: str, definition: str) -> int:
    """What an index files a definition's vectors under."""
    return int.from_bytes(hashlib.blake2b(f"{model}\n{definition}".encode(), digest_size=8).digest(), signed=True)


class Reading(NamedTuple):
    whole: Array
    tokens: Array


class Model:
    def __init__(self, name: str, offline: bool = False) -> None:
        self.name = name
        try:
            self._network = _load(name, offline)
        except (OSError, ValueError) as error:
            raise UsageError(
                "bad_model",
                f"The model {name} cannot be loaded; check its name or folder, and for a download the network.",
            ) from error
        (self.probe,) = self.embed([PROBE])
        self.dimensions = len(self.probe)

    def embed(self, texts: list[str]) -> Array:
        return np.asarray(self._network.encode(texts, normalize_embeddings=True, show_progress_bar=False), np.float32)

    def read(self, text: str) -> Reading:
        """A text's vector and, from the same pass, its tokens'. Some models have none of that size."""
        found = self._network.encode(text, output_value=None, show_progress_bar=False)
        whole = found["sentence_embedding"].float().cpu().numpy()
        tokens = found.get("token_embeddings", found["sentence_embedding"][None]).float().cpu().numpy()
        return Reading(unit(whole), tokens if tokens.shape[1] == len(whole) else whole[None])

    def embed_definitions(self, definitions: list[str]) -> list[Array]:
        """For each, its own vector, and then each sentence's if it has several.

        Its own is the mean of its sentences'. That finds as much as reading it whole, halves the work, and reaches past
        the length that the model reads.
        """
        parted = [_sentences(definition) for definition in definitions]
        distinct = list(dict.fromkeys(sentence for sentences in parted for sentence in sentences))
        vector_of = dict(zip(distinct, self.embed(distinct), strict=True))
        stacks = (np.stack([vector_of[sentence] for sentence in sentences]) for sentences in parted)
        return [np.vstack([unit(stack.sum(axis=0)), stack]) if len(stack) > 1 else stack for stack in stacks]

    def made(self, probe: bytes) -> bool:
        """Whether this is the model that gave an index its probe."""
        return len(probe) == len(packed(self.probe)) and bool(unpacked(probe, self.dimensions)[0] @ self.probe > 0.99)


def model_behind(name: str, probe: bytes) -> Model:
    """The model of an index. A copy that is already here needs no network, if the probe shows that it is whole."""
    with suppress(UsageError):
        if (model := Model(name, offline=True)).made(probe):
            return model
    if (model := Model(name)).made(probe):
        return model
    raise InputError("bad_index", f"{name} has changed since the index was built; build it again.")


def _load(name: str, offline: bool) -> Any:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()
    return SentenceTransformer(name, local_files_only=offline)


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
    return scaled


def _sentences(definition: str) -> list[str]:
    starts = {0, len(definition), *sentence_starts(definition), *(at.end() for at in _SEMICOLON.finditer(definition))}
    parts = (definition[start:end].strip("; ") for start, end in pairwise(sorted(starts)))
    return [part for part in parts if part] or [definition]
