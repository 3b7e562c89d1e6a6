"""What can be made from a finished job's repair, with whichever suggestions its owner chooses."""

from dataclasses import dataclass

from linemend import Repair
from linemend.formats.registry import MARKDOWN, WORD
from linemend.formats.text_file import TextFile
from linemend.sentences import as_json_lines, as_lines


@dataclass(frozen=True)
class Selection:
    only: list[int] | None = None  # None for the sure suggestions.
    accept: bool = False
    as_docx: bool = False
    suffix: str | None = None


def document(repair: Repair, selection: Selection, author: str) -> tuple[bytes, str]:
    """The file, and its suffix."""
    suffixes = repair.document.suffixes
    if selection.as_docx:
        suffix = next((suffix for suffix in suffixes if suffix in WORD.suffixes), ".docx")
    else:
        suffix = selection.suffix or suffixes[0]
    return repair.render(accept=selection.accept, author=author, only=selection.only, suffix=suffix), suffix


def text(repair: Repair, only: list[int] | None) -> str:
    """Markdown keeps its markup, some of which is not in its paragraphs."""
    if repair.document.suffixes[0] in MARKDOWN.suffixes:
        return TextFile(repair.render(only=only), repair.options.encoding).text
    return repair.text(only)


def sentences(repair: Repair, only: list[int] | None, unpunctuated: bool, as_json: bool) -> bytes:
    found = repair.sentences(only, unpunctuated)
    return (as_json_lines(found) if as_json else as_lines(found)).encode()
