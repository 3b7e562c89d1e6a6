"""Sending, watching, listing and deleting jobs."""

import os
import threading
from functools import partial
from typing import Any

from apiflask import APIBlueprint
from flask import request, url_for
from marshmallow import RAISE
from werkzeug.exceptions import RequestEntityTooLarge

from linemend_server.api import schemas
from linemend_server.api.guards import auth, caller, own_job, own_record
from linemend_server.jobs import file_names
from linemend_server.jobs.turns import taking_turns
from linemend_server.parts import parts
from linemend_worker.job import UNFINISHED, Choices, Job
from linemend_worker.work.preparing import without_password

blueprint = APIBlueprint("jobs", __name__)

_FORM_BYTES = 16 * 1024  # What multipart and the options add to the file.
_in_memory = threading.Semaphore(8)  # Other uploads wait in the temporary files that they arrived in.


@blueprint.before_request
def _allow_for_upload() -> None:
    request.max_content_length = parts().service.settings.upload_bytes + _FORM_BYTES


@blueprint.post("/jobs")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Upload, location="files", arg_name="form", unknown=RAISE)
@blueprint.output(schemas.Job, status_code=202)
@blueprint.doc(responses=[413, 422, 429, 503, 507])
def submit(form: dict[str, Any]) -> tuple[Job, dict[str, str]]:
    """Send a document

    Takes Word documents, Flat OPC, PDFs, Markdown and text. `Location` is the address to poll.
    """
    service, upload = parts().service, form.pop("file")
    name, password = file_names.tidy(upload.filename), form.pop("password", None)
    (choices := Choices(**form)).check()
    if upload.seek(0, os.SEEK_END) > service.settings.upload_bytes:
        raise RequestEntityTooLarge
    upload.seek(0)
    with taking_turns(_in_memory):
        data = upload.read()
        if password:  # It is used here and now, so that it reaches neither the records nor the queue.
            data = parts().results.run_apart(partial(without_password, data, name, password))
        job = service.submit(caller().owner, name, data, choices)
    return job, {"Location": url_for(".show", job_id=job.id)}


@blueprint.get("/jobs")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Page, location="query", arg_name="page")
@blueprint.output(schemas.Jobs)
def list_own(page: dict[str, int]) -> dict[str, list[Job]]:
    """List your jobs, newest first"""
    return {"jobs": parts().service.records.owned_by(caller().owner, **page)}


@blueprint.get("/jobs/<job_id>")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Wait, location="query", arg_name="query")
@blueprint.output(schemas.Job)
@blueprint.doc(responses=[410])
def show(job_id: str, query: dict[str, float]) -> Job:
    """See a job's state and progress"""
    job = own_job(job_id)
    if job.state not in UNFINISHED or not query["wait"]:
        return job
    parts().long_polls.until_ended(job.id, min(query["wait"], schemas.LONGEST_WAIT_SECONDS))
    return own_job(job_id)


@blueprint.delete("/jobs/<job_id>")
@blueprint.auth_required(auth)
@blueprint.output({}, status_code=204)
def delete(job_id: str) -> str:
    """Cancel a job and erase its files"""
    parts().service.delete(own_record(job_id).id)
    return ""
