"""A document under construction that remembers where each of its lines came from."""

from linemend.document.blocks import Layout, Paragraph, RunFormat
from linemend.text.marks import LINE_BREAK, PAGE_BREAK
from linemend_training.breaking.typesetting import Printed
from linemend_training.labels import Extent


class Draft:
    def __init__(self, available_width: float) -> None:
        self.available_width = available_width
        self.paragraphs: list[Paragraph] = []
        self.extents: list[Extent] = []

    def add(self, text: str, lines: list[Printed], run_format: RunFormat, layout: Layout, manual: bool = False) -> None:
        """`manual` puts a line break before the text, not a paragraph mark."""
        if manual and self.paragraphs and not self.paragraphs[-1].barrier:
            self.extend(LINE_BREAK + text, run_format)
        else:
            self.paragraphs.append(Paragraph(text, [(text, run_format)], layout, available_width=self.available_width))
        first, last = lines[0], lines[-1]
        self.extents.append(
            Extent((first.block, first.place), (last.block, last.place + 1), first.place <= 0, last.last)
        )

    def empty_line(self) -> None:
        self.paragraphs.append(Paragraph("", [], Layout()))

    def page_break(self) -> None:
        if self.paragraphs:
            self.extend(PAGE_BREAK, RunFormat())

    def boundary(self) -> None:
        """A table or picture comes next, or a cell ends."""
        self.paragraphs[-1].barrier = "boundary"

    def extend(self, text: str, run_format: RunFormat) -> None:
        self.paragraphs[-1].text += text
        self.paragraphs[-1].spans.append((text, run_format))


def rejoined(lines: list[Printed]) -> str:
    inner = (line.text[:-1] if line.seam == "-" else line.text + line.seam for line in lines[:-1])
    return "".join(inner) + lines[-1].text
