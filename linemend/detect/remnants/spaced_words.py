"""Spaces between the words or characters of Chinese or Japanese prose, as OCR and justified lines leave them.

Titles, names, forms and lists of words are spaced on purpose, so only spaces in sentences count.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.remnants.remnant import Remnant, count_near
from linemend.detect.remnants.stray_spaces import CJK_SPACE, rows_with_cjk_spaces
from linemend.text.characters import plain
from linemend.text.chinese_words import cuts_word
from linemend.text.scripts import CJK_PUNCTUATION, HAN, HIRAGANA, UNSPACED

_BESIDE_PUNCTUATION = re.compile(
    rf" (?:(?<=[{UNSPACED}] )(?=[(),])|(?<=[{CJK_PUNCTUATION}] )(?=\S)|(?<=\( )(?=[{UNSPACED}])"
    rf"|(?<=\S )(?=[{CJK_PUNCTUATION}]))"
)
# No author puts a space before kana that start no word, or on both sides of a comma or a particle.
_TELLTALE = re.compile(" (?:[っゃゅょァィゥェォッャュョーンんびるれ]|(?:[、。，；のをがはにでとも]|から|まで) )")
_GRAMMAR = re.compile(f"[{HIRAGANA}的之及为為并並于於与與或在是了等和应應]")
_SENTENCE_MARK = re.compile("[、。，；]")
# A list's marker, and a form's label, whose space is meant.
_LABEL = re.compile(
    rf"第[\d 〇一二三四五六七八九十百千]+[章节節条條项項款编編] |[(（] ?\w{{1,2}} ?[)）] |\d+ |[ア-ン] (?![ア-ンー])"
    rf"|(?:[{HAN}] ){{1,3}}[{HAN}]?[：:]"
)
_FARTHEST = 9  # Characters between two spaces of one stretch.
_NEAR = 15
_MANY_SPACES = 8  # In one stretch.
_LINE_OF_PROSE = 15  # Characters.
_A_HABIT, _PASSAGE = 6, 40  # That many spaces that no author would type, within that many lines on each side.
_CLEAR, _BY_HABIT = 0.95, 0.8


def spaced_words(table: LineTable) -> list[Remnant]:
    found = {row: places for row in rows_with_cjk_spaces(table) if (places := _places(table.lines[row].text))}
    found = {row: places for row, places in found.items() if _is_prose(table, row)}
    if not found:
        return []
    odd, total = np.zeros((2, len(table)))
    clear = {row for row, places in found.items() if _is_spaced_throughout(table.lines[row].text, places)}
    for row, places in found.items():
        total[row] = len(places)
        if row in clear:
            odd[row] = len(places)
        elif any(len(each) > 1 for each in _stretches(places, _NEAR)):  # Former line ends leave theirs far apart.
            odd[row] = sum(_is_odd(table.lines[row].text, at) for at in places)
    odd, total = count_near(odd, _PASSAGE), count_near(total, _PASSAGE)
    has_habit = (odd >= _A_HABIT) & (odd * 5 >= total)
    return [
        Remnant(row, offset, " ", "", "space", "spaced_words", _CLEAR if row in clear else _BY_HABIT)
        for row, places in found.items()
        if has_habit[row] or row in clear
        for offset in _with_punctuation(table.lines[row].text, places)
    ]


def _start(text: str) -> int:
    label = _LABEL.match(text)
    return label.end() if label else 0


def _places(text: str) -> list[int]:
    return [found.start() for found in CJK_SPACE.finditer(text, _start(text))]


def _is_prose(table: LineTable, row: int) -> bool:
    """Whether the line has a sentence's punctuation, or carries a sentence from one line to another."""
    layout, text = table.lines[row].paragraph.layout, table.texts[row]
    if layout.heading or layout.alignment == "centre":
        return False
    continues = row > 0 and not table.ends_sentence[row - 1] and table.lengths[row - 1] >= _LINE_OF_PROSE
    is_long = len(text) - text.count(" ") >= _LINE_OF_PROSE
    if _SENTENCE_MARK.search(text):
        return bool(is_long or continues)
    goes_on = row + 1 < len(table) and _SENTENCE_MARK.search(table.texts[row + 1])
    return bool(goes_on and (is_long or continues) and _GRAMMAR.search(text))


def _stretches(places: list[int], reach: int = _FARTHEST) -> Iterator[list[int]]:
    """The spaces in groups, each near the one before."""
    breaks = [number for number in range(1, len(places)) if places[number] - places[number - 1] > reach]
    return (places[start:end] for start, end in pairwise([0, *breaks, len(places)]))


def _is_spaced_throughout(text: str, places: list[int]) -> bool:
    for stretch in _stretches(places):
        if len(stretch) >= _MANY_SPACES:
            spaced = text[stretch[0] - 1 : stretch[-1] + 2]
            odd = sum(_is_odd(text, at) for at in stretch)
            is_letter_spaced = len(stretch) * 3 > len(spaced) and _GRAMMAR.search(spaced)
            if odd >= 3 or (is_letter_spaced and odd):
                return True
    return False


def _is_odd(text: str, at: int) -> bool:
    if _TELLTALE.match(text, at):
        return True
    left, right = (plain(side).replace(" ", "") for side in (text[max(at - 12, 0) : at], text[at : at + 12]))
    return cuts_word(left, right) > 0


def _with_punctuation(text: str, places: list[int]) -> list[int]:
    """Where the characters are spaced, so are the punctuation marks among them."""
    offsets = set(places)
    for stretch in _stretches(places):
        if len(stretch) > 2:
            start, end = max(stretch[0] - _FARTHEST, _start(text)), stretch[-1] + _FARTHEST
            offsets.update(found.start() for found in _BESIDE_PUNCTUATION.finditer(text, start, end))
    return sorted(offsets)
