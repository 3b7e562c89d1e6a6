"""`linemend fix`"""

import argparse
import os
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from linemend.api import AUTHOR, MARK, check_author, usual_output
from linemend.errors import LinemendError, UsageError
from linemend.formats.registry import FORMAT_NAMES, is_document
from linemend.options import Options
from linemend_cli import deciding, report, streams
from linemend_cli.batch import Outcome, run_tasks
from linemend_cli.inputs import FileType, Task, is_folder, tasks_for
from linemend_cli.options import add_outputs
from linemend_cli.progress import BatchProgress
from linemend_cli.repairing import Request
from linemend_worker.errors import Fault


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=Path,
        metavar="INPUT",
        help=f"a {FORMAT_NAMES} file, a folder of them, or - for standard input",
    )
    add_outputs(parser, "default: NAME.fixed.EXT beside the input; a PDF may also become .txt or .md")
    parser.add_argument("--accept", action="store_true", help="make the changes without tracking them")
    parser.add_argument(
        "--author", default=AUTHOR, metavar="NAME", help="of the tracked changes (default: %(default)s)"
    )
    parser.add_argument("--dry-run", action="store_true", help="show the suggestions and write no file")
    parser.add_argument("--json", action="store_true", help="print the suggestions as JSON, one line for each document")
    deciding.add_arguments(parser)
    deciding.add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    check_author(arguments.author)
    options = deciding.options(arguments)
    tasks = _plan(arguments.inputs, arguments.output, arguments.out_dir, options)
    request = Request(options, arguments.accept, arguments.author, arguments.dry_run, arguments.json)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread for each core, and use none.
    status = 0
    with BatchProgress(len(tasks)) as bar, closing(run_tasks(tasks, request, arguments.force, bar.show)) as outcomes:
        for task, outcome in zip(tasks, outcomes, strict=True):
            with bar.finishing_file():
                _print(task, outcome, request.dry_run)
            if isinstance(outcome, LinemendError):
                status = status or outcome.exit_code
    return status


def _print(task: Task, outcome: Outcome, dry_run: bool) -> None:
    if isinstance(outcome, LinemendError):
        print(f"linemend: {report.blaming(task.source, outcome)}", file=sys.stderr)
        if isinstance(outcome, Fault):
            print(outcome.trace, file=sys.stderr)
        return
    text = outcome if isinstance(outcome, str) else report.as_json(outcome)
    if dry_run:
        print(text)  # This is all that a dry run makes, so it ends if the reader leaves.
    elif task.output == streams.STREAM:
        print(text, file=sys.stderr)  # Standard output carries the document.
    else:
        streams.say(text)


def _plan(inputs: list[Path], output: Path | None, out_dir: Path | None, options: Options) -> list[Task]:
    if output and (len(inputs) > 1 or is_folder(inputs[0])):
        raise UsageError("bad_option", "-o names one file; use --out-dir for several files or a folder.")
    if streams.STREAM not in inputs:
        documents = FileType(f"{FORMAT_NAMES} documents", MARK, is_document, partial(usual_output, options=options))
        return tasks_for(inputs, output, out_dir, documents)
    if len(inputs) > 1 or out_dir:
        raise UsageError("bad_option", "Standard input is repaired on its own; name its output with -o, or pipe it on.")
    return [Task(streams.STREAM, output or streams.STREAM)]
