"""A copy of a PDF that opens without its password, so that the password need not be kept."""

import io

import pypdfium2.raw as pdfium

from linemend.formats.pdf.file import opened


def unlocked(data: bytes, password: str) -> bytes:
    """Raises InputError if the password is wrong."""
    with opened(data, password) as document:
        if pdfium.FPDF_GetSecurityHandlerRevision(document.raw) == -1:
            return data
        document.save(copy := io.BytesIO(), flags=pdfium.FPDF_REMOVE_SECURITY)
    return copy.getvalue()
