"""What an operator can set. The server, the workers and Flower read the same `LINEMEND_*` variables."""

import math
import os
import stat
import sys
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from linemend._support import limits
from linemend.errors import OutputError, UsageError


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    # A URL can hold a password.
    broker_url: str | None = field(default=None, repr=False)
    database_url: str | None = field(default=None, repr=False)
    storage_url: str | None = field(default=None, repr=False)
    lexicon: str | None = field(default=None, repr=False)
    model: Path | None = None
    upload_bytes: int = 200 * limits.MEGABYTE
    queued_jobs: int = 100
    retention_seconds: float = 24 * 3600
    deadline_seconds: float = 600
    lease_seconds: float = 20  # A running job whose worker has been silent for this long goes to another.
    attempts: int = 3
    job_memory_bytes: int = 4096 * limits.MEGABYTE

    @classmethod
    def from_environment(cls, data_dir: Path | None = None, lexicon: str | None = None) -> Settings:
        folder = data_dir or variable("DATA_DIR") or platformdirs.user_data_path("linemend", appauthor=False)
        model = variable("MODEL")
        return cls(
            data_dir=Path(folder).expanduser().absolute(),
            broker_url=_url("BROKER_URL", "redis://", "rediss://"),
            database_url=_url("DATABASE_URL", "postgresql://", "postgres://", "postgresql+psycopg://"),
            storage_url=_url("STORAGE_URL", "s3://", "file://"),
            lexicon=lexicon or variable("LEXICON"),
            model=Path(model) if model else None,
            upload_bytes=min(_bytes("UPLOAD_MB", cls.upload_bytes), limits.FILE_BYTES),
            queued_jobs=math.ceil(_amount("QUEUED_JOBS", cls.queued_jobs)),
            retention_seconds=_amount("RETENTION_HOURS", cls.retention_seconds / 3600) * 3600,
            deadline_seconds=_amount("DEADLINE_SECONDS", cls.deadline_seconds),
            lease_seconds=_amount("LEASE_SECONDS", cls.lease_seconds),
            attempts=math.ceil(_amount("ATTEMPTS", cls.attempts)),
            job_memory_bytes=_bytes("JOB_MEMORY_MB", cls.job_memory_bytes),
        )

    def make_data_dir(self) -> Path:
        """A folder that already holds things keeps its permissions; what linemend puts in it is private anyway."""
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not any(self.data_dir.iterdir()) and os.access(self.data_dir, os.W_OK):
                _make_private(self.data_dir)
        except OSError as error:
            raise OutputError(
                "bad_data_dir", f"{self.data_dir} cannot be the data folder ({error.strerror}); choose another."
            ) from error
        return self.data_dir

    def require_broker(self) -> None:
        if not self.broker_url:
            raise UsageError(
                "no_broker", "This command needs a Redis queue; set LINEMEND_BROKER_URL here and for linemend serve."
            )


def _make_private(folder: Path) -> None:
    """A shared folder such as /tmp, or a volume that belongs to another user, is not ours to close."""
    status = folder.stat()
    if sys.platform != "win32" and status.st_uid == os.geteuid() and not status.st_mode & stat.S_ISVTX:
        folder.chmod(0o700)


def variable(name: str) -> str | None:
    """An empty variable counts as unset, because Compose passes unset ones on as empty."""
    return os.environ.get(f"LINEMEND_{name}", "").strip() or None


def _amount(name: str, default: float) -> float:
    try:
        amount = float(variable(name) or default)
    except ValueError:
        amount = 0
    if not 0 < amount <= 1_000_000:
        raise UsageError("bad_setting", f"LINEMEND_{name} must be a number above 0 and at most a million.")
    return amount


def _bytes(name: str, default: int) -> int:
    return int(_amount(name, default / limits.MEGABYTE) * limits.MEGABYTE)


def _url(name: str, *schemes: str) -> str | None:
    url = variable(name)
    if url and not url.startswith(schemes):
        raise UsageError("bad_setting", f"LINEMEND_{name} must start with {' or '.join(schemes)}.")
    return url
