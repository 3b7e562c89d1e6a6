"""The records, the files, the queue and the job processes, and the steps that keep them in agreement."""

import logging
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa

from linemend_worker.errors import StorageError
from linemend_worker.isolation.pool import ProcessPool
from linemend_worker.job import Choices, Job
from linemend_worker.settings import Settings
from linemend_worker.store.database import open_database, scrub
from linemend_worker.store.records import Records
from linemend_worker.store.storage import UPLOAD, Storage
from linemend_worker.tasks.broker import Broker

log = logging.getLogger(__name__)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = open_database(settings)
        self.records = Records(self.database, settings)
        self.storage = Storage(settings)
        self.broker = Broker(settings)
        self.processes = ProcessPool(settings.job_memory_bytes)

    def submit(self, owner: str, name: str, data: bytes, choices: Choices) -> Job:
        """Once this returns, the job will end as done or failed, even if its message never arrives."""
        job_id = self.records.reserve(owner, name, len(data), choices)
        try:
            self.storage.write(job_id, UPLOAD, data)
            job = self.records.accept(job_id)
        except Exception:
            with suppress(sa.exc.SQLAlchemyError):  # The reservation expires by itself.
                self.delete(job_id)
            raise
        if not self.broker.send(job_id):
            with suppress(sa.exc.SQLAlchemyError):  # The message will be noticed as lost instead.
                self.records.mark_sent(job_id, False)
        return job

    def delete(self, job_id: str) -> None:
        self._record_erasure(lambda: self.records.withdraw(job_id), lambda: [job_id])
        with suppress(StorageError):  # Housekeeping erases them again.
            self.storage.erase(job_id)
        self.processes.forget(job_id)

    def recover_jobs(self) -> None:
        self.records.recover(self.settings.lease_seconds)
        for job_id in self.records.missing_from_queue(queue_is_empty=not self.broker.length()):
            if not self.broker.send(job_id):
                break
            self.records.mark_sent(job_id, True)
            log.info("Job %s was queued again", job_id)

    def erase_expired(self) -> None:
        for job_id in self.records.abandoned():
            self.delete(job_id)
        self._record_erasure(self.records.expire, self.records.past_retention)
        if due := self.records.due_for_erasing():
            for job_id in due:
                self.storage.erase(job_id)
                self.processes.forget(job_id)
                self.records.mark_erased(job_id)
            self.records.forget_old()
            scrub(self.database)

    def _record_erasure(self, record: Callable[[], None], job_ids: Callable[[], list[str]]) -> None:
        """The record normally comes first. But on a full disk, SQLite can write nothing until some files have gone."""
        try:
            record()
        except sa.exc.OperationalError:
            for job_id in job_ids():
                self.storage.erase(job_id)
            record()
