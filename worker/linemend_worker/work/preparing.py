"""Changes to a file on its way in, or on its way to Word or to the program that makes a preview."""

from linemend._support.decoding import codec_of
from linemend._support.progress import Progress
from linemend.formats.registry import PDF, WORD, format_of


def without_password(data: bytes, name: str, password: str, progress: Progress) -> bytes:
    """A file that is not a PDF is left as it is."""
    if format_of(data, name) is not PDF:
        return data
    from linemend.formats.pdf.unlocking import unlocked

    return unlocked(data, password)


def zipped(flat_opc: bytes, progress: Progress) -> bytes:
    from linemend.formats.docx.package import FlatPackage

    return FlatPackage(flat_opc).write({}, as_zip=True)


def for_preview(data: bytes, suffix: str, encoding: str | None, progress: Progress) -> tuple[bytes, str]:
    """A Word document that links to nothing outside itself, or else text in UTF-8; and its suffix."""
    if suffix not in WORD.suffixes:
        return data.decode(codec_of(data, encoding)).encode(errors="replace"), ".txt"
    from linemend.formats.docx.outside_links import without_outside_content

    return without_outside_content(data), suffix
