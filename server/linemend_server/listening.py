"""Puts the Flask application on a port, with Uvicorn.

Of the well-kept servers, it alone does TLS, runs on Windows, and refuses a large body without first storing it.
It speaks ASGI, so a2wsgi runs the application in threads for it.
"""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import uvicorn
from a2wsgi import WSGIMiddleware
from werkzeug.wsgi import FileWrapper

from linemend.errors import UsageError
from linemend_server.jobs.long_polls import MOST_WAITING
from linemend_worker.errors import cannot_listen

PATIENCE_SECONDS = 30  # With a client that has gone silent.
_THREADS = MOST_WAITING + 50
_DOWNLOAD_PIECE = 256 * 1024  # Each piece crosses between threads, so Flask's 8 KB would be slow.


class Listener:
    """Takes the port at once. Requests are answered from `start` on."""

    def __init__(
        self, app: WSGIApplication, host: str, port: int, certificate: tuple[Path, Path] | None, public_url: str | None
    ) -> None:
        in_threads = WSGIMiddleware(_with_environ(app, public_url), _THREADS)  # type: ignore[arg-type]
        self._server = uvicorn.Server(_config(_dropping_silent_clients(in_threads), certificate))
        self._socket = _bind(host, port)
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), name="http", daemon=True)
        self.port: int = self._socket.getsockname()[1]

    def start(self) -> None:
        self._thread.start()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.5)  # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.

    def stop(self) -> None:
        """Gives the requests in hand a few seconds to finish."""
        self._server.should_exit = True
        self.wait()


def _config(app: Callable[..., Awaitable[None]], certificate: tuple[Path, Path] | None) -> uvicorn.Config:
    chain, key = certificate or (None, None)
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # A download link's secret is in its path.
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=PATIENCE_SECONDS,
        timeout_graceful_shutdown=3,
        ssl_certfile=chain,
        ssl_keyfile=key,
        ssl_keyfile_password="none",  # Without one, OpenSSL would ask for it on the terminal.
    )
    try:
        config.load()
    except OSError as error:
        raise UsageError(
            "bad_certificate", f"{chain} and {key} must be a PEM certificate and its key, with no passphrase."
        ) from error
    return config


def _bind(host: str, port: int) -> socket.socket:
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise cannot_listen(host, port) from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # Or a short answer can wait 40 ms.
    return listening


def _with_environ(app: WSGIApplication, public_url: str | None) -> WSGIApplication:
    fixed: dict[str, Any] = {"wsgi.file_wrapper": lambda file, _: FileWrapper(file, _DOWNLOAD_PIECE)}
    if public_url:  # Behind a proxy, the address comes from the operator, not from headers that anyone can send.
        address = urlsplit(public_url)
        fixed |= {"wsgi.url_scheme": address.scheme, "HTTP_HOST": address.netloc}

    def completed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "CONTENT_LENGTH" not in environ:
            environ["wsgi.input_terminated"] = True  # Flask reads a chunked body only if it is told this.
        return app(environ | fixed, start_response)

    return completed


def _dropping_silent_clients(app: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    """A client that stopped sending or reading in the middle of a body would otherwise hold its thread for ever."""

    async def limited(
        scope: Any, receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
    ) -> None:
        reading = True

        async def receive_in_time() -> Any:
            try:
                return await asyncio.wait_for(receive(), PATIENCE_SECONDS)
            except TimeoutError:
                return {"type": "http.disconnect"}

        async def send_in_time(message: Any) -> None:
            nonlocal reading
            try:
                if reading:
                    await asyncio.wait_for(send(message), PATIENCE_SECONDS)
            except TimeoutError:
                reading = False

        await app(scope, receive_in_time, send_in_time)

    return limited
