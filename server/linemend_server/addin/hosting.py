"""Serves the web page, the pane, the icons and the manifest. None of them needs or holds a token."""

from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, request, send_from_directory

from linemend.errors import UsageError
from linemend_server.addin.assets import FOLDER
from linemend_server.addin.manifest import manifest_for

blueprint = Blueprint("addin", __name__)

# Not left to `mimetypes`: on Windows the registry may call .js plain text, and browsers then refuse the modules.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".xml": "application/xml",
}
_ICON_SECONDS = 86_400  # Office drops a ribbon icon that it is not allowed to cache.

_OFFICE_JS = "https://appsforoffice.microsoft.com"
_WORD_ON_THE_WEB = (
    "https://*.officeapps.live.com https://*.sharepoint.com https://onedrive.live.com "
    "https://*.cloud.microsoft https://*.office.com https://*.microsoft365.com "
    "https://teams.microsoft.com https://*.teams.microsoft.com"
)
_PAGE_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}
# Office.js fetches the rest of itself from these two hosts, and writes inline styles. Under a host that it does not
# know, it waits for an answer from a frame of its own.
_PANE_POLICY = _PAGE_POLICY | {
    "script-src": f"'self' {_OFFICE_JS} https://ajax.aspnetcdn.com",
    "style-src": "'self' 'unsafe-inline'",
    "frame-src": _OFFICE_JS,
    "frame-ancestors": _WORD_ON_THE_WEB,
}


@blueprint.get("/")
def page() -> Response:
    return _send("pane", "page.html")


@blueprint.get("/pane/<path:name>")
def pane(name: str) -> Response:
    return _send("pane", name)


@blueprint.get("/icons/<name>")
def icon(name: str) -> Response:
    return _send("icons", name, _ICON_SECONDS)


@blueprint.get("/manifest.xml")
def manifest() -> Response:
    try:
        response = Response(manifest_for(request.url_root), mimetype="application/xml")
    except UsageError as error:
        response = Response(error.message, 400, mimetype="text/plain")
    response.cache_control.no_store = True  # It depends on the Host header.
    return response


@blueprint.after_request
def _protect(response: Response) -> Response:
    policy = _PANE_POLICY if request.path == "/pane/pane.html" else _PAGE_POLICY
    response.headers["Content-Security-Policy"] = "; ".join(f"{name} {sources}" for name, sources in policy.items())
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def _send(folder: str, name: str, max_age: int | None = None) -> Response:
    """Without `max_age` the browser asks each time whether the file has changed, so an upgrade shows at once."""
    mimetype = _TYPES.get(PurePosixPath(name).suffix) or abort(404)
    return send_from_directory(FOLDER / folder, name, mimetype=mimetype, max_age=max_age)
