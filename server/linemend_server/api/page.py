"""What the web page needs beyond one job's file: plain text, one ZIP of many results, and erasing once it is left."""

import tempfile
from typing import Any

from apiflask import APIBlueprint, FileSchema, Schema
from flask import Response, send_file
from marshmallow import fields
from marshmallow.validate import Length, Range

from linemend_server.api import schemas
from linemend_server.api.guards import auth, caller, finished_job
from linemend_server.jobs import file_names
from linemend_server.jobs.archives import Archive
from linemend_server.jobs.results import Selection
from linemend_server.parts import parts
from linemend_worker.work import rendering

blueprint = APIBlueprint("page", __name__)

_MOST_JOBS = 1000


class Text(Schema):
    text = fields.String()


class Archived(schemas.Selection):
    id = fields.String(required=True)


class Note(Schema):
    name = fields.String(required=True)
    text = fields.String(required=True)


class ArchiveContents(Schema):
    jobs = fields.List(fields.Nested(Archived), required=True, validate=Length(1, _MOST_JOBS))
    note = fields.Nested(Note, load_default=None, metadata={"description": "A text file to add."})


class JobIds(Schema):
    jobs = fields.List(fields.String(validate=Length(equal=32)), required=True, validate=Length(max=_MOST_JOBS))


class Release(JobIds):
    seconds = fields.Float(required=True, validate=Range(0, 24 * 3600))


@blueprint.post("/jobs/<job_id>/text")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Only, arg_name="chosen")
@blueprint.output(Text)
@blueprint.doc(responses=[409, 410, 422])
def text(job_id: str, chosen: dict[str, Any]) -> dict[str, str]:
    """Get the repaired text, a paragraph on each line"""
    return {"text": parts().results.run(finished_job(job_id), rendering.text, chosen.get("only"))}


@blueprint.post("/archives")
@blueprint.auth_required(auth)
@blueprint.input(ArchiveContents, arg_name="contents")
@blueprint.output(FileSchema(), content_type="application/zip")
@blueprint.doc(responses=[404, 409, 410, 422])
def archive(contents: dict[str, Any]) -> Response:
    """Download several documents as one ZIP file"""
    wanted = [(finished_job(each.pop("id")), Selection(**each)) for each in contents["jobs"]]
    output = tempfile.TemporaryFile()  # noqa: SIM115 - The response closes it.
    try:
        with Archive(output) as files:
            for job, selection in wanted:
                file = parts().results.document(job, selection)
                with file.content:
                    files.add(file_names.of_result(job.name, file.suffix), file.content)
            if note := contents["note"]:
                files.add_text(file_names.tidy(note["name"]), note["text"])
    except BaseException:
        output.close()
        raise
    output.seek(0)
    return send_file(output, "application/zip", as_attachment=True, download_name="linemend.zip", conditional=False)


@blueprint.post("/jobs/release")
@blueprint.auth_required(auth)
@blueprint.input(Release, arg_name="release")
@blueprint.output({}, status_code=204)
def release(release: dict[str, Any]) -> str:
    """Have jobs erased after some seconds, unless they are kept meanwhile"""
    parts().service.records.erase_later(caller().owner, release["jobs"], release["seconds"])
    return ""


@blueprint.post("/jobs/keep")
@blueprint.auth_required(auth)
@blueprint.input(JobIds, arg_name="kept")
@blueprint.output({}, status_code=204)
def keep(kept: dict[str, Any]) -> str:
    """Take back a release"""
    parts().service.records.erase_later(caller().owner, kept["jobs"], None)
    return ""
