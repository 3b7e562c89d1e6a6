"""Writing a file so that it is either whole or absent, and no more readable than what it was made from."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from linemend.errors import OutputError

Source = Path | int  # A file's path, or its descriptor.


def check_free(path: Path, replace: bool) -> None:
    """Raises OutputError unless `path` is unused, or is a plain file and `replace` allows replacing it."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises when a name is too long)
        raise OutputError("output_is_folder", f"{path} is a folder; name a file, or use --out-dir.")
    if not os.path.lexists(path):
        return
    if not stat.S_ISREG(path.lstat().st_mode):
        raise OutputError(
            "output_is_special", f"{path} is a link, pipe or device, which is never replaced; name a plain file."
        )
    if not replace:
        raise OutputError("output_exists", f"{path} already exists; choose another name, or add --force to replace it.")


def save(path: Path, data: bytes, *, replace: bool = False, mode: int = 0o666, sources: Iterable[Source] = ()) -> None:
    with saving(path, replace=replace, mode=mode, sources=sources) as file:
        file.write(data)


@contextmanager
def saving(
    path: Path, *, replace: bool = False, mode: int = 0o666, sources: Iterable[Source] = ()
) -> Iterator[BinaryIO]:
    """Gives a temporary file, which becomes `path` if the block ends normally. Failures become OutputError.

    `mode` is narrowed by the umask, and by the permissions of each of `sources` and of the file that is replaced.
    """
    draft = path.with_name(f".linemend-{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        for source in (*sources, path):
            mode &= allowed_by(source, path.parent)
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
        raise not_written(path, error) from error


def not_written(output: object, error: OSError) -> OutputError:
    return OutputError(
        "output_failed", f"{output} could not be written ({error.strerror}); choose another folder or free some space."
    )


def allowed_by(source: Source, folder: Path) -> int:
    """The permission bits that a new file in `folder` may have without giving anyone more than `source` does."""
    try:
        status = os.stat(source)  # noqa: PTH116 (it may be a descriptor)
    except FileNotFoundError:
        return 0o777
    if not stat.S_ISREG(status.st_mode):
        return 0o777  # A pipe's permissions say nothing about what flows through it.
    if status.st_gid == _group_of_new_file(folder) and not _has_access_list(source):
        return 0o700 | status.st_mode
    # The group's bits would apply to other people than they did, so only what everyone could do is kept.
    everyone = (status.st_mode >> 3) & status.st_mode & 0o7
    return 0o700 | everyone << 3 | everyone


def _group_of_new_file(folder: Path) -> int:
    status = folder.stat()
    if sys.platform == "linux" and not status.st_mode & stat.S_ISGID:
        return os.getegid()
    return status.st_gid


def _has_access_list(source: Source) -> bool:
    """On Linux, the group's bits of such a file are the most that any named user has, not what the group has."""
    if sys.platform == "linux":
        with suppress(OSError):
            return "system.posix_acl_access" in os.listxattr(source)
    return False
