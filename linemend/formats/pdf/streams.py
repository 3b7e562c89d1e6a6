"""Looks into a PDF's compressed drawing instructions before PDFium does.

PDFium builds a whole page in memory with no limit, and shows a page whose instructions are corrupt as an empty one.
"""

import base64
import re
import zlib
from collections.abc import Iterator

from linemend._support import limits

_STREAM = re.compile(rb">>\s*stream(?:\r\n|\n|\r)")
_FILTER = re.compile(rb"/(\w+Decode|Fl|A85)\b")
# Pictures, fonts, colour profiles, attachments and the file's own indexes.
_NOT_INSTRUCTIONS = re.compile(rb"/Subtype\s*/(?!Form)|/Length1\b|/N\s+\d|/Type\s*/(?:XRef|EmbeddedFile)|/FunctionType")
_FORM = re.compile(rb"/Subtype\s*/Form")
_STRING = re.compile(rb"\([^()]*\)|<[0-9A-Fa-f\s]+>")
_TEXT_OBJECT = re.compile(rb"\bBT\b")
_LONGEST_DICTIONARY = 65_536


def are_sound(data: bytes) -> bool:
    """Whether all the instructions in an unencrypted PDF unpack. Raises LimitError if a page's are too many."""
    sound = True
    for filters, packed in _streams(data):
        try:
            _check_text(_unpacked(filters, packed))
        except zlib.error, ValueError:
            sound = False
    return sound


def _streams(data: bytes) -> Iterator[tuple[list[bytes], bytes]]:
    end = 0
    while found := _STREAM.search(data, end):
        earliest = max(end, found.start() - _LONGEST_DICTIONARY)
        dictionary = data[max(data.rfind(b"obj", earliest, found.start()), earliest) : found.start()]
        end = data.find(b"endstream", found.end())
        if end < 0:
            end = len(data)
        if _FORM.search(dictionary) or not _NOT_INSTRUCTIONS.search(dictionary):
            yield _FILTER.findall(dictionary), data[found.end() : end]


def _unpacked(filters: list[bytes], content: bytes) -> bytes:
    """Empty where a rare filter is in the way."""
    for name in filters:
        if not content.strip():
            break
        if name in (b"FlateDecode", b"Fl"):
            inflater = zlib.decompressobj()
            content = inflater.decompress(content, limits.PAGE_BYTES + 1)
            limits.check(len(content), limits.PAGE_BYTES, "of drawing instructions on one page")
            if not inflater.eof:
                raise ValueError("The stream is cut off.")
        elif name in (b"ASCII85Decode", b"A85"):
            content = base64.a85decode(content.strip(), adobe=True)
        else:
            return b""
    return content


def _check_text(instructions: bytes) -> None:
    if len(instructions) <= limits.PAGE_CHARACTERS or not _TEXT_OBJECT.search(instructions):
        return
    count = 0
    for string in _STRING.finditer(instructions):
        length = string.end() - string.start() - 2
        count += length if string[0].startswith(b"(") else length // 2
        limits.check(count, limits.PAGE_CHARACTERS, "characters on one page")
