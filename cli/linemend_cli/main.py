"""Picks the subcommand, and turns every known failure into one line and an exit code.

Each subcommand is the module of that name, with `add_arguments(parser)` and `run(arguments) -> int`. Only the chosen
one is imported, so that `--help` is instant.
"""

import argparse
import importlib
import io
import signal
import sys
from typing import NoReturn

COMMANDS = {
    "fix": "repair Word, PDF, Markdown or text documents",
    "sentences": "repair a document and write one sentence on each line",
    "clip": "mend the text on the clipboard, once or whenever some is copied",
    "serve": "run the server behind the Word add-in, the web page and the API",
    "manifest": "print the Word add-in's manifest",
    "token": "make, list and revoke the server's access tokens",
    "worker": "run jobs from a Redis queue",
    "flower": "watch the workers and the queue in a browser",
    "dedup": "drop the near-copies from a corpus",
    "lexicon": "index a dictionary, and search it by meaning",
    "train": "train a model on a folder of sound text",
    "eval": "score a model on a labelled set",
}
# What a shell reports for a command that SIGINT, SIGPIPE or SIGTERM has ended.
INTERRUPTED, _READER_LEFT, _TERMINATED = 130, 141, 143


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from linemend_cli.report import harmless

        super().error(harmless(message))  # It may quote a file's name.


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print("linemend", version("linemend"))
        parser.exit()


def run(words: list[str]) -> int:
    parser = _Parser("linemend", description="Mends the line breaks that a PDF left in a document.", color=False)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if words[:1] == [name]:
            module = importlib.import_module(f"linemend_cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words or ["--help"])

    from linemend.errors import LinemendError
    from linemend_cli.report import harmless

    try:
        return int(arguments.run(arguments))
    except LinemendError as error:
        print(harmless(f"linemend: {error}"), file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console that cannot show Chinese is no reason to fail.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))  # Unwinding removes a half-written file.
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # As when the output goes to `head`.
        from linemend_cli.streams import discard_output

        discard_output()
        status = _READER_LEFT
    sys.exit(status)
