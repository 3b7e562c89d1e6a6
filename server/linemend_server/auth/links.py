"""Short-lived links, for downloads that cannot send a header.

The file is made when the link is, so that a failure reaches a program that can explain it, and not a browser tab.
"""

import secrets

import sqlalchemy as sa

from linemend.errors import LinemendError
from linemend_server.auth.tokens import Token, digest_of
from linemend_server.jobs.results import File
from linemend_worker.job import Job
from linemend_worker.service import Service
from linemend_worker.store.database import Now
from linemend_worker.store.tables import links

LINK_SECONDS = 300


class Links:
    def __init__(self, service: Service) -> None:
        self._database = service.database
        self._records = service.records
        self._files = service.storage

    def make(self, token: Token, job: Job, file: File) -> str:
        """Returns the link's secret. The row comes before the file, so that the file is sure to be erased."""
        secret = secrets.token_urlsafe(32)
        digest = digest_of(secret)
        row = {"digest": digest, "token": token.digest, "job": job.id, "suffix": file.suffix}
        with file.content:
            with self._database.begin() as connection:
                connection.execute(links.insert().values(**row, expires_at=Now() + LINK_SECONDS))
            self._files.write(job.id, _file_name(digest), file.content.read())
        return secret

    def follow(self, secret: str) -> tuple[Job, File]:
        alive = (links.c.expires_at > Now()) & links.c.token.is_not(None)
        with self._database.connect() as connection:
            link = connection.execute(sa.select(links).where(links.c.digest == digest_of(secret), alive)).first()
        job = self._records.find(link.job) if link else None
        if not link or not job or job.state != "done":
            raise LinemendError("link_not_found", "This link is wrong or too old; go back and download again.")
        return job, File(*self._files.open(job.id, _file_name(link.digest)), link.suffix)

    def erase_expired(self) -> None:
        with self._database.connect() as connection:
            expired = connection.execute(sa.select(links).where(links.c.expires_at <= Now())).all()
        for link in expired:
            job = self._records.find(link.job)
            self._files.erase(link.job, _file_name(link.digest) if job and job.state == "done" else "")
            with self._database.begin() as connection:
                connection.execute(links.delete().where(links.c.digest == link.digest))


def _file_name(digest: str) -> str:
    return f"link-{digest}"
