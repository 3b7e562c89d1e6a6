"""A finished job's document, with whichever suggestions its owner chooses. Nothing is decided again."""

import io
import json
import threading
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from linemend import Merge, Options, Repair, split_sentences
from linemend.formats.registry import WORD
from linemend.sentences import as_json_lines, as_lines
from linemend_server.jobs.turns import taking_turns
from linemend_worker import storage
from linemend_worker.job import Job

_OPEN_AT_ONCE = 2  # An open document takes many times its size in memory.


@dataclass(frozen=True)
class Selection:
    only: list[int] | None = None  # None for the sure suggestions.
    accept: bool = False
    as_docx: bool = False
    suffix: str | None = None


class File(NamedTuple):
    content: BinaryIO
    size: int
    suffix: str

    @classmethod
    def of(cls, data: bytes, suffix: str) -> "File":
        return cls(io.BytesIO(data), len(data), suffix)


def _suffix(selection: Selection, possible: tuple[str, ...]) -> str:
    if selection.as_docx:
        return next((suffix for suffix in possible if suffix in WORD.suffixes), ".docx")
    return selection.suffix or possible[0]


class Results:
    def __init__(self, files: storage.Storage) -> None:
        self._files = files
        self._places = threading.Semaphore(_OPEN_AT_ONCE)

    def document(self, job: Job, selection: Selection) -> File:
        if selection == Selection() and job.summary:
            return File(*self._files.open(job.id, storage.DOCUMENT), job.summary["suffix"])
        with taking_turns(self._places):
            repair = self._reopen(job)
            suffix = _suffix(selection, repair.document.suffixes)
            data = repair.render(accept=selection.accept, author=job.choices.author, only=selection.only, suffix=suffix)
        return File.of(data, suffix)

    def sentences(
        self, job: Job, only: list[int] | None = None, unpunctuated: bool = False, as_json: bool = False
    ) -> File:
        with taking_turns(self._places):
            sentences = split_sentences(self._reopen(job).texts(only), unpunctuated, Options(threads=1))
        return File.of((as_json_lines if as_json else as_lines)(sentences).encode(), ".jsonl" if as_json else ".txt")

    def merges(self, job: Job, only: list[int] | None) -> list[Merge]:
        with taking_turns(self._places):
            return self._reopen(job).merges(only)

    def _reopen(self, job: Job) -> Repair:
        saved = json.loads(self._files.read(job.id, storage.SUGGESTIONS))
        return Repair.from_json(self._files.read(job.id, storage.UPLOAD), job.name, saved, job.choices.options())
