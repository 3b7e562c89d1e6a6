"""The options that `fix`, `sentences` and `eval` share."""

import argparse
from pathlib import Path

from linemend.options import METHODS, Options
from linemend_cli.options import add_encoding


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("deciding")
    group.add_argument(
        "--threshold",
        type=float,
        default=Options.threshold,
        metavar="P",
        help="the confidence that a change needs (default: %(default)s)",
    )
    group.add_argument(
        "--method",
        choices=METHODS,
        default=Options.method,
        help="weigh all the evidence together (default), or try the nine rules in order",
    )
    group.add_argument("--model", type=Path, metavar="DIR", help="a model made by `linemend train`")
    group.add_argument(
        "--keep-furniture",
        action="store_true",
        help="never remove page numbers and running headers, nor join across them",
    )
    add_encoding(group)


def options(arguments: argparse.Namespace) -> Options:
    return Options(arguments.method, arguments.threshold, arguments.keep_furniture, arguments.model, arguments.encoding)
