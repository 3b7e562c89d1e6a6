"""A document's running text: its lines, without the furniture among them and the prefixes before them."""

from typing import NamedTuple

from linemend.detect.furniture import Furniture, set_aside
from linemend.detect.prefixes import Prefix, strip_prefixes
from linemend.detect.side_by_side import fence_off_columns
from linemend.document.blocks import Paragraph
from linemend.document.lines import Line, split_lines


class RunningText(NamedTuple):
    """A line's index in `lines` is its row. Setting something aside does not remove it; only a suggestion does."""

    lines: list[Line]
    furniture: dict[int, list[Furniture]]  # What follows each row; -1 is before the first.
    prefixes: dict[int, Prefix]
    columns: list[range]  # The passages whose columns stand side by side.


def running_text(paragraphs: list[Paragraph]) -> RunningText:
    return of_lines(split_lines(paragraphs))


def of_lines(lines: list[Line]) -> RunningText:
    running, furniture = set_aside(lines)
    return RunningText(running, furniture, strip_prefixes(running), fence_off_columns(running))
