"""A trained model: a folder with five networks, a vocabulary and a list of English spellings."""

import json
from collections.abc import Iterable
from functools import cached_property, lru_cache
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
SPACES = "spaces.onnx"
HYPHENS = "hyphens.onnx"
TAGGER = "sentences.onnx"
SPELLING = "spelling.npz"
FILES = (ABOUT, VOCABULARY, LANGUAGE, COMBINER, SPACES, HYPHENS, TAGGER, SPELLING)


class Model:
    def __init__(self, folder: Path, threads: int, features: dict[str, list[str]]) -> None:
        self._features = features
        self._folder, self._threads = folder, threads
        self.language = LanguageModel(folder, threads)
        self._combiner = open_session(folder / COMBINER, threads)
        self._small_networks = {
            "spaces": open_session(folder / SPACES, 1),
            "hyphens": open_session(folder / HYPHENS, 1),
        }
        self.spelling = Spelling.load(folder / SPELLING)

    @cached_property
    def _tagger(self) -> Session:
        try:
            return open_session(self._folder / TAGGER, self._threads)
        except Exception as error:
            raise _not_a_model(self._folder) from error

    def check_features(self, network: str, names: Iterable[str]) -> None:
        """A network knows its inputs only by position, so it must get the features it was trained on, in order."""
        if self._features.get(network) != list(names):
            raise _out_of_date(self._folder)

    def tag(self, tokens: Array, shapes: Array) -> Array:
        """The log-odds that a sentence starts at each token."""
        inputs = {"tokens": np.ascontiguousarray(tokens), "shapes": np.ascontiguousarray(shapes)}
        return np.asarray(self._tagger.run(None, inputs)[0])

    def judge(self, network: Literal["spaces", "hyphens"], features: dict[str, Array]) -> Array:
        """For each row, the log-odds that a converter left a space, or that a hyphen belongs to its word."""
        self.check_features(network, features)
        measures = np.stack(list(features.values()), 1, dtype=np.float32)
        return np.asarray(self._small_networks[network].run(None, {"measures": measures})[0][:, 0])

    def combine(self, measures: Array, edges: Array, language: Array) -> Array:
        """For each line, the log-odds that the next line continues it, and that anything does."""
        inputs = {"measures": measures, "edges": edges, "language": language}
        return np.asarray(self._combiner.run(None, {name: rows[None] for name, rows in inputs.items()})[0][0])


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
