"""Fits the part-of-speech classifier, to a dictionary with tagged senses and to reworded meanings."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from linemend.lexicon.ranking.parts_of_speech import PARTS_OF_SPEECH, PosClassifier, phrase_features

_MIN_COUNT = 6  # A feature that occurs less often is left out.


class Phrase(NamedTuple):
    text: str
    term: str  # Blank for a query.
    part: str
    weight: float


def of_dictionary(senses: list[tuple[str, str, str]]) -> list[Phrase]:
    """From terms, definitions and parts. Half of the verbs start with "to", as in most other dictionaries."""
    firsts = {definition: (term, part) for term, definition, part in reversed(senses)}
    phrases = []
    for at, (definition, (term, part)) in enumerate(firsts.items()):
        text = f"to {definition}" if part == "verb" and at % 2 else definition
        phrases.append(Phrase(text, term if at % 3 else "", part, 0.3))
    return phrases


def of_meanings(meanings: Iterable[tuple[str, str]], senses: list[tuple[str, str, str]]) -> list[Phrase]:
    """Only a term that is always the same part of speech tells which was meant."""
    parts = defaultdict(set)
    for term, _, part in senses:
        parts[term].add(part)
    return [Phrase(text, "", min(parts[term]), 2) for term, text in meanings if len(parts[term]) == 1]


def fit_classifier(phrases: list[Phrase]) -> PosClassifier:
    counts = Counter(name for phrase in phrases for name in phrase_features(phrase.text, phrase.term))
    common = sorted(name for name, count in counts.items() if count >= _MIN_COUNT and name.isascii())
    classifier = PosClassifier({name: row for row, name in enumerate(common)}, np.empty(0))
    fitted = LogisticRegression(fit_intercept=False, max_iter=300).fit(
        classifier.feature_matrix((phrase.text, phrase.term) for phrase in phrases),
        [PARTS_OF_SPEECH.index(phrase.part) for phrase in phrases],
        [phrase.weight for phrase in phrases],
    )
    return classifier._replace(weights=fitted.coef_.T.astype(np.float32))
