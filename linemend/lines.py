"""Lines with resolved formatting: all that the deciding steps know of a document.

Lengths are in points. A paragraph's text uses one character for each thing that is not text, as Word does.
"""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

PARAGRAPH_MARK = "\n"
LINE_BREAK = "\v"
PAGE_BREAK = "\f"
NOTE_MARK = "\x02"
OBJECT = "\ufffc"  # A picture, shape or displayed formula.
FORMULA = "\ufffb"  # A formula or embedded object that sits in the sentence.
SYMBOL = "\uf0b7"  # Any character that is given by its place in a symbol font. Most are bullets.
BLANKS = " \t\u00a0\u2002\u2003\u2009\u202f\u3000\u200b\ufeff"
HYPHENS = "-\u00ad\u2010\u2011"
NOT_TEXT = re.compile(f"[{NOTE_MARK}{OBJECT}{FORMULA}]")

Story = Literal["body", "textbox", "footnote", "endnote"]
Alignment = Literal["left", "centre", "right", "justified"]

# Why a paragraph's mark must stay. Text may run on across the first three; "joined" is a mark already deleted;
# at an "edge", such as the end of a cell, the next text is unrelated.
Barrier = Literal["section", "frame", "revision", "joined", "edge"]


class Look(NamedTuple):
    """A run's effective formatting. Plain text has size 0."""

    font: str = ""
    east_asian_font: str = ""
    size: float = 0.0
    colour: str = "000000"
    bold: bool = False
    italic: bool = False


class Layout(NamedTuple):
    """A paragraph's effective formatting. `first_line` is measured from `left`, and is negative when it hangs."""

    left: float = 0.0
    first_line: float = 0.0
    right: float = 0.0
    before: float = 0.0
    after: float = 0.0
    alignment: Alignment = "left"
    style: str = ""
    heading: bool = False
    numbered: bool = False
    line_height: float = 0.0  # Only where it is exact; 0 where it follows the font.


# A stretch of a paragraph's text in one look.
Span = tuple[str, Look]


def text_of(spans: list[Span]) -> str:
    return "".join([text for text, _ in spans])


@dataclass(slots=True, eq=False)
class Paragraph:
    text: str
    spans: list[Span]
    layout: Layout
    story: Story = "body"
    room: float = 0.0  # The width of its column or cell; 0 when unknown.
    in_cell: bool = False
    barrier: Barrier | None = None
    locked: tuple[range, ...] = ()  # Offsets that no edit may touch, such as someone else's insertion.
    in_margin: bool | None = None  # Whether it stood above or below a page's text. Only a PDF can tell.


@dataclass(slots=True, eq=False)
class Line:
    """The visible text between two breaks: `paragraph.text[start:end]`, without the blanks around it."""

    text: str
    paragraph: Paragraph
    number: int  # The paragraph's index in the document.
    start: int
    end: int
    lead: str  # The blanks before the text.
    trail: str  # The blanks after it.
    first: Look
    main: Look
    last: Look
    opens_paragraph: bool = True
    closes_paragraph: bool = True
    # What lies between this line and the next:
    empty_after: int = 0
    page_after: bool = False
    barrier: Barrier | None = None

    @property
    def is_picture(self) -> bool:
        return not self.text.strip(OBJECT)


INNER_BREAK = re.compile(f"[{LINE_BREAK}{PAGE_BREAK}]")


def split_lines(paragraphs: list[Paragraph]) -> list[Line]:
    """Every line that shows something. Empty lines are counted on the line before them."""
    lines: list[Line] = []
    for number, paragraph in enumerate(paragraphs):
        text, start = paragraph.text, 0
        for segment in INNER_BREAK.split(text) if LINE_BREAK in text or PAGE_BREAK in text else (text,):
            end = start + len(segment)
            if visible := segment.strip(BLANKS):
                lines.append(_line(paragraph, number, start, segment, visible))
            elif lines and PAGE_BREAK not in (text[start - 1 : start], text[end : end + 1]):
                lines[-1].empty_after += 1
            if lines and text[end : end + 1] == PAGE_BREAK:
                lines[-1].page_after = True
            start = end + 1
        if paragraph.barrier and lines and lines[-1].barrier != "edge":
            lines[-1].barrier = paragraph.barrier
    _dress(lines)
    _fence_off_pictures(lines)
    return lines


_NO_LOOK = Look()


def _line(paragraph: Paragraph, number: int, start: int, segment: str, visible: str) -> Line:
    lead = segment.index(visible[0])
    end = lead + len(visible)
    return Line(
        visible, paragraph, number, start + lead, start + end, segment[:lead], segment[end:],
        _NO_LOOK, _NO_LOOK, _NO_LOOK, start == 0, start + len(segment) == len(paragraph.text),
    )  # fmt: skip


def _dress(lines: list[Line]) -> None:
    """Gives each line the look of its two ends and of most of its text, in one pass over its paragraph's spans."""
    paragraph, at, offset = None, 0, 0
    for line in lines:
        spans = line.paragraph.spans
        if len(spans) == 1:
            line.first = line.main = line.last = spans[0][1]
            continue
        if line.paragraph is not paragraph:
            paragraph, at, offset = line.paragraph, 0, 0
        shares: dict[Look, int] = {}
        while True:
            text, look = spans[at]
            end = offset + len(text)
            if end > line.start and text != NOTE_MARK:
                if not shares:
                    line.first = look
                line.last = look
                shares[look] = shares.get(look, 0) + min(end, line.end) - max(offset, line.start)
            if end >= line.end:
                break
            at, offset = at + 1, end
        line.main = max(shares, key=shares.__getitem__, default=_NO_LOOK)


def _fence_off_pictures(lines: list[Line]) -> None:
    for at, line in enumerate(lines):
        if OBJECT in line.text:
            if line.text[-1] == OBJECT:
                line.barrier = "edge"
            if line.text[0] == OBJECT and at:
                lines[at - 1].barrier = "edge"
    if lines:
        lines[-1].barrier = "edge"
