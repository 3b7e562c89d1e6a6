"""`linemend sentences`"""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

import linemend
from linemend._support.progress import Progress
from linemend.formats.registry import FORMAT_NAMES, PDF, WORD
from linemend.sentences import as_json_lines, as_lines
from linemend_cli import deciding, report, streams, summary
from linemend_cli.isolating import Isolation
from linemend_cli.progress import BatchProgress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help=f"a {FORMAT_NAMES} file, or - for standard input")
    parser.add_argument(
        "-o", "--output", type=Path, default=streams.STREAM, metavar="FILE", help="default: standard output"
    )
    parser.add_argument("--force", action="store_true", help="replace an existing output")
    parser.add_argument("--unpunctuated", action="store_true", help="also find the sentence ends that have no stop")
    parser.add_argument(
        "--json", action="store_true", help="write JSON Lines with offsets, as a FILE named .jsonl does"
    )
    deciding.add_arguments(parser)
    deciding.add_reading_arguments(parser)


class _Request(NamedTuple):
    name: str
    options: linemend.Options
    unpunctuated: bool
    as_json: bool


def run(arguments: argparse.Namespace) -> int:
    source, output, suffix = arguments.input, arguments.output, arguments.output.suffix.lower()
    streams.check_output(source, output, arguments.force)
    if suffix in (*WORD.suffixes, *PDF.suffixes):
        raise linemend.UsageError("wrong_output_type", f"Sentences cannot be a {suffix} file; ask for .txt or .jsonl.")
    as_json = arguments.json or suffix == ".jsonl"
    request = _Request(source.name, deciding.options(arguments), arguments.unpunctuated, as_json)
    try:
        data = streams.read(source)
        with Isolation() as isolation, BatchProgress(1) as progress:
            content, details = isolation.run(partial(_split, request, data), data, source, progress.show)
    except linemend.InputError as error:
        raise report.blaming(source, error) from error
    streams.write(output, content, arguments.force, source)
    for line in details:
        print(line, file=sys.stderr)
    return 0


def _split(request: _Request, data: bytes, progress: Progress) -> tuple[bytes, list[str]]:
    """The output's content, and the lines that tell what was removed or left. A job process may do this."""
    repair = linemend.analyse(data, request.name, request.options, progress)
    written = as_json_lines if request.as_json else as_lines
    return written(repair.sentences(unpunctuated=request.unpunctuated)).encode(), list(summary.details(repair))
