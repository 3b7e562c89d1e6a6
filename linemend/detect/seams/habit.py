"""How a document's other line ends bear on one of them."""

import numpy as np

from linemend._support.arrays import Array


class Habit:
    """Weighs a few kinds of document against each other, such as one that hyphenates and one that does not.

    `shares` has, for each kind, the share of line ends at which something is true. `evidence` has, for each line end
    in the document, the log of how much likelier its text is if that thing is true than if it is not.
    """

    def __init__(self, shares: tuple[float, ...], evidence: Array) -> None:
        self._shares = np.array(shares)
        self._support = self._likelihoods(evidence).sum(0)

    def _likelihoods(self, evidence: Array) -> Array:
        return np.asarray(np.log(np.exp(evidence.clip(-20, 20))[:, None] * self._shares + 1 - self._shares))

    def prior_odds(self, own_evidence: Array) -> Array:
        """The log-odds at some of those line ends, each going by all the others."""
        support = self._support - self._likelihoods(own_evidence)
        weights = np.exp(support - support.max(1, keepdims=True))
        return np.asarray(np.log(weights @ self._shares) - np.log(weights @ (1 - self._shares)))
