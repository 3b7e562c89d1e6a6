"""The one Celery task, which is the same on a laptop and in a cluster."""

import logging
import time

from celery import Celery

from linemend.errors import LinemendError
from linemend_worker.isolation import memory
from linemend_worker.logs import describe
from linemend_worker.service import Service
from linemend_worker.tasks.attempt import Attempt
from linemend_worker.tasks.broker import TASK

log = logging.getLogger(__name__)


class JobFailed(Exception):
    """Shows a failure in Flower, by its code alone."""


def add_task(app: Celery, service: Service, threads: int) -> None:
    app.set_default()  # Celery looks a task up in the default app, and not in its worker's.

    @app.task(name=TASK, shared=False, throws=(JobFailed,))
    def repair(job_id: str) -> str:
        started = time.monotonic()
        ending, succeeded = _run(service, job_id, threads)
        log.info("Job %s: %s (%.2f s)", job_id, ending, time.monotonic() - started)
        memory.release()
        if not succeeded:
            raise JobFailed(ending)
        return ending


def _run(service: Service, job_id: str, threads: int) -> tuple[str, bool]:
    """Lets no exception through, because Celery would publish its message."""
    if service.processes.closed:
        return "left for the next start", True
    try:
        if not (job := service.records.claim(job_id)):
            known = service.records.find(job_id) is not None
            return ("no longer waiting" if known else "not in this worker's database; give it the server's"), known
        outcome = Attempt(service, job, threads).run()
    except LinemendError as error:
        return error.code, False
    except Exception as error:
        return describe(error), False
    if isinstance(outcome, LinemendError):
        return outcome.code, False
    return (f"done, {outcome['suggestions']} suggestions" if outcome else "withdrawn"), True
