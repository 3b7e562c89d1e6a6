"""Tabs that a converter put at the start of each printed line, to indent it, before it joined the lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linemend.detect.features.line_table import LineTable
from linemend.detect.features.matrix import Features
from linemend.detect.remnants.remnant import Remnant
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import cut_between
from linemend.text.characters import CharClass, class_of, plain
from linemend.text.markers import find_markers
from linemend.text.scripts import is_wide

_TABS = re.compile(r"(?<![ \t]) *+\t[ \t]*+")
_LEADER = re.compile(r"[.·…_]{3}|[.·…] [.·…]")
_STRETCHED = re.compile(r"[a-z,] \t+[a-z]+ \t+\S")  # The wide spaces of a justified line also become tabs.
_TAB_WIDTH = 28.0  # Points, about.
_FULL = 0.75  # Of the available width. Two columns that a converter merged into one line have their tab at a half.
_PLAIN_TEXT_WIDTH = 24  # Ems. Plain text has no margin, and few printed lines are narrower.
_INSIDE_SENTENCE = 0.5
_SURE, _LIKELY, _POSSIBLE = 0.98, 0.85, 0.3


class _Tab(NamedTuple):
    row: int
    start: int  # With the spaces around it.
    end: int
    position: int  # Of the text after it, in the table's text.
    after_full_line: bool


def stray_tabs(features: Features, seams: Seams) -> list[Remnant]:
    """A tab is stray if the text before it already fills the line, so that it can align nothing."""
    table = features.table
    rows = np.unique(table.ends.searchsorted(np.flatnonzero(table.characters.codes == ord("\t"))))
    tabs = [tab for row in rows[_overflows(table)[rows]].tolist() for tab in _candidates(table, row)]
    if not tabs:
        return []
    tokens = table.tokens.starts.searchsorted([tab.position for tab in tabs])
    runs_on = (np.exp(features.read_before(tokens)[:, 0]) > _INSIDE_SENTENCE).tolist()
    clear = [inside and _is_clear(table, tab) for tab, inside in zip(tabs, runs_on, strict=True)]
    with_clear = {tab.row for tab, is_clear in zip(tabs, clear, strict=True) if is_clear}
    remnants, is_habit = [], sum(clear) > 1
    for tab, inside, is_clear in zip(tabs, runs_on, clear, strict=True):
        is_formatted = table.lines[tab.row].is_formatted
        if is_clear:
            remnants.append(_remnant(table, seams, tab, _SURE if is_formatted or is_habit else _POSSIBLE))
        elif is_formatted and (tab.row in with_clear or (is_habit and (inside or _is_clear(table, tab)))):
            remnants.append(_remnant(table, seams, tab, _LIKELY))
    return remnants


def _widths(table: LineTable) -> np.ndarray:
    return np.where(table.available_width > 0, table.available_width - table.right, _PLAIN_TEXT_WIDTH * table.em)


def _overflows(table: LineTable) -> np.ndarray:
    return np.asarray(table.indent + table.width > 0.85 * _widths(table))


def _ems(text: str) -> float:
    return (len(text.encode(errors="replace")) + len(text)) / 4  # One for a CJK character, half for an ASCII one.


def _candidates(table: LineTable, row: int) -> Iterator[_Tab]:
    line = table.lines[row]
    text, scale = line.text, table.width[row] / _ems(line.text)
    width = line.paragraph.available_width - table.right[row] if line.paragraph.available_width else 0
    full = _FULL * (width or _PLAIN_TEXT_WIDTH * table.em[row])
    reached = stretch = float(table.indent[row])
    start, position = 0, int(table.starts[row])
    for found in _TABS.finditer(text):
        before, after = text[start : found.start()], text[found.end() : found.end() + 40]
        reached, stretch = reached + _ems(before) * scale, stretch + _ems(before) * scale
        start, position = found.end(), position + len(plain(before)) + len(found[0])
        is_stretched = bool(_STRETCHED.search(text[max(found.start() - 30, 0) : found.end() + 30])) and width > 0
        is_stretched &= found[0].startswith(" ") and (" " not in before or " " not in after.partition(" \t")[0])
        is_in_paragraph = found[0].startswith(" ") and table.width[row] > 1.5 * width > 0 and after[0].islower()
        if (reached >= full or is_stretched or is_in_paragraph) and _is_in_prose(before, after):
            yield _Tab(row, *found.span(), position, stretch >= full or is_stretched)
        if len(before) > 6:  # A list's marker is part of the line that it starts.
            stretch = float(table.left[row])
        stretch += _TAB_WIDTH * found[0].count("\t")


def _is_in_prose(before: str, after: str) -> bool:
    cell = plain(after).partition("\t")[0].strip()
    if _LEADER.search(before[-12:] + after[:12]) or not any(map(str.isalpha, cell)):
        return False
    marker = find_markers([re.split("[:：]", cell)[0]]).classes[0]
    return not (marker and class_of(before[-1]) not in (CharClass.LOWER, CharClass.COMMA))


def _is_clear(table: LineTable, tab: _Tab) -> bool:
    line = table.lines[tab.row]
    last, first = line.text[tab.start - 1], line.text[tab.end]
    if is_wide(last) and is_wide(first):
        return tab.after_full_line and last.isalpha() and first.isalpha()
    follows_space = line.text[tab.start] == " " or last == "-"
    return tab.after_full_line and follows_space and first.islower() and (last.isalpha() or last in ",-")


def _remnant(table: LineTable, seams: Seams, tab: _Tab, confidence: float) -> Remnant:
    text = table.lines[tab.row].text
    start, last, first = tab.start, text[tab.start - 1], text[tab.end]
    if text[start] == " " and not (is_wide(last) and is_wide(first)):
        return Remnant(tab.row, start + 1, text[start + 1 : tab.end], "", "space", "former_line_end", confidence)
    cut = cut_between(text[max(start - 60, 0) : start - 1], text[tab.end : tab.end + 60])
    language = seams.hyphens.language_at(tab.position)
    if last == "-" and cut.head and cut.tail and seams.hyphens.evidence([(cut, language)])[0] < 1:
        return Remnant(tab.row, start - 1, text[start - 1 : tab.end], "", "hyphen", "hyphenation", confidence)
    is_spaced = seams.scripts.is_spaced(last, first) if is_wide(last) or is_wide(first) else last not in "-–—/("
    return Remnant(
        tab.row, start, text[start : tab.end], " " if is_spaced else "", "space", "former_line_end", confidence
    )
