"""Whether an English phrase defines a noun, a verb, an adjective or an adverb.

Embeddings hardly tell "express contempt" from "expressing contempt", but the way that a phrase starts and ends does.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scipy.sparse import csr_array
from scipy.special import softmax

from linemend._support.arrays import Array
from linemend.lexicon.english_tags import usual_tags
from linemend.lexicon.ranking.sparse import indicator_matrix

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
_LABEL = re.compile(r"^\W*\(.*?\)")  # Such as "(botany)".
_TOKEN = re.compile("[a-z]+|[,;]")


class PosClassifier(NamedTuple):
    """A logistic regression. Its methods take pairs of a phrase and its term, which is empty for a query."""

    features: dict[str, int]  # The row of each in `weights`.
    weights: Array

    def probabilities(self, phrases: Iterable[tuple[str, str]]) -> Array:
        """Of each part of speech, for each phrase. They are equal if the phrase is not in English."""
        probabilities: Array = softmax(self.feature_matrix(phrases) @ self.weights, axis=1)
        return probabilities

    def feature_matrix(self, phrases: Iterable[tuple[str, str]]) -> csr_array:
        known = self.features
        rows = ([known[name] for name in phrase_features(*phrase) if name in known] for phrase in phrases)
        return indicator_matrix(rows, len(known))


def phrase_features(phrase: str, term: str) -> list[str]:
    """The first words and their tags, the last word, and the term's ending and tag. A prefix says which is which."""
    if not (words := _TOKEN.findall(_LABEL.sub("", phrase.lower()))):
        return []
    tag_of = usual_tags().get
    first, second, third, *_ = [*words, "", ""]
    tag, next_tag = tag_of(first), tag_of(second)
    of_words = [f"1 {first}", f"2 {second}", f"3 {third}", f"12 {first} {second}", f"-1 {first[-3:]}"]
    of_tags = [f"t {tag}", f"tt {tag} {next_tag}", f"1t {first} {next_tag}", f"t2 {tag} {second}"]
    of_term = [f"n {term[-2:]}", f"n {term[-3:]}", f"nt {tag_of(term.partition(' ')[0])}"] if term else ["query"]
    return [*of_words, *of_tags, f"end {words[-1]}", *of_term]
