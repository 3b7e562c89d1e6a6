"""Turns bytes into text."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager

import chardet

from linemend.errors import InputError, UsageError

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
