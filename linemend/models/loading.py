"""A trained model: a folder with six networks, a vocabulary and a list of English spellings."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from linemend._support.arrays import Array
from linemend.errors import UsageError
from linemend.models.language import LANGUAGE, VOCABULARY, LanguageModel
from linemend.models.runtime import Session, open_session
from linemend.models.spelling import Spelling

SHIPPED = Path(__file__).parent / "weights"
FORMAT = 2  # Raised whenever a feature's meaning changes, since a network understands only what it was trained on.
ABOUT = "model.json"
COMBINER = "combiner.onnx"
LINKER = "linker.onnx"
SPACES = "spaces.onnx"
HYPHENS = "hyphens.onnx"
TAGGER = "sentences.onnx"
SPELLING = "spelling.npz"
FILES = (ABOUT, VOCABULARY, LANGUAGE, COMBINER, LINKER, SPACES, HYPHENS, TAGGER, SPELLING)


Perceptron = Literal["linker", "spaces", "hyphens"]


class Model:
    """Each network but the language model is opened when it is first needed, since most documents need only some."""

    def __init__(self, folder: Path, threads: int, features: dict[str, list[str]]) -> None:
        self._folder, self._threads, self._features = folder, threads, features
        self._sessions: dict[str, Session] = {}
        self.language = LanguageModel(folder, threads)
        self.spelling = Spelling.load(folder / SPELLING)

    def check_features(self, network: str, names: Iterable[str]) -> None:
        """A network knows its inputs only by position, so it must get the features it was trained on, in order."""
        if self._features.get(network) != list(names):
            raise _out_of_date(self._folder)

    def combine(self, features: Array, end_tokens: Array, language: Array) -> Array:
        """For each line, the log-odds that it joins the next, that it is cut, and that it continues another."""
        return self._run(COMBINER, self._threads, features[None], end_tokens[None], language[None]).squeeze(0)

    def judge(self, network: Perceptron, features: dict[str, Array]) -> Array:
        """For each row, the log-odds that two lines belong together, that a converter left a space, or that a hyphen
        belongs to its word."""
        self.check_features(network, features)
        return self._run(f"{network}.onnx", 1, np.stack(list(features.values()), 1, dtype=np.float32))[:, 0]

    def tag(self, tokens: Array, shapes: Array) -> Array:
        """The log-odds that a sentence starts at each token."""
        return self._run(TAGGER, self._threads, np.ascontiguousarray(tokens), np.ascontiguousarray(shapes))

    def _run(self, file: str, threads: int, *inputs: Array) -> Array:
        if file not in self._sessions:
            try:
                self._sessions[file] = open_session(self._folder / file, threads)
            except Exception as error:
                raise _not_a_model(self._folder) from error
        session = self._sessions[file]
        named = {each.name: rows for each, rows in zip(session.get_inputs(), inputs, strict=True)}
        return np.asarray(session.run(None, named)[0])


def _not_a_model(folder: Path) -> UsageError:
    return UsageError("bad_model", f"{folder} holds no whole model; name a folder made by `linemend train`.")


def _out_of_date(folder: Path) -> UsageError:
    return UsageError("bad_model", f"The model in {folder} does not suit this version of linemend; train it again.")


@lru_cache(maxsize=4)
def load(folder: Path | None, threads: int) -> Model:
    """Loads once per process. Do not call it before forking: ONNX Runtime's threads do not survive a fork."""
    folder = Path(folder or SHIPPED)
    try:
        about = json.loads((folder / ABOUT).read_bytes())
        if about["format"] == FORMAT:
            return Model(folder, threads, about["features"])
    except Exception as error:  # ONNX Runtime's errors have no common base.
        raise _not_a_model(folder) from error
    raise _out_of_date(folder)
