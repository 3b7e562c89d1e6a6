"""What the Word pane asks while it makes a job's edits in the open document."""

import io
import json
import threading
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, get_args

from apiflask import APIBlueprint, FileSchema, Schema
from apiflask.fields import File
from flask import Response, request, send_file
from marshmallow import ValidationError, fields
from marshmallow.validate import Length, OneOf

from linemend.formats.docx.in_word.protocol import PLACEHOLDER, MarkKind
from linemend.formats.registry import MEDIA_TYPES
from linemend_server.addin.assets import FOLDER
from linemend_server.api.guards import auth, finished_job
from linemend_server.jobs.turns import taking_turns
from linemend_server.parts import parts
from linemend_worker.job import Job
from linemend_worker.work import in_word, preparing

blueprint = APIBlueprint("word", __name__)

_QUESTION_BYTES = 16 * 1024 * 1024
_in_memory = threading.Semaphore(4)  # Other documents wait in the temporary files that they arrived in.


def _ids(**options: Any) -> fields.List[int]:
    return fields.List(fields.Integer(strict=True), **options)


class _Question(Schema):
    ids = _ids(data_key="only", attribute="only", required=True)


class _PlanQuestion(_Question):
    marks = fields.List(fields.String(validate=OneOf(get_args(MarkKind))), load_default=get_args(MarkKind))


class _ComparisonQuestion(_Question):
    stretches = fields.List(_ids(validate=Length(equal=2)), required=True)


class _JsonFile(File):
    """JSON in a file part, since a long list of ids is more than a form field may hold."""

    def __init__(self, schema: type[Schema]) -> None:
        names = ", ".join(field.data_key or name for name, field in schema().fields.items())
        super().__init__(required=True, metadata={"description": f"A JSON object: {names}."})  # type: ignore[no-untyped-call]
        self._schema = schema

    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        try:
            question = json.loads(super()._deserialize(value, *arguments, **options).read(_QUESTION_BYTES))  # type: ignore[no-untyped-call]
        except (ValueError, RecursionError) as error:
            raise ValidationError("Not JSON.") from error
        return self._schema().load(question)


def _takes_document_and(question: type[Schema], name: str) -> Callable[..., Any]:
    form: dict[str, Any] = {"file": File(required=True), "question": _JsonFile(question)}  # type: ignore[no-untyped-call]

    def decorate(route: Callable[..., Any]) -> Callable[..., Any]:
        with_form = blueprint.input(form, location="files", schema_name=name, arg_name="form")(route)

        @wraps(with_form)
        def for_own_job(job_id: str) -> Any:
            return with_form(job=finished_job(job_id))  # No document is read for a job that is not the caller's.

        return for_own_job

    return decorate


class Change(Schema):
    paragraph = fields.Integer()
    old = fields.Dict()
    new = fields.Dict()


class NewMark(Schema):
    kind = fields.String(validate=OneOf(get_args(MarkKind)))
    xml = fields.String()


class Joint(Schema):
    last = fields.Integer()
    changes = fields.List(fields.Nested(Change))
    final = fields.Dict()
    new_mark = fields.Nested(NewMark, allow_none=True)


class Passage(Schema):
    first = fields.Integer()
    last = fields.Integer()
    suggestions = _ids()
    joints = fields.List(fields.Nested(Joint))


class Plan(Schema):
    passages = fields.List(fields.Nested(Passage))
    changed = _ids()
    unsettable = _ids()
    package = fields.List(fields.String(), allow_none=True)
    placeholder = fields.Constant(PLACEHOLDER)


class Verdict(Schema):
    tracked = fields.Boolean()
    text = fields.Boolean()
    settings = fields.Boolean()
    added = fields.Integer()


class Comparison(Schema):
    verdicts = fields.List(fields.Nested(Verdict))


class Difference(Schema):
    difference = fields.String(allow_none=True)


class Revisions(Schema):
    revisions = fields.Boolean()


_needs_finished_job = blueprint.doc(responses=[409, 410, 413, 422])


@blueprint.before_request
def _allow_for_upload() -> None:
    request.max_content_length = parts().service.settings.upload_bytes + _QUESTION_BYTES


@blueprint.get("/jobs/<job_id>/word/revisions")
@blueprint.auth_required(auth)
@blueprint.output(Revisions)
@_needs_finished_job
def revisions(job_id: str) -> dict[str, bool]:
    """See whether the main text already has tracked changes"""
    return {"revisions": parts().results.run(finished_job(job_id), in_word.has_revisions)}


@blueprint.post("/jobs/<job_id>/word/plan")
@blueprint.auth_required(auth)
@_takes_document_and(_PlanQuestion, "PlanForm")
@blueprint.output(Plan)
@_needs_finished_job
def plan(job: Job, form: dict[str, Any]) -> Any:
    """See which suggestions can be made in the open document, and how"""
    return _ask(job, in_word.plan, form, "only", "marks")


@blueprint.post("/jobs/<job_id>/word/comparison")
@blueprint.auth_required(auth)
@_takes_document_and(_ComparisonQuestion, "ComparisonForm")
@blueprint.output(Comparison)
@_needs_finished_job
def comparison(job: Job, form: dict[str, Any]) -> dict[str, Any]:
    """See whether stretches of the open document hold these suggestions as tracked changes"""
    return {"verdicts": _ask(job, in_word.compare, form, "only", "stretches")}


@blueprint.post("/jobs/<job_id>/word/difference")
@blueprint.auth_required(auth)
@_takes_document_and(_Question, "DifferenceForm")
@blueprint.output(Difference)
@_needs_finished_job
def difference(job: Job, form: dict[str, Any]) -> dict[str, Any]:
    """See where the open document first differs from the repaired one"""
    return {"difference": _ask(job, in_word.difference, form, "only")}


@blueprint.get("/word/sample")
@blueprint.auth_required(auth)
@blueprint.output(FileSchema(), content_type=MEDIA_TYPES[".docx"])
def sample() -> Response:
    """Download the document that the pane tests Word with"""
    zipped = parts().results.run_apart(
        partial(preparing.zipped, (FOLDER / "pane/word/selftest/sample.xml").read_bytes())
    )
    return send_file(io.BytesIO(zipped), MEDIA_TYPES[".docx"])


def _ask(job: Job, function: Callable[..., Any], form: dict[str, Any], *names: str) -> Any:
    with taking_turns(_in_memory):
        return parts().results.run(job, function, form["file"].read(), *(form["question"][name] for name in names))
