"""What the classifier says of each line."""

from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array

PROBABLY_CUT = 0.5


class Predictions(NamedTuple):
    """The first three are probabilities."""

    join: Array  # That the next line continues this one.
    cut: Array  # That this line does not end its paragraph, whatever comes next.
    continues: Array  # That this line does not start its paragraph, whatever came before.
    language: Array  # The language features that were used, in the order of LANGUAGE.


def probability(odds: Array) -> Array:
    """From log-odds."""
    return np.asarray(1 / (1 + np.exp(-odds.clip(-30, 30))))
