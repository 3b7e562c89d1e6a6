"""What the server can do, and how much of it."""

from typing import Any

from apiflask import APIBlueprint

from linemend._support import extras, limits
from linemend.document.suggestions import CONTEXT
from linemend.formats.registry import MEDIA_TYPES
from linemend_server.api import schemas
from linemend_server.api.guards import auth
from linemend_server.parts import parts

blueprint = APIBlueprint("limits", __name__)


@blueprint.get("/limits")
@blueprint.auth_required(auth)
@blueprint.output(schemas.Limits)
def show_limits() -> dict[str, Any]:
    """See the server's limits, whether it has a lexicon, and whether your token works"""
    settings = parts().service.settings
    return {
        "upload_bytes": settings.upload_bytes,
        "unzipped_bytes": limits.XML_BYTES,
        "text_bytes": limits.TEXT_BYTES,
        "queued_jobs": settings.queued_jobs,
        "retention_seconds": settings.retention_seconds,
        "deadline_seconds": settings.deadline_seconds,
        "wait_seconds": schemas.LONGEST_WAIT_SECONDS,
        "context_characters": CONTEXT,
        "query_characters": limits.QUERY_CHARACTERS,
        "lexicon": parts().searches.offered,
        "ocr": extras.has_ocr(),
        "suffixes": list(MEDIA_TYPES),
    }
