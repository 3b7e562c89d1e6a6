"""Plain text, which keeps its encoding and its line ends."""

import re

from linemend._support import limits
from linemend._support.decoding import check_is_text, codec_of, decoding
from linemend.document.applying import apply_edits
from linemend.document.blocks import Layout, Paragraph, RunFormat
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice
from linemend.text.marks import PARAGRAPH_MARK

_LINE_END = re.compile("(\r\r?\n|[\r\n\x85\u2028\u2029])")


class TextDocument:
    suffixes: tuple[str, ...] = (".txt",)

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        limits.check(len(data), limits.TEXT_BYTES, "of text")
        self._data = data
        self.notices: list[Notice] = []
        self._encoding = codec_of(data, encoding)
        with decoding(self._encoding):
            text = data.decode(self._encoding)
        check_is_text(text)
        limits.check(max(map(text.count, "\r\n\v\f\x85\u2028\u2029")), limits.BREAKS, "lines")
        self._signature = "\ufeff" * text.startswith("\ufeff")
        parts = _LINE_END.split(text.removeprefix("\ufeff"))
        self._ends = [*parts[1::2], ""]
        run_format, layout = RunFormat(), Layout()
        self.paragraphs = [Paragraph(line, [(line, run_format)], layout) for line in parts[::2]]
        self.paragraphs[-1].barrier = "boundary"

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """Text has no tracked changes, so `author` goes unused."""
        if not edits:
            return self._data
        lines = [
            each.text[:-1] + self._ends[each.paragraph] if each.text.endswith(PARAGRAPH_MARK) else each.text
            for each in apply_edits(self.paragraphs, edits)
        ]
        return (self._signature + "".join(lines)).encode(self._encoding)
