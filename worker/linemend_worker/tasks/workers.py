"""The two ways to run the task: inside the server, or in a worker that listens to Redis.

Either way a thread runs the task, and hands the document to a job process.
"""

import logging
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from celery import signals

from linemend import Options
from linemend_worker.service import Service
from linemend_worker.settings import Settings
from linemend_worker.tasks.broker import celery_app
from linemend_worker.tasks.task import add_task
from linemend_worker.work.repairing import warm_up

log = logging.getLogger(__name__)


def start_inside_server(service: Service) -> None:
    """The queue and the worker both died with the last server, so every unfinished job starts again."""
    threads = 0  # One job runs at a time, so it may use every core.
    _start_processes(service, 1, threads)
    service.records.recover(silent_seconds=0)
    service.records.forget_queue()
    app = celery_app(service.settings)
    add_task(app, service, threads)
    worker = app.WorkController(pool="solo", without_heartbeat=True, without_mingle=True, without_gossip=True)

    def work() -> None:
        worker.start()
        log.critical("The worker has stopped; the server stops too, since it could only queue jobs for ever")
        os._exit(1)

    threading.Thread(target=work, name="worker", daemon=True).start()


def run_worker(settings: Settings, name: str, jobs_at_once: int) -> int:
    """Works until it is told to stop, and returns the exit code."""
    threads = 1  # There is a job process for each core.
    service = Service(settings)
    _start_processes(service, jobs_at_once, threads)
    app = celery_app(settings)
    add_task(app, service, threads)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # Any receiver keeps Celery from replacing ours.
    signals.worker_ready.connect(lambda **_: log.info("The worker is ready for jobs"), weak=False)
    worker = app.Worker(
        hostname=_node(name),
        pool="threads",
        concurrency=jobs_at_once,
        quiet=True,
        without_mingle=True,
        without_gossip=True,
    )
    try:
        worker.start()
    finally:
        service.processes.close()
    return int(worker.exitcode or 0)


def answers_ping(settings: Settings, name: str) -> bool:
    app = celery_app(settings)
    app.conf.broker_transport_options |= {"max_retries": 0}
    try:
        return bool(app.control.ping([_node(name)], timeout=5, limit=1))
    except Exception:  # Kombu wraps only some of Redis's errors.
        return False


def _node(name: str) -> str:
    return f"{name}@{socket.gethostname()}"


def _start_processes(service: Service, count: int, threads: int) -> None:
    """A wrong model is then refused at the start, and not at the first job."""
    work = partial(warm_up, Options(model=service.settings.model, threads=threads))
    with ThreadPoolExecutor(count) as starters:
        list(starters.map(service.processes.run, [work] * count))
