"""The weights that ranking uses. `python -m linemend_training.lexicon` fits them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.lexicon.meanings import products
from linemend.lexicon.speech import Speech

FILE = Path(__file__).with_name("weights.npz")


class Judge(NamedTuple):
    """A network of one hidden layer, beside a plain weighted sum."""

    direct: Array
    inward: Array
    bias: Array
    outward: Array

    def scores(self, signs: Array) -> Array:
        """A score that is higher by 1 is e times as likely to be what was meant."""
        hidden = np.tanh(products(signs, self.inward) + self.bias)
        scores: Array = products(signs, self.direct) + products(hidden, self.outward)
        return scores


class Fitted(NamedTuple):
    speech: Speech
    judge: Judge

    def save(self, path: Path) -> None:
        cues, weights = np.array(list(self.speech.cues), "S"), self.speech.weights.astype(np.float16)
        np.savez_compressed(path, cues=cues, parts=weights, **self.judge._asdict())


@cache
def shipped() -> Fitted:
    with np.load(FILE) as stored:
        cues = {cue: row for row, cue in enumerate(stored["cues"].astype(str).tolist())}
        speech = Speech(cues, stored["parts"].astype(np.float32))
        return Fitted(speech, Judge(*(stored[name] for name in Judge._fields)))
