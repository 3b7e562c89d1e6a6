"""Pairing and unpairing."""

from typing import Any

from apiflask import APIBlueprint, Schema
from flask import request
from marshmallow import fields

from linemend_server.api import schemas
from linemend_server.api.guards import auth, caller
from linemend_server.auth.tokens import CODE_SECONDS
from linemend_server.parts import parts

blueprint = APIBlueprint("access", __name__)


class Paired(Schema):
    name = fields.String(metadata={"description": "Of the named token that this one is, or was paired from."})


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


@blueprint.get("/pairing")
@blueprint.auth_required(auth)
@blueprint.output(Paired)
def show_pairing() -> dict[str, str]:
    """See whose token this is"""
    return {"name": caller().user}


@blueprint.delete("/pairing")
@blueprint.auth_required(auth)
@blueprint.output({}, status_code=204)
def unpair() -> str:
    """Revoke this token, if it came from pairing

    A named token stays valid, because other devices may use it.
    """
    parts().tokens.unpair(caller())
    return ""
