"""One job process, as its parent sees it."""

import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from linemend._support.progress import Progress
from linemend_worker import errors
from linemend_worker.isolation.calls import Call, Reply
from linemend_worker.isolation.family import Family, environment_without_secrets, machine_bytes

_CHECK_SECONDS = 0.05
_CHECKS_PER_SEARCH = 20  # For processes that the work has started.
# -P keeps the current folder, which may hold other people's files, off the module path.
COMMAND = [sys.executable, "-P", "-m", "linemend_worker.isolation.child"]


class JobProcess:
    """Takes one call at a time. It may use `memory_bytes`, and never more than half of the machine's memory."""

    def __init__(self, memory_bytes: int | None) -> None:
        environment = {"OPENBLAS_NUM_THREADS": "1"} | environment_without_secrets()  # NumPy's threads would idle.
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, env=environment, start_new_session=True)
        self._family = Family(self._popen.pid)
        self._memory_bytes = min(memory_bytes or sys.maxsize, machine_bytes() // 2)
        self._replies = queue.SimpleQueue[Reply]()
        self._progress = 0.0
        self.key: str | None = None  # Of its last call.
        self.used_at = time.monotonic()

    @property
    def alive(self) -> bool:
        return self._popen.poll() is None

    def resident_bytes(self) -> int:
        return self._family.resident_bytes()

    def call(self, call: Call, watch: Progress) -> Any:
        """Returns the work's result, or raises its LinemendError.

        `watch` is told the progress many times a second, even if that stands still. The process is killed if `watch`
        raises, if the deadline passes, or if it takes too much memory.
        """
        self.key, self._progress = call.key, 0.0
        threading.Thread(target=self._exchange, args=(call,), name="job process", daemon=True).start()
        try:
            reply = self._supervise(watch, call.seconds)
        except BaseException:
            self.stop()
            raise
        self.used_at = time.monotonic()
        if isinstance(reply.error, errors.Crash):
            self.stop()
        if reply.error:
            raise reply.error
        return reply.result

    def stop(self) -> None:
        self._family.kill()
        self._popen.wait()
        for pipe in filter(None, (self._popen.stdin, self._popen.stdout)):
            with suppress(OSError):
                pipe.close()

    def _exchange(self, call: Call) -> None:
        """In a thread, since a pipe cannot be read or written with a time limit on every system."""
        assert self._popen.stdin and self._popen.stdout
        try:
            pickle.dump(call, self._popen.stdin, pickle.HIGHEST_PROTOCOL)
            self._popen.stdin.flush()
            while isinstance(message := pickle.load(self._popen.stdout), float):
                self._progress = message
        except Exception:  # The pipe has closed, possibly in the middle of a message.
            message = Reply(error=errors.crashed())
        self._replies.put(message)

    def _supervise(self, watch: Progress, seconds: float | None) -> Reply:
        started, checks = time.monotonic(), 0
        while True:
            with suppress(queue.Empty):
                return self._replies.get(timeout=_CHECK_SECONDS)
            checks += 1
            if checks % _CHECKS_PER_SEARCH == 0:
                self._family.find_descendants()
            if self.resident_bytes() > self._memory_bytes:
                raise errors.out_of_memory()
            if seconds and time.monotonic() - started > seconds:
                raise errors.past_deadline(seconds)
            watch(self._progress)
