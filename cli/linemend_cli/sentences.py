"""`linemend sentences`"""

import argparse
import sys
from pathlib import Path

import linemend
from linemend.sentences import as_json_lines, as_lines
from linemend_cli import deciding, report, streams, summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT", help="a Word, PDF or text file, or - for standard input")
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


def run(arguments: argparse.Namespace) -> int:
    source, output, options = arguments.input, arguments.output, deciding.options(arguments)
    streams.check_output(source, output, arguments.force)
    try:
        repair = linemend.analyse(streams.read(source), source.name, options)
    except linemend.InputError as error:
        raise report.blaming(source, error) from error
    sentences = linemend.split_sentences(repair.texts(), arguments.unpunctuated, options)
    written = as_json_lines if arguments.json or output.suffix.lower() == ".jsonl" else as_lines
    streams.write(output, written(sentences).encode(), arguments.force, source)
    for line in summary.details(repair):
        print(line, file=sys.stderr)
    return 0
