"""Flower, read-only and behind a password."""

import signal
import sys

from flower.app import Flower
from flower.options import options
from flower.urls import settings as web_settings
from flower.views.monitor import Metrics
from tornado.web import authenticated

from linemend_worker.errors import cannot_listen
from linemend_worker.settings import Settings
from linemend_worker.tasks.broker import celery_app

USER = "admin"


class _GuardedMetrics(Metrics):  # type: ignore[misc]
    """Flower leaves its metrics, with the workers' names, open to anyone."""

    get = authenticated(Metrics.get)


def open_dashboard(settings: Settings, host: str, port: int, password: str) -> tuple[Flower, int]:
    """Flower's own command is not used, because it runs any `flowerconfig.py` that it finds in the current folder."""
    options.address, options.port = host, port
    options.basic_auth = [f"{USER}:{password}"]
    options.read_only = True
    options.max_tasks = 10_000
    options.tasks_columns = "args,state,result,exception,received,runtime,worker"
    dashboard = Flower(capp=celery_app(settings), options=options, **web_settings)
    dashboard.add_handlers(".*", [("/metrics", _GuardedMetrics)])
    try:
        port = dashboard.start_http_server()
    except OSError as error:
        raise cannot_listen(host, port) from error
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    return dashboard, port
