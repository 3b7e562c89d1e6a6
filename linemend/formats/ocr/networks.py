"""The two networks in RapidOCR's wheel: one finds lines of text, and one reads a line.

Only their files are used. RapidOCR's own code is never imported, because it downloads whatever it misses.
"""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from linemend._support.arrays import Array
from linemend.errors import UsageError
from linemend.models.runtime import Session, open_session
from linemend.text.scripts import HAN, KANA

_DETECTOR_STRIDE = 32
_DETECTED_SCALE = 0.6  # Lines are found well at 120 dpi, in a third of the time.
_IS_TEXT = 0.3
_LINE_HEIGHT = 48  # Of the recogniser's input.
_WIDEST_LINE = 6400
_HAN, _KANA = re.compile(f"[{HAN}]"), re.compile(f"[{KANA}]")
_NEWER_KANJI = "塡剝頰"  # In everyday use, but not in the Japanese character set of Windows.


class Reading(NamedTuple):
    text: str
    places: list[float]  # Of each character, from the left of the picture.
    confidence: float


class Networks:
    def __init__(self, threads: int) -> None:
        self._detector, self._recogniser = _open("det", threads), _open("rec", threads)
        listed = self._recogniser.get_modelmeta().custom_metadata_map["character"]
        self._characters = ["", *listed.split("\n"), " "]
        self._is_kana = np.array([bool(_KANA.match(each)) for each in self._characters])
        self._only_chinese = np.array([_is_only_chinese(each) for each in self._characters])

    def text_mask(self, picture: Array) -> Array:
        """1 along the middle of each line of text, and 0 elsewhere."""
        height, width = picture.shape
        size = [max(round(side * _DETECTED_SCALE / _DETECTOR_STRIDE), 1) * _DETECTOR_STRIDE for side in (width, height)]
        chances = _run(self._detector, cv2.resize(picture, size, interpolation=cv2.INTER_AREA))[0]
        return np.asarray(cv2.resize(chances, (width, height)) > _IS_TEXT, np.uint8)

    def read(self, line: Array, is_japanese: bool) -> Reading:
        height, width = line.shape
        scaled_width = min(max(round(width * _LINE_HEIGHT / height), 16), _WIDEST_LINE)
        chances = _run(self._recogniser, cv2.resize(line, (scaled_width, _LINE_HEIGHT), interpolation=cv2.INTER_CUBIC))
        # The output is a guess for each step along the line. As usual in CTC, repeats and blanks (0) are dropped.
        best = chances.argmax(1)
        if (is_japanese or self._is_kana[best].sum() > 1) and self._only_chinese[best].any():
            chances[:, self._only_chinese] = 0  # In Japanese, these are misreadings of kanji that look like them.
            best = chances.argmax(1)
        steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
        if not len(steps):
            return Reading("", [], 0.0)
        return Reading(
            "".join(self._characters[code] for code in best[steps]),
            ((steps + 0.5) * width / len(best)).tolist(),
            float(chances[steps, best[steps]].mean()),
        )


@cache
def load_networks(threads: int) -> Networks:
    return Networks(threads)


def _is_only_chinese(character: str) -> bool:
    return bool(_HAN.match(character)) and not character.encode("cp932", "ignore") and character not in _NEWER_KANJI


def _open(task: str, threads: int) -> Session:
    folder = Path(str(distribution("rapidocr").locate_file("rapidocr/models")))
    if not (found := sorted(folder.glob(f"PP-OCR*_{task}_*.onnx"))):
        raise UsageError("missing_extra", "RapidOCR's models are missing; install linemend's ocr extra again.")
    return open_session(found[-1], threads)


def _run(session: Session, picture: Array) -> Array:
    batch = np.repeat((picture.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    return np.asarray(session.run(None, {session.get_inputs()[0].name: batch})[0][0])
