"""The shapes of requests and answers. They check the input, and the OpenAPI document is made from them."""

from datetime import UTC, datetime
from typing import Any, get_args, get_type_hints

from apiflask import Schema
from apiflask.fields import File
from marshmallow import fields
from marshmallow.validate import Length, OneOf, Range

from linemend._support import limits
from linemend.document.blocks import Layout as LayoutFields
from linemend.document.blocks import Story
from linemend.document.suggestions import DOUBTS, NOTICES, REASONS, SuggestionKind
from linemend.formats.registry import RESULT_SUFFIXES
from linemend.options import Method
from linemend_worker.job import VISIBLE

LONGEST_WAIT_SECONDS = 60


def _about(description: str) -> dict[str, str]:
    return {"description": description}


def _one_of(values: Any) -> fields.String:
    return fields.String(validate=OneOf(list(values)))


class _Time(fields.DateTime):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:
        return value and f"{datetime.fromtimestamp(value, UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z"


class Reason(Schema):
    code = fields.String(metadata=_about("Stable, for programs."))
    message = fields.String(metadata=_about("The cause and what to do, in English."))


class Failure(Schema):
    error = fields.Nested(Reason)


class Choices(Schema):
    method = fields.String(metadata={"enum": list(get_args(Method))})
    threshold = fields.Float(metadata=_about("The confidence, above 0 and at most 1, from which a suggestion is sure."))
    keep_furniture = fields.Boolean(metadata=_about("Leave page numbers and running headers in place."))
    author = fields.String(metadata=_about("The name on the tracked changes."))
    encoding = fields.String(allow_none=True, validate=Length(max=40), metadata=_about("Of a text file."))
    reflow = fields.Boolean(metadata=_about("Turn a Word document of text boxes or fixed pages into flowing text."))
    pages = fields.String(allow_none=True, validate=Length(max=1000), metadata=_about("Of a PDF, such as 1-3,7,10-."))


class Upload(Choices):
    file = File(required=True)  # type: ignore[no-untyped-call]
    password = fields.String(validate=Length(max=1000), metadata=_about("Of a PDF. It is used once and never stored."))


class Summary(Schema):
    suggestions = fields.Integer()
    sure = fields.Integer()
    notices = fields.Integer()
    suffix = fields.String(metadata=_about("Of the repaired file."))


class Job(Schema):
    id = fields.String()
    name = fields.String()
    size = fields.Integer(metadata=_about("Of the upload, in bytes."))
    options = fields.Nested(Choices, attribute="choices")
    state = _one_of(VISIBLE)
    progress = fields.Float(validate=Range(0, 1))
    attempts = fields.Integer(attribute="attempt")
    error = fields.Nested(Reason, allow_none=True)
    summary = fields.Nested(Summary, allow_none=True)
    created_at = _Time()
    started_at = _Time(allow_none=True)
    finished_at = _Time(allow_none=True)
    expires_at = _Time()


class Jobs(Schema):
    jobs = fields.List(fields.Nested(Job))


class Page(Schema):
    limit = fields.Integer(load_default=100, validate=Range(1, 1000))
    offset = fields.Integer(load_default=0, validate=Range(0, 10**9))


class Wait(Schema):
    wait = fields.Float(
        load_default=0,
        validate=Range(min=0),
        metadata=_about(f"Seconds to wait for the job to end; more than {LONGEST_WAIT_SECONDS} counts as that."),
    )


class Form(Schema):
    accept = fields.Boolean(metadata=_about("Make the changes without tracking them."))
    as_docx = fields.Boolean(metadata=_about("Give a Flat OPC document back zipped."))
    suffix = fields.String(validate=OneOf(RESULT_SUFFIXES), metadata=_about("Another type, such as .md for a PDF."))


class Only(Schema):
    ids = fields.List(
        fields.Integer(strict=True),
        data_key="only",
        attribute="only",
        allow_none=True,
        metadata=_about("Suggestion ids; null for the sure ones."),
    )


class Selection(Only, Form):
    pass


class Splitting(Schema):
    unpunctuated = fields.Boolean(metadata=_about("Also find the sentence ends that have no stop."))
    as_json = fields.Boolean(metadata=_about("Give JSON Lines with offsets, not a sentence on each line."))


class ChosenSplitting(Only, Splitting):
    pass


class Place(Schema):
    story = _one_of(get_args(Story))
    paragraph = fields.Integer()
    offset = fields.Integer(metadata=_about("In code points."))


class Context(Schema):
    before = fields.String()
    after = fields.String()


class Edit(Schema):
    paragraph = fields.Integer()
    offset = fields.Integer()
    delete = fields.String(metadata=_about("A final line feed is the paragraph's mark."))
    insert = fields.String()
    move_from = fields.List(
        fields.Integer(), metadata=_about("The paragraph and offset of a later line, which moves here after `insert`.")
    )


class Suggestion(Schema):
    id = fields.Integer()
    kind = _one_of(get_args(SuggestionKind))
    place = fields.Nested(Place)
    context_ = fields.Nested(Context, data_key="context")
    edits = fields.List(fields.Nested(Edit))
    reason = fields.String()
    reasons = fields.List(_one_of(REASONS))
    doubts = fields.List(_one_of(DOUBTS))
    confidence = fields.Float()
    sure = fields.Boolean()
    needs = fields.List(fields.Integer(), metadata=_about("Suggestions without which this one is not applied."))
    page = fields.Integer(allow_none=True, metadata=_about("From 1, in a PDF."))


class Notice(Schema):
    code = _one_of(NOTICES)
    place = fields.Nested(Place)
    context_ = fields.Nested(Context, data_key="context")
    message = fields.String()
    page = fields.Integer(allow_none=True, metadata=_about("From 1, in a PDF."))


class Suggestions(Schema):
    suggestions = fields.List(fields.Nested(Suggestion))
    notices = fields.List(fields.Nested(Notice))
    reading = fields.Dict(metadata=_about("How the file was read, for `Repair.from_json`."))


class Paragraph(Schema):
    story = _one_of(get_args(Story))
    text = fields.String()
    joined = fields.Boolean(metadata=_about("Present if someone's tracked change has deleted its mark."))


class Paragraphs(Schema):
    paragraphs = fields.List(fields.Nested(Paragraph))


def _field_for(kind: Any) -> fields.Field[Any]:
    return Schema.TYPE_MAPPING[kind]() if kind in Schema.TYPE_MAPPING else _one_of(get_args(kind))


Layout = Schema.from_dict(
    {name: _field_for(kind) for name, kind in get_type_hints(LayoutFields).items()}, name="Layout"
)


class Merge(Schema):
    first = fields.Integer()
    last = fields.Integer()
    model = fields.Integer(metadata=_about("The paragraph whose other settings the joined one takes."))
    layout = fields.Nested(Layout)


class Merges(Schema):
    merges = fields.List(fields.Nested(Merge))


class Link(Schema):
    url = fields.String()
    expires_in = fields.Integer()


class Query(Schema):
    text = fields.String(
        required=True, metadata=_about(f"A word or a meaning, of at most {limits.QUERY_CHARACTERS:,} characters.")
    )
    limit = fields.Integer(strict=True, load_default=10, validate=Range(1, 100))


class Match(Schema):
    term = fields.String()
    definition = fields.String()
    keywords = fields.List(fields.String(), metadata=_about("The definition's nouns, verbs and adjectives."))
    pos = fields.List(fields.String(), metadata=_about("The part of speech of each keyword."))
    score = fields.Float(metadata=_about("Only for ordering."))


class Matches(Schema):
    matches = fields.List(fields.Nested(Match))


class Pairing(Schema):
    code = fields.String(required=True)


class PairingCode(Pairing):
    expires_in = fields.Integer()


class Token(Schema):
    token = fields.String()


class Limits(Schema):
    upload_bytes = fields.Integer()
    unzipped_bytes = fields.Integer()
    text_bytes = fields.Integer()
    queued_jobs = fields.Integer()
    retention_seconds = fields.Float()
    deadline_seconds = fields.Float()
    wait_seconds = fields.Integer()
    context_characters = fields.Integer(metadata=_about("Where each side of a suggestion's context is cut off."))
    query_characters = fields.Integer(metadata=_about("Of a search in the lexicon."))
    lexicon = fields.Boolean(metadata=_about("Whether the server has a lexicon to search."))
    ocr = fields.Boolean(metadata=_about("Whether scanned pages can be read."))
    suffixes = fields.List(fields.String(), metadata=_about("Of the files that can be sent."))


class Health(Schema):
    status = fields.String()
