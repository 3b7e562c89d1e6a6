"""Finding a word by its meaning."""

from typing import Any

from apiflask import APIBlueprint
from flask import request

from linemend._support import limits
from linemend_server.api import schemas
from linemend_server.api.guards import auth
from linemend_server.parts import parts

blueprint = APIBlueprint("lexicon", __name__)


@blueprint.before_request
def _expect_a_query() -> None:
    request.max_content_length = 16 * limits.QUERY_CHARACTERS  # JSON may spell one character in twelve bytes.


@blueprint.post("/lexicon/search")
@blueprint.auth_required(auth)
@blueprint.input(schemas.Query, arg_name="query")
@blueprint.output(schemas.Matches)
@blueprint.doc(responses=[413, 501, 503])
def search(query: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """Find the terms that fit a word or a meaning, best first

    It is a POST so that the text is in no address, and so in no proxy's log.
    """
    return {"matches": parts().searches.search(**query)}
