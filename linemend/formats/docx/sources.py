"""Where a paragraph and its text lie in the XML: what the reader notes down for the writer."""

from dataclasses import dataclass
from typing import NamedTuple


class Piece(NamedTuple):
    """Where a span of text lies. It takes in its run's start tag if it `opens` the run, and so for the end tag."""

    start: int
    end: int
    properties: bytes
    opens: bool = True
    closes: bool = True
    element: bytes = b""  # The markup of a character that is not written as text, such as <w:br/>.


@dataclass(slots=True)
class Source:
    """A paragraph's place in its part: `<w:p>` at `open`, `w:pPr` from `head` to `content`, `</w:p>` at `close`."""

    part: str
    open: int
    head: int
    content: int
    close: int
    pieces: list[Piece]
    twins: tuple["Source", ...] = ()  # Word stores a text box twice, for newer and older readers.

    @property
    def end(self) -> int:
        return self.close + len(b"</w:p>")
