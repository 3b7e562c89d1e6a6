"""`linemend serve`: the API, the add-in and the web page, with a worker inside unless there is a Redis queue."""

import argparse
import ipaddress
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from sqlalchemy.exc import SQLAlchemyError

from linemend.errors import UsageError
from linemend_cli.main import INTERRUPTED
from linemend_cli.service_options import add_address, add_data_dir
from linemend_server import addin
from linemend_server.app import create_app
from linemend_server.auth import own_token
from linemend_server.auth.tokens import CODE_SECONDS, Token
from linemend_server.listening import Listener
from linemend_server.parts import Parts
from linemend_worker.logs import start_logging
from linemend_worker.service import Service
from linemend_worker.settings import Settings, variable
from linemend_worker.tasks import workers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_address(parser, port=8765)
    parser.add_argument("--http", action="store_true", help="serve plain HTTP, for a proxy or a script")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="your own certificate, with its chain, as PEM")
    parser.add_argument("--key", type=Path, metavar="FILE", help="that certificate's private key")
    parser.add_argument("--public-url", type=_origin, metavar="URL", help="the address that users reach the server at")
    parser.add_argument("--no-pairing", action="store_true", help="print no pairing code, for output that is logged")
    parser.add_argument(
        "--lexicon", metavar="INDEX", help="a folder or mongodb:// URL that `linemend lexicon build` has filled, for "
        "finding a better word (default: LINEMEND_LEXICON)",
    )  # fmt: skip
    add_data_dir(parser)


def run(arguments: argparse.Namespace) -> int:
    on_network = not _is_loopback(arguments.host)
    _check_tls_options(arguments, on_network)
    start_logging()
    settings = Settings.from_environment(arguments.data_dir, arguments.lexicon)
    parts = Parts(Service(settings))
    certificate = _certificate(arguments, settings)
    # The port comes first: a second server started by mistake must not touch the first one's tokens or jobs.
    server = Listener(create_app(parts), arguments.host, arguments.port, certificate, arguments.public_url)
    try:
        token = own_token.install(parts.tokens, settings, on_network or bool(arguments.public_url))
        if not settings.broker_url:
            workers.start_inside_server(parts.service)
        parts.start_housekeeping()
        url = arguments.public_url or _own_url(arguments, server.port)
        status = _serve_until_stopped(server, _greeting(arguments, parts, token, url, certificate))
    finally:
        parts.long_polls.close()
        server.stop()
        parts.service.processes.close()
    if not settings.broker_url:
        with suppress(SQLAlchemyError):  # The next start takes the job up anyway.
            parts.service.records.hand_back()
    os._exit(status)  # Python would wait for the threads that are still at work.


def _serve_until_stopped(server: Listener, greeting: str) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        server.start()
        print(greeting, flush=True)
        server.wait()
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit:
        return 0
    return 1  # The server has stopped of its own accord.


def _check_tls_options(arguments: argparse.Namespace, on_network: bool) -> None:
    if bool(arguments.cert) != bool(arguments.key) or (arguments.http and arguments.cert):
        raise UsageError("bad_option", "Give --cert and --key together, and without --http.")
    if on_network and not (arguments.cert or arguments.http):
        raise UsageError(
            "bad_option",
            "linemend's own certificate is for localhost; give --cert and --key, or --http behind a proxy.",
        )


def _certificate(arguments: argparse.Namespace, settings: Settings) -> tuple[Path, Path] | None:
    if arguments.http:
        return None
    return (arguments.cert, arguments.key) if arguments.cert else addin.localhost_certificate(settings.make_data_dir())


def _greeting(
    arguments: argparse.Namespace, parts: Parts, token: Token, url: str, certificate: tuple[Path, Path] | None
) -> str:
    settings = parts.service.settings
    sections = [f"linemend is serving at {url}"]
    if not arguments.no_pairing:
        code = parts.tokens.new_code(token)
        sections.append(
            f"Open the web page: {url}/#code={code}\n"
            f"Or type this code into the page or the Word pane: {code}\n"
            f"It works once, for {CODE_SECONDS // 60} minutes; `linemend token pair` prints another."
        )
        to_trust = certificate[0] if certificate and not arguments.cert else None
        sections.append(addin.setup_steps(url, settings.data_dir, to_trust).strip())
    if not variable("TOKEN") and own_token.token_file(settings).exists():
        sections.append(f"For scripts, the API token is in {own_token.token_file(settings)}")
    return "\n\n".join(sections) + "\n"


def _own_url(arguments: argparse.Namespace, port: int) -> str:
    host = arguments.host
    if host in ("127.0.0.1", "::1", "0.0.0.0", "::"):
        host = "localhost"
    return f"{'http' if arguments.http else 'https'}://{f'[{host}]' if ':' in host else host}:{port}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _origin(url: str) -> str:
    address = urlsplit(url)
    origin = f"{address.scheme}://{address.netloc}"
    if address.scheme not in ("http", "https") or not address.hostname or "@" in url or url.rstrip("/") != origin:
        raise argparse.ArgumentTypeError("give an address with no path, such as https://linemend.example.com")
    return origin
