"""Searches in the lexicon, if the server was given one."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from linemend.errors import LinemendError

MOST_SEARCHING = 20  # Each holds one of the server's threads; some must stay free for jobs.


class Searches:
    def __init__(self, index: str | None) -> None:
        self._lexicon = None
        if index:
            from linemend.lexicon import Lexicon  # A server without an index does not pay for it.

            # The threads of BLAS and torch spin while they wait: beside a job, two are many times slower than one.
            threads = os.environ.setdefault("OMP_NUM_THREADS", "1")
            self._lexicon = Lexicon(index)
            from threadpoolctl import threadpool_limits  # After the line above, which names a missing extra.

            threadpool_limits(int(threads) if threads.isdigit() else 1, "blas")
        self._places = threading.Semaphore(MOST_SEARCHING)
        # Always the same thread: torch keeps buffers for each one that has ever called it.
        self._searcher = ThreadPoolExecutor(1, "lexicon")

    @property
    def offered(self) -> bool:
        return self._lexicon is not None

    def search(self, text: str, limit: int) -> list[dict[str, Any]]:
        if self._lexicon is None:
            raise LinemendError("lexicon_unavailable", "This server has no lexicon; start it with --lexicon INDEX.")
        if not self._places.acquire(blocking=False):
            raise LinemendError("busy", "The server is busy with other searches; try again in a moment.")
        try:
            return [match.to_json() for match in self._searcher.submit(self._lexicon.search, text, limit).result()]
        finally:
            self._places.release()
