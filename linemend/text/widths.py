"""How wide text is when printed, and where a typesetter may break it."""

import re
import unicodedata
from enum import IntEnum
from functools import cache

import numpy as np

from linemend._support.arrays import Array
from linemend.text.characters import CLOSERS, Characters, CharClass, among
from linemend.text.scripts import HANGUL, is_wide


class Face(IntEnum):
    """Families of fonts whose letters have about the same widths."""

    SERIF = 0
    SANS = 1
    HUMANIST = 2
    BROAD = 3
    MONOSPACE = 4
    HALF_WIDTH = 5  # The Latin letters of a CJK font, and the cells of a terminal.


_MEASURED = "".join(map(chr, range(32, 127))) + "‘’“”–—•…"
_HANGUL = re.compile(f"[{HANGUL}]")
_WIDE_IN_CJK = "‘’“”—…"
# Advance widths in hundredths of an em: Times, Arial, Calibri and Verdana, by way of their free metric twins.
_ADVANCES = (
    """25 33 41 50 50 83 78 18 33 33 50 56 25 33 25 28 50 50 50 50 50 50 50 50 50 50 28 28 56 56 56 44 92 72 67 67 72
    61 56 72 72 33 39 72 61 89 72 72 56 72 67 56 61 72 72 94 72 72 61 33 28 33 47 50 33 44 50 44 50 44 33 50 50 28 28
    50 28 78 50 50 50 50 33 39 28 50 50 72 50 50 44 48 20 48 54 33 33 44 44 50 100 35 100""",
    """28 28 35 56 56 89 67 19 33 33 39 58 28 33 28 28 56 56 56 56 56 56 56 56 56 56 28 28 58 58 58 56 102 67 67 72 72
    67 61 78 72 28 50 67 56 83 72 78 67 78 72 67 61 72 67 94 67 67 61 28 28 28 47 56 33 56 56 50 56 56 28 56 56 22 22
    50 22 83 56 56 56 56 33 50 28 56 50 72 50 50 50 33 26 33 58 22 22 33 33 56 100 35 100""",
    """23 33 40 50 51 71 68 22 30 30 50 50 25 31 25 39 51 51 51 51 51 51 51 51 51 51 27 27 50 50 50 46 89 58 54 53 62
    49 46 63 62 25 32 52 42 85 65 66 52 67 54 46 49 64 57 89 52 49 47 31 39 31 50 50 29 48 53 42 53 50 31 47 53 23 24
    45 23 80 53 53 53 53 35 39 33 53 45 71 43 45 40 31 46 31 50 25 25 42 42 50 91 50 69""",
    """32 40 46 84 64 95 78 27 39 39 50 84 32 36 32 34 64 64 64 64 64 64 64 64 64 64 34 34 84 84 84 53 100 68 69 70 77
    63 58 77 75 29 29 66 56 86 75 79 60 79 69 63 61 73 68 99 69 61 69 39 34 39 84 50 50 61 63 55 63 62 35 63 63 28 28
    58 28 97 63 61 63 63 41 52 39 63 59 82 59 59 52 64 34 64 84 32 32 52 52 50 100 59 100""",
    "60 " * len(_MEASURED),
    "50 " * len(_MEASURED),
)
_WIDE, _INVISIBLE = len(_MEASURED), len(_MEASURED) + 1
_TABLE = np.array([[[*map(int, advances.split()), 100, 0]] * 2 for advances in _ADVANCES], np.uint8)
_TABLE[:, 1, [_MEASURED.index(character) for character in _WIDE_IN_CJK]] = 100

_FACES = (
    (Face.MONOSPACE, re.compile(r"mono(?!type)|courier|consol|menlo|typewriter|cmtt|code")),
    (Face.HALF_WIDTH, re.compile(r"sim(sun|hei)|fangsong|kaiti|^ms (mincho|gothic)|mingliu|宋|黑体|楷|ｍｓ [明ゴ]")),
    (Face.BROAD, re.compile(r"dejavu|verdana|bookman|lucida")),
    (Face.HUMANIST, re.compile(r"calibri|carlito|candara|corbel")),
    (Face.SANS, re.compile(r"arial|helvet|sans|aptos|segoe|tahoma|roboto|hei|gothic|雅黑|等线")),
)


@cache
def face_of(font: str) -> Face:
    return next((face for face, names in _FACES if names.search(font.lower())), Face.SERIF)


@cache
def _column(character: str) -> int:
    if is_wide(character) or "\u2460" <= character <= "\u27bf":
        return _WIDE
    if character in "\n\u00ad" or unicodedata.combining(character):
        return _INVISIBLE
    base = unicodedata.normalize("NFKD", character)[0] if character not in _MEASURED else character
    return _MEASURED.index(base if base in _MEASURED else "N" if character.isupper() else "n")


class Glyphs:
    def __init__(self, characters: Characters) -> None:
        self._classes = characters.classes
        self._columns = characters.map(_column, np.uint8)
        self.wide: Array = self._columns == _WIDE
        self._characters = characters

    def offsets(self, faces: Array, cjk: Array, lengths: Array) -> Array:
        """Where each character starts, in hundredths of an em, given the face and script of each stretch of text."""
        rows = ((faces * 2 + cjk) * _TABLE.shape[2]).astype(np.uint16)
        offsets = np.zeros(len(self._columns) + 1, np.uint32)  # Differences stay right if a long text overflows this.
        np.cumsum(_TABLE.ravel()[np.repeat(rows, lengths) + self._columns], dtype=np.uint32, out=offsets[1:])
        return offsets

    def breakable(self) -> Array:
        """Whether a line may end before each character: at a space, after a dash, or in Chinese or Japanese."""
        before, after = self._classes[:-1], self._classes[1:]
        unspaced = self.wide & ~self._characters.map(lambda each: bool(_HANGUL.match(each)), bool)
        allowed = unspaced[:-1] | unspaced[1:] | (before == CharClass.HYPHEN) | (before == CharClass.DASH)
        allowed &= ~among(after, *CLOSERS) & (before != CharClass.OPEN) & (before != CharClass.OPEN_QUOTE)
        return np.append(False, allowed | (after == CharClass.SPACE))
