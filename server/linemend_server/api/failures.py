"""Turns every failure into JSON with a stable code."""

import errno
import logging
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from apiflask import APIFlask, HTTPError
from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException

from linemend._support import limits
from linemend.errors import InputError, LinemendError, UsageError
from linemend_worker.errors import Fault, internal_error
from linemend_worker.logs import describe
from linemend_worker.store.storage import storage_error

STATUS = {
    "bad_request": 400,
    "unauthorized": 401,
    "bad_code": 401,
    "not_found": 404,
    "job_not_found": 404,
    "link_not_found": 404,
    "method_not_allowed": 405,
    "job_not_done": 409,
    "job_expired": 410,
    "too_large": 413,
    "deadline": 422,
    "too_many_jobs": 429,
    "preview_unavailable": 501,
    "lexicon_unavailable": 501,
    "busy": 503,
    "not_ready": 503,
    "database_unavailable": 503,
    "storage_unavailable": 503,
    "storage_full": 507,
}
_BY_STATUS = {
    401: ("unauthorized", "The token is missing, wrong or revoked; send a valid one, or pair again."),
    404: ("not_found", "There is nothing at this address; see /api/v1/openapi.json for the routes."),
    405: ("method_not_allowed", "This route does not take that method; see /api/v1/openapi.json."),
}

log = logging.getLogger(__name__)


def handle_failures(app: APIFlask) -> None:
    app.error_processor(_answer)
    for kind in (HTTPException, Exception):
        app.register_error_handler(kind, _answer)


def _answer(error: Exception) -> Response:
    known = _explain(error)
    response = jsonify(error={"code": known.code, "message": known.message})
    response.status_code = _status(known)
    if isinstance(error, Fault):
        log.error("A job process met an unexpected error\n%s", error.trace)
    elif response.status_code >= 500:
        log.error("%s: %s", known.code, describe(error), exc_info=error if response.status_code == 500 else None)
    if response.status_code in (429, 503):
        response.headers["Retry-After"] = "5"
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if allowed := getattr(error, "valid_methods", None):
        response.allow.update(allowed)
    return response


def _status(error: LinemendError) -> int:
    if error.code in STATUS:
        return STATUS[error.code]
    if isinstance(error, UsageError):
        return 400
    return 422 if isinstance(error, InputError) else 500


def _explain(error: Exception) -> LinemendError:
    match error:
        case LinemendError():
            return error
        case HTTPError():
            return _explain_status(error.status_code, error.detail)
        case HTTPException():
            return _explain_status(error.code or 400, {})
        case sa.exc.OperationalError() if getattr(error.orig, "sqlite_errorname", "") == "SQLITE_FULL":
            return storage_error(OSError(errno.ENOSPC, ""))
        case sa.exc.OperationalError() | sa.exc.InterfaceError() | sa.exc.TimeoutError():
            return LinemendError("database_unavailable", "The server cannot use its database; try again later.")
        case OSError():  # Spooling an upload or a preview.
            return storage_error(error)
    return internal_error()


def _explain_status(status: int, detail: Any) -> LinemendError:
    if status == 413:
        return _too_large(request.max_content_length or 0)
    if status in _BY_STATUS:
        return LinemendError(*_BY_STATUS[status])
    complaint = next(_complaints(detail, ""), "it is malformed")
    return LinemendError("bad_request", f"The request cannot be used ({complaint}); see /api/v1/openapi.json.")


def _too_large(limit: int) -> LinemendError:
    size = f"{round(limit / limits.MEGABYTE, 1):g} MB" if limit >= limits.MEGABYTE else f"{limit // 1024} KB"
    return LinemendError("too_large", f"This is more than the server's limit of {size}; send it in smaller parts.")


def _complaints(detail: Any, field: str) -> Iterator[str]:
    """Marshmallow nests its messages by location, field and index."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _complaints(inner, key if isinstance(key, str) and key != "_schema" else field)
    else:
        yield from (f"{field[:40]}: {message.rstrip('.')}" for message in detail)
