"""`-` in place of a file: standard input or output."""

import sys
from pathlib import Path

from linemend._support import limits
from linemend._support.reading import read_file
from linemend._support.saving import save

STREAM = Path("-")


def read(source: Path) -> bytes:
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1) if source == STREAM else read_file(source)


def write(output: Path, data: bytes, force: bool) -> None:
    if output == STREAM:
        sys.stdout.buffer.write(data)
    else:
        save(output, data, replace=force)
