"""Each job's files, in a folder or in S3. A file is there whole or not at all, and is named by the job's id alone."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import fsspec
from fsspec.implementations.local import LocalFileSystem

from linemend._support import extras
from linemend._support.saving import save
from linemend.errors import OutputError
from linemend_worker.errors import StorageError
from linemend_worker.logs import describe
from linemend_worker.settings import Settings

UPLOAD = "upload"
DOCUMENT = "document"
SUGGESTIONS = "suggestions.json"
PARAGRAPHS = "paragraphs.json"

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SPARE_BYTES = 32 * 1024 * 1024
_S3_OPTIONS = {
    "use_listings_cache": False,  # Other processes write and erase these files too.
    "config_kwargs": {"connect_timeout": 5, "read_timeout": 30, "retries": {"total_max_attempts": 1}},
}


class Storage:
    def __init__(self, settings: Settings) -> None:
        if url := settings.storage_url:
            if in_s3 := url.startswith("s3:"):
                extras.require("scale", "s3fs")
            self._files, self._root = fsspec.url_to_fs(url, **(_S3_OPTIONS if in_s3 else {}))
        else:
            self._files, self._root = LocalFileSystem(), (settings.make_data_dir() / "jobs").as_posix()

    def write(self, job_id: str, name: str, data: bytes) -> None:
        with _translated():
            if isinstance(self._files, LocalFileSystem):
                _write_durably(Path(self._path(job_id, name)), data)
            else:
                self._files.pipe_file(self._path(job_id, name), data)

    def read(self, job_id: str, name: str) -> bytes:
        with _translated():
            return bytes(self._files.cat_file(self._path(job_id, name)))

    def open(self, job_id: str, name: str) -> tuple[BinaryIO, int]:
        """The file, to be read in pieces, and its size."""
        with _translated():
            file = self._files.open(self._path(job_id, name))
            return file, file.size

    def erase(self, job_id: str, name: str = "") -> None:
        """One file, or all of the job's."""
        with _translated(), suppress(FileNotFoundError):
            self._files.rm(self._path(job_id, name), recursive=not name)

    def check(self) -> None:
        probe = f"probe-{secrets.token_hex(8)}"
        try:
            self.write(probe, UPLOAD, b"probe")
        finally:
            self.erase(probe)

    def _path(self, job_id: str, name: str) -> str:
        return f"{self._root.rstrip('/')}/{job_id}/{name}".removesuffix("/")


def _write_durably(path: Path, data: bytes) -> None:
    """fsspec writes local files in place and does not flush them, so a crash could leave half of one."""
    folders = (path.parent.parent, path.parent)
    for folder in folders:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    _check_room(path.parent, len(data))
    save(path, data, replace=True, mode=0o600)
    if os.name == "posix":
        for folder in folders:
            _flush(folder)


def _check_room(folder: Path, size: int) -> None:
    """The last of the disk is left to SQLite, which must still be able to record that a job has failed."""
    disk = shutil.disk_usage(folder)
    if disk.free - size < min(_SPARE_BYTES, disk.total // 3):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _flush(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # fsspec lets each backend's own exceptions through.
        raise storage_error(error.__cause__ if isinstance(error, OutputError) and error.__cause__ else error) from error


def storage_error(cause: BaseException) -> StorageError:
    if isinstance(cause, OSError) and cause.errno in _NO_ROOM:
        return StorageError("storage_full", "The server's disk is full; ask the administrator to free some space.")
    return StorageError(
        "storage_unavailable", f"The server cannot reach its files ({describe(cause)}); try again later."
    )
