"""Long polling. One thread asks the database about all the awaited jobs at once, however many requests are waiting."""

import threading
import time

import sqlalchemy as sa

from linemend_worker.store.records import Records

MOST_WAITING = 150  # Each holds one of the server's threads; some must stay free for other requests.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.02, 0.25
_TURNED_AWAY_SECONDS = 0.25


class LongPolls:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._waiters: dict[threading.Event, str] = {}
        self._changed = threading.Condition()
        self._closed = False
        self._last_arrival = 0.0
        threading.Thread(target=self._watch, name="waiting", daemon=True).start()

    def until_ended(self, job_id: str, seconds: float) -> None:
        ended = threading.Event()
        with self._changed:
            if self._closed or len(self._waiters) >= MOST_WAITING:
                seconds = min(seconds, _TURNED_AWAY_SECONDS)
            self._waiters[ended] = job_id
            self._last_arrival = time.monotonic()
            self._changed.notify()
        ended.wait(seconds)
        with self._changed:
            del self._waiters[ended]

    def close(self) -> None:
        """Lets every request answer now, so that the server can stop."""
        with self._changed:
            self._closed = True
            for ended in self._waiters:
                ended.set()

    def _watch(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiters)
                waiters = dict(self._waiters)
            try:
                unfinished = set(self._records.unfinished_among(set(waiters.values())))
            except sa.exc.SQLAlchemyError:
                unfinished = set()  # Each request then meets the error itself, and reports it.
            for ended, job_id in waiters.items():
                if job_id not in unfinished:
                    ended.set()
            self._pause()

    def _pause(self) -> None:
        """A tenth of the newest request's wait: a short job is seen to end at once, and a long one costs little."""
        time.sleep(_SHORTEST_PAUSE)
        with self._changed:
            waited = time.monotonic() - self._last_arrival
            self._changed.wait(min(waited / 10, _LONGEST_PAUSE) - _SHORTEST_PAUSE)
