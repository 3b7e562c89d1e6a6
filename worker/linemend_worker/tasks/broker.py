"""The Celery app, on Redis or in memory. A message holds a job's id and nothing else, and may be lost or repeated."""

import logging
from typing import Any

from celery import Celery

from linemend_worker.logs import describe
from linemend_worker.settings import Settings

TASK = "linemend.repair"
QUEUE = "linemend"

log = logging.getLogger(__name__)


def celery_app(settings: Settings) -> Celery:
    app = Celery("linemend", set_as_current=False, fixups=[])
    url = settings.broker_url or "memory://localhost"
    redelivery = 2 * settings.deadline_seconds + 20  # Long after any attempt has ended.
    redis_options = {"visibility_timeout": redelivery, "socket_connect_timeout": 2, "socket_keepalive": True}
    app.conf.update(
        broker_url=url,
        # These two outrank CELERY_BROKER_URL, which may be set for some other program.
        broker_read_url=url,
        broker_write_url=url,
        broker_transport_options=redis_options if settings.broker_url else {"polling_interval": 0.02},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_publish_retry=False,
        # With a prefetch of one, this keeps a short job from being reserved behind a long one.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_send_task_events=bool(settings.broker_url),
        worker_enable_remote_control=bool(settings.broker_url),
    )
    return app


class Broker:
    """The sending side. It gives up at once when Redis is away: a request is waiting, and housekeeping retries."""

    def __init__(self, settings: Settings) -> None:
        self._app = celery_app(settings)
        self._app.conf.broker_transport_options |= {"max_retries": 0, "socket_timeout": 2}

    def send(self, job_id: str) -> bool:
        try:
            self._app.send_task(TASK, (job_id,), ignore_result=True)
        except Exception as error:  # Kombu wraps only some of Redis's errors.
            log.warning("Job %s will be queued when the broker is back (%s)", job_id, describe(error))
            return False
        return True

    def length(self) -> int:
        with self._app.connection_for_write() as connection:
            channel: Any = connection.default_channel
            return int(channel.queue_declare(QUEUE).message_count)
