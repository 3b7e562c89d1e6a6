"""What a format tells page analysis: the text, rules and pictures on each page, and where they are.

Lengths are in points, from the top left corner of the page as it is shown.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from linemend.document.blocks import Box, Span, text_of

# Which way text advances. Vertical Japanese runs "down"; "slanted" is any angle between the four.
Direction = Literal["right", "down", "left", "up", "slanted"]


class Tag(NamedTuple):
    """A paragraph, as the file itself states it."""

    number: int  # Its place in its page's reading order.
    is_heading: bool


@dataclass(slots=True, eq=False)
class Piece:
    """Text on one printed line with no wide gap in it: a word, a phrase or the whole line. It is never blank.

    Across the line, its box should be about one em: `size`, the size of most of its type.
    """

    spans: list[Span]
    left: float
    top: float
    right: float
    bottom: float
    size: float
    direction: Direction = "right"
    order: int = 0  # Its place in the page's drawing order. Page analysis fills in this and the next.
    has_ruby: bool = False
    tag: Tag | None = None

    @property
    def text(self) -> str:
        return self.spans[0][0] if len(self.spans) == 1 else text_of(self.spans)

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.right, self.bottom)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left


def _cannot_draw(box: Box) -> None:
    return None


@dataclass(slots=True, eq=False)
class Page:
    """`pieces` are in the order in which the file draws them, which is strong evidence of the reading order."""

    number: int  # From 1.
    width: float
    height: float
    pieces: list[Piece] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)  # Horizontal and vertical lines, as thin boxes.
    fills: list[Box] = field(default_factory=list)  # Shaded rectangles.
    drawings: list[Box] = field(default_factory=list)  # Curves and all other shapes.
    pictures: list[Box] = field(default_factory=list)
    # Gives a part of the page as a PNG or JPEG file, or None if it cannot. It is called only when a result is written.
    draw: Callable[[Box], bytes | None] = _cannot_draw
    unread: bool = False  # It holds text that could not be read, so no paragraph runs on across it.
    is_damaged: bool = False  # Some of its text may be missing, with the same effect.
    is_tagged: bool = False  # Page analysis sets this where it trusts the tags.
    turned: Direction = "right"  # Page analysis turns a page whose text runs this way, to read it from left to right.

    def remove(self, pieces: Iterable[Piece]) -> None:
        gone = set(pieces)
        self.pieces = [piece for piece in self.pieces if piece not in gone]
