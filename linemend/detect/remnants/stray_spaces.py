"""Single spaces between Chinese or Japanese characters, left where a converter joined two printed lines."""

import re
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.geometry import squash
from linemend.detect.features.line_table import Columns, LineTable
from linemend.detect.features.matrix import Features, language_odds
from linemend.detect.remnants.remnant import Remnant, confidence_of
from linemend.models.loading import Model
from linemend.text.characters import CharClass, among, plain
from linemend.text.chinese_words import cuts_word
from linemend.text.scripts import UNSPACED

CJK_SPACE = re.compile(f" (?<=[{UNSPACED}] )(?=[{UNSPACED}])")
_NARROWEST_LINE = 10  # Characters. Names, headings and verse are spaced on purpose, at shorter distances.
_SAME, _SIMILAR = 0.6, 2.6  # Differences of width, in ems.
_OF_THE_LINE = ("length", "commas", "stops", "kana", "heading", "is_centred")
# Converters that leave spaces are far rarer among users' documents than in training, and leave many. So in a document
# without that habit, a space needs much stronger evidence: this much more, in log-odds.
_A_HABIT, _WITHOUT_A_HABIT = 5, 3.5


class Space(NamedTuple):
    row: int
    offset: int  # In the line's text.
    position: int  # In the table's text.
    before: float  # Ems back to the previous such space, or to the line's start.


def ems(text: str) -> float:
    return (len(text.encode(errors="replace")) + len(text)) / 4  # One for a CJK character, half for an ASCII one.


def rows_with_cjk_spaces(table: LineTable) -> list[int]:
    rows = np.unique(table.ends.searchsorted([found.start() for found in CJK_SPACE.finditer(table.text)]))
    return [row for row in rows.tolist() if table.is_cjk[row]]


def find_spaces(features: Features) -> list[Space]:
    table, spaces = features.table, []
    for row in rows_with_cjk_spaces(table):
        text, start, position = table.lines[row].text, 0, int(table.starts[row])
        places = [-_NARROWEST_LINE, *(found.start() for found in CJK_SPACE.finditer(text)), len(text) + _NARROWEST_LINE]
        for previous, at, following in zip(places, places[1:], places[2:], strict=False):
            if min(at - previous, following - at, at) >= _NARROWEST_LINE:
                stretch = text[start:at]
                start, position = at, position + len(plain(stretch))
                spaces.append(Space(row, at, position, ems(stretch)))
    return spaces


def _count_near(values: Array, targets: Array, tolerance: float) -> Array:
    ranked = np.sort(values)
    return np.searchsorted(ranked, targets + tolerance, "right") - np.searchsorted(ranked, targets - tolerance)


def stray_spaces(features: Features, model: Model) -> list[Remnant]:
    spaces = find_spaces(features)
    if not spaces:
        return []
    odds = model.judge("spaces", space_features(features, spaces))
    if np.count_nonzero(odds > 0) < max(_A_HABIT, len(spaces) / 2):
        odds = odds - _WITHOUT_A_HABIT
    return [
        Remnant(space.row, space.offset, " ", "", "space", "former_line_end", confidence_of(each))
        for space, each in zip(spaces, odds.tolist(), strict=True)
    ]


def space_features(features: Features, spaces: list[Space]) -> Columns:
    table = features.table
    rows, offsets, positions, before = (np.array(column) for column in zip(*spaces, strict=True))
    first, last = np.diff(rows, prepend=-1) > 0, np.diff(rows, append=len(table)) > 0
    around = [
        (table.lines[row].text[max(at - 20, 0) : at], table.lines[row].text[at + 1 : at + 21]) for row, at, *_ in spaces
    ]
    after = np.where(last, (table.lengths[rows] - offsets).clip(min=1), np.roll(before, -1))
    wrapped = (table.cell_width / table.em)[features.columns["looks_wrapped"]]
    with_indent = before + table.first_line[rows] / table.em[rows] * first
    cuts = np.array([cuts_word(left, right) for left, right in around])
    classes = table.characters.classes
    left, right = classes[positions - 1], classes.take(positions + 1, mode="clip")
    # Japanese has no dictionary here, but an author's spaces mostly stand where the script changes.
    in_kana = (left == right) & among(left, CharClass.HIRAGANA, CharClass.KATAKANA)
    before_particle = np.array([right[0] in "をはがにでと" for _, right in around]) & (left != CharClass.HIRAGANA)
    language = language_odds(features.read_before(np.searchsorted(table.tokens.starts, positions)))

    def for_all(value: float) -> Array:
        return np.full(len(spaces), value)

    return {
        "in_kana": in_kana,
        "share_in_kana": for_all(in_kana.mean()),
        "before_particle": before_particle,
        "share_before_particle": for_all(before_particle.mean()),
        "cuts_word": cuts > 0,
        "share_cutting_words": for_all((cuts > 0).mean()),
        "share_at_usual_distance": for_all(np.mean(np.abs(before - np.median(before)) < _SIMILAR)),
        **dict(zip(("inside_sentence", "same_paragraph", "paragraph_over_sentence"), language, strict=True)),
        "spaces_at_same_distance": np.log(_count_near(before, before, _SAME).clip(max=30)),
        "spaces_at_similar_distance": np.log(_count_near(before, before, _SIMILAR).clip(max=30)),
        "lines_of_same_width": np.log1p(_count_near(wrapped, before, _SAME).clip(max=30)),
        "lines_of_similar_width": np.log1p(_count_near(wrapped, before, _SIMILAR).clip(max=30)),
        "share_at_similar_distance": _count_near(before, before, _SIMILAR) / len(spaces),
        "words_cut": for_all(np.log1p(min(int((cuts > 0).sum()), 10))),
        "distance": np.log(before) - 3,
        "other_spaces": for_all(np.log(len(CJK_SPACE.findall(table.text)) / len(spaces) + 0.01)),
        "spaces_in_document": for_all(np.log(min(len(spaces), 50)) / 2),
        "spaces_in_line": np.log(np.bincount(rows)[rows]),
        "lines_of_width_with_indent": np.log1p(_count_near(wrapped, with_indent, 1.1).clip(max=30)),
        "wrapped_lines": for_all(np.log1p(min(len(wrapped), 50)) / 2),
        "next_distance": squash(after - before),
        "first_in_line": first,
        "last_in_line": last,
        "between_words": cuts < 0,
        "after_stop": among(left, CharClass.STOP),
        "after_comma": among(left, CharClass.COMMA, CharClass.LIST_COMMA, CharClass.SEMICOLON),
        "after_closer": among(left, CharClass.COLON, CharClass.CLOSE, CharClass.CLOSE_QUOTE),
        "before_opener": among(right, CharClass.OPEN, CharClass.OPEN_QUOTE),
        "spaces_nearby": np.array([(left + right).count(" ") for left, right in around]).clip(max=3),
        "line_ends_sentence": table.ends_sentence[rows],
        **{f"line_{name}": features.columns[name][rows] for name in _OF_THE_LINE},
    }
