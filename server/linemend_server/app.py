"""The Flask application."""

import time
from importlib.metadata import version

from apiflask import APIFlask
from flask import Response, g, request

from linemend_server import addin
from linemend_server.api import PREFIX, access, jobs, lexicon, limits, operations, page, results, schemas, word
from linemend_server.api.failures import handle_failures
from linemend_server.api.multipart import ExactRequest
from linemend_server.parts import Parts, parts

_JSON_BYTES = 16 * 1024 * 1024  # Room for the ids of a million suggestions. Uploads set their own limit.
_PRIVATE = {
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'",
}
_METHODS = {"GET", "HEAD", "POST", "DELETE"}


def create_app(server_parts: Parts) -> APIFlask:
    app = APIFlask(
        __name__,
        title="linemend",
        version=version("linemend"),
        spec_path=f"{PREFIX}/openapi.json",
        docs_path=None,  # Its viewer loads scripts from another host.
    )
    app.config.update(
        MAX_CONTENT_LENGTH=_JSON_BYTES,
        MAX_FORM_PARTS=20,
        OPENAPI_VERSION="3.1.0",
        AUTO_SERVERS=False,
        VALIDATION_ERROR_STATUS_CODE=400,
        VALIDATION_ERROR_SCHEMA=schemas.Failure,
        HTTP_ERROR_SCHEMA=schemas.Failure,
    )
    app.request_class = ExactRequest
    app.extensions["linemend"] = server_parts
    for module in (jobs, results, lexicon, limits, access, page, word):
        app.register_blueprint(module.blueprint, url_prefix=PREFIX)
    app.register_blueprint(operations.blueprint)
    app.register_blueprint(addin.blueprint)
    handle_failures(app)
    app.before_request(_start_clock)
    app.after_request(_keep_private)
    app.after_request(_account)
    return app


def _start_clock() -> None:
    g.started = time.monotonic()


def _keep_private(response: Response) -> Response:
    if request.blueprint != addin.blueprint.name:
        response.headers.update(_PRIVATE)
    return response


def _account(response: Response) -> Response:
    """Records the route's pattern and never the path, which holds the secret of a download link."""
    route = request.url_rule.rule if request.url_rule else "unknown"
    method = request.method if request.method in _METHODS else "other"
    parts().metrics.requests.labels(method, route, response.status_code).observe(time.monotonic() - g.started)
    return response
