"""What the routes work with."""

from flask import current_app

from linemend_server.auth.links import Links
from linemend_server.auth.tokens import Tokens
from linemend_server.jobs.results import Results
from linemend_server.jobs.waiting import Waiting
from linemend_server.operations import housekeeping
from linemend_server.operations.metrics import Metrics
from linemend_server.operations.readiness import Readiness
from linemend_server.preview.previews import Previews
from linemend_server.searches import Searches
from linemend_worker.isolation import memory
from linemend_worker.service import Service


class Parts:
    def __init__(self, service: Service) -> None:
        self.service = service
        self.tokens = Tokens(service.database)
        self.results = Results(service.storage)
        self.previews = Previews(self.results, service.settings)
        self.searches = Searches(service.settings.lexicon)
        self.links = Links(service)
        self.waiting = Waiting(service.records)
        self.metrics = Metrics(service)
        self.readiness = Readiness(service)

    def start_housekeeping(self) -> None:
        settings = self.service.settings
        housekeeping.repeat("Recovering jobs", self.service.recover_jobs, min(2, settings.lease_seconds / 4))
        housekeeping.repeat("Erasing files", self._erase_expired, min(5, settings.retention_seconds / 4))
        housekeeping.repeat("Releasing memory", memory.release, 5)

    def _erase_expired(self) -> None:
        self.service.erase_expired()
        self.links.erase_expired()
        self.previews.erase_abandoned()


def parts() -> Parts:
    found: Parts = current_app.extensions["linemend"]
    return found
