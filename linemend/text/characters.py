"""The class of a character, one at a time or for a whole document at once."""

import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from linemend._support.arrays import Array
from linemend.text.marks import FORMULA, HYPHENS, NOTE_MARK, OBJECT
from linemend.text.scripts import HIRAGANA, KATAKANA, RADICALS, is_wide


class CharClass(IntEnum):
    SPACE = 0
    LOWER = 1
    UPPER = 2
    DIGIT = 3
    HAN = 4
    HIRAGANA = 5
    KATAKANA = 6
    STOP = 7
    PERIOD = 8
    COMMA = 9
    LIST_COMMA = 10
    COLON = 11
    SEMICOLON = 12
    OPEN = 13
    CLOSE = 14
    OPEN_QUOTE = 15
    CLOSE_QUOTE = 16
    STRAIGHT_QUOTE = 17
    HYPHEN = 18
    DASH = 19
    BULLET = 20
    MATH = 21
    SLASH = 22
    OBJECT = 23
    OTHER = 24


CJK_LETTERS = (CharClass.HAN, CharClass.HIRAGANA, CharClass.KATAKANA)
# Punctuation that belongs to the text before it, and so starts neither a line nor a sentence.
CLOSERS = (
    CharClass.STOP,
    CharClass.PERIOD,
    CharClass.COMMA,
    CharClass.LIST_COMMA,
    CharClass.COLON,
    CharClass.SEMICOLON,
    CharClass.CLOSE,
    CharClass.CLOSE_QUOTE,
)
BULLETS = "•‣⁃◦∙·・●○◎◉■□▪▫◆◇◊★☆▲△▼▽▶▷►➢➣➤✓✔✦❖※☐☑☒→⇒"
_PUNCTUATION = {
    character: kind
    for kind, characters in {
        CharClass.STOP: "。!?…",
        CharClass.PERIOD: ".",
        CharClass.COMMA: ",",
        CharClass.LIST_COMMA: "、",
        CharClass.COLON: ":",
        CharClass.SEMICOLON: ";",
        CharClass.OPEN_QUOTE: "“‘「『«",
        CharClass.CLOSE_QUOTE: "”’」』»",
        CharClass.STRAIGHT_QUOTE: "\"'",
        CharClass.HYPHEN: HYPHENS,
        CharClass.BULLET: BULLETS,
        CharClass.SLASH: "/\\",
        CharClass.OBJECT: "\ufffd",
    }.items()
    for character in characters
}
_HIRAGANA, _KATAKANA = re.compile(f"[{HIRAGANA}]"), re.compile(f"[{KATAKANA}]")
_CATEGORIES = {
    "Ll": CharClass.LOWER,
    "Lu": CharClass.UPPER,
    "Lo": CharClass.LOWER,
    "Nd": CharClass.DIGIT,
    "Ps": CharClass.OPEN,
    "Pe": CharClass.CLOSE,
    "Pd": CharClass.DASH,
    "Sm": CharClass.MATH,
    "Co": CharClass.BULLET,  # Symbol and Wingdings characters arrive as private-use code points.
}

# PDF fonts often map an ideograph to the radical that looks like it. NFKC covers only the Kangxi block.
_RADICALS = dict(
    zip(
        "⺎⺒⺓⺟⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "兀巳幺母民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)
_UNSEEN = f"{NOTE_MARK}{OBJECT}\u200b\u200c\u200d\u2060\ufeff"
# The Symbol font's digits, brackets and operators arrive as private-use code points, 0xF000 above their own.
_SYMBOLS = {chr(0xF000 + ord(symbol)): symbol for symbol in "()+,-./0123456789:;<=>[]{|}"}
_STAND_INS = {**_RADICALS, **_SYMBOLS, **dict.fromkeys(_UNSEEN, ""), FORMULA: "x", "︙": "…", "︰": "…"}
_DISGUISED = re.compile(f"[{''.join(_STAND_INS)}{RADICALS}\ufb00-\ufb06\ufe10-\ufe19\ufe30-\ufe48]")


def plain(text: str) -> str:
    """The text as a reader sees it: radicals, ligatures and vertical forms undone, invisible marks dropped."""
    return _DISGUISED.sub(lambda found: _STAND_INS.get(found[0], unicodedata.normalize("NFKC", found[0])), text)


@cache
def narrow(character: str) -> str:
    """One form for the full-width and half-width twins of a character."""
    return unicodedata.normalize("NFKC", character)[0] if "\uff01" <= character <= "\uffee" else character


@cache
def class_of(character: str) -> CharClass:
    character = narrow(character)
    if character.isspace():
        return CharClass.SPACE
    if character in _PUNCTUATION:
        return _PUNCTUATION[character]
    if _HIRAGANA.match(character):
        return CharClass.HIRAGANA
    if _KATAKANA.match(character):
        return CharClass.KATAKANA
    if is_wide(character) and character.isalnum():
        return CharClass.HAN
    return _CATEGORIES.get(unicodedata.category(character), CharClass.OTHER)


def among(classes: Array, *wanted: CharClass) -> Array:
    table = np.zeros(len(CharClass), bool)
    table[list(wanted)] = True
    return table[classes]  # Unlike `take`, this makes no copy of the indexes at eight bytes each.


class Characters:
    """A text as an array, so that Python visits each distinct character once and NumPy does the rest."""

    def __init__(self, text: str) -> None:
        self.codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
        seen = np.zeros(int(self.codes.max(initial=0)) + 1, bool)
        seen[self.codes] = True
        self._distinct = np.flatnonzero(seen)
        self._size = len(seen)
        self.classes = self.map(class_of, np.uint8)

    def map(self, describe: Callable[[str], Any], dtype: DTypeLike) -> Array:
        return self.table(describe, dtype)[self.codes]

    def table(self, describe: Callable[[str], Any], dtype: DTypeLike) -> Array:
        """The description of each character of the text, by its code."""
        table = np.zeros(self._size, dtype)
        table[self._distinct] = [describe(chr(code)) for code in self._distinct.tolist()]
        return table
