"""Who is asking, and which jobs they may see."""

import re
import time

from apiflask import HTTPTokenAuth
from flask import request

from linemend_server.auth.tokens import Token
from linemend_server.parts import parts
from linemend_worker.errors import JobError
from linemend_worker.job import UNFINISHED, Job

_JOB_ID = re.compile("[0-9a-f]{32}")


class _Bearer(HTTPTokenAuth):
    def authenticate(self, *_: object) -> Token | None:
        """Reads the header itself, because Werkzeug takes a token with "=" inside it for a list of parameters."""
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        return parts().tokens.verify(secret.strip()) if scheme.lower() == "bearer" else None


auth = _Bearer()


def caller() -> Token:
    token = auth.current_user
    assert isinstance(token, Token), "This route must require a token."
    return token


def own_record(job_id: str) -> Job:
    """Someone else's job looks exactly like one that never existed."""
    job = parts().service.records.find(job_id) if _JOB_ID.fullmatch(job_id) else None
    if not job or job.owner != caller().owner or job.state == "receiving":
        raise JobError("job_not_found", "There is no such job; check its id, or send the document again.")
    return job


def own_job(job_id: str) -> Job:
    job = own_record(job_id)
    if job.state == "expired" or (job.state not in UNFINISHED and job.expires_at <= time.time()):
        raise JobError("job_expired", "This job's files have been erased; send the document again.")
    return job


def finished_job(job_id: str) -> Job:
    job = own_job(job_id)
    if job.error:
        raise JobError("job_not_done", f"This job failed. {job.error['message']}")
    if job.state != "done":
        advice = "wait until it is done" if job.state in UNFINISHED else "send the document again"
        raise JobError("job_not_done", f"This job is {job.state}; {advice}.")
    return job
