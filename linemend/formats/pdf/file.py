"""An open PDF: its password, its limits, its pages, and which of them are damaged."""

import io
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from linemend._support import limits
from linemend.errors import InputError
from linemend.formats.pdf import streams

ONE_AT_A_TIME = threading.RLock()  # PDFium is not thread-safe, even across documents.
_MOST_KEPT = 8 * limits.MEGABYTE


class File(NamedTuple):
    data: bytes
    password: str | None

    def pages(self, numbers: list[int]) -> Generator[tuple[int, pypdfium2.PdfPage | None]]:
        """Each page in turn, or None for one that does not load.

        PDFium keeps every picture that it has met until its document is closed, so a large file is opened many times.
        """
        while numbers:
            with opened(self.data, self.password) as document:
                count = max(10, _MOST_KEPT * len(document) // len(self.data))
                yield from _loaded(document, numbers[:count])
            numbers = numbers[count:]


def _loaded(document: pypdfium2.PdfDocument, numbers: list[int]) -> Iterator[tuple[int, pypdfium2.PdfPage | None]]:
    previous = None
    for number in numbers:
        try:
            page = document[number - 1]
        except pypdfium2.PdfiumError:
            yield number, None
            continue
        # PDFium forgets a font once no open page uses it, so a page is closed only after the next has loaded.
        if previous:
            previous.close()
        yield number, (previous := page)


@contextmanager
def opened(data: bytes, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with ONE_AT_A_TIME, pypdfium2.PdfDocument(data, password) as document:
            limits.check(len(document), limits.PAGES, "pages")
            yield document
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) not in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise damaged() from error
        if password:
            raise InputError("encrypted", "The password does not open this PDF; check it and try again.") from error
        message = "The PDF is protected by a password; give it with --ask-password, or save a copy without one."
        raise InputError("encrypted", message) from error


def damaged() -> InputError:
    return InputError("damaged", "The PDF is damaged or cut off; get a fresh copy.")


def damaged_pages(document: pypdfium2.PdfDocument, data: bytes, numbers: list[int]) -> list[int]:
    """Those whose drawing instructions are corrupt. Raises LimitError before any page past a limit is loaded."""
    is_encrypted = pdfium.FPDF_GetSecurityHandlerRevision(document.raw) != -1
    if not is_encrypted and len(numbers) == len(document) and streams.are_sound(data):
        return []
    return _damaged_among(document, numbers)


def _damaged_among(document: pypdfium2.PdfDocument, numbers: list[int]) -> list[int]:
    copy = _copy(document, numbers)
    if copy and streams.are_sound(copy):
        return []
    half = len(numbers) // 2
    return _damaged_among(document, numbers[:half]) + _damaged_among(document, numbers[half:]) if half else numbers


def has_lost_its_content(document: pypdfium2.PdfDocument, number: int) -> bool:
    """Whether a page that shows nothing is so because part of the file is missing."""
    is_intact = pdfium.FPDF_DocumentHasValidCrossReferenceTable(document.raw)
    return not is_intact and b"endstream" not in _copy(document, [number])


def _copy(document: pypdfium2.PdfDocument, numbers: list[int]) -> bytes:
    """An unencrypted file of those pages, with their streams as they were. Empty if they cannot be copied."""
    with pypdfium2.PdfDocument.new() as copy:
        try:
            copy.import_pages(document, [number - 1 for number in numbers])
        except pypdfium2.PdfiumError:
            return b""
        copy.save(saved := io.BytesIO())
    return saved.getvalue()
