"""Repeats the server's chores in the background."""

import logging
import threading
import time
from collections.abc import Callable

from linemend_worker.logs import describe

log = logging.getLogger(__name__)


def repeat(name: str, chore: Callable[[], None], seconds: float) -> None:
    """Each chore has its own thread, so that slow storage cannot hold up recovery. An outage is logged once."""

    def forever() -> None:
        failing = False
        while True:
            try:
                chore()
                if failing:
                    log.info("%s works again", name)
                failing = False
            except Exception as error:
                if not failing:
                    log.warning("%s is held up (%s), and will keep trying", name, describe(error))
                failing = True
            time.sleep(seconds)

    threading.Thread(target=forever, name=name, daemon=True).start()
