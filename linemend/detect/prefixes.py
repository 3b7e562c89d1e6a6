"""Finds what stands on every wrapped line and is not part of its text: a quotation or comment marker, or a number."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from linemend.document.edits import Edit
from linemend.document.lines import Line
from linemend.text.marks import BLANKS
from linemend.text.prose import is_wrapped_prose

_MARKER = re.compile(r"(>(?: ?>)*|//[/!]?|#(?=\s|$))\s*")
_NUMBER_FIRST = re.compile(r"(\d{1,5})\s+(?=\S)")
_NUMBER_LAST = re.compile(r"(?<=\S)\s+(\d{1,5})$")
_STEPS = (1, 5, 10)  # Every line is numbered, or every fifth or tenth.
_FEWEST_NUMBERS = 3
_PAGE_OF_LINES = 20


class Prefix(NamedTuple):
    reason: Literal["line_prefix", "line_number"]
    removal: Edit
    passage: range  # The rows that are marked or numbered together.


def strip_prefixes(lines: list[Line]) -> dict[int, Prefix]:
    """Narrows each line to its own text, and returns what it lost by row. A line number may also follow the text."""
    return _strip_markers(lines) | _strip_numbers(lines)


def _strip_markers(lines: list[Line]) -> dict[int, Prefix]:
    markers = {
        row: found for row, line in enumerate(lines) if line.text[0] in ">/#" if (found := _MARKER.match(line.text))
    }
    prefixes: dict[int, Prefix] = {}
    for rows in _consecutive(list(markers)):
        if len(rows) < 2 or lines[rows[0]].paragraph.locked:
            continue
        for row in range(max(rows[0] - 1, 0), rows[-1] + 1):
            if not _same_level(markers.get(row), markers.get(row + 1)):
                lines[row].barrier = "boundary"
        for row in rows:
            if markers[row].end() < len(lines[row].text):
                prefixes[row] = Prefix("line_prefix", _cut_off(lines[row], markers[row]), rows)
    return prefixes


def _consecutive(rows: list[int]) -> Iterator[range]:
    for _, group in groupby(enumerate(rows), lambda each: each[1] - each[0]):
        run = [row for _, row in group]
        yield range(run[0], run[-1] + 1)


def _same_level(one: re.Match[str] | None, other: re.Match[str] | None) -> bool:
    """A marker with nothing after it is an empty line, which nothing is joined to."""
    if not one or not other or one[0] == one.string or other[0] == other.string:
        return False
    return one[1].replace(" ", "") == other[1].replace(" ", "")


def _strip_numbers(lines: list[Line]) -> dict[int, Prefix]:
    prefixes: dict[int, Prefix] = {}
    firsts = {row: _NUMBER_FIRST.match(line.text) for row, line in enumerate(lines) if line.text[0].isdecimal()}
    lasts = {
        row: _NUMBER_LAST.search(line.text, max(len(line.text) - 16, 0))
        for row, line in enumerate(lines)
        if line.text[-1].isdecimal()
    }
    for candidates in (firsts, lasts):
        numbers = {row: found for row, found in candidates.items() if found}
        for rows in _counting_lines({row: int(found[1]) for row, found in numbers.items()}):
            passage = range(rows[0], rows[-1] + 1)
            texts = [_without(numbers[row]) if row in numbers else lines[row].text for row in passage]
            # A manuscript is numbered throughout. A short listing's numbers are there to be referred to.
            is_manuscript = len(passage) >= min(_PAGE_OF_LINES, len(lines) // 2)
            if is_manuscript and prefixes.keys().isdisjoint(rows) and is_wrapped_prose(texts):
                prefixes |= {row: Prefix("line_number", _cut_off(lines[row], numbers[row]), passage) for row in rows}
    return prefixes


def _counting_lines(numbers: dict[int, int]) -> Iterator[list[int]]:
    """Runs of rows whose numbers rise as the rows do. An empty line may take a number, or lose one."""
    for step in _STEPS:
        runs: list[list[int]] = []
        expecting: dict[int, list[int]] = {}
        for row, number in numbers.items():
            run = expecting.get(number)
            if run and abs(row - run[-1] - step) <= step // 5:
                del expecting[number]
            else:
                runs.append(run := [])
            if number % step == 0:
                run.append(row)
                expecting[number + step] = run
        yield from (run for run in runs if len(run) >= _FEWEST_NUMBERS)


def _without(found: re.Match[str]) -> str:
    return found.string[: found.start()] + found.string[found.end() :]


def _cut_off(line: Line, found: re.Match[str]) -> Edit:
    """Takes what was found at one end out of the line, and returns the edit that would remove it."""
    text = _without(found).strip(BLANKS) or line.text
    if found.start() == 0:
        start, end = line.start - len(line.lead), line.end - len(text)
        line.start, line.lead = end, ""
    else:
        start, end = line.start + len(text), line.end + len(line.trail)
        line.end, line.trail = start, ""
    line.text = text
    return Edit(line.number, start, line.paragraph.text[start:end])
