"""A document's paragraphs as lines: the stretches of text between its breaks."""

from dataclasses import dataclass

from linemend.document.blocks import Barrier, Paragraph, RunFormat
from linemend.text.marks import BLANKS, INNER_BREAK, LINE_BREAK, NOTE_MARK, OBJECT, PAGE_BREAK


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
    first: RunFormat
    main: RunFormat
    last: RunFormat
    opens_paragraph: bool = True
    closes_paragraph: bool = True
    # What lies between this line and the next:
    empty_after: int = 0
    page_after: bool = False
    barrier: Barrier | None = None

    @property
    def is_formatted(self) -> bool:
        """False for plain text."""
        return self.main.size > 0

    @property
    def is_picture(self) -> bool:
        return not self.text.strip(OBJECT)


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
        if paragraph.barrier and lines and lines[-1].barrier != "boundary":
            lines[-1].barrier = paragraph.barrier
    _assign_run_formats(lines)
    _fence_off_pictures(lines)
    return lines


_NO_FORMAT = RunFormat()


def _line(paragraph: Paragraph, number: int, start: int, segment: str, visible: str) -> Line:
    lead = segment.index(visible[0])
    end = lead + len(visible)
    return Line(
        visible, paragraph, number, start + lead, start + end, segment[:lead], segment[end:],
        _NO_FORMAT, _NO_FORMAT, _NO_FORMAT, start == 0, start + len(segment) == len(paragraph.text),
    )  # fmt: skip


def _assign_run_formats(lines: list[Line]) -> None:
    """Gives each line the format of its two ends and of most of its text, in one pass over its paragraph's spans."""
    paragraph, at, offset = None, 0, 0
    for line in lines:
        spans = line.paragraph.spans
        if len(spans) == 1:
            line.first = line.main = line.last = spans[0][1]
            continue
        if line.paragraph is not paragraph:
            paragraph, at, offset = line.paragraph, 0, 0
        shares: dict[RunFormat, int] = {}
        while True:
            text, run_format = spans[at]
            end = offset + len(text)
            if end > line.start and text != NOTE_MARK:
                if not shares:
                    line.first = run_format
                line.last = run_format
                shares[run_format] = shares.get(run_format, 0) + min(end, line.end) - max(offset, line.start)
            if end >= line.end:
                break
            at, offset = at + 1, end
        line.main = max(shares, key=shares.__getitem__, default=_NO_FORMAT)


def _fence_off_pictures(lines: list[Line]) -> None:
    for at, line in enumerate(lines):
        if OBJECT in line.text:
            if line.text[-1] == OBJECT:
                line.barrier = "boundary"
            if line.text[0] == OBJECT and at:
                lines[at - 1].barrier = "boundary"
    if lines:
        lines[-1].barrier = "boundary"
