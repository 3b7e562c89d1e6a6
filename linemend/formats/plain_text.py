"""Plain text, in which every line is a paragraph until it is joined."""

from linemend.document.applying import apply_edits
from linemend.document.blocks import Layout, Paragraph, RunFormat
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice
from linemend.formats.text_file import TextFile


class TextDocument:
    def __init__(self, file: TextFile, suffixes: tuple[str, ...]) -> None:
        self._file = file
        self.suffixes = suffixes
        self.notices: list[Notice] = []
        run_format, layout = RunFormat(), Layout()
        self.paragraphs = [Paragraph(line, [(line, run_format)], layout) for line in file.lines]
        self.paragraphs[-1].barrier = "boundary"

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """Text has no tracked changes, so `author` goes unused."""
        return self._file.encode(apply_edits(self.paragraphs, edits)) if edits else self._file.data
