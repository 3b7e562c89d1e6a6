"""From features to a probability for each break."""

import numpy as np

from linemend._support.arrays import Array
from linemend._support.progress import Progress
from linemend.detect.features.matrix import LANGUAGE, Features
from linemend.detect.features.rules import SAYS_JOIN
from linemend.detect.predictions import Predictions, probability
from linemend.models.loading import Model

# Log-odds beyond which the BiLSTM is not asked, because it would hardly ever change the answer.
_SETTLED_KEEP, _SETTLED_JOIN, _SETTLED_FIRST_LINE = -3.5, 3.0, 5.0
# Taken off the log-odds of a join there: a wrong one spoils two paragraphs, and a missed one cuts no sentence.
_AFTER_A_SENTENCE = 0.5
SIGHT = 18  # How many lines to each side the combiner sees.
_CHUNK = 1024


def in_doubt(odds: Array) -> Array:
    """Which breaks the BiLSTM is asked about. The join of a paragraph's first line must be surer than others,
    since that line may be a full-width heading."""
    join = odds[..., 0]
    opens_paragraph = np.concatenate([np.ones_like(join[..., :1], bool), join[..., :-1] < 0], -1)
    unsettled = (odds > _SETTLED_KEEP) & (odds < _SETTLED_JOIN)
    return np.asarray(unsettled[..., :2].any(-1) | (opens_paragraph & (join > 0) & (join < _SETTLED_FIRST_LINE)))


def combined(features: Features, model: Model, progress: Progress) -> Predictions:
    """Weighs the cheap features, asks the BiLSTM about the breaks left in doubt, and weighs everything again."""
    model.check_features("combiner", features.columns)
    count, end_tokens = len(features.table), features.end_tokens()
    language = np.zeros((count, len(LANGUAGE)), np.float32)

    def weigh(done: float) -> Array:
        odds = np.zeros((count, 3), np.float32)
        for start in range(0, count, _CHUNK):
            rows = slice(max(start - SIGHT, 0), start + _CHUNK + SIGHT)
            seen = model.combine(features.matrix(rows), end_tokens[rows], language[rows])
            odds[start : start + _CHUNK] = seen[start - rows.start :][:_CHUNK]
            progress(done + 0.25 * start / count)
        return odds

    doubtful = np.flatnonzero(in_doubt(weigh(0.0)))
    for start in range(0, len(doubtful), _CHUNK):
        rows = doubtful[start : start + _CHUNK]
        language[rows] = features.language(rows)
        progress(0.25 + 0.5 * start / len(doubtful))
    odds = weigh(0.75)
    odds[features.table.ends_sentence, 0] -= _AFTER_A_SENTENCE
    join, cut, continues = probability(odds).T
    return Predictions(join, cut, continues, language)


def cascade(features: Features, model: Model, progress: Progress) -> Predictions:
    """The published method: the first rule that applies decides, and the BiLSTM is asked when none does."""
    says = [float(name == SAYS_JOIN) for name in features.rules]
    join = np.select(list(features.rules.values()), says, np.nan)
    undecided = np.flatnonzero(np.isnan(join))
    for start in range(0, len(undecided), _CHUNK):
        rows = undecided[start : start + _CHUNK]
        join[rows] = np.exp(features.read_before(features.table.next_token[rows])[:, 0])
        progress(start / len(undecided))
    return Predictions(join, np.zeros(len(join)), np.zeros(len(join)), np.zeros((len(join), len(LANGUAGE))))
