"""The library's public functions: find a document's wrong breaks, and write it with the chosen repairs."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from linemend._support.progress import Progress, stage
from linemend._support.reading import read_file
from linemend._support.saving import Source, check_free, save
from linemend.document.applying import apply_edits
from linemend.document.blocks import Paragraph
from linemend.document.choosing import choose, edits_of
from linemend.document.edits import EditsByParagraph, by_paragraph
from linemend.document.merges import Merge, merges
from linemend.document.repaired_text import repaired_texts
from linemend.document.saved import not_ours, read_saved
from linemend.document.suggestions import Notice, Suggestion
from linemend.errors import OutputError, UsageError
from linemend.formats.registry import PDF, WORD, Document, format_of, open_document, result_name
from linemend.options import Options
from linemend.sentences import Sentence, sentences_with_pages
from linemend.text.marks import NOT_TEXT, PARAGRAPH_MARK
from linemend.upgrading import carry_over, open_as_before

AUTHOR = "linemend"
MARK = ".fixed"  # In the name of a result beside its input.
_AUTHOR_NAME = re.compile("[^\x00-\x1f\ud800-\udfff\ufffe\uffff]{1,255}")
# The options that decide which paragraphs a file has. They are saved with the suggestions, which refer to those.
_READING = {"encoding": str | None, "pages": str | None, "reflow": bool}


@dataclass(frozen=True)
class Repair:
    """An open document and what was found in it. No method changes it, so it can be rendered any number of times."""

    document: Document = field(repr=False)
    suggestions: list[Suggestion]
    notices: list[Notice]
    options: Options = field(default=Options(), repr=False)
    unseen: frozenset[int] = field(default=frozenset(), repr=False)  # Applied with any choice; see `carry_over`.

    @property
    def paragraphs(self) -> list[Paragraph]:
        """What the places and edits of suggestions refer to."""
        return self.document.paragraphs

    def chosen(self, only: Iterable[int] | None = None) -> list[Suggestion]:
        """The sure suggestions, or those with the given ids, less any that needs one which is not applied."""
        return choose(self.suggestions, None if only is None else self.unseen.union(only))

    def render(
        self,
        *,
        accept: bool = False,
        author: str = AUTHOR,
        only: Iterable[int] | None = None,
        suffix: str | None = None,
    ) -> bytes:
        """The repaired file, checked. `accept` leaves the changes untracked; `suffix` is one of `document.suffixes`."""
        check_author(author)
        return self.document.write(self._edits(only), None if accept else author, _checked(suffix, self.document))

    def text(self, only: Iterable[int] | None = None) -> str:
        """The repaired text, a paragraph on each line, without the marks that stand for notes and pictures."""
        whole = "".join([each.text for each in apply_edits(self.paragraphs, self._edits(only))])
        return NOT_TEXT.sub("", whole).removesuffix(PARAGRAPH_MARK)

    def texts(self, only: Iterable[int] | None = None) -> list[str]:
        """The text of each repaired paragraph that has any."""
        return [text for text in self.text(only).split(PARAGRAPH_MARK) if text.strip()]

    def sentences(self, only: Iterable[int] | None = None, unpunctuated: bool = False) -> list[Sentence]:
        """The sentences of `texts`. Those of a PDF know their page."""
        texts = repaired_texts(self.paragraphs, apply_edits(self.paragraphs, self._edits(only)))
        return sentences_with_pages(texts, unpunctuated, self.options)

    def merges(self, only: Iterable[int] | None = None) -> list[Merge]:
        """Which paragraphs become one, and with what indents and spacing, for a client that makes the edits itself."""
        return list(merges(self.paragraphs, self._edits(only)))

    def _edits(self, only: Iterable[int] | None) -> EditsByParagraph:
        return by_paragraph(edits_of(self.chosen(only)), self.paragraphs)

    def to_json(self) -> dict[str, Any]:
        reading = {name: getattr(self.options, name) for name in _READING}
        if recognised := getattr(self.document, "recognised", None):  # Only a PDF with scanned pages has this.
            reading["recognised"] = recognised
        return {
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "notices": [notice.to_json() for notice in self.notices],
            "reading": reading,
        }

    @classmethod
    def from_json(cls, data: bytes, name: str, saved: dict[str, Any], options: Options = Options()) -> Repair:
        """Takes up an earlier repair of the same file without deciding again. `options` gives a PDF's password."""
        suggestions, notices = read_saved(saved)
        options = replace(options, recognised="[]")  # A scanned page whose text was not saved stays unread.
        if "reading" in saved:
            options = _with_reading(options, saved["reading"])
            return cls(open_document(data, name, options), suggestions, notices, options)
        if format_of(data, name) is PDF:
            fresh = analyse(data, name, options)
            suggestions, unseen = carry_over(suggestions, fresh.suggestions)
            return replace(fresh, suggestions=suggestions, unseen=unseen)
        document, options = open_as_before(data, name, options, suggestions)
        return cls(document, suggestions, notices, options)


def _with_reading(options: Options, reading: Any) -> Options:
    types = _READING | {"recognised": str}
    if not isinstance(reading, dict) or not all(isinstance(reading[name], types.get(name, ())) for name in reading):
        raise not_ours()
    return replace(options, **reading)


def check_author(author: str) -> None:
    if not _AUTHOR_NAME.fullmatch(author) or author.isspace():
        raise UsageError("bad_option", "The author must be a name of 1 to 255 characters on one line.")


def analyse(data: bytes, name: str = "", options: Options = Options(), progress: Progress = lambda _: None) -> Repair:
    """Finds the wrong breaks in a file's content. Only the suffix of `name` is used, to recognise text and Markdown."""
    document = open_document(data, name, options, stage(progress, 0.0, 0.4))
    progress(0.4)
    from linemend.detect.engine import suggest  # NumPy and ONNX Runtime load only when there is something to decide.

    suggestions, notices = suggest(document.paragraphs, options, stage(progress, 0.4, 0.6))
    return Repair(document, suggestions, document.notices + notices, options)


def fix(
    source: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    options: Options = Options(),
    *,
    accept: bool = False,
    author: str = AUTHOR,
    force: bool = False,
) -> Repair:
    """Repairs a file into `output`, by default `NAME.fixed.EXT` beside it. `force` replaces an existing output."""
    source = Path(source)
    data = read_file(source)
    output = Path(output or usual_output(source.with_name(source.stem + MARK + source.suffix), options))
    check_output(source, output, force)
    repair = analyse(data, source.name, options)
    result = repair.render(accept=accept, author=author, suffix=suffix_for(repair, source, output))
    save(output, result, replace=force, sources=[source])
    return repair


def usual_output(path: Path, options: Options) -> Path:
    """The same name, with the type that the result has unless another is asked for."""
    if options.reflow and path.suffix.lower() in (*WORD.suffixes, ".xml"):
        return path.with_suffix(".docx")  # A reflowed document is a new one, without macros.
    return result_name(path)


def check_output(source: Source, output: Path, force: bool) -> None:
    """Raises OutputError if `output` is the input itself, or something that may not be replaced."""
    try:
        is_input = os.path.samefile(source, output)  # noqa: PTH121 (the source may be a descriptor)
    except OSError:
        is_input = False
    if is_input:
        raise OutputError("output_is_input", f"{output} is the input, which is never overwritten; choose another name.")
    check_free(output, force)


def suffix_for(repair: Repair, source: Path, output: Path) -> str:
    """The type that the output's name asks for. With no suffix, or the input's own, that is the usual type."""
    wanted, document = output.suffix.lower(), repair.document
    if wanted == usual_output(source, repair.options).suffix.lower() and wanted not in document.suffixes:
        return document.suffixes[0]
    return _checked(wanted, document)


def _checked(suffix: str | None, document: Document) -> str:
    if suffix and suffix not in document.suffixes:
        possible = " or ".join(document.suffixes)
        raise UsageError("wrong_output_type", f"The result cannot be a {suffix} file; ask for {possible}.")
    return suffix or document.suffixes[0]
