"""Whether an English phrase defines a noun, a verb, an adjective or an adverb.

Embeddings hardly tell "express contempt" from "expressing contempt", but the way that a phrase starts and ends does.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from scipy.special import softmax
from textblob.en import lexicon as usual_tags

from linemend._support.arrays import Array
from linemend.lexicon.clues import marks

PARTS = ("noun", "verb", "adjective", "adverb")
_LABEL = re.compile(r"^\W*\(.*?\)")  # Such as "(botany)".
_TOKEN = re.compile("[a-z]+|[,;]")
_NOTHING = ["", "", ""]


class Speech(NamedTuple):
    cues: dict[str, int]  # The row of each in `weights`.
    weights: Array

    def parts(self, phrases: Iterable[tuple[str, str]]) -> Array:
        """How likely each part is, for each phrase and its term. All are as likely if it is not in English."""
        chances: Array = softmax(self.found(phrases) @ self.weights, axis=1)
        return chances

    def found(self, phrases: Iterable[tuple[str, str]]) -> Array:
        known = self.cues
        rows = ([known[cue] for cue in cues_of(*phrase) if cue in known] for phrase in phrases)
        found: Array = marks(rows, len(known))
        return found


def cues_of(phrase: str, term: str) -> list[str]:
    """A query has no term."""
    if not (words := _TOKEN.findall(_LABEL.sub("", phrase.lower()))):
        return []
    first, second, third, *_ = words + _NOTHING
    tag, next_tag = usual_tags.get(first), usual_tags.get(second)
    starts = [f"1 {first}", f"2 {second}", f"3 {third}", f"12 {first} {second}", f"-1 {first[-3:]}"]
    shapes = [f"t {tag}", f"tt {tag} {next_tag}", f"1t {first} {next_tag}", f"t2 {tag} {second}"]
    names = [f"n {term[-2:]}", f"n {term[-3:]}", f"nt {usual_tags.get(term.partition(' ')[0])}"] if term else ["query"]
    return [*starts, *shapes, f"end {words[-1]}", *names]
