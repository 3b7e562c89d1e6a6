"""The long-lived objects that the routes work with."""

from flask import current_app

from linemend_server.auth.links import Links
from linemend_server.auth.tokens import Tokens
from linemend_server.jobs.long_polls import LongPolls
from linemend_server.jobs.results import Results
from linemend_server.lexicon_searches import Searches
from linemend_server.operations import housekeeping
from linemend_server.operations.metrics import Metrics
from linemend_server.operations.readiness import Readiness
from linemend_server.preview.previews import Previews
from linemend_worker.isolation import memory
from linemend_worker.service import Service


class Parts:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.tokens = Tokens(service.database)
        self.results = Results(service)
        self.previews = Previews(self.results, service.settings)
        self.searches = Searches(service.settings.lexicon)
        self.links = Links(service)
        self.long_polls = LongPolls(service.records)
        self.metrics = Metrics(service)
        self.readiness = Readiness(service)

    def start_housekeeping(self) -> None:
        settings = self.service.settings
        housekeeping.repeat("Recovering jobs", self.service.recover_jobs, min(2, settings.lease_seconds / 4))
        housekeeping.repeat("Erasing files", self._erase_expired, min(5, settings.retention_seconds / 4))
        housekeeping.repeat("Releasing memory", self._release_memory, 5)

    def _release_memory(self) -> None:
        self.service.processes.stop_spare()
        memory.release()

    def _erase_expired(self) -> None:
        self.service.erase_expired()
        self.links.erase_expired()
        self.previews.erase_abandoned()


def parts() -> Parts:
    found: Parts = current_app.extensions["linemend"]
    return found
