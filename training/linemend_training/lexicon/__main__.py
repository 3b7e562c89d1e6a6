"""Fits a lexicon's ranking to two indexes, one English and one Chinese, and to reworded meanings of their terms."""

import argparse
import logging
from pathlib import Path

import numpy as np

from linemend._support.arrays import Array
from linemend._support.records import read_table
from linemend.lexicon.ranking.parts_of_speech import PARTS_OF_SPEECH
from linemend.lexicon.ranking.weights import Weights
from linemend_training.lexicon.examples import examples_from, read_dictionary, read_meanings
from linemend_training.lexicon.parts_of_speech import Phrase, fit_classifier, of_dictionary, of_meanings
from linemend_training.lexicon.scorer import fit_scorer

_FOLDS = 3


def fit(tagged: Path, english: str, chinese: str, meanings: Path) -> Weights:
    table = read_table(tagged, "part")
    senses = list(zip(table.cells("term"), table.cells("definition"), table.cells("part"), strict=True))
    for_english, for_chinese = (read_meanings(meanings / name) for name in ("en.tsv", "zh.tsv"))
    defined = of_dictionary(senses)
    classifier = fit_classifier(defined + of_meanings(for_english, senses))
    dictionaries = [
        read_dictionary(english, for_english, _out_of_fold(for_english, senses, defined), classifier),
        read_dictionary(
            chinese, for_chinese, classifier.probabilities((text, "") for _, text in for_chinese), classifier
        ),
    ]
    return Weights(classifier, fit_scorer(list(examples_from(dictionaries, classifier))))


def _out_of_fold(meanings: list[tuple[str, str]], senses: list[tuple[str, str, str]], defined: list[Phrase]) -> Array:
    """Parts of speech by classifiers that never saw the meaning, or the scorer would learn to trust them too much."""
    predictions = np.empty((len(meanings), len(PARTS_OF_SPEECH)), np.float32)
    for fold in range(_FOLDS):
        others = (meaning for at, meaning in enumerate(meanings) if at % _FOLDS != fold)
        classifier = fit_classifier(defined + of_meanings(others, senses))
        predictions[fold::_FOLDS] = classifier.probabilities((text, "") for _, text in meanings[fold::_FOLDS])
    return predictions


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tagged", type=Path, help="the English dictionary, with each sense's part of speech as `part`")
    parser.add_argument("english", help="its index")
    parser.add_argument("chinese", help="the index of a Chinese dictionary")
    parser.add_argument("meanings", type=Path, help="a folder with en.tsv and zh.tsv, of TERM<tab>MEANING")
    parser.add_argument("weights", type=Path, help="the .npz file to write")
    given = parser.parse_args(arguments)
    fit(given.tagged, given.english, given.chinese, given.meanings).save(given.weights)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger(__package__).setLevel(logging.INFO)
    main()
