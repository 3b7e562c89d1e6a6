"""The features from which a small network tells a hyphenated English word from a compound."""

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import Columns
from linemend.detect.seams.cuts import Cut, DocumentWords, Usage
from linemend.models.loading import Model
from linemend.models.spelling import Spelling

TRAINED_SHARE = 0.2  # Of compounds among the network's examples.
_ENDINGS = ("ed", "ing", "s", "ly", "ic", "al", "e")


def compound_evidence(cuts: list[Cut], words: DocumentWords, model: Model) -> Array:
    """For each cut, the log of how much likelier its halves are for a compound than for a hyphenated word."""
    odds = model.judge("hyphens", hyphen_features(cuts, [words.usage(cut) for cut in cuts], model.spelling))
    return np.asarray(odds - np.log(TRAINED_SHARE / (1 - TRAINED_SHARE)))


def hyphen_features(cuts: list[Cut], usages: list[Usage], spelling: Spelling) -> Columns:
    usage = np.array(usages).T
    return {
        **_known_spellings([(cut.head.lower(), cut.tail.lower()) for cut in cuts], spelling),
        **{f"own_{name}": np.log1p(row.clip(max=20)) for name, row in zip(Usage._fields, usage, strict=True)},
        **_shapes(cuts),
    }


def _known_spellings(halves: list[tuple[str, str]], spelling: Spelling) -> Columns:
    words = {
        "closed": [head + tail for head, tail in halves],
        "closed_singular": [head + tail.removesuffix("s") for head, tail in halves],
        "head": [head for head, _ in halves],
        "tail": [tail for _, tail in halves],
    }
    parts = {
        "hyphenated": [f"{head}-{tail}" for head, tail in halves],
        "head_with_hyphen": [f"{head}-" for head, _ in halves],
        "tail_with_hyphen": [f"-{tail}" for _, tail in halves],
        "head_starts_words": [f"{head}+" for head, _ in halves],
        "tail_ends_words": [f"+{tail}" for _, tail in halves],
    }
    columns: Columns = {}
    for name, spellings in (words | parts).items():
        in_corpus, in_general = spelling.counts(spellings)
        columns[f"corpus_{name}"] = np.log1p(in_corpus * 4) / 4
        if name in words:
            columns[f"general_{name}"] = np.log1p(in_general / 4) / 4
    return columns


def _shapes(cuts: list[Cut]) -> Columns:
    heads, tails = [cut.head for cut in cuts], [cut.tail for cut in cuts]
    head_lengths, tail_lengths = (np.array([len(half) for half in halves]) for halves in (heads, tails))
    return {
        "head_length": np.log(head_lengths),
        "tail_length": np.log(tail_lengths),
        "one_letter": (head_lengths == 1) | (tail_lengths == 1),
        "tail_of_two_letters": tail_lengths == 2,
        "head_capitalised": np.array([head[0].isupper() for head in heads]),
        "head_ends_in_capital": np.array([head[-1].isupper() for head in heads]),
        "tail_capitalised": np.array([tail[0].isupper() for tail in tails]),
        "tail_ends_in_capital": np.array([tail[-1].isupper() for tail in tails]),
        "hyphen_before": np.array([cut.before == "-" for cut in cuts]),
        "hyphen_after": np.array([cut.after == "-" for cut in cuts]),
        "space_after": np.array([cut.after == " " for cut in cuts]),
        "head_ends_in_o": np.array([head[-1] == "o" for head in heads]),
        "tail_starts_with_vowel": np.array([tail[0] in "aeiou" for tail in tails]),
        "same_letter_twice": np.array([cut.head[-1] == cut.tail[0] for cut in cuts]),
        **{f"tail_ends_in_{end}": np.array([tail.endswith(end) for tail in tails]) for end in _ENDINGS},
    }
