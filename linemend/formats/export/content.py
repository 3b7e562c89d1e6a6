"""A mended document's content, in the terms that all the writers share."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from linemend.document.blocks import Alignment, Paragraph, Role, RunFormat
from linemend.formats.export.outline import Figure


class Run(NamedTuple):
    text: str
    run_format: RunFormat
    note: list[Text] | None = None  # The paragraphs of the footnote that this mark refers to.


@dataclass(slots=True, eq=False)
class Text:
    """A mended paragraph."""

    role: Role
    runs: list[Run]
    lines: list[Paragraph]  # That it was made of. A remark has none.
    level: int = 0  # Of a heading or a list item, from 1.
    is_bulleted: bool = False  # Its bullet has been taken out of its text.
    has_leader: bool = False  # Its last tab stands for the dots that lead to a page number.
    alignment: Alignment = "left"

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])

    @property
    def size(self) -> float:
        return max(self.runs, key=lambda run: len(run.text)).run_format.size if self.runs else 0

    def drop_start(self, length: int) -> None:
        while length and self.runs:
            first = self.runs[0]
            self.runs[:1] = [first._replace(text=first.text[length:])] if len(first.text) > length else []
            length = max(length - len(first.text), 0)


class Picture(NamedTuple):
    figure: Figure
    description: str  # The labels in it.

    @property
    def wording(self) -> str:
        """What stands in its place where it cannot be shown. A figure's labels follow it anyway."""
        return self.description if self.figure.is_formula else ""


@dataclass(slots=True)
class Cell:
    rows: range
    columns: range
    blocks: list[Block] = field(default_factory=list)


class Table(NamedTuple):
    widths: list[float]
    cells: list[Cell]
    header_rows: int

    def grid(self) -> list[list[Cell]]:
        """The cell that covers each place."""
        rows = [
            [Cell(range(at, at + 1), range(column, column + 1)) for column in range(len(self.widths))]
            for at in range(max(cell.rows.stop for cell in self.cells))
        ]
        for cell in self.cells:
            for row in cell.rows:
                rows[row][cell.columns.start : cell.columns.stop] = [cell] * len(cell.columns)
        return rows


Block = Text | Table | Picture


def texts_in(blocks: list[Block]) -> Iterator[Text]:
    for block in blocks:
        if isinstance(block, Text):
            yield block
        elif isinstance(block, Table):
            for cell in block.cells:
                yield from texts_in(cell.blocks)
