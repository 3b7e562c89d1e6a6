"""What a search needs of an embedding model."""

from typing import NamedTuple, Protocol

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.linear_algebra import normalise
from linemend.lexicon.storage.index import PROBE, pack, unpack


class Encoding(NamedTuple):
    embedding: Array  # Of the whole text, with length 1.
    token_embeddings: Array  # A row for each token, of the same size. A model without any gives the text's alone.


class Encoder(Protocol):
    def encode(self, text: str) -> Encoding:
        """A text that is longer than the model reads is cut short. Only one thread may call it at a time."""


def matches_probe(encoder: Encoder, probe: bytes, least_cosine: float = 0.99) -> bool:
    """Whether `encoder` gives the embedding of `PROBE` that an index has stored."""
    embedding = encoder.encode(PROBE).embedding
    if len(probe) != len(pack(embedding)):
        return False
    return bool(normalise(unpack(probe, len(embedding))[0].astype(np.float32)) @ embedding > least_cosine)
