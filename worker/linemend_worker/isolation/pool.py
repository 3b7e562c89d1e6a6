"""Job processes that are used again, since starting one and loading the model takes most of a second."""

import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, cast

from linemend._support import limits
from linemend._support.progress import Progress
from linemend.errors import LinemendError
from linemend_worker import errors
from linemend_worker.isolation.calls import Call, Work

if TYPE_CHECKING:
    from linemend_worker.isolation.process import JobProcess

_SPARE_SECONDS = 300
_LARGEST_IDLE_BYTES = 1024 * limits.MEGABYTE  # Python does not give all the memory of a huge document back.


class ProcessPool:
    """Any thread may call it. It starts a process whenever none is free, so its callers limit how many there are."""

    def __init__(self, memory_bytes: int | None = None) -> None:
        self._memory_bytes = memory_bytes
        self._idle: list[JobProcess] = []  # The one that was used longest ago comes first.
        self._busy: set[JobProcess] = set()
        self._lock = threading.Lock()
        self.closed = False

    def run[Result](
        self, work: Work[Result], key: str | None = None, watch: Progress = lambda _: None, seconds: float | None = None
    ) -> Result:
        """As `JobProcess.call`. Work with a key goes, if it can, to the process that has kept something for it."""
        return cast(Result, self._call(self._borrow(key), Call(work, key, seconds), watch))

    def forget(self, key: str) -> None:
        """Makes the idle processes drop what they have kept for `key`."""
        while process := self._take_idle(key):
            with suppress(LinemendError):  # A process that has died keeps nothing either.
                self._call(process, Call(_nothing, None), _nothing)

    def stop_spare(self) -> None:
        """Stops the processes that have not been needed for a while, except the last."""
        with self._lock:
            while len(self._idle) > 1 and self._idle[0].used_at < time.monotonic() - _SPARE_SECONDS:
                self._idle.pop(0).stop()

    def close(self) -> None:
        """Calls that are in progress, and any later ones, raise `Stopping`."""
        with self._lock:
            self.closed = True
            for process in (*self._idle, *self._busy):
                process.stop()
            self._idle.clear()

    def _take_idle(self, key: str | None) -> JobProcess | None:
        with self._lock:
            found = next((each for each in self._idle if each.key == key and each.alive), None)
            if found:
                self._idle.remove(found)
                self._busy.add(found)
            return found

    def _borrow(self, key: str | None) -> JobProcess:
        from linemend_worker.isolation.process import JobProcess  # The command does not always need psutil.

        if found := self._take_idle(key) or self._take_idle(None):
            return found
        with self._lock:
            if self.closed:
                raise errors.stopping()
            self._idle = [each for each in self._idle if each.alive]
            process = self._idle.pop(0) if self._idle else JobProcess(self._memory_bytes)
            self._busy.add(process)
            return process

    def _call(self, process: JobProcess, call: Call, watch: Progress) -> object:
        try:
            return process.call(call, watch)
        except errors.Crash:
            if self.closed:
                raise errors.stopping() from None
            raise
        finally:
            if process.alive and process.resident_bytes() > _LARGEST_IDLE_BYTES:
                process.stop()
            with self._lock:
                self._busy.remove(process)
                if process.alive:
                    self._idle.append(process)


def _nothing(_: object) -> None:
    pass
