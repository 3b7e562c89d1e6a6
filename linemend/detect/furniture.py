"""Finds the page numbers, running headers and footers that a conversion left among the text.

Being found here removes nothing. It takes a line out of the way, so that the lines around it can be compared. It is
suggested for removal only if those two are then judged to be one paragraph, if another line of its series was, or if
the format itself marked it as furniture.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from linemend.document.lines import Line
from linemend.text.characters import CharClass, class_of
from linemend.text.marks import NOT_TEXT
from linemend.text.page_numbers import counts_content, is_page_number, number_at_end, only_numbers_a_page
from linemend.text.prose import is_wrapped_prose, runs_on
from linemend.text.scripts import is_wide

_NUMBER_FIRST = re.compile(r"(\d{1,4})\s")
_DIGITS = re.compile(r"\d+")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NUMBERS = re.compile(r"[\d一二三四五六七八九十]+|\b[IVX]+\b")
_NOT_ENDING_A_HEADER = {
    CharClass.STOP,
    CharClass.PERIOD,
    CharClass.COMMA,
    CharClass.COLON,
    CharClass.SEMICOLON,
    CharClass.CLOSE,
    CharClass.CLOSE_QUOTE,
}
_LONGEST = 120  # Characters in a header.
_PAGE_LINES = range(6, 260)
_DEPTH = 3  # Lines at the head or foot of a page that may be furniture.
_MID_SENTENCE = {
    CharClass.LOWER,
    CharClass.HAN,
    CharClass.HIRAGANA,
    CharClass.KATAKANA,
    CharClass.COMMA,
    CharClass.LIST_COMMA,
    CharClass.HYPHEN,
}


class Furniture(NamedTuple):
    line: Line
    reason: str

    @property
    def series(self) -> str:
        """The same for the same header or page number on every page."""
        return _DIGITS.sub("#", self.line.text).replace(" ", "")


def set_aside(lines: list[Line]) -> tuple[list[Line], dict[int, list[Furniture]]]:
    """The lines of running text, and the furniture that follows each, by its index; -1 is before the first."""
    if lines and lines[0].paragraph.page is None:
        found = _Pages(lines).furniture()
    else:
        found = {at: "page_margin" for at, line in enumerate(lines) if line.paragraph.role == "furniture"}
    running: list[Line] = []
    after: dict[int, list[Furniture]] = defaultdict(list)
    for at, line in enumerate(lines):
        if at not in found:
            running.append(line)
            continue
        after[len(running) - 1].append(Furniture(line, found[at]))
        if running:
            running[-1].page_after = True
            if line.barrier and running[-1].barrier != "boundary":
                running[-1].barrier = line.barrier
    return running, dict(after)


class _Pages:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._texts = [line.text for line in lines]
        self._repeats = Counter(self._texts)

    def furniture(self) -> dict[int, str]:
        numbers = self._page_numbers()
        headers = self._headers_at_page_edges(numbers) | self._recurring_interruptions()
        for at in self._single_page_turns():
            numbers.add(at)
            headers.add(at + 1 if self._is_title(at + 1) else at - 1)
        found = dict.fromkeys(headers, "running_header") | dict.fromkeys(numbers, "page_number")
        return found | dict.fromkeys(self._line_numbers(), "line_number")

    def _single_page_turns(self) -> Iterator[int]:
        """A short paste shows one page number and one header. Together, in mid-sentence, they can be nothing else."""
        for at in range(1, len(self._texts) - 1):
            if len(self._texts[at]) <= 4 and self._texts[at].isdecimal() and self._eligible(at):
                first, last = (at, at + 1) if self._is_title(at + 1) else (at - 1, at)
                if 0 < first < last < len(self._texts) - 1 and self._is_title(first + last - at):
                    above, below = self._texts[first - 1], self._texts[last + 1]
                    if len(self._texts[first + last - at]) < len(above) and runs_on(above, below):
                        yield at

    def _is_title(self, at: int) -> bool:
        """Whether it reads like a journal's name, with its volume or year, and not like part of a sentence."""
        text = self._texts[at]
        words = re.findall(r"[A-Za-z]{4,}", text)
        capitalised = len(words) >= 2 and all(word[0].isupper() for word in words)
        return (
            capitalised and bool(_YEAR.search(text)) and self._eligible(at) and class_of(text[-1]) not in _MID_SENTENCE
        )

    def _line_numbers(self) -> Iterator[int]:
        """Numbers that an extractor put on lines of their own, each before or after the line that it counts."""
        numbers = {at: int(text) for at, text in enumerate(self._texts) if len(text) <= 5 and text.isdecimal()}
        for first in (at for at, number in numbers.items() if numbers.get(at - 2) != number - 1):
            run = [first]
            while numbers.get(run[-1] + 2) == numbers[run[-1]] + 1:
                run.append(run[-1] + 2)
            if len(run) >= 4 and is_wrapped_prose([self._texts[at + 1] for at in run[:-1]]):
                yield from run

    def _eligible(self, at: int) -> bool:
        line = self._lines[at]
        plain = len(line.text) <= _LONGEST and not NOT_TEXT.search(line.text)
        # A footnote can recur at every page's foot with only its number changed ("3 Ibid."), but it ends a sentence.
        sentence = class_of(line.text[-1]) in (CharClass.STOP, CharClass.PERIOD) and not line.text.endswith(
            ("…", "...")
        )
        return plain and not sentence and line.paragraph.story == "body" and not line.paragraph.locked

    def _at_page_break(self, at: int) -> bool:
        return any(line.page_after for line in self._lines[max(at - _DEPTH, 0) : at + 2])

    def _interrupts(self, at: int) -> bool:
        """Whether the text above, past any other furniture, stops in the middle of a sentence."""
        above = range(at - 1, max(at - _DEPTH - 1, -1), -1)
        body = (each for each in above if self._repeats[self._texts[each]] == 1 or not self._eligible(each))
        text = self._texts[next(body, at - 1)] if at else ""
        return bool(text) and len(text) >= (12 if is_wide(text[-1]) else 25) and class_of(text[-1]) in _MID_SENTENCE

    def _page_numbers(self) -> set[int]:
        certain: set[int] = set()
        runs: list[list[int]] = []
        expecting: dict[tuple[str, int], list[int]] = {}
        for at, text in enumerate(self._texts):
            found = number_at_end(text) or _NUMBER_FIRST.match(text)
            if is_page_number(text) and self._eligible(at) and (only_numbers_a_page(text) or self._at_page_break(at)):
                certain.add(at)
            if not found or not self._eligible(at) or counts_content(text):
                continue
            wording, number = (text[: found.start(1)] + "#" + text[found.end(1) :]).replace(" ", ""), int(found[1])
            # A book puts one header on the odd pages and another on the even ones.
            earlier = (expecting.get((wording, number - step)) for step in (1, 2))
            run = next((run for run in earlier if run and at - run[-1] in _PAGE_LINES), None)
            if run is None:
                runs.append(run := [])
            run.append(at)
            expecting[wording, number] = run
        return certain | self._best_runs([run for run in runs if self._counts_pages(run)])

    def _counts_pages(self, run: list[int]) -> bool:
        """Sections and footnotes are numbered in order too, but at uneven distances, and sections between sentences."""
        if all(map(self._at_page_break, run)) and (len(run) > 1 or self._is_bare_page_foot(run[0])):
            return True
        if len(run) < 2:
            return False
        if is_page_number(self._texts[run[0]]) and self._texts[run[0]][0] != "p" and len(run) > 2:
            return True
        interruptions = sum(map(self._interrupts, run))
        ends_document = run[-1] == len(self._lines) - 1 and len(self._texts[run[-1]]) < 8
        return _a_page_apart(run) and (interruptions >= max(1, len(run) // 5) or ends_document)

    def _is_bare_page_foot(self, at: int) -> bool:
        return self._texts[at].isdecimal() and self._lines[at].page_after and self._lines[at - 1].empty_after > 0

    def _best_runs(self, runs: list[list[int]]) -> set[int]:
        """A page has one number, so of two runs of bare numbers over the same pages the shorter is something else."""
        taken = bytearray(len(self._lines))
        kept: set[int] = set()
        for run in sorted(runs, key=lambda run: (self._texts[run[0]].isdecimal(), -len(run))):
            if not (self._texts[run[0]].isdecimal() and any(taken[at] for at in run)):
                kept.update(run)
                taken[run[0] : run[-1] + 1] = b"\1" * (run[-1] + 1 - run[0])
        return kept

    def _headers_at_page_edges(self, numbers: set[int]) -> set[int]:
        """Lines beside a page's number or end that stand, more or less the same, on a nearby page too."""
        breaks = {at for at, line in enumerate(self._lines) if line.page_after}
        edges: list[list[int]] = []
        for at in sorted(numbers | breaks | {-1}):
            if not edges or at - edges[-1][-1] > _DEPTH:
                edges.append([])
            edges[-1].append(at)
        beside = [
            [
                at
                for at in range(max(edge[0] - _DEPTH, 0), min(edge[-1] + _DEPTH + 1, len(self._lines)))
                if at not in numbers and self._eligible(at)
            ]
            for edge in edges
        ]
        at_edges = Counter(self._texts[at] for at in {at for lines in beside for at in lines})
        beside = [[at for at in lines if self._keeps_to_edges(at, at_edges[self._texts[at]])] for lines in beside]
        found: set[int] = set()
        for page, edge in enumerate(edges):
            nearby = [
                at
                for other in range(max(page - 2, 0), min(page + 3, len(edges)))
                if other != page
                for at in beside[other]
            ]
            repeated = {
                at
                for at in beside[page]
                if any(self._alike(self._texts[at], self._texts[other]) for other in nearby if other != at)
            }
            passable = repeated | (numbers & set(edge))
            for at, step in ((edge[0], -1), (edge[0] + 1, 1)):  # Furniture lies between the text and the page's edge.
                while at in passable:
                    found.add(at)
                    at += step
        return found

    def _keeps_to_edges(self, at: int, at_edges: int) -> bool:
        """A stock phrase can fall at two page edges by chance, but it stands elsewhere too, or fills its line."""
        elsewhere = self._repeats[self._texts[at]] - at_edges
        is_full = len(self._texts[at]) >= 0.85 * max(map(len, self._texts[max(at - 5, 0) : at + 6]))
        return elsewhere <= max(1, at_edges // 3) and (at_edges >= 3 or not is_full)

    def _alike(self, one: str, other: str) -> bool:
        """OCR spells a header a little differently now and then. Two sentences can be nearly alike too, so a variant
        counts only if it is short, has the same numbers, and the usual spelling is repeated exactly."""
        if class_of(one[-1]) in (CharClass.COMMA, CharClass.SEMICOLON):
            return False
        if one == other:
            return not one.isdecimal()
        comparable = self._repeats[other] > 1 and 8 <= len(one) <= 50 and abs(len(one) - len(other)) <= 2
        if not comparable or len(set(one) ^ set(other)) > 6 or (one[:2] != other[:2] and one[-2:] != other[-2:]):
            return False
        return _NUMBERS.findall(one) == _NUMBERS.findall(other) and SequenceMatcher(None, one, other).ratio() >= 0.87

    def _recurring_interruptions(self) -> set[int]:
        """A header on pages that show no number: the same line, a page apart, between the full lines of a sentence."""
        places: dict[str, list[int]] = defaultdict(list)
        for at, text in enumerate(self._texts):
            if self._repeats[text] > 1 and len(text) > 2 and class_of(text[-1]) not in _NOT_ENDING_A_HEADER:
                places[text].append(at)
        found: set[int] = set()
        for run in places.values():
            later = [at for at in run if at >= _DEPTH]  # On the first page it interrupts nothing, and may be the title.
            run = [0] * (len(later) < len(run)) + later
            if len(run) > 1 and _a_page_apart(run) and all(map(self._eligible, later)):
                interruptions = sum(self._interrupts(at) and self._follows_full_line(at) for at in later)
                if interruptions * 3 >= len(later) and (interruptions > 1 or run[0] == 0):
                    found.update(later)
        return found

    def _follows_full_line(self, at: int) -> bool:
        around = self._texts[max(at - 3, 0) : at + 3]
        return len(self._texts[at]) < 0.75 * max(map(len, around)) <= len(self._texts[at - 1])


def _a_page_apart(run: list[int]) -> bool:
    lengths = [later - earlier for earlier, later in pairwise(run)]
    if len(lengths) > 1 and lengths[-1] < lengths[-2]:
        lengths.pop()  # The last page is seldom full.
    usual = median(lengths)
    even = sum(0.6 * usual <= length <= 1.5 * usual for length in lengths)
    return 12 <= usual < _PAGE_LINES.stop and even >= 0.65 * len(lengths)
