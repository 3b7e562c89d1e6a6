"""A document as a list of paragraphs with resolved formatting: all that a format tells the other stages.

Lengths are in points.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Story = Literal["body", "textbox", "footnote", "endnote"]
Role = Literal["body", "heading", "item", "caption", "note", "code", "table", "picture", "furniture"]
Alignment = Literal["left", "centre", "right", "justified"]

# Why a paragraph's mark must stay. Text may run on across the first three; "joined" is a mark already deleted;
# at a "boundary", such as the end of a cell, the next text is unrelated.
Barrier = Literal["section", "frame", "revision", "joined", "boundary"]


class RunFormat(NamedTuple):
    """A run's effective formatting. Plain text has size 0."""

    font: str = ""
    east_asian_font: str = ""
    size: float = 0.0
    colour: str = "000000"
    bold: bool = False
    italic: bool = False
    position: Literal["baseline", "raised", "lowered"] = "baseline"
    link: str = ""  # The address that the run leads to.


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


# A stretch of a paragraph's text in one format.
Span = tuple[str, RunFormat]


def text_of(spans: list[Span]) -> str:
    return "".join([text for text, _ in spans])


class Box(NamedTuple):
    """A rectangle, measured from the top left corner of its page."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(slots=True, eq=False)
class Paragraph:
    """One block of a document. In a format with fixed pages, each printed line is a paragraph until it is joined."""

    text: str
    spans: list[Span]
    layout: Layout
    story: Story = "body"
    available_width: float = 0.0  # The width of its column or cell; 0 when unknown.
    in_cell: bool = False
    barrier: Barrier | None = None
    locked: tuple[range, ...] = ()  # Offsets that no edit may touch, such as someone else's insertion.
    role: Role = "body"  # As far as the format can tell.
    # Only a format with fixed pages gives these. It also marks all of its furniture, so none is searched for.
    page: int | None = None  # From 1.
    box: Box | None = None
    movable: bool = True  # False if it holds something that cannot travel with its text, such as a comment.
    fixed_height: bool = False  # It is in a table row that cannot grow, which would hide text that is moved into it.
    # Where the format itself says how a line ends: "soft" if the next line is shown in the same paragraph anyway.
    stated_end: Literal["soft", "hard"] | None = None
