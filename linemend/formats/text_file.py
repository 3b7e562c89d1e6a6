"""A text file as lines, and back: it keeps its encoding, its byte order mark and each line's own ending."""

import codecs
import re
from collections.abc import Iterable

from linemend._support import limits
from linemend._support.decoding import check_is_text, codec_of, decoding
from linemend.document.applying import Slice
from linemend.errors import VerificationError
from linemend.text.marks import PARAGRAPH_MARK

_BYTE_ORDER_MARK = "\ufeff"
_LINE_END = re.compile("(\r\r?\n|[\r\n\x85\u2028\u2029])")
MARKDOWN_LINE_END = re.compile("(\r\r?\n|[\r\n])")


class TextFile:
    def __init__(self, data: bytes, encoding: str | None, line_end: re.Pattern[str] = _LINE_END) -> None:
        limits.check(len(data), limits.TEXT_BYTES, "of text")
        self.data = data
        self._codec = codec_of(data, encoding)
        with decoding(self._codec):
            text = data.decode(self._codec)
        check_is_text(text)
        limits.check(max(map(text.count, "\r\n\v\f\x85\u2028\u2029")), limits.BREAKS, "lines")
        self._signature = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
        self.text = text.removeprefix(_BYTE_ORDER_MARK)
        parts = line_end.split(self.text)
        self.lines = parts[::2]
        self.ends = [*parts[1::2], ""]

    def encode(self, slices: Iterable[Slice]) -> bytes:
        """The file that holds these slices of its lines. A whole line keeps its bytes."""
        pieces: list[tuple[int, str]] = [(0, self._signature)]
        for each in slices:
            pieces.append((each.paragraph, each.text.removesuffix(PARAGRAPH_MARK)))
            if each.text.endswith(PARAGRAPH_MARK):
                pieces.append((each.paragraph, self.ends[each.paragraph]))
        text = "".join([piece for _, piece in pieces])
        if self._encodes_back():
            data = text.encode(self._codec, "replace")
        else:
            stored = self._stored_lines()
            data = b"".join(
                stored[number] if piece == self.lines[number] else piece.encode(self._codec, "replace")
                for number, piece in pieces
            )
        if data.decode(self._codec, "replace") != text:
            raise VerificationError.broke("the text must keep its encoding")
        return data

    def _encodes_back(self) -> bool:
        """It may not in some East Asian encodings, which have two codes for one character."""
        is_unicode = codecs.lookup(self._codec).name.startswith("utf")
        return is_unicode or self.text.encode(self._codec, "replace") == self.data

    def _stored_lines(self) -> list[bytes]:
        lines, start = [], 0
        for end in (end.encode(self._codec) for end in self.ends[:-1]):
            stop = self.data.find(end, start)
            lines.append(self.data[start:stop])
            start = stop + len(end)
        return [*lines, self.data[start:]]
