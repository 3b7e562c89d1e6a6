"""The job records, which are the truth about every job.

Each change of state is one conditional UPDATE. So any number of servers and workers can act at once, a message can
arrive twice, and a worker that was given up for dead cannot overwrite its successor.
"""

import bisect
import secrets
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from linemend.errors import LinemendError
from linemend_worker import errors
from linemend_worker.job import UNFINISHED, VISIBLE, Choices, Job, Summary
from linemend_worker.settings import Settings
from linemend_worker.store.database import Now, add_to_totals
from linemend_worker.store.tables import jobs, outcomes, tokens

Condition = sa.ColumnElement[bool]

DURATION_BUCKETS = (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)  # Stored by index: add to the end only.
_RECEIVING_SECONDS = 15 * 60
_REMEMBERED_SECONDS = 30 * 24 * 3600  # For so long, an expired job is told apart from an unknown one.
_LIVE = (*UNFINISHED, "done")
_ANONYMOUS: dict[str, Any] = {"name": "", "choices": {}, "error": None, "summary": None}


class Records:
    def __init__(self, database: sa.Engine, settings: Settings) -> None:
        self._database = database
        self._settings = settings

    # What a server does.

    def reserve(self, owner: str, name: str, size: int, choices: Choices) -> str:
        """The record comes before the file, so that no file is ever stored that no record will erase."""
        job_id = secrets.token_hex(16)
        given = {"id": job_id, "owner": owner, "name": name, "size": size, "choices": asdict(choices)}
        fresh = {"state": "receiving", "progress": 0, "attempt": 0, "interruptions": 0, "created_at": Now()}
        waiting = (jobs.c.owner == owner) & jobs.c.state.in_(("receiving", *UNFINISHED))
        with self._database.begin() as connection:
            # One owner's uploads are counted in turn. In SQLite, the insert is the lock.
            connection.execute(sa.select(tokens.c.name).where(tokens.c.digest == owner).with_for_update(key_share=True))
            connection.execute(jobs.insert().values(**given, **fresh, expires_at=Now() + _RECEIVING_SECONDS))
            if connection.execute(sa.select(sa.func.count()).where(waiting)).scalar_one() > self._settings.queued_jobs:
                raise errors.JobError(
                    "too_many_jobs",
                    f"You have {self._settings.queued_jobs} unfinished jobs, which is the limit; wait for one to end.",
                )
        return job_id

    def accept(self, job_id: str) -> Job:
        expires_at = Now() + self._settings.retention_seconds
        receiving = (jobs.c.id == job_id) & (jobs.c.state == "receiving")
        if not (accepted := self._change(receiving, state="queued", sent_at=Now(), expires_at=expires_at)):
            raise errors.StorageError("storage_unavailable", "Storing the file took too long; try again later.")
        return accepted[0]

    def mark_sent(self, job_id: str, sent: bool) -> None:
        self._change(jobs.c.id == job_id, sent_at=Now() if sent else None)

    def withdraw(self, job_id: str) -> None:
        """Cancels an unfinished job and expires any other.

        The files are erased again a little later, in case a worker or a download link was just writing one.
        """
        state = sa.case((jobs.c.state.in_((*UNFINISHED, "cancelled")), "cancelled"), else_="expired")
        finished_at = sa.func.coalesce(jobs.c.finished_at, Now())
        erase_at = Now() + self._settings.lease_seconds
        self._change(jobs.c.id == job_id, state=state, finished_at=finished_at, erase_at=erase_at, **_ANONYMOUS)

    def erase_later(self, owner: str, job_ids: Collection[str], seconds: float | None) -> None:
        """Has these jobs withdrawn after so many seconds. None takes that back."""
        own = (jobs.c.owner == owner) & jobs.c.id.in_(job_ids) & jobs.c.state.in_(_LIVE)
        self._change(own, erase_at=None if seconds is None else Now() + seconds)

    def find(self, job_id: str) -> Job | None:
        return next(iter(self._select(sa.select(jobs).where(jobs.c.id == job_id))), None)

    def owned_by(self, owner: str, limit: int, offset: int) -> list[Job]:
        own = sa.select(jobs).where(jobs.c.owner == owner, jobs.c.state.in_(VISIBLE))
        return self._select(own.order_by(jobs.c.created_at.desc(), jobs.c.id).limit(limit).offset(offset))

    def unfinished_among(self, job_ids: Collection[str]) -> list[str]:
        return self._ids(jobs.c.id.in_(job_ids) & jobs.c.state.in_(UNFINISHED))

    # What a worker does.

    def claim(self, job_id: str) -> Job | None:
        """None if the job is not waiting: another worker has it, or it has ended."""
        queued = (jobs.c.id == job_id) & (jobs.c.state == "queued")
        claimed = self._change(queued, state="running", attempt=jobs.c.attempt + 1, started_at=Now(), heard_at=Now())
        return next(iter(claimed), None)

    def report(self, job: Job, progress: float) -> bool:
        """Renews the lease. False if the job is no longer this attempt's."""
        return bool(self._change(_held(job), progress=progress, heard_at=Now()))

    def finish(self, job: Job, summary: Summary) -> bool:
        return bool(self._end(_held(job), "done", state="done", progress=1, summary=summary))

    def fail(self, job: Job, error: LinemendError) -> bool:
        return bool(self._fail(_held(job), error))

    def interrupt(self, job: Job) -> None:
        """For an attempt whose job process has died."""
        self._try_again(_held(job))

    # What housekeeping does.

    def recover(self, silent_seconds: float) -> None:
        """Queues again the jobs whose workers have gone silent, unless that has happened too often."""
        self._try_again((jobs.c.state == "running") & (jobs.c.heard_at <= Now() - silent_seconds))

    def hand_back(self) -> None:
        """For an orderly stop of the only worker, which is no fault of the document's."""
        self._requeue(jobs.c.state == "running")

    def missing_from_queue(self, queue_is_empty: bool) -> list[str]:
        """Jobs that were never sent, or whose message must be lost: the queue is empty, or a later job has started."""
        started = sa.select(jobs.c.created_at).where(jobs.c.attempt > 0).order_by(jobs.c.created_at.desc()).limit(1)
        passed_over = sa.true() if queue_is_empty else jobs.c.sent_at < started.correlate(None).scalar_subquery()
        lost = passed_over & (jobs.c.sent_at < Now() - self._settings.lease_seconds)
        return self._ids((jobs.c.state == "queued") & (jobs.c.sent_at.is_(None) | lost))

    def forget_queue(self) -> None:
        self._change(jobs.c.state == "queued", sent_at=None)

    def expire(self) -> None:
        over = jobs.c.expires_at <= Now()
        self._fail(over & (jobs.c.state == "queued"), errors.never_started())
        ended = jobs.c.state.in_(("receiving", "done", "failed", "cancelled"))
        self._change(over & ended, state="expired", erase_at=Now(), **_ANONYMOUS)

    def abandoned(self) -> list[str]:
        return self._ids(jobs.c.state.in_(_LIVE) & (jobs.c.erase_at <= Now()), limit=500)

    def past_retention(self) -> list[str]:
        return self._ids(jobs.c.state.not_in(("running", "expired")) & (jobs.c.expires_at <= Now()))

    def due_for_erasing(self) -> list[str]:
        return self._ids(jobs.c.state.in_(("failed", "cancelled", "expired")) & (jobs.c.erase_at <= Now()), limit=500)

    def mark_erased(self, job_id: str) -> None:
        self._change(jobs.c.id == job_id, erase_at=None)

    def forget_old(self) -> None:
        old = (jobs.c.state == "expired") & (jobs.c.expires_at < Now() - _REMEMBERED_SECONDS)
        with self._database.begin() as connection:
            connection.execute(jobs.delete().where(old, jobs.c.erase_at.is_(None)))

    def _try_again(self, interrupted: Condition) -> None:
        last_chance = jobs.c.interruptions + 1 >= self._settings.attempts
        self._fail(interrupted & last_chance, errors.worker_lost())
        self._requeue(interrupted & ~last_chance, interruptions=jobs.c.interruptions + 1)

    def _requeue(self, condition: Condition, **values: Any) -> None:
        self._change(condition, state="queued", progress=0, sent_at=None, started_at=None, **values)

    def _fail(self, condition: Condition, error: LinemendError) -> list[Job]:
        """A failed job has nothing to download, so its upload is not kept."""
        reason = {"code": error.code, "message": error.message}
        return self._end(condition, error.code, state="failed", error=reason, erase_at=Now())

    def _end(self, condition: Condition, outcome: str, **values: Any) -> list[Job]:
        expires_at = Now() + self._settings.retention_seconds
        with self._database.begin() as connection:
            ended = _update(connection, condition, finished_at=Now(), expires_at=expires_at, **values)
            for job in ended:
                seconds = job.finished_at - job.started_at if job.finished_at and job.started_at else 0
                key = {"outcome": outcome, "bucket": bisect.bisect_left(DURATION_BUCKETS, seconds)}
                add_to_totals(connection, outcomes, key, jobs=1, seconds=seconds)
        return ended

    def _change(self, condition: Condition, **values: Any) -> list[Job]:
        with self._database.begin() as connection:
            return _update(connection, condition, **values)

    def _select(self, query: sa.Select[Any]) -> list[Job]:
        with self._database.connect() as connection:
            return [Job.from_row(row) for row in connection.execute(query)]

    def _ids(self, condition: Condition, limit: int | None = None) -> list[str]:
        query = sa.select(jobs.c.id).where(condition).order_by(jobs.c.created_at).limit(limit)
        with self._database.connect() as connection:
            return list(connection.scalars(query))


def _update(connection: sa.Connection, condition: Condition, **values: Any) -> list[Job]:
    return [
        Job.from_row(row) for row in connection.execute(jobs.update().where(condition).values(values).returning(jobs))
    ]


def _held(job: Job) -> Condition:
    return (jobs.c.id == job.id) & (jobs.c.state == "running") & (jobs.c.attempt == job.attempt)
