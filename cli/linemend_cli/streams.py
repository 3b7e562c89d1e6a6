"""Reading and writing where `-` may stand for standard input or output."""

import os
import sys
from pathlib import Path

from linemend import api
from linemend._support import limits
from linemend._support.reading import read_file
from linemend._support.saving import Source, not_written, save
from linemend.errors import OutputError
from linemend_cli.report import harmless_lines

STREAM = Path("-")
_STANDARD_INPUT = 0


def read(source: Path) -> bytes:
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if source == STREAM else read_file(source)


def check_output(source: Path, output: Path, force: bool) -> None:
    if output != STREAM:
        api.check_output(_file_behind(source), output, force)


def write(output: Path, data: bytes, force: bool, source: Path) -> None:
    """A file is no more readable than `source`, and a terminal gets no control characters."""
    if output != STREAM:
        save(output, data, replace=force, sources=[_file_behind(source)])
        return
    try:
        sys.stdout.buffer.write(_for_terminal(data) if sys.stdout.isatty() else data)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        discard_output()
        raise not_written("Standard output", error) from error


def say(text: str) -> None:
    """Prints a line about a file that was written. The other files are still wanted if its reader has left."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        discard_output()


def discard_output() -> None:
    """Python would otherwise fail once more when it flushes standard output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _file_behind(source: Path) -> Source:
    return _STANDARD_INPUT if source == STREAM else source


def _for_terminal(data: bytes) -> bytes:
    try:
        return harmless_lines(data.decode()).encode()
    except UnicodeDecodeError as error:
        raise OutputError(
            "output_is_terminal", "The result is not UTF-8 text, so it cannot be shown here; name a file with -o."
        ) from error
