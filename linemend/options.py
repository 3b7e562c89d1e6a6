"""The choices that affect what is suggested."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from linemend.errors import UsageError

Method = Literal["combined", "cascade"]
METHODS = get_args(Method)


@dataclass(frozen=True)
class Options:
    method: Method = "combined"
    threshold: float = 0.55  # Above one half, because a wrong join costs more than a missed one.
    keep_furniture: bool = False
    model: Path | None = None  # A folder made by `linemend train`; None for the model that ships with linemend.
    encoding: str | None = None  # For text files; None to detect it.
    threads: int = 0  # For the networks; 0 to choose by the number of cores.
    reflow: bool = False  # Reads a Word document by its positions, as if it were a PDF, into a new document.
    pages: str | None = None  # Of a PDF, such as "1-3,7,10-"; None for all.
    password: str | None = field(default=None, repr=False)  # Of a PDF.
    recognised: str | None = field(default=None, repr=False)  # A scan's text, as `Repair.to_json` saves it.

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise UsageError("bad_option", 'The method must be "combined" or "cascade".')
        if not 0 < self.threshold <= 1:
            raise UsageError("bad_option", "The threshold must be above 0 and at most 1.")
