"""Writing a file so that it is either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from linemend.errors import OutputError


def check_free(path: Path, replace: bool) -> None:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises when a name is too long)
        raise OutputError("output_is_folder", f"{path} is a folder; name a file, or use --out-dir.")
    if not replace and os.path.lexists(path):
        raise OutputError("output_exists", f"{path} already exists; choose another name, or add --force to replace it.")


def save(path: Path, data: bytes, *, replace: bool = False, mode: int = 0o666) -> None:
    with saving(path, replace=replace, mode=mode) as file:
        file.write(data)


@contextmanager
def saving(path: Path, *, replace: bool = False, mode: int = 0o666) -> Iterator[BinaryIO]:
    """`mode` is narrowed by the umask, as for any new file."""
    draft = path.with_name(f".linemend-{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            check_free(path, replace)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(
            "output_failed",
            f"{path} could not be written ({error.strerror}); choose another folder or free some space.",
        ) from error
