"""Evidence that a space between two CJK characters is where a converter joined two printed lines."""

import re
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.geometry import squash
from linemend.detect.features.matrix import Features, language_odds
from linemend.text.characters import CharClass, among, plain
from linemend.text.chinese_words import cuts_word
from linemend.text.scripts import UNSPACED

_SPACE = re.compile(f" (?<=[{UNSPACED}] )(?=[{UNSPACED}])")
_NARROWEST_LINE = 10  # Characters. Names, headings and verse are spaced on purpose, at shorter distances.


class Space(NamedTuple):
    row: int
    offset: int  # In the line's text.
    position: int  # In the sheet's text.
    before: float  # Ems back to the previous such space, or to the line's start.


def _ems(text: str) -> float:
    return (len(text.encode(errors="replace")) + len(text)) / 4  # One for a CJK character, half for an ASCII one.


def find_spaces(features: Features) -> list[Space]:
    table, spaces = features.table, []
    for row in np.flatnonzero(table.is_cjk).tolist():
        text, start, position = table.lines[row].text, 0, int(table.starts[row])
        places = [-_NARROWEST_LINE, *(found.start() for found in _SPACE.finditer(text)), len(text) + _NARROWEST_LINE]
        for previous, at, following in zip(places, places[1:], places[2:], strict=False):
            if min(at - previous, following - at, at) >= _NARROWEST_LINE:
                stretch = text[start:at]
                start, position = at, position + len(plain(stretch))
                spaces.append(Space(row, at, position, _ems(stretch)))
    return spaces


def _count_near(values: Array, targets: Array, tolerance: float) -> Array:
    ranked = np.sort(values)
    return np.searchsorted(ranked, targets + tolerance, "right") - np.searchsorted(ranked, targets - tolerance)


def space_features(features: Features, spaces: list[Space]) -> Array:
    table = features.table
    rows, offsets, positions, before = (np.array(column) for column in zip(*spaces, strict=True))
    first, last = np.diff(rows, prepend=-1) > 0, np.diff(rows, append=len(table)) > 0
    around = [
        (table.lines[row].text[max(at - 20, 0) : at], table.lines[row].text[at + 1 : at + 21]) for row, at, *_ in spaces
    ]
    after = np.where(last, (table.lengths[rows] - offsets).clip(min=1), np.roll(before, -1))
    wrapped = (table.cell_width / table.em)[features.columns["looks_wrapped"]]
    cuts = np.array([cuts_word(left, right) for left, right in around])
    classes = table.characters.classes
    left, right = classes[positions - 1], classes.take(positions + 1, mode="clip")
    # Japanese has no dictionary here, but an author's spaces mostly stand where the script changes.
    in_kana = (left == right) & among(left, CharClass.HIRAGANA, CharClass.KATAKANA)
    before_particle = np.array([right[0] in "をはがにでと" for _, right in around]) & (left != CharClass.HIRAGANA)
    columns = [
        *(
            column
            for sign in (in_kana, before_particle, cuts > 0)
            for column in (sign, np.full(len(spaces), sign.mean()))
        ),
        np.full(len(spaces), np.mean(np.abs(before - np.median(before)) < 2.6)),
        *language_odds(features.read_before(np.searchsorted(table.tokens.starts, positions))),
        *(np.log(_count_near(before, before, tolerance).clip(max=30)) for tolerance in (0.6, 2.6)),
        *(np.log1p(_count_near(wrapped, before, tolerance).clip(max=30)) for tolerance in (0.6, 2.6)),
        _count_near(before, before, 2.6) / len(spaces),
        np.full(len(spaces), np.log1p(min(int((cuts > 0).sum()), 10))),
        np.log(before) - 3,
        np.full(len(spaces), np.log(len(_SPACE.findall(table.text)) / len(spaces) + 0.01)),
        np.full(len(spaces), np.log(min(len(spaces), 50)) / 2),
        np.log(np.bincount(rows)[rows]),
        np.log1p(_count_near(wrapped, before + table.first_line[rows] / table.em[rows] * first, 1.1).clip(max=30)),
        np.full(len(spaces), np.log1p(min(len(wrapped), 50)) / 2),
        squash(after - before),
        first,
        last,
        cuts < 0,
        among(left, CharClass.STOP),
        among(left, CharClass.COMMA, CharClass.LIST_COMMA, CharClass.SEMICOLON),
        among(left, CharClass.COLON, CharClass.CLOSE, CharClass.CLOSE_QUOTE),
        among(right, CharClass.OPEN, CharClass.OPEN_QUOTE),
        np.array([(left + right).count(" ") for left, right in around]).clip(max=3),
        table.ends_sentence[rows],
        *(features.columns[name][rows] for name in ("length", "commas", "stops", "kana", "heading", "is_centred")),
    ]
    return np.stack(columns, 1, dtype=np.float32)
