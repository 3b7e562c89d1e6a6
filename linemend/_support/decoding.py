"""Turns bytes into text, or says why that cannot be done safely."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager

from linemend.errors import InputError, UsageError

_MOST_NULS = 0.02  # Text extractors write a NUL for each glyph that they cannot name. Binary data has far more.
_LEAST_CONFIDENCE = 0.05  # A few words score little more than this in their true encoding.
# Every candidate reads ASCII alike, and much of it would outvote the few words that tell them apart.
_LONG_ASCII = re.compile(rb"([ -~\r\n]{8})(?:[ -~\r\n]{2}(?=[ -~\r\n]{8}))++")


def check_is_text(text: str) -> None:
    if text.count("\x00") > 1 + _MOST_NULS * len(text):
        raise InputError("not_text", "The file holds binary data, not text; save it as UTF-8 text and try again.")


def codec_of(data: bytes, encoding: str | None) -> str:
    """`encoding` if one is named, or else the one detected. Raises InputError rather than make a poor guess.

    Decode inside `decoding`, and expect a byte order mark at the start of the text.
    """
    if data.startswith(codecs.BOM_UTF16_BE):
        return "utf-16-be"  # Python's "utf-16" would write it back in this machine's byte order.
    if encoding:
        return encoding
    import chardet  # Only text files need it, and it takes time to load.

    best, *others = chardet.detect_all(
        _LONG_ASCII.sub(rb"\1", data),
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )
    codec = best["encoding"] or "utf-8"  # None means control characters, which `check_is_text` judges.
    if not codec.startswith("utf"):
        _check_is_not_damaged_utf8(data)
        rival = others[0]["encoding"] if others else None
        if best["confidence"] < _LEAST_CONFIDENCE and not (rival and _read_alike(data, codec, rival)):
            raise InputError(
                "ambiguous_encoding",
                "The file's encoding cannot be told for sure; save it as UTF-8, or name its encoding with --encoding.",
            )
    return codec


def _read_alike(data: bytes, one: str, other: str) -> bool:
    return data.decode(one, "replace") == data.decode(other, "replace")


def _check_is_not_damaged_utf8(data: bytes) -> None:
    """Any single-byte encoding would accept such a file, and garble all its other accents."""
    text = data.decode("utf-8", "replace")
    invalid = text.count("\ufffd")
    valid = len(text) - len(text.encode("ascii", "ignore")) - invalid
    if 0 < invalid <= valid:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise InputError(
            "ambiguous_encoding",
            f"The file reads as UTF-8 except on line {line:,}, so it may mix encodings; "
            "retype that line, or name the encoding with --encoding.",
        )


@contextmanager
def decoding(encoding: str) -> Iterator[None]:
    try:
        yield
    except LookupError as error:
        raise UsageError("unknown_encoding", f"There is no encoding named {encoding}; try utf-8 or gb18030.") from error
    except UnicodeError as error:
        raise InputError("not_text", f"The file is not {encoding} text; save it as UTF-8 and try again.") from error
