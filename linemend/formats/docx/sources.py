"""Where a paragraph and its text lie in the XML: what the reader notes down for the writer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from linemend.document.blocks import Paragraph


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
    table_style: str = ""
    pieces: list[Piece] | None = None  # One for each span. A paragraph of plain runs gets them only when it is edited.
    last_properties: bytes = b""  # The `w:rPr` of its last text.
    twins: tuple[Source, ...] = ()  # Word stores a text box twice, for newer and older readers.

    @property
    def end(self) -> int:
        return self.close + len(b"</w:p>")


class Stories(NamedTuple):
    """The text of a document, as it was read."""

    parts: dict[str, bytes]  # The XML of the main part and of the notes, by name.
    main: str
    paragraphs: list[Paragraph]
    sources: list[Source]
    notes: dict[bytes, str]  # The names of the parts with the `footnote` and `endnote` elements.
    strict: bool  # Whether it is in the Strict flavour of OOXML, which names some attributes differently.
    address: Callable[[str], str]  # Given the id of one of the main part's relationships, its target.
