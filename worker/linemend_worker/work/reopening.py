"""Gives work the repair of a finished job. The process keeps it open, since a review asks for it again and again."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from linemend import LinemendError, Options, Repair
from linemend._support.progress import Progress
from linemend_worker.isolation.calls import kept


class NotOpen(LinemendError):
    """This process needs the job's files."""


class JobFiles(NamedTuple):
    name: str
    options: Options
    upload: bytes
    suggestions: bytes


def keep(repair: Repair) -> None:
    kept["repair"] = repair


def with_repair[Result](
    function: Callable[..., Result], arguments: tuple[Any, ...], files: JobFiles | None, progress: Progress
) -> Result:
    if files:
        keep(Repair.from_json(files.upload, files.name, json.loads(files.suggestions), files.options))
    if "repair" not in kept:
        raise NotOpen("not_open", "The job is not open in this process.")
    return function(kept["repair"], *arguments)
