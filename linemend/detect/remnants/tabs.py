"""Tabs that a converter put at the start of each printed line, to indent it, before it joined the lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linemend._support.arrays import Array
from linemend.detect.features.line_table import LineTable
from linemend.detect.features.matrix import Features
from linemend.detect.remnants.remnant import Remnant
from linemend.detect.remnants.segmenting import FUNCTION_WORDS
from linemend.detect.remnants.stray_spaces import ems
from linemend.detect.seams import Seams
from linemend.detect.seams.cuts import cut_between
from linemend.text.characters import CharClass, class_of, plain
from linemend.text.markers import find_markers
from linemend.text.scripts import is_wide

_TABS = re.compile(r"(?<![ \t]) *+\t[ \t]*+")
_LEADER = re.compile(r"[.·…_]{3}|[.·…] [.·…]")
_STRETCHED = re.compile(r"[a-z,] \t+[a-z]+ \t+\S")
_TAB_WIDTH = 28.0  # Points, about.
_FULL = 0.75  # Of the available width. Two columns that a converter merged into one line have their tab at a half.
_NEARLY_FULL = 0.85  # A line whose text is narrower has room for what its tabs align.
_PLAIN_TEXT_WIDTH = 24  # Ems. Plain text has no margin, and few printed lines are narrower.
_LONGEST_MARKER = 6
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
    widths = _widths(table)
    is_long = table.indent + table.width > _NEARLY_FULL * widths
    tabs = [tab for row in rows[is_long[rows]].tolist() for tab in _candidates(table, row, widths[row])]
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


def _widths(table: LineTable) -> Array:
    """From the left margin to where each line would wrap."""
    return np.where(table.available_width > 0, table.available_width - table.right, _PLAIN_TEXT_WIDTH * table.em)


def _candidates(table: LineTable, row: int, width: float) -> Iterator[_Tab]:
    line = table.lines[row]
    text, points_per_em = line.text, table.width[row] / ems(line.text)
    wraps = line.is_formatted and table.width[row] > 1.5 * width
    from_start = from_last_tab = float(table.indent[row])
    start, position = 0, int(table.starts[row])
    for found in _TABS.finditer(text):
        before, after = text[start : found.start()], text[found.end() : found.end() + 40]
        from_start += ems(before) * points_per_em
        from_last_tab += ems(before) * points_per_em
        start, position = found.end(), position + len(plain(before)) + len(found[0])
        follows_space = found[0].startswith(" ")
        is_stretched = line.is_formatted and follows_space and _is_stretched(found, before, after)
        aligns_nothing = from_start >= _FULL * width or (wraps and follows_space and after[0].islower())
        if (aligns_nothing or is_stretched) and _is_in_prose(before, after):
            yield _Tab(row, *found.span(), position, is_stretched or from_last_tab >= _FULL * width)
        if len(before) > _LONGEST_MARKER:  # A list's marker is part of the line that it starts.
            from_last_tab = float(table.left[row])
        from_last_tab += _TAB_WIDTH * found[0].count("\t")


def _is_stretched(tab: re.Match[str], before: str, after: str) -> bool:
    """Whether it is one of the wide spaces of a justified line, which become tabs too."""
    is_beside_one_word = " " not in before or " " not in after.partition(" \t")[0]
    return is_beside_one_word and bool(_STRETCHED.search(tab.string, max(tab.start() - 30, 0), tab.end() + 30))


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
    runs_on = first.islower() or (
        first.isalpha() and line.text[max(tab.start - 9, 0) : tab.start].rpartition(" ")[2] in FUNCTION_WORDS
    )
    return tab.after_full_line and follows_space and runs_on and (last.isalpha() or last in ",-")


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
