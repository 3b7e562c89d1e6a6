"""Mends the mistakes that the recogniser makes again and again."""

import re
from bisect import bisect

import numpy as np

from linemend._support.arrays import Array
from linemend.formats.ocr.networks import Reading
from linemend.text.scripts import HAN, HIRAGANA, KANA, KATAKANA

# Japanese characters that look alike are told apart by the script of their neighbours.
_LOOK_ALIKES = [
    (
        re.compile(f"(?<=[^{KANA}\\d])ー(?=[{HAN}、・つ])|(?<=[をはがにのと])ー(?=[{HAN}、つ])"),
        str.maketrans("ー", "一"),
    ),
    (re.compile(f"(?<=[{KATAKANA}])(?:一(?=[{KATAKANA}])|[才卜])(?<!・.)"), str.maketrans("一才卜", "ーオト")),
    (re.compile(f"(?<![{KATAKANA}])[ヘベ](?=[{HIRAGANA}])|ヘ(?=の)"), str.maketrans("ヘベ", "へべ")),
]
_LATIN_WORDS_TOUCH = re.compile("[a-z][A-Z]")
_GAP_IN_CJK = 0.22  # Of the line's height.


def corrected(reading: Reading, ink: Array) -> Reading:
    text = reading.text
    for pattern, table in _LOOK_ALIKES:
        for found in pattern.finditer(text):
            text = text[: found.start()] + found[0].translate(table) + text[found.end() :]
    return _with_spaces(reading._replace(text=text), ink)


def _with_spaces(reading: Reading, ink: Array) -> Reading:
    """Adds a space between two letters where the ink shows a gap as wide as the line's other spaces."""
    characters, places = list(reading.text), list(reading.places)
    columns = np.flatnonzero(ink.any(0))
    gaps = [
        ((columns[at] + columns[at + 1]) / 2, columns[at + 1] - columns[at])
        for at in np.flatnonzero(np.diff(columns) > 3)
    ]
    spaces = reading.text.count(" ")
    usual = np.median(sorted(width for _, width in gaps)[-spaces:]) if spaces > 3 and gaps else np.inf
    for middle, width in reversed(gaps):
        at = bisect(places, middle)
        pair = "".join(characters[max(at - 1, 0) : at + 1])
        is_space = width > 0.9 * usual or (width > _GAP_IN_CJK * len(ink) and _LATIN_WORDS_TOUCH.match(pair))
        is_known = " " in characters[max(at - 3, 0) : at + 3]  # A place can be out by a narrow letter or two.
        if is_space and not is_known and len(pair) == 2 and pair.isascii() and pair.isalpha():
            characters.insert(at, " ")
            places.insert(at, float(middle))
    return Reading("".join(characters), places, reading.confidence)
