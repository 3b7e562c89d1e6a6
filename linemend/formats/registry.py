"""The formats that linemend reads and writes: their suffixes and media types, how each is recognised, what opens it."""

import re
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import NamedTuple, Protocol

from linemend._support import limits
from linemend._support.progress import Progress
from linemend._support.reading import empty_file
from linemend.document.blocks import Paragraph
from linemend.document.edits import EditsByParagraph
from linemend.document.suggestions import Notice
from linemend.errors import InputError
from linemend.formats.markdown.signs import looks_like_markdown
from linemend.formats.plain_text import TextDocument
from linemend.formats.text_file import MARKDOWN_LINE_END, TextFile
from linemend.options import Options

_COMPOUND_FILE = bytes.fromhex("D0CF11E0A1B11AE1")
_RTF = b"{\\rtf"
_OLD_OFFICE = (_COMPOUND_FILE, _RTF)
_FLAT_OPC = re.compile(rb"<(\w+:)?package\s[^>]*/office/2006/xmlPackage")
_FLAT_OPC_SUFFIX = ".xml"  # Other files have it too, so it is not among Word's suffixes.
_START = 4096  # Bytes that show what a file is.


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
    name: str
    suffixes: tuple[str, ...]
    recognises: Callable[[bytes, str], bool]  # Given the content, and the suffix of the file's name in lower case.
    open: Callable[[bytes, Options, Progress], Document]
    result_suffix: str | None = None  # Where a result is not of its input's type.


def is_flat_opc(data: bytes) -> bool:
    return bool(_FLAT_OPC.search(data[:_START].replace(b"\0", b"")))  # Without its zero bytes, UTF-16 matches too.


def _is_word(data: bytes, suffix: str) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06")) or is_flat_opc(data)


def _is_pdf(data: bytes, suffix: str) -> bool:
    return data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024])


# Text must be named as text, or not at all, because joining lines would harm source code or CSV.


def _is_markdown(data: bytes, suffix: str) -> bool:
    return suffix in MARKDOWN.suffixes and not data.startswith(_OLD_OFFICE)


def _is_text(data: bytes, suffix: str) -> bool:
    return suffix in TEXT.suffixes and not data.startswith(_OLD_OFFICE)


def _is_unnamed_text(data: bytes, suffix: str) -> bool:
    return not suffix and not data.startswith((*_OLD_OFFICE, b"<?xml"))


# Each reader is imported when it is first needed, since lxml, PDFium and the Markdown parser take time to load.


def _open_word(data: bytes, options: Options, progress: Progress) -> Document:
    from linemend.formats.docx.document import open_word

    return open_word(data, options, progress)


def _open_pdf(data: bytes, options: Options, progress: Progress) -> Document:
    from linemend.formats.pdf.document import PdfDocument

    return PdfDocument(data, options, progress)


def _open_markdown(data: bytes, options: Options, progress: Progress) -> Document:
    from linemend.formats.markdown.document import MarkdownDocument

    return MarkdownDocument(TextFile(data, options.encoding, MARKDOWN_LINE_END), (*MARKDOWN.suffixes, *TEXT.suffixes))


def _open_text(data: bytes, options: Options, progress: Progress) -> Document:
    return TextDocument(TextFile(data, options.encoding), TEXT.suffixes)


def _open_unnamed_text(data: bytes, options: Options, progress: Progress) -> Document:
    """From a pipe or the clipboard. The result may be given either kind's name."""
    file = TextFile(data, options.encoding)
    if looks_like_markdown(file.text):
        return _open_markdown(data, options, progress)
    return TextDocument(file, (*TEXT.suffixes, *MARKDOWN.suffixes))


WORD = Format("Word", (".docx", ".docm", ".dotx", ".dotm"), _is_word, _open_word)
PDF = Format("PDF", (".pdf",), _is_pdf, _open_pdf, result_suffix=".docx")
MARKDOWN = Format("Markdown", (".md", ".markdown"), _is_markdown, _open_markdown)
TEXT = Format("text", (".txt", ".text"), _is_text, _open_text)
FORMATS = (WORD, PDF, MARKDOWN, TEXT)  # In the order in which they are tried.
_UNNAMED_TEXT = Format("text", (), _is_unnamed_text, _open_unnamed_text)

SUFFIXES = tuple(suffix for each in FORMATS for suffix in each.suffixes)
FORMAT_NAMES = ", ".join(each.name for each in FORMATS[:-1]) + " or " + FORMATS[-1].name  # For messages and help.
# Of every type that is read or written. Text has no charset here, because it keeps the encoding that it came in.
MEDIA_TYPES = {
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".docm": "application/vnd.ms-word.document.macroEnabled.12",
    ".dotx": "application/vnd.openxmlformats-officedocument.wordprocessingml.template",
    ".dotm": "application/vnd.ms-word.template.macroEnabled.12",
    _FLAT_OPC_SUFFIX: "application/xml",
    ".pdf": "application/pdf",
    **dict.fromkeys(MARKDOWN.suffixes, "text/markdown"),
    **dict.fromkeys(TEXT.suffixes, "text/plain"),
}
RESULT_SUFFIXES = tuple(suffix for suffix in MEDIA_TYPES if suffix not in PDF.suffixes)


def result_name(path: Path) -> Path:
    """The same name, with the type that a result of such a file has unless another is asked for."""
    for each in FORMATS:
        if each.result_suffix and path.suffix.lower() in each.suffixes:
            return path.with_suffix(each.result_suffix)
    return path


def is_document(path: Path) -> bool:
    """Whether a regular file that was found in a folder is one to repair."""
    if path.suffix.lower() != _FLAT_OPC_SUFFIX:
        return path.suffix.lower() in SUFFIXES
    try:
        with path.open("rb") as file:
            return is_flat_opc(file.read(_START))
    except OSError:
        return True  # Repairing it will say what is wrong.


def format_of(data: bytes, name: str = "") -> Format:
    """Looks only at the file's start. Raises InputError, naming the cause, if it is of no known format."""
    limits.check(len(data), limits.FILE_BYTES, "in all")
    if not data:
        raise empty_file()
    suffix = PurePath(name).suffix.lower()
    for each in (*FORMATS, _UNNAMED_TEXT):
        if each.recognises(data, suffix):
            return each
    raise _refusal(data, suffix)


def open_document(
    data: bytes, name: str = "", options: Options = Options(), progress: Progress = lambda _: None
) -> Document:
    """Raises InputError, naming the cause, for anything that is not a sound file of a known format."""
    return format_of(data, name).open(data, options, progress)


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
    if data.startswith(_RTF):
        return InputError("rtf", "This is an RTF file; open it in Word and save it as .docx.")
    if suffix in (*WORD.suffixes, *PDF.suffixes):
        return InputError(
            "damaged", f"The file is named {suffix} but is damaged or is something else; get a fresh copy."
        )
    return InputError(
        "unsupported", "This kind of file is not supported; save it as .docx, or as .txt if it is plain text."
    )
