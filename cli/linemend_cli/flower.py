"""`linemend flower`: the dashboard of workers, queue and jobs."""

import argparse

from linemend.errors import UsageError
from linemend_cli.service_options import add_address
from linemend_worker.logs import start_logging
from linemend_worker.settings import Settings, variable
from linemend_worker.tasks.dashboard import USER, open_dashboard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_address(parser, port=5555)
    parser.epilog = f"The user is {USER}, and the password is LINEMEND_FLOWER_PASSWORD."


def run(arguments: argparse.Namespace) -> int:
    settings = Settings.from_environment()
    settings.require_broker()
    if not (password := variable("FLOWER_PASSWORD")):
        raise UsageError("no_password", "Flower needs a password; set LINEMEND_FLOWER_PASSWORD.")
    start_logging()
    dashboard, port = open_dashboard(settings, arguments.host, arguments.port, password)
    print(f"Flower is at http://{arguments.host}:{port} for the user {USER}", flush=True)
    try:
        dashboard.start()
    finally:
        dashboard.stop()
    return 0
