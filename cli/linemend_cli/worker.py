"""`linemend worker`: takes jobs from Redis."""

import argparse

from linemend.errors import LinemendError
from linemend_cli.cores import usable_cores
from linemend_cli.options import count
from linemend_cli.service_options import add_data_dir
from linemend_worker.logs import start_logging
from linemend_worker.settings import Settings
from linemend_worker.tasks import workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    cores = usable_cores()
    parser.add_argument(
        "--concurrency", type=count, default=cores, metavar="N", help="jobs at once (default: one for each core)"
    )
    parser.add_argument("--name", default="linemend", help="tells apart workers on one machine (default: linemend)")
    parser.add_argument("--check", action="store_true", help="only ask whether that worker answers, for a health check")
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    settings = Settings.from_environment(arguments.data_dir)
    settings.require_broker()
    if not arguments.check:
        start_logging()
        return workers.run_worker(settings, arguments.name, arguments.concurrency)
    if not workers.answers_ping(settings, arguments.name):
        raise LinemendError("no_answer", "The worker does not answer; check that it and Redis are running.")
    return 0
