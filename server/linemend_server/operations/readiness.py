"""Whether the server can take a job now."""

import threading
import time
from collections.abc import Callable

from linemend_worker.service import Service

_FRESH_SECONDS = 2  # The route needs no token, so callers must not be able to make the server write at will.


class Readiness:
    def __init__(self, service: Service) -> None:
        self._checks: dict[str, Callable[[], object]] = {
            "database": lambda: service.records.find(""),
            "storage": service.storage.check,
            "queue": service.broker.length,
        }
        self._lock = threading.Lock()
        self._report: dict[str, bool] = {}
        self._stale_at = 0.0

    def report(self) -> dict[str, bool]:
        with self._lock:
            if time.monotonic() >= self._stale_at:
                self._report = {name: _passes(check) for name, check in self._checks.items()}
                self._stale_at = time.monotonic() + _FRESH_SECONDS
            return self._report


def _passes(check: Callable[[], object]) -> bool:
    try:
        check()
    except Exception:
        return False
    return True
