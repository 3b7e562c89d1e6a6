"""Runs the tasks of `linemend fix`, side by side when there are many. One file's failure never stops the others."""

from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

from linemend._support.progress import Progress
from linemend.errors import LinemendError, OutputError
from linemend_cli import streams
from linemend_cli.cores import usable_cores
from linemend_cli.inputs import Task
from linemend_cli.isolating import Isolation
from linemend_cli.repairing import Request, repair_content

_FILES_PER_PROCESS = 8  # With fewer, starting a process and loading the model costs more than it saves.

Outcome = str | dict[str, Any] | LinemendError  # A file's report, or why it failed.


def run_tasks(tasks: list[Task], request: Request, force: bool, progress: Progress) -> Generator[Outcome]:
    """Gives the outcomes in the tasks' order. `progress` hears about the file in hand, if they are done in turn."""
    processes = min(usable_cores(), len(tasks) // _FILES_PER_PROCESS)
    if processes < 2:
        with Isolation() as isolation:
            yield from map(partial(_run, request, force, isolation, progress), tasks)
        return
    request = replace(request, options=replace(request.options, threads=1))
    threads = ThreadPoolExecutor(processes)
    try:
        with Isolation(always=True) as isolation:
            yield from threads.map(partial(_run, request, force, isolation, lambda _: None), tasks)
    finally:
        threads.shutdown(cancel_futures=True)


def _run(request: Request, force: bool, isolation: Isolation, progress: Progress, task: Task) -> Outcome:
    source, output, refusal = task
    if refusal and not (request.dry_run and isinstance(refusal, OutputError)):
        return refusal
    try:
        if not request.dry_run:
            streams.check_output(source, output, force)
        data = streams.read(source)
        work = partial(repair_content, request, data, source, output)
        content, report = isolation.run(work, data, source, progress)
        if not request.dry_run:
            streams.write(output, content, force, source)
    except LinemendError as error:
        return error
    return report
