"""Pairing."""

from typing import Any

from apiflask import APIBlueprint
from flask import request

from linemend_server.api import schemas
from linemend_server.api.guards import auth, caller
from linemend_server.auth.tokens import CODE_SECONDS
from linemend_server.parts import parts

blueprint = APIBlueprint("access", __name__)


@blueprint.before_request
def _expect_little() -> None:
    request.max_content_length = 1024  # Anyone may call the pairing route.


@blueprint.post("/pairings")
@blueprint.input(schemas.Pairing, arg_name="pairing")
@blueprint.output(schemas.Token, status_code=201)
@blueprint.doc(responses=[401, 413])
def pair(pairing: dict[str, str]) -> dict[str, str]:
    """Exchange a single-use code for a token"""
    return {"token": parts().tokens.pair(pairing["code"])}


@blueprint.post("/pairing-codes")
@blueprint.auth_required(auth)
@blueprint.output(schemas.PairingCode, status_code=201)
def make_code() -> dict[str, Any]:
    """Make a code that pairs another device with your jobs"""
    return {"code": parts().tokens.new_code(caller()), "expires_in": CODE_SECONDS}
