"""The options that the commands which repair documents share."""

import argparse
import codecs
import getpass
import os
from dataclasses import replace
from pathlib import Path

from linemend._support.reading import read_file
from linemend.errors import InputError, UsageError
from linemend.options import METHODS, Options
from linemend_cli.options import add_encoding
from linemend_cli.report import blaming

_PASSWORD_VARIABLE = "LINEMEND_PDF_PASSWORD"
_PASSWORD_FILE_BYTES = 4096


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


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    """For the commands that take PDFs. No option holds a password itself, since other users can read a command line."""
    group = parser.add_argument_group("PDFs, and Word documents made from them")
    group.add_argument("--pages", metavar="LIST", help="read only these pages of a PDF, such as 1-3,7,10-")
    group.add_argument(
        "--reflow", action="store_true", help="turn a Word document of text boxes or fixed pages into flowing text"
    )
    password = group.add_mutually_exclusive_group()
    password.add_argument(
        "--ask-password", action="store_true", help=f"ask for a PDF's password (default: {_PASSWORD_VARIABLE})"
    )
    password.add_argument("--password-file", type=Path, metavar="FILE", help="take it from this file's first line")


def options(arguments: argparse.Namespace) -> Options:
    chosen = Options(
        arguments.method, arguments.threshold, arguments.keep_furniture, arguments.model, arguments.encoding
    )
    if "reflow" not in arguments:
        return chosen
    return replace(chosen, reflow=arguments.reflow, pages=arguments.pages, password=_password(arguments))


def _password(arguments: argparse.Namespace) -> str | None:
    if arguments.password_file:
        return _first_line(arguments.password_file)
    if not arguments.ask_password:
        return os.environ.get(_PASSWORD_VARIABLE) or None
    try:
        return getpass.getpass("The PDF's password: ")
    except EOFError as error:
        raise UsageError("bad_option", "No password was typed; without a terminal, use --password-file.") from error


def _first_line(path: Path) -> str:
    try:
        data = read_file(path, _PASSWORD_FILE_BYTES)
        text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")  # As PowerShell saves.
    except InputError as error:
        raise blaming(path, error) from error
    except UnicodeError as error:
        raise UsageError("bad_option", f"{path} is not UTF-8 text; save the password in that encoding.") from error
    return text.partition("\n")[0].removesuffix("\r")
