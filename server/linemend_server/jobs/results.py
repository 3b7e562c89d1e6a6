"""What the server has done with documents while a request waits. It is all done in job processes, never here."""

import io
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, NamedTuple
from weakref import WeakValueDictionary

from linemend import Merge, Repair
from linemend_server.jobs.turns import taking_turns
from linemend_worker.isolation.calls import Work
from linemend_worker.job import Job
from linemend_worker.service import Service
from linemend_worker.store import storage
from linemend_worker.work import rendering
from linemend_worker.work.rendering import Selection
from linemend_worker.work.reopening import JobFiles, NotOpen, with_repair

__all__ = ["File", "Results", "Selection"]

_OPEN_AT_ONCE = 2  # An open document takes many times its size in memory.
_MANY_SUGGESTIONS = 1000  # A document with fewer opens in a fraction of a second.


class File(NamedTuple):
    content: BinaryIO
    size: int
    suffix: str

    @classmethod
    def of(cls, data: bytes, suffix: str) -> File:
        return cls(io.BytesIO(data), len(data), suffix)


class Results:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._places = threading.Semaphore(_OPEN_AT_ONCE)
        self._job_locks = WeakValueDictionary[str, threading.Semaphore]()
        self._opening_ahead = threading.Lock()

    def document(self, job: Job, selection: Selection) -> File:
        if selection == Selection() and job.summary:
            return File(*self._service.storage.open(job.id, storage.DOCUMENT), job.summary["suffix"])
        return File.of(*self.run(job, rendering.document, selection, job.choices.author))

    def sentences(
        self, job: Job, only: list[int] | None = None, unpunctuated: bool = False, as_json: bool = False
    ) -> File:
        return File.of(self.run(job, rendering.sentences, only, unpunctuated, as_json), ".jsonl" if as_json else ".txt")

    def merges(self, job: Job, only: list[int] | None) -> list[Merge]:
        return self.run(job, Repair.merges, only)

    def run[Result](self, job: Job, function: Callable[..., Result], *arguments: Any) -> Result:
        """Calls `function(repair, *arguments)` in a job process. Nothing is decided again.

        The function must be at a module's top level, and its arguments and result must be picklable.
        """
        work = partial(with_repair, function, arguments)
        # Requests for one job wait for each other, which is quicker than opening it in a second process.
        with taking_turns(self._job_locks.setdefault(job.id, threading.Semaphore())), taking_turns(self._places):
            try:
                return self._in_process(partial(work, None), job.id)
            except NotOpen:
                return self._in_process(partial(work, self._files(job)), job.id)

    def open_ahead(self, job: Job) -> None:
        """Opens a long document in the background while its owner reviews it, so that their download is quick."""

        def open_it() -> None:
            with suppress(Exception):  # A download will meet the error again, and report it.
                self.run(job, bool)
            self._opening_ahead.release()

        is_long = job.summary and job.summary["suggestions"] >= _MANY_SUGGESTIONS
        if is_long and self._opening_ahead.acquire(blocking=False):
            threading.Thread(target=open_it, name="opening", daemon=True).start()

    def run_apart[Result](self, work: Work[Result], job_id: str | None = None) -> Result:
        """For work in a job process that needs no repair."""
        with taking_turns(self._places):
            return self._in_process(work, job_id)

    def _in_process[Result](self, work: Work[Result], job_id: str | None) -> Result:
        return self._service.processes.run(work, job_id, seconds=self._service.settings.deadline_seconds)

    def _files(self, job: Job) -> JobFiles:
        read = partial(self._service.storage.read, job.id)
        options = job.choices.options(self._service.settings.model, threads=1)
        return JobFiles(job.name, options, read(storage.UPLOAD), read(storage.SUGGESTIONS))
