"""What `linemend fix` does with one file's content. It touches no file, so that a job process can do it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import linemend
from linemend._support.progress import Progress
from linemend.api import suffix_for
from linemend.formats.registry import WORD, format_of
from linemend_cli import report, summary
from linemend_worker.isolation import memory


class Repaired(NamedTuple):
    content: bytes  # Empty in a dry run.
    report: str | dict[str, Any]  # Lines to print, or the record to print as JSON.


@dataclass(frozen=True)
class Request:
    """What was asked for on the command line."""

    options: linemend.Options
    accept: bool
    author: str
    dry_run: bool
    as_json: bool


def repair_content(request: Request, data: bytes, source: Path, output: Path, progress: Progress) -> Repaired:
    """The two paths only say which types are meant, and appear in the report."""
    repair = linemend.analyse(data, source.name, request.options, progress)
    memory.release()  # What deciding needed would otherwise come on top of what writing needs.
    content = b""
    if not request.dry_run:
        suffix = suffix_for(repair, source, output)
        content = repair.render(accept=request.accept, author=request.author, suffix=suffix)
    if request.as_json:
        files = {"input": str(source), "output": None if request.dry_run else str(output)}
        return Repaired(content, files | repair.to_json())
    heading = f"{source}: {summary.headline(repair, request.dry_run)}"
    if request.dry_run:
        return Repaired(content, "\n".join([report.harmless(heading), *summary.everything(repair)]))
    tracked = format_of(data, source.name) is WORD and not (request.accept or request.options.reflow)
    return Repaired(content, "\n".join([report.harmless(f"{heading} -> {output}"), *summary.details(repair, tracked)]))
