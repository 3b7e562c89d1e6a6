"""Fits a lexicon's ranking to two indexes, one English and one Chinese, and to reworded meanings of their terms."""

import argparse
import logging
from pathlib import Path

import numpy as np

from linemend._support.arrays import Array
from linemend._support.records import read_table
from linemend.lexicon.fitted import Fitted
from linemend.lexicon.speech import PARTS
from linemend_training.lexicon.examples import examples_from, read_dictionary, read_meanings
from linemend_training.lexicon.judge import fit_judge
from linemend_training.lexicon.speech import Phrase, fit_speech, of_dictionary, of_meanings

_FOLDS = 3


def fit(tagged: Path, english: str, chinese: str, meanings: Path) -> Fitted:
    table = read_table(tagged, "part")
    senses = list(zip(table.cells("term"), table.cells("definition"), table.cells("part"), strict=True))
    for_english, for_chinese = (read_meanings(meanings / name) for name in ("en.tsv", "zh.tsv"))
    defined = of_dictionary(senses)
    speech = fit_speech(defined + of_meanings(for_english, senses))
    dictionaries = [
        read_dictionary(english, for_english, _guessed_unseen(for_english, senses, defined), speech),
        read_dictionary(chinese, for_chinese, speech.parts((text, "") for _, text in for_chinese), speech),
    ]
    return Fitted(speech, fit_judge(list(examples_from(dictionaries, speech))))


def _guessed_unseen(
    meanings: list[tuple[str, str]], senses: list[tuple[str, str, str]], defined: list[Phrase]
) -> Array:
    """Weights that had seen a meaning would be too sure of it, and the judge would trust them too much."""
    guesses = np.empty((len(meanings), len(PARTS)), np.float32)
    for fold in range(_FOLDS):
        others = (meaning for at, meaning in enumerate(meanings) if at % _FOLDS != fold)
        speech = fit_speech(defined + of_meanings(others, senses))
        guesses[fold::_FOLDS] = speech.parts((text, "") for _, text in meanings[fold::_FOLDS])
    return guesses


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
