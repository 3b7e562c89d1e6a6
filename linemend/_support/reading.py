"""Reads a file, or says why it cannot be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from linemend._support import limits
from linemend.errors import InputError


def read_file(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reading(path, limit) as file:
        return file.read() if path.is_file() else file.read(limit + 1)


@contextmanager
def reading(path: Path, limit: int) -> Iterator[BinaryIO]:
    try:
        limits.check(path.stat().st_size, limit, "in all")
        with path.open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise InputError("missing", "There is no such file; check its name and folder.") from error
    except OSError as error:
        raise InputError("unreadable", f"The file cannot be read ({error.strerror}); check its permissions.") from error


def empty_file() -> InputError:
    return InputError("empty", "The file is empty; save or download it again.")
