"""Plain text, which keeps its encoding and its line ends."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager

import chardet

from linemend import limits
from linemend.edits import EditsByParagraph, deletes_mark, edited
from linemend.errors import InputError, UsageError
from linemend.lines import Layout, Look, Paragraph
from linemend.suggestions import Notice

_LINE_END = re.compile("(\r\r?\n|[\r\n\x85\u2028\u2029])")
_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "gb18030",
    "cp932",
    "euc_jis_2004",
    "big5hkscs",
    "cp1252",
]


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
        look, layout = Look(), Layout()
        self.paragraphs = [Paragraph(line, [(line, look)], layout) for line in parts[::2]]
        self.paragraphs[-1].barrier = "edge"

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """Text has no tracked changes, so `author` goes unused."""
        if not edits:
            return self._data
        lines = [paragraph.text + end for paragraph, end in zip(self.paragraphs, self._ends, strict=True)]
        for number, own in edits.items():
            lines[number] = edited(self.paragraphs[number].text, own) + (
                "" if deletes_mark(own) else self._ends[number]
            )
        return (self._signature + "".join(lines)).encode(self._encoding)


def check_is_text(text: str) -> None:
    if "\x00" in text:
        raise InputError("not_text", "The file holds binary data, not text; save it as UTF-8 text and try again.")


def codec_of(data: bytes, encoding: str | None) -> str:
    if data.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"  # Python's "utf-16" would write it back in this machine's byte order.
    return encoding or chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"] or "utf-8"


@contextmanager
def decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except LookupError as error:
        raise UsageError("unknown_encoding", f"There is no encoding named {encoding}; try utf-8 or gb18030.") from error
    except UnicodeError as error:
        raise InputError("not_text", f"The file is not {encoding} text; save it as UTF-8 and try again.") from error
