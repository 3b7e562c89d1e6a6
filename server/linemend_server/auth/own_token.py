"""The token that a server starts with: LINEMEND_TOKEN, or one that it makes and keeps in its data folder."""

import re
from contextlib import suppress
from pathlib import Path

from linemend._support.saving import save
from linemend.errors import UsageError
from linemend_server.auth.tokens import Token, Tokens, new_secret
from linemend_worker.settings import Settings, variable

FROM_ENVIRONMENT = "environment"
DEFAULT = "default"
_SHORTEST_ON_A_NETWORK = 16


def token_file(settings: Settings) -> Path:
    return settings.data_dir / "token"


def install(tokens: Tokens, settings: Settings, on_network: bool) -> Token:
    """Changing or unsetting LINEMEND_TOKEN revokes its old value, and whatever was paired with that."""
    if secret := variable("TOKEN"):
        _check(secret, on_network)
        return _from_environment(tokens, secret)
    tokens.revoke(FROM_ENVIRONMENT)
    if not tokens.named(DEFAULT):
        settings.make_data_dir()
        save(token_file(settings), (secret := new_secret()).encode(), replace=True, mode=0o600)
        tokens.add(DEFAULT, secret)
    return current(tokens)


def current(tokens: Tokens) -> Token:
    if token := tokens.named(FROM_ENVIRONMENT) or tokens.named(DEFAULT):
        return token
    raise UsageError("unknown_token", "This server has no token of its own yet; start linemend serve, or name a token.")


def _from_environment(tokens: Tokens, secret: str) -> Token:
    previous, same = tokens.named(FROM_ENVIRONMENT), tokens.verify(secret)
    if previous and previous != same:
        tokens.revoke(FROM_ENVIRONMENT)
    if not same:
        with suppress(UsageError):  # Another server, starting at the same moment, has added it.
            tokens.add(FROM_ENVIRONMENT, secret)
    return same or current(tokens)


def _check(secret: str, on_network: bool) -> None:
    if not re.fullmatch("[!-~]+", secret):
        raise UsageError("bad_setting", "LINEMEND_TOKEN must fit in a header; use ASCII, with no spaces.")
    if on_network and len(secret) < _SHORTEST_ON_A_NETWORK:
        raise UsageError(
            "bad_setting", f"LINEMEND_TOKEN is too easy to guess; use at least {_SHORTEST_ON_A_NETWORK} characters."
        )
