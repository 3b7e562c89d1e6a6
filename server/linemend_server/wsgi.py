"""Cheroot, a threaded WSGI server that does TLS and runs on Windows, set up for large uploads and long polls."""

import io
import logging
import socket
import ssl
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cheroot import wsgi
from cheroot.server import HTTPConnection, HTTPRequest
from cheroot.ssl.builtin import BuiltinSSLAdapter

from linemend.errors import UsageError
from linemend_server.jobs.waiting import MOST_WAITING
from linemend_worker.errors import cannot_listen

_PIECE = 64 * 1024
_PATIENCE_SECONDS = 30  # With a client that is silent, or that goes on sending what was refused.
_NOT_HTTPS = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\nThis server speaks HTTPS; use https://\n"

log = logging.getLogger(__name__)


class _LateHandshake(BuiltinSSLAdapter):
    """Cheroot shakes hands in its one accepting thread, where a single silent client would stall all the others."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        secured = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secured, {"wsgi.url_scheme": "https"}


class _Request(HTTPRequest):
    def send_headers(self) -> None:
        """Cheroot would read the rest of a refused body into memory in one piece, whoever sent it."""
        self.close_connection = self.close_connection or self.rfile.remaining > 0
        super().send_headers()

    def respond(self) -> None:
        super().respond()
        if self.rfile.remaining > 0:
            self._discard_body()

    def _discard_body(self) -> None:
        """Closing on a client that is still sending would reset the connection, and hide our answer from it."""
        give_up = time.monotonic() + _PATIENCE_SECONDS
        with suppress(OSError):
            self.conn.socket.settimeout(2)
            while self.conn.socket.recv(_PIECE) and time.monotonic() < give_up:
                pass


class _ChunkedBody(io.RawIOBase):
    """Cheroot's own reader holds each chunk in memory, however large, before any limit applies."""

    def __init__(self, connection: BinaryIO) -> None:
        self._connection = connection
        self._left = 0
        self.remaining = 1  # Cheroot's name for what is unread. Here it is only known whether there is any.

    def readinto(self, buffer: Any) -> int:
        if not self.remaining:
            return 0
        self._left = self._left or int(self._connection.readline(100).partition(b";")[0], 16)
        data = self._connection.read(min(len(buffer), max(self._left, 0)))
        self._left -= len(data)
        if (self._left and not data) or (not self._left and self._connection.read(2) != b"\r\n"):
            raise OSError("A chunk does not end where it says.")
        self.remaining = len(data)
        buffer[: len(data)] = data
        return len(data)


class _Gateway(wsgi.Gateway_10):
    def __init__(self, request: Any) -> None:
        if request.chunked_read:
            request.rfile = _ChunkedBody(request.conn.rfile)
        super().__init__(request)


class _Connection(HTTPConnection):
    RequestHandlerClass = _Request

    def communicate(self) -> bool:
        if isinstance(self.socket, ssl.SSLSocket) and not self.socket.version():
            try:
                self.socket.do_handshake()
            except OSError as error:  # Usually a browser that does not trust the certificate yet.
                if getattr(error, "reason", None) == "HTTP_REQUEST":
                    with suppress(OSError):
                        socket.socket.send(self.socket, _NOT_HTTPS)
                return False
        return bool(super().communicate())  # type: ignore[no-untyped-call]


class Server(wsgi.Server):
    ConnectionClass = _Connection
    max_request_header_size = _PIECE
    keep_alive_conn_limit = 250

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Cheroot's own message can quote the request, link and all. Below ERROR, it is about clients that left."""
        if level >= logging.ERROR:
            log.error("A connection failed", exc_info=traceback)


def listen(app: WSGIApplication, host: str, port: int, certificate: tuple[Path, Path] | None) -> Server:
    """Takes the port. Requests are answered once `serve` is called."""
    threads = MOST_WAITING + 50
    server = Server((host, port), app, threads, "linemend", request_queue_size=512, timeout=_PATIENCE_SECONDS)
    server.gateway = _Gateway
    if certificate:
        server.ssl_adapter = _tls(*certificate)
    try:
        server.prepare()
    except OSError as error:
        raise cannot_listen(host, port) from error
    return server


def _tls(certificate: Path, key: Path) -> BuiltinSSLAdapter:
    try:
        return _LateHandshake(str(certificate), str(key), private_key_password="")
    except OSError as error:
        raise UsageError(
            "bad_certificate", f"{certificate} and {key} must be a PEM certificate and its key, with no passphrase."
        ) from error


def at_public_url(app: WSGIApplication, url: str) -> WSGIApplication:
    """Behind a proxy, the address comes from the operator, and not from forwarded headers that anyone can send."""
    address = urlsplit(url)
    public: dict[str, Any] = {"wsgi.url_scheme": address.scheme, "HTTP_HOST": address.netloc}

    def as_seen_from_outside(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return app(environ | public, start_response)

    return as_seen_from_outside
