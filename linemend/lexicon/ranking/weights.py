"""The weights that ranking uses. `python -m linemend_training.lexicon` fits them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.errors import UsageError
from linemend.lexicon.linear_algebra import dot_rows
from linemend.lexicon.ranking.features import FEATURES
from linemend.lexicon.ranking.parts_of_speech import PosClassifier

FILE = Path(__file__).parents[1] / "weights.npz"


class Scorer(NamedTuple):
    """A network with one hidden layer, added to a linear model."""

    linear: Array
    hidden: Array
    hidden_bias: Array
    output: Array

    def scores(self, features: Array) -> Array:
        """A logit for each row: a candidate whose score is higher by 1 is e times as likely to be what was meant."""
        hidden = np.tanh(dot_rows(features, self.hidden) + self.hidden_bias)
        scores: Array = dot_rows(features, self.linear) + dot_rows(hidden, self.output)
        return scores


class Weights(NamedTuple):
    pos_classifier: PosClassifier
    scorer: Scorer

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            features=np.array(FEATURES),
            pos_features=np.array(list(self.pos_classifier.features), "S"),
            pos_weights=self.pos_classifier.weights.astype(np.float16),
            **self.scorer._asdict(),
        )


@cache
def load_weights() -> Weights:
    """Raises `UsageError` if they were fitted to other features than `FEATURES`, or to these in another order."""
    with np.load(FILE) as stored:
        if tuple(stored["features"]) != FEATURES:
            raise UsageError("bad_model", f"{FILE} was fitted to other features; fit it again, or reinstall linemend.")
        rows = {name: row for row, name in enumerate(stored["pos_features"].astype(str).tolist())}
        classifier = PosClassifier(rows, stored["pos_weights"].astype(np.float32))
        return Weights(classifier, Scorer(*(stored[name] for name in Scorer._fields)))
