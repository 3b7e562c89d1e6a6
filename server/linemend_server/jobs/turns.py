"""Bounds how many requests do something costly at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from linemend.errors import LinemendError

_WAIT_SECONDS = 120


@contextmanager
def taking_turns(places: threading.Semaphore) -> Iterator[None]:
    if not places.acquire(timeout=_WAIT_SECONDS):
        raise LinemendError("busy", "The server is busy with other documents; try again in a minute.")
    try:
        yield
    finally:
        places.release()
