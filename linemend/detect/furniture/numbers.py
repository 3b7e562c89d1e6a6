"""Finds the numbers that count pages or lines."""

import re
from collections.abc import Iterator

from linemend.detect.furniture.pages import MID_SENTENCE, PAGE_LINES, Pages, a_page_apart
from linemend.text.characters import class_of
from linemend.text.page_numbers import counts_content, is_page_number, number_at_end, only_numbers_a_page
from linemend.text.prose import is_wrapped_prose, runs_on

_NUMBER_FIRST = re.compile(r"(\d{1,4})\s")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def find_page_numbers(pages: Pages) -> set[int]:
    """Lines whose number rises from page to page, and those whose wording or place leaves no doubt."""
    certain = {
        at
        for at, text in enumerate(pages.texts)
        if is_page_number(text)
        and pages.may_be_furniture(at)
        and (only_numbers_a_page(text) or pages.at_page_break(at))
    }
    return certain | _best_runs(pages, [run for run in _rising_runs(pages) if _counts_pages(pages, run)])


def _rising_runs(pages: Pages) -> list[list[int]]:
    runs: list[list[int]] = []
    expecting: dict[tuple[str, int], list[int]] = {}
    for at, text in enumerate(pages.texts):
        found = number_at_end(text) or _NUMBER_FIRST.match(text)
        if not found or not pages.may_be_furniture(at) or counts_content(text):
            continue
        wording, number = (text[: found.start(1)] + "#" + text[found.end(1) :]).replace(" ", ""), int(found[1])
        # A book puts one header on the odd pages and another on the even ones.
        earlier = (expecting.get((wording, number - step)) for step in (1, 2))
        run = next((run for run in earlier if run and at - run[-1] in PAGE_LINES), None)
        if run is None:
            runs.append(run := [])
        run.append(at)
        expecting[wording, number] = run
    return runs


def _counts_pages(pages: Pages, run: list[int]) -> bool:
    """Sections and footnotes are numbered in order too, but at uneven distances, and sections between sentences."""
    first = pages.texts[run[0]]
    if len(run) < 3 and (first[0] in "(（" or pages.lines[run[0]].paragraph.in_cell):  # More likely a list or a table.
        return False
    if all(map(pages.at_page_break, run)) and (len(run) > 1 or _is_bare_page_foot(pages, run[0])):
        return True
    if len(run) < 2:
        return False
    if len(run) > 2 and is_page_number(first) and not first.islower():
        return True
    interruptions = sum(map(pages.interrupts, run))
    ends_document = run[-1] == len(pages.lines) - 1 and len(pages.texts[run[-1]]) < 8
    return a_page_apart(run) and (interruptions >= max(1, len(run) // 5) or ends_document)


def _is_bare_page_foot(pages: Pages, at: int) -> bool:
    return pages.texts[at].isdecimal() and pages.lines[at].page_after and pages.lines[at - 1].empty_after > 0


def _best_runs(pages: Pages, runs: list[list[int]]) -> set[int]:
    """A page has one number, so of two runs of bare numbers over the same pages the shorter is something else."""
    taken = bytearray(len(pages.lines))
    kept: set[int] = set()
    for run in sorted(runs, key=lambda run: (pages.texts[run[0]].isdecimal(), -len(run))):
        if not (pages.texts[run[0]].isdecimal() and any(taken[at] for at in run)):
            kept.update(run)
            taken[run[0] : run[-1] + 1] = b"\1" * (run[-1] + 1 - run[0])
    return kept


def _bare_numbers(pages: Pages) -> dict[int, int]:
    return {at: int(text) for at, text in enumerate(pages.texts) if len(text) <= 5 and text.isdecimal()}


def find_single_page_turns(pages: Pages) -> Iterator[tuple[int, int]]:
    """A short paste shows one page number and one header. Together, in mid-sentence, they can be nothing else."""
    texts = pages.texts
    for number in _bare_numbers(pages):
        for header in (number + 1, number - 1):
            above, below = min(number, header) - 1, max(number, header) + 1
            if above < 0 or below >= len(texts) or not pages.may_be_furniture(number):
                continue
            is_short = len(texts[header]) < len(texts[above])
            if is_short and _names_a_journal(pages, header) and runs_on(texts[above], texts[below]):
                yield number, header


def _names_a_journal(pages: Pages, at: int) -> bool:
    """Whether it is a title with a year, and not part of a sentence."""
    text = pages.texts[at]
    words = re.findall(r"[A-Za-z]{4,}", text)
    is_title = len(words) >= 2 and all(word[0].isupper() for word in words)
    return (
        is_title and bool(_YEAR.search(text)) and class_of(text[-1]) not in MID_SENTENCE and pages.may_be_furniture(at)
    )


def find_line_numbers(pages: Pages) -> Iterator[int]:
    """Numbers that an extractor put on lines of their own, each before or after the line that it counts."""
    numbers = _bare_numbers(pages)
    for first in (at for at, number in numbers.items() if numbers.get(at - 2) != number - 1):
        run = [first]
        while numbers.get(run[-1] + 2) == numbers[run[-1]] + 1:
            run.append(run[-1] + 2)
        if len(run) >= 4 and is_wrapped_prose([pages.texts[at + 1] for at in run[:-1]]):
            yield from run
