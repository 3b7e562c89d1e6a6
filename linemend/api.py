"""The library's front door: a document, what is suggested for it, and the document with those suggestions applied."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from linemend._support.garbage import gc_paused
from linemend._support.progress import Progress, stage
from linemend._support.reading import read_file
from linemend._support.saving import check_free, save
from linemend.document.applying import apply_edits
from linemend.document.blocks import Paragraph
from linemend.document.edits import EditsByParagraph, by_paragraph
from linemend.document.merges import Merge, merges
from linemend.document.suggestions import Notice, Suggestion
from linemend.errors import OutputError, UsageError, VerificationError
from linemend.formats.registry import SUFFIXES, Document, open_document
from linemend.options import Options
from linemend.text.marks import BLANKS, HYPHENS, NOT_TEXT, PARAGRAPH_MARK

AUTHOR = "linemend"
MARK = ".fixed"  # In the name of a result beside its input.
_FILLER = re.compile(f"[{BLANKS}\n\v\f{re.escape(HYPHENS)}]*")
_AUTHOR_NAME = re.compile("[^\x00-\x1f\ud800-\udfff\ufffe\uffff]{1,255}")


@dataclass(frozen=True)
class Repair:
    document: Document = field(repr=False)
    suggestions: list[Suggestion]
    notices: list[Notice]

    @property
    def paragraphs(self) -> list[Paragraph]:
        """What the places and edits of suggestions refer to."""
        return self.document.paragraphs

    def chosen(self, only: Iterable[int] | None = None) -> list[Suggestion]:
        """The sure suggestions, or those with the given ids, less any that needs one which was not chosen."""
        ids = {suggestion.id for suggestion in self.suggestions if suggestion.sure} if only is None else set(only)
        chosen = [suggestion for suggestion in self.suggestions if suggestion.id in ids]
        if len(chosen) < len(ids):
            raise UsageError("unknown_suggestion", "A chosen suggestion does not exist; take the ids from this repair.")
        return [suggestion for suggestion in chosen if ids.issuperset(suggestion.needs)]

    @gc_paused()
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
        suffixes = self.document.suffixes
        if suffix and suffix not in suffixes:
            raise UsageError(
                "wrong_output_type", f"The result cannot be a {suffix} file; ask for {' or '.join(suffixes)}."
            )
        return self.document.write(self._edits(only), None if accept else author, suffix or suffixes[0])

    @gc_paused()
    def texts(self, only: Iterable[int] | None = None) -> list[str]:
        """The text of each repaired paragraph that has any, without the marks that stand for notes and pictures."""
        whole = "".join([each.text for each in apply_edits(self.paragraphs, self._edits(only))])
        return [text for text in NOT_TEXT.sub("", whole).split(PARAGRAPH_MARK) if text.strip()]

    def merges(self, only: Iterable[int] | None = None) -> list[Merge]:
        """Which paragraphs become one, and with what indents and spacing, for a client that makes the edits itself."""
        return list(merges(self.paragraphs, self._edits(only)))

    def _edits(self, only: Iterable[int] | None) -> EditsByParagraph:
        chosen = self.chosen(only)
        edits = [edit for suggestion in chosen if suggestion.kind != "furniture" for edit in suggestion.edits]
        if not all(map(_FILLER.fullmatch, {edit.delete + edit.insert for edit in edits})):
            raise VerificationError.broke("only breaks, blanks and hyphens may change")
        edits += (edit for suggestion in chosen if suggestion.kind == "furniture" for edit in suggestion.edits)
        return by_paragraph(edits, self.paragraphs)

    @gc_paused()
    def to_json(self) -> dict[str, Any]:
        return {
            "suggestions": [suggestion.to_json() for suggestion in self.suggestions],
            "notices": [notice.to_json() for notice in self.notices],
        }

    @classmethod
    @gc_paused()
    def from_json(cls, data: bytes, name: str, saved: dict[str, Any], encoding: str | None = None) -> "Repair":
        """Takes up an earlier repair of the same file without deciding again, and without loading a model."""
        suggestions = [Suggestion.from_json(record) for record in saved["suggestions"]]
        return cls(
            open_document(data, name, Options(encoding=encoding)),
            suggestions,
            [Notice.from_json(n) for n in saved["notices"]],
        )


def check_author(author: str) -> None:
    if not _AUTHOR_NAME.fullmatch(author) or author.isspace():
        raise UsageError("bad_option", "The author must be a name of 1 to 255 characters on one line.")


@gc_paused()
def analyse(data: bytes, name: str = "", options: Options = Options(), progress: Progress = lambda _: None) -> Repair:
    """Finds the wrong breaks in a file's content. Only the suffix of `name` is used, to recognise plain text."""
    document = open_document(data, name, options, stage(progress, 0.0, 0.4))
    progress(0.4)
    from linemend.detect.engine import suggest  # NumPy and ONNX Runtime load only when there is something to decide.

    suggestions, notices = suggest(document.paragraphs, options, stage(progress, 0.4, 0.6))
    return Repair(document, suggestions, document.notices + notices)


@gc_paused()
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
    output = result_name(source.with_name(source.stem + MARK + source.suffix)) if output is None else Path(output)
    check_output(source, output, force)
    repair, result = fix_content(data, source, output, options, accept=accept, author=author)
    save(output, result, replace=force)
    return repair


def fix_content(
    data: bytes, source: Path, output: Path, options: Options, *, accept: bool, author: str
) -> tuple[Repair, bytes]:
    """`fix` for a caller that does its own reading and writing. The two names only say which types are meant."""
    repair = analyse(data, source.name, options)
    return repair, repair.render(accept=accept, author=author, suffix=_suffix_for(repair.document, source, output))


def result_name(path: Path) -> Path:
    return path.with_suffix(".docx") if path.suffix.lower() == ".pdf" else path


def check_output(source: Path, output: Path, force: bool) -> None:
    try:
        is_input = output.samefile(source)
    except OSError:
        is_input = False
    if is_input:
        raise OutputError("output_is_input", f"{output} is the input, which is never overwritten; choose another name.")
    check_free(output, force)


def _suffix_for(document: Document, source: Path, output: Path) -> str | None:
    """The type that the output's name asks for. An unknown suffix, or the input's own, asks for none."""
    wanted = output.suffix.lower()
    inherited = wanted == result_name(source).suffix.lower() and wanted not in document.suffixes
    return wanted if not inherited and wanted in (*SUFFIXES, ".md", ".xml", ".doc", ".rtf", ".odt") else None
