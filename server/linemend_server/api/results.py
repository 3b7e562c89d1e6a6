"""What a finished job gives: suggestions, text, documents, previews and links."""

from typing import Any, BinaryIO

from apiflask import APIBlueprint, FileSchema
from flask import Response, request, send_file, url_for

from linemend import LinemendError, Merge
from linemend.formats.registry import MEDIA_TYPES
from linemend_server.api import schemas
from linemend_server.api.guards import auth, caller, finished_job
from linemend_server.auth.links import LINK_SECONDS
from linemend_server.jobs import file_names
from linemend_server.jobs.results import File, Selection
from linemend_server.parts import parts
from linemend_worker.job import Job
from linemend_worker.store import storage

blueprint = APIBlueprint("results", __name__)

_CONTENT_TYPES = MEDIA_TYPES | {".jsonl": "application/jsonl"}
_needs_finished_job = blueprint.doc(responses=[409, 410])
_gives_document = blueprint.output(FileSchema(), content_type="*/*")


@blueprint.before_request
def _insist_on_json() -> None:
    """Any other body would be ignored, and the caller would get suggestions that they had switched off."""
    if (request.content_length or "Transfer-Encoding" in request.headers) and not request.is_json:
        raise LinemendError("bad_request", "The body must be JSON; send it with Content-Type: application/json.")


@blueprint.get("/jobs/<job_id>/suggestions")
@blueprint.auth_required(auth)
@blueprint.output(schemas.Suggestions)
@_needs_finished_job
def suggestions(job_id: str) -> Response:
    """Get the suggestions, and notices of what could not be mended"""
    parts().results.open_ahead(job := finished_job(job_id))
    return _stored_json(job, storage.SUGGESTIONS)


@blueprint.get("/jobs/<job_id>/paragraphs")
@blueprint.auth_required(auth)
@blueprint.output(schemas.Paragraphs)
@_needs_finished_job
def paragraphs(job_id: str) -> Response:
    """Get the original text, which the suggestions' places refer to"""
    return _stored_json(finished_job(job_id), storage.PARAGRAPHS)


@blueprint.post("/jobs/<job_id>/merges")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Only, arg_name="chosen")
@blueprint.output(schemas.Merges)
@_needs_finished_job
def merges(job_id: str, chosen: dict[str, Any]) -> dict[str, list[Merge]]:
    """See which paragraphs would become one, and with what layout"""
    return {"merges": parts().results.merges(finished_job(job_id), chosen.get("only"))}


@blueprint.get("/jobs/<job_id>/document")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Form, location="query", arg_name="chosen")
@_gives_document
@_needs_finished_job
def document(job_id: str, chosen: dict[str, Any]) -> Response:
    """Download the document with the sure suggestions"""
    return _document(job_id, Selection(**chosen))


@blueprint.post("/jobs/<job_id>/document")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Selection, arg_name="chosen")
@_gives_document
@_needs_finished_job
def chosen_document(job_id: str, chosen: dict[str, Any]) -> Response:
    """Download the document with the suggestions that you choose"""
    return _document(job_id, Selection(**chosen))


@blueprint.get("/jobs/<job_id>/sentences")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Splitting, location="query", arg_name="chosen")
@_gives_document
@_needs_finished_job
def sentences(job_id: str, chosen: dict[str, Any]) -> Response:
    """Download the repaired text, a sentence on each line"""
    return _sentences(job_id, chosen)


@blueprint.post("/jobs/<job_id>/sentences")
@blueprint.auth_required(auth)
@blueprint.input(schemas.ChosenSplitting, arg_name="chosen")
@_gives_document
@_needs_finished_job
def chosen_sentences(job_id: str, chosen: dict[str, Any]) -> Response:
    """Download the sentences, with the suggestions that you choose"""
    return _sentences(job_id, chosen)


@blueprint.get("/jobs/<job_id>/preview")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Form(only=["accept"]), location="query", arg_name="chosen")
@blueprint.output(FileSchema(), content_type="application/pdf")
@blueprint.doc(responses=[409, 410, 501])
def preview(job_id: str, chosen: dict[str, Any]) -> Response:
    """Download the repaired document as a PDF"""
    job = finished_job(job_id)
    return _download(job, parts().previews.pdf(job, Selection(**chosen)))


@blueprint.post("/jobs/<job_id>/links")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Selection, arg_name="chosen")
@blueprint.output(schemas.Link, status_code=201)
@_needs_finished_job
def make_link(job_id: str, chosen: dict[str, Any]) -> dict[str, Any]:
    """Make a short-lived link to the document"""
    job = finished_job(job_id)
    secret = parts().links.make(caller(), job, parts().results.document(job, Selection(**chosen)))
    return {"url": url_for(".follow_link", secret=secret), "expires_in": LINK_SECONDS}


@blueprint.get("/downloads/<secret>")
@_gives_document
def follow_link(secret: str) -> Response:
    """Download by a link, with no token"""
    return _download(*parts().links.follow(secret))


def _document(job_id: str, selection: Selection) -> Response:
    job = finished_job(job_id)
    return _download(job, parts().results.document(job, selection))


def _sentences(job_id: str, chosen: dict[str, Any]) -> Response:
    job = finished_job(job_id)
    return _download(job, parts().results.sentences(job, **chosen))


def _stored_json(job: Job, name: str) -> Response:
    return _stream(*parts().service.storage.open(job.id, name), "application/json")


def _download(job: Job, file: File) -> Response:
    content_type = _CONTENT_TYPES[file.suffix]
    # Text that was sent as text keeps its encoding, whatever that is. Text made from anything else is UTF-8.
    if content_type.startswith("text/") and job.summary and not MEDIA_TYPES[job.summary["suffix"]].startswith("text/"):
        content_type += "; charset=utf-8"
    return _stream(file.content, file.size, content_type, file_names.of_result(job.name, file.suffix))


def _stream(content: BinaryIO, size: int, content_type: str, name: str | None = None) -> Response:
    response = send_file(content, content_type, as_attachment=bool(name), download_name=name, conditional=False)
    response.content_type, response.content_length = content_type, size
    return response
