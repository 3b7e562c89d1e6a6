"""Tells what a file is from its content, and opens it or says why it cannot be opened."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import BinaryIO, Protocol

from linemend import limits
from linemend.edits import EditsByParagraph
from linemend.errors import InputError
from linemend.lines import Paragraph
from linemend.progress import Progress
from linemend.suggestions import Notice

WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")
TEXT_SUFFIXES = (".txt", ".text")
SUFFIXES = (*WORD_SUFFIXES, *TEXT_SUFFIXES, ".pdf")
_COMPOUND_FILE = bytes.fromhex("D0CF11E0A1B11AE1")
_FLAT_OPC = re.compile(rb"<(\w+:)?package\s[^>]*/office/2006/xmlPackage")


class Document(Protocol):
    paragraphs: list[Paragraph]
    suffixes: tuple[str, ...]  # The types that it can be written as, the usual one first.
    notices: list[Notice]  # Of what could not be read.

    def write(self, edits: EditsByParagraph, author: str | None, suffix: str) -> bytes: ...


def read_file(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reading(path, limit) as file:
        return file.read() if path.is_file() else file.read(limit + 1)


@contextmanager
def reading(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        limits.check(path.stat().st_size, limit, "in all")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise InputError("missing", "There is no such file; check its name and folder.") from error
    except OSError as error:
        raise InputError("unreadable", f"The file cannot be read ({error.strerror}); check its permissions.") from error


def empty_file() -> InputError:
    return InputError("empty", "The file is empty; save or download it again.")


def is_flat_opc(data: bytes) -> bool:
    return bool(_FLAT_OPC.search(data[:4096].replace(b"\0", b"")))  # Without its zero bytes, UTF-16 matches too.


def open_document(
    data: bytes, name: str = "", encoding: str | None = None, progress: Progress = lambda _: None
) -> Document:
    """The content decides, except that text must also be named as text: other formats would be harmed by joining."""
    limits.check(len(data), limits.FILE_BYTES, "in all")
    if not data:
        raise empty_file()
    zipped = data.startswith((b"PK\x03\x04", b"PK\x05\x06"))
    if zipped or is_flat_opc(data):
        from linemend.docx.document import WordDocument
        from linemend.docx.package import FlatPackage, ZipPackage

        return WordDocument(ZipPackage(data) if zipped else FlatPackage(data))
    suffix = PurePath(name).suffix.lower()
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from linemend.pdf.document import PdfDocument

        return PdfDocument(data, progress)
    _refuse_other_formats(data, suffix)
    from linemend.text import TextDocument

    return TextDocument(data, encoding)


def _refuse_other_formats(data: bytes, suffix: str) -> None:
    if data.startswith(_COMPOUND_FILE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(
            "encrypted", "The document is protected by a password; remove the password in Word and save it."
        )
    if data.startswith(_COMPOUND_FILE):
        raise InputError(
            "legacy_word",
            "This is an old binary Office file (.doc); open it in Word and save it as .docx, with no password.",
        )
    if data.startswith(b"{\\rtf"):
        raise InputError("rtf", "This is an RTF file; open it in Word and save it as .docx.")
    if suffix in (*WORD_SUFFIXES, ".pdf"):
        raise InputError(
            "damaged", f"The file is named {suffix} but is damaged or is something else; get a fresh copy."
        )
    if suffix not in TEXT_SUFFIXES and (suffix or data.startswith(b"<?xml")):
        raise InputError(
            "unsupported", "This kind of file is not supported; save it as .docx, or as .txt if it is plain text."
        )
