"""The language model: a BiLSTM that reads the tokens on both sides of a gap."""

from pathlib import Path

import numpy as np

from linemend._support.arrays import Array
from linemend.models.runtime import open_session
from linemend.models.tokens import Tokens, Vocabulary, around

LANGUAGE = "language.onnx"
VOCABULARY = "vocabulary.npy"
_BATCH = 128  # A larger one is no quicker, and takes more memory.


class LanguageModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._vocabulary = Vocabulary(np.load(folder / VOCABULARY))
        self._session = open_session(folder / LANGUAGE, threads)

    def encode(self, tokens: Tokens, indexes: Array) -> tuple[Array, Array]:
        """The ids and shapes of the tokens at `indexes`."""
        return self._vocabulary.read(tokens, indexes)

    def predict(self, tokens: Tokens, left: Array, right: Array) -> Array:
        """For each gap, the log-probabilities that it is inside a sentence, ends one, and ends a paragraph.

        The text before a gap ends just before token `left`, and the text after it starts at token `right`. The two
        are equal for a gap in the text as it stands.
        """
        predictions = np.zeros((len(left), 3), np.float32)
        for start in range(0, len(left), _BATCH):
            batch = slice(start, start + _BATCH)
            ids, shapes = self.encode(tokens, around(left[batch], right[batch]))
            predictions[batch] = self._session.run(None, {"tokens": ids, "shapes": shapes})[0]
        return predictions
