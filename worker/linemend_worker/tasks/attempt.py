"""One attempt at one job. A job process does the work, while a thread here renews the job's lease."""

import logging
import threading
from functools import partial

import sqlalchemy as sa

from linemend.errors import LinemendError
from linemend_worker import errors
from linemend_worker.job import Job, Summary
from linemend_worker.logs import describe
from linemend_worker.service import Service
from linemend_worker.store import storage
from linemend_worker.work.repairing import repair_upload

_REPORT_SECONDS = 0.25

log = logging.getLogger(__name__)


class _Withdrawn(Exception):
    """The job was cancelled, or given to another worker."""


class Attempt:
    def __init__(self, service: Service, job: Job, threads: int) -> None:
        self._service = service
        self._job = job
        self._options = job.choices.options(service.settings.model, threads)
        self._progress = 0.0
        self._ended, self._withdrawn = threading.Event(), threading.Event()

    def run(self) -> Summary | LinemendError | None:
        """Records the outcome and returns it. None if the job was cancelled, or is left to another worker."""
        threading.Thread(target=self._renew_lease, name=f"lease-{self._job.id}", daemon=True).start()
        try:
            summary = self._repair()
            return summary if self._service.records.finish(self._job, summary) else None
        except _Withdrawn, errors.Stopping:
            return None
        except LinemendError as error:
            self._record_failure(error)
            return LinemendError(error.code, error.message)  # Its traceback would keep the document in memory.
        finally:
            self._ended.set()
            self._erase_if_withdrawn()

    def _repair(self) -> Summary:
        job, files = self._job, self._service.storage
        work = partial(repair_upload, files.read(job.id, storage.UPLOAD), job.name, self._options, job.choices.author)
        # Only a worker inside the server shares its job processes with the requests that want the document again.
        key = None if self._service.settings.broker_url else job.id
        repaired = self._service.processes.run(work, key, self._advance, self._service.settings.deadline_seconds)
        for name, content in (
            (storage.DOCUMENT, repaired.document),
            (storage.SUGGESTIONS, repaired.suggestions),
            (storage.PARAGRAPHS, repaired.paragraphs),
        ):
            self._advance(0.95)
            files.write(job.id, name, content)
        return repaired.summary

    def _advance(self, progress: float) -> None:
        if self._withdrawn.is_set():
            raise _Withdrawn
        self._progress = max(self._progress, progress)

    def _renew_lease(self) -> None:
        while not self._ended.wait(_REPORT_SECONDS):
            try:
                if not self._service.records.report(self._job, round(self._progress, 3)):
                    self._withdrawn.set()
                    return
            except sa.exc.SQLAlchemyError as error:  # The database may be back before the work is done.
                log.warning("Job %s could not report its progress (%s)", self._job.id, describe(error))

    def _record_failure(self, error: LinemendError) -> None:
        records, job = self._service.records, self._job
        if isinstance(error, errors.Fault):
            log.error("Job %s met an unexpected error\n%s", job.id, error.trace)
        if isinstance(error, errors.Crash):
            records.interrupt(job)  # The cause may lie outside the document, as when the machine is short of memory.
        elif error.code == "storage_unavailable" and job.interruptions + 1 < self._service.settings.attempts:
            pass  # The lease is left to run out, which spaces the attempts.
        else:
            records.fail(job, error)

    def _erase_if_withdrawn(self) -> None:
        """The server has erased the files already, but this attempt may have written more since."""
        job = self._service.records.find(self._job.id)
        if job is None or job.state in ("failed", "cancelled", "expired"):
            self._service.processes.forget(self._job.id)
            self._service.storage.erase(self._job.id)
