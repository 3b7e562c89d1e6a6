"""A job as its record describes it."""

import codecs
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypedDict

from linemend.api import AUTHOR, check_author
from linemend.errors import UsageError
from linemend.formats.pdf.page_ranges import check_pages
from linemend.options import Method, Options

# Users never see "receiving", in which the upload is being stored, and see "expired" only as an error.
State = Literal["receiving", "queued", "running", "done", "failed", "cancelled", "expired"]
UNFINISHED: tuple[State, ...] = ("queued", "running")
VISIBLE: tuple[State, ...] = (*UNFINISHED, "done", "failed", "cancelled")


@dataclass(frozen=True)
class Choices:
    """What the sender chose for one job. It is stored, so a password is never among it."""

    method: Method = Options.method
    threshold: float = Options.threshold
    keep_furniture: bool = Options.keep_furniture
    author: str = AUTHOR
    encoding: str | None = None
    reflow: bool = False
    pages: str | None = None

    def options(self, model: Path | None = None, threads: int = 0) -> Options:
        return Options(
            self.method, self.threshold, self.keep_furniture, model, self.encoding, threads, self.reflow, self.pages
        )

    def check(self) -> None:
        self.options()
        check_author(self.author)
        if self.pages is not None:
            check_pages(self.pages)
        try:
            codecs.lookup(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise UsageError("bad_option", "There is no such encoding; try utf-8 or gb18030.") from error


class Summary(TypedDict):
    suggestions: int
    sure: int
    notices: int
    suffix: str


@dataclass(frozen=True)
class Job:
    id: str
    owner: str
    name: str
    size: int
    choices: Choices
    state: State
    progress: float
    attempt: int
    interruptions: int
    error: dict[str, str] | None
    summary: Summary | None
    created_at: float
    started_at: float | None
    finished_at: float | None
    expires_at: float

    @classmethod
    def from_row(cls, row: Any) -> Job:
        values = {name: getattr(row, name) for name in cls.__dataclass_fields__}
        values["choices"] = Choices(**row.choices)
        return cls(**values)
