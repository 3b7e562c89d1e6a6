"""`linemend fix`"""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import linemend
from linemend.api import AUTHOR, MARK, check_author, check_output, fix_content, result_name
from linemend.errors import UsageError
from linemend.formats.registry import SUFFIXES, is_flat_opc
from linemend_cli import deciding, report, streams
from linemend_cli.cores import usable_cores
from linemend_cli.inputs import Kind, Task, is_folder, tasks_for
from linemend_cli.options import add_outputs

_FILES_PER_PROCESS = 8  # With fewer, starting a process and loading the model costs more than it saves.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help="a .docx, .docm, .dotx, Flat OPC, .pdf or .txt file, a folder of them, or - for standard input",
    )
    add_outputs(parser, "default: NAME.fixed.EXT beside the input; a PDF may also become .txt or .md")
    parser.add_argument("--accept", action="store_true", help="make the changes without tracking them")
    parser.add_argument(
        "--author", default=AUTHOR, metavar="NAME", help="of the tracked changes (default: %(default)s)"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the suggestions and write no file")
    parser.add_argument("--json", action="store_true", help="print the suggestions as JSON, one line for each document")
    deciding.add_arguments(parser)


class Outcome(NamedTuple):
    text: str
    exit_code: int = 0


@dataclass(frozen=True)
class Fixer:
    options: linemend.Options
    accept: bool
    author: str
    force: bool
    dry_run: bool
    as_json: bool

    def __call__(self, task: Task) -> Outcome:
        try:
            return Outcome(self._describe(task, self._repair(task)))
        except linemend.LinemendError as error:
            return Outcome(f"linemend: {report.blaming(task.source, error)}", error.exit_code)

    def _repair(self, task: Task) -> linemend.Repair:
        if task.refusal and not (self.dry_run and isinstance(task.refusal, linemend.OutputError)):
            raise task.refusal
        source, output, _ = task
        if self.dry_run:
            return linemend.analyse(streams.read(source), source.name, self.options)
        if output != streams.STREAM:
            check_output(source, output, self.force)
        data = streams.read(source)
        repair, result = fix_content(data, source, output, self.options, accept=self.accept, author=self.author)
        streams.write(output, result, self.force)
        return repair

    def _describe(self, task: Task, repair: linemend.Repair) -> str:
        if self.as_json:
            files = {"input": str(task.source), "output": None if self.dry_run else str(task.output)}
            return report.as_json(files | repair.to_json())
        heading = f"{task.source}: {report.summary(repair, self.dry_run)}" + f" -> {task.output}" * (not self.dry_run)
        return "\n".join([report.harmless(heading), *report.details(repair, self.dry_run)])


def run(arguments: argparse.Namespace) -> int:
    check_author(arguments.author)
    fixer = Fixer(
        deciding.options(arguments),
        arguments.accept,
        arguments.author,
        arguments.force,
        arguments.dry_run,
        arguments.json,
    )
    tasks = _plan(arguments.inputs, arguments.output, arguments.out_dir)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core, and use none.
    piped = tasks[0].output == streams.STREAM and not arguments.dry_run  # Standard output then carries the document.
    status = 0
    for outcome in _with_progress_bar(_outcomes(fixer, tasks), len(tasks)):
        print(outcome.text, file=sys.stderr if outcome.exit_code or piped else sys.stdout)
        status = status or outcome.exit_code
    return status


def _plan(inputs: list[Path], output: Path | None, out_dir: Path | None) -> list[Task]:
    if output and (len(inputs) > 1 or is_folder(inputs[0])):
        raise UsageError("bad_option", "-o names one file; use --out-dir for several files or a folder.")
    if streams.STREAM not in inputs:
        return tasks_for(inputs, output, out_dir, Kind("Word, PDF or text documents", MARK, _is_document, result_name))
    if len(inputs) > 1 or out_dir:
        raise UsageError("bad_option", "Standard input is repaired on its own; name its output with -o, or pipe it on.")
    return [Task(streams.STREAM, output or streams.STREAM)]


def _is_document(path: Path) -> bool:
    if path.suffix.lower() != ".xml":
        return path.suffix.lower() in SUFFIXES
    try:
        with path.open("rb") as file:
            return is_flat_opc(file.read(4096))
    except OSError:
        return True  # Repairing it will say what is wrong.


def _outcomes(fixer: Fixer, tasks: list[Task]) -> Iterator[Outcome]:
    cores = usable_cores()
    processes = min(cores, len(tasks) // _FILES_PER_PROCESS, 60)
    if processes < 2:
        yield from map(fixer, tasks)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(processes, get_context("spawn"))
    try:
        # Workers inherit this, so on Ctrl-C each finishes its file and none is left half done.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        pool_fixer = replace(fixer, options=replace(fixer.options, threads=1))
        outcomes = pool.map(pool_fixer, tasks)
        signal.signal(signal.SIGINT, on_interrupt)
        yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def _with_progress_bar(outcomes: Iterator[Outcome], total: int) -> Iterator[Outcome]:
    if total < 2 or not sys.stderr.isatty():
        yield from outcomes
        return
    from tqdm import tqdm

    for outcome in tqdm(outcomes, total=total, unit="file", leave=False):
        with tqdm.external_write_mode():
            yield outcome
