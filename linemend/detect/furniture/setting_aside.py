"""Parts a document's lines into running text and furniture."""

import re
from collections import defaultdict
from typing import NamedTuple

from linemend.detect.furniture.headers import find_headers
from linemend.detect.furniture.numbers import find_line_numbers, find_page_numbers, find_single_page_turns
from linemend.detect.furniture.pages import Pages
from linemend.document.lines import Line

_DIGITS = re.compile(r"\d+")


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
        found = _search(Pages(lines))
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
            running[-1].page_after |= found[at] != "line_number"
            if line.barrier and running[-1].barrier != "boundary":
                running[-1].barrier = line.barrier
    return running, dict(after)


def _search(pages: Pages) -> dict[int, str]:
    """The reason for each line that is furniture."""
    numbers = find_page_numbers(pages)
    found = dict.fromkeys(find_headers(pages, numbers), "running_header") | dict.fromkeys(numbers, "page_number")
    for number, header in find_single_page_turns(pages):
        found |= {number: "page_number", header: "running_header"}
    return found | dict.fromkeys(find_line_numbers(pages), "line_number")
