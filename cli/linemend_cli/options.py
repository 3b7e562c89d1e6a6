"""Options and kinds of value that several commands share."""

import argparse
from pathlib import Path


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)


def add_encoding(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="of text files, where it is detected wrongly")


def add_outputs(parser: argparse.ArgumentParser, about_one: str) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", type=Path, metavar="FILE", help=about_one)
    where.add_argument("--out-dir", type=Path, metavar="DIR", help="write each result here, under its own name")
    parser.add_argument("--force", action="store_true", help="replace existing outputs")
