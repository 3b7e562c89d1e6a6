"""The formats that linemend reads: how each is recognised, and what opens it."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple, Protocol

from linemend._support import limits
from linemend._support.progress import Progress
from linemend._support.reading import empty_file
from linemend.document.blocks import Paragraph
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice
from linemend.errors import InputError
from linemend.options import Options

_COMPOUND_FILE = bytes.fromhex("D0CF11E0A1B11AE1")
_FLAT_OPC = re.compile(rb"<(\w+:)?package\s[^>]*/office/2006/xmlPackage")


class Document(Protocol):
    """An open file of any format."""

    paragraphs: list[Paragraph]  # The body in reading order, then text boxes and notes.
    suffixes: tuple[str, ...]  # The types that it can be written as, the usual one first.
    notices: list[Notice]  # Of what could not be read.

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes:
        """The file with `edits` applied, as one of `suffixes`. The document itself does not change.

        A format that tracks changes does so under `author`, unless that is None.
        """


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    recognises: Callable[[bytes, str], bool]  # Given the content, and the suffix of the file's name in lower case.
    open: Callable[[bytes, Options, Progress], Document]


def is_flat_opc(data: bytes) -> bool:
    return bool(_FLAT_OPC.search(data[:4096].replace(b"\0", b"")))  # Without its zero bytes, UTF-16 matches too.


def _is_word(data: bytes, suffix: str) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06")) or is_flat_opc(data)


def _is_pdf(data: bytes, suffix: str) -> bool:
    return data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024])


def _is_text(data: bytes, suffix: str) -> bool:
    """Text must also be named as text, or not at all, because joining lines would harm source code or CSV."""
    if data.startswith((_COMPOUND_FILE, b"{\\rtf")):
        return False
    return suffix in TEXT.suffixes or not (suffix or data.startswith(b"<?xml"))


# Each reader is imported when it is first needed, since lxml and PDFium take time to load.


def _open_word(data: bytes, options: Options, progress: Progress) -> Document:
    from linemend.formats.docx.document import open_word

    return open_word(data, options, progress)


def _open_pdf(data: bytes, options: Options, progress: Progress) -> Document:
    from linemend.formats.pdf.document import PdfDocument

    return PdfDocument(data, options, progress)


def _open_text(data: bytes, options: Options, progress: Progress) -> Document:
    from linemend.formats.plain_text import TextDocument

    return TextDocument(data, options.encoding)


WORD = Format((".docx", ".docm", ".dotx", ".dotm"), _is_word, _open_word)
PDF = Format((".pdf",), _is_pdf, _open_pdf)
TEXT = Format((".txt", ".text"), _is_text, _open_text)
FORMATS = (WORD, PDF, TEXT)  # In the order in which they are tried.
SUFFIXES = tuple(suffix for each in FORMATS for suffix in each.suffixes)


def open_document(
    data: bytes, name: str = "", options: Options = Options(), progress: Progress = lambda _: None
) -> Document:
    """Raises InputError, naming the cause, for anything that is not a sound file of a known format."""
    limits.check(len(data), limits.FILE_BYTES, "in all")
    if not data:
        raise empty_file()
    suffix = PurePath(name).suffix.lower()
    for each in FORMATS:
        if each.recognises(data, suffix):
            return each.open(data, options, progress)
    raise _refusal(data, suffix)


def _refusal(data: bytes, suffix: str) -> InputError:
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        return InputError(
            "encrypted", "The document is protected by a password; remove the password in Word and save it."
        )
    if data.startswith(_COMPOUND_FILE):
        return InputError(
            "legacy_word",
            "This is an old binary Office file (.doc); open it in Word and save it as .docx, with no password.",
        )
    if data.startswith(b"{\\rtf"):
        return InputError("rtf", "This is an RTF file; open it in Word and save it as .docx.")
    if suffix in (*WORD.suffixes, *PDF.suffixes):
        return InputError(
            "damaged", f"The file is named {suffix} but is damaged or is something else; get a fresh copy."
        )
    return InputError(
        "unsupported", "This kind of file is not supported; save it as .docx, or as .txt if it is plain text."
    )
