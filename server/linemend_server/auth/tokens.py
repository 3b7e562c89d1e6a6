"""Who may use the server: named tokens, and the tokens that pairing derives from them.

A paired token sees the same jobs as the token that it came from, and is revoked with it. Only digests are stored; a
plain SHA-256 is enough for secrets that are long and random.
"""

import hashlib
import re
import secrets
from typing import NamedTuple

import sqlalchemy as sa

from linemend.errors import LinemendError, UsageError
from linemend_worker.store.database import Now
from linemend_worker.store.tables import pairing_codes, tokens

CODE_SECONDS = 15 * 60
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Twelve of these are 60 bits, too many to guess in time.
_AS_TYPED = str.maketrans("OIL", "011", "-– ")
_NAME = re.compile(r"\w[\w.@+-]{0,63}")


class Token(NamedTuple):
    digest: str
    name: str
    owner: str
    parent: str | None
    created_at: float

    @property
    def user(self) -> str:
        """The name of the named token that this one is, or descends from."""
        return self.name.partition("/")[0]


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    return f"lm_{secrets.token_urlsafe(32)}"


class Tokens:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database

    def add(self, name: str, secret: str) -> None:
        if not _NAME.fullmatch(name):
            raise UsageError("bad_name", "A token's name is up to 64 letters, digits and . _ @ + -; choose another.")
        try:
            with self._database.begin() as connection:
                _insert(connection, name, secret, parent=None)
        except sa.exc.IntegrityError as error:
            raise UsageError("token_exists", f"A token named {name} exists; revoke it, or pick a new name.") from error

    def revoke(self, name: str) -> bool:
        with self._database.begin() as connection:
            return bool(connection.execute(tokens.delete().where(tokens.c.name == name)).rowcount)

    def unpair(self, token: Token) -> None:
        """Revokes one paired token alone: the devices that were paired through it pass to its parent."""
        if token.parent:
            with self._database.begin() as connection:
                connection.execute(tokens.update().where(tokens.c.parent == token.digest).values(parent=token.parent))
                connection.execute(tokens.delete().where(tokens.c.digest == token.digest))

    def verify(self, secret: str) -> Token | None:
        return next(iter(self._select(tokens.c.digest == digest_of(secret))), None)

    def named(self, name: str) -> Token | None:
        return next(iter(self._select(tokens.c.name == name)), None)

    def every(self) -> list[Token]:
        return self._select(sa.true())

    def new_code(self, token: Token) -> str:
        code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(12))
        row = {"digest": digest_of(code), "token": token.digest, "expires_at": Now() + CODE_SECONDS}
        with self._database.begin() as connection:
            connection.execute(pairing_codes.delete().where(pairing_codes.c.expires_at <= Now()))
            connection.execute(pairing_codes.insert().values(row))
        return f"{code[:4]}-{code[4:8]}-{code[8:]}"

    def pair(self, code: str) -> str:
        """Spends the code, and returns a new token's secret."""
        digest = digest_of(code.strip().upper().translate(_AS_TYPED))
        spend = pairing_codes.delete().where(pairing_codes.c.digest == digest, pairing_codes.c.expires_at > Now())
        with self._database.begin() as connection:
            giver = connection.scalar(spend.returning(pairing_codes.c.token))
            if not (row := connection.execute(sa.select(tokens).where(tokens.c.digest == giver)).first()):
                raise LinemendError("bad_code", "This code is wrong, used or too old; get another: linemend token pair")
            parent, secret = Token(*row), new_secret()
            _insert(connection, f"{parent.user}/{secrets.token_hex(4)}", secret, parent)
        return secret

    def _select(self, condition: sa.ColumnElement[bool]) -> list[Token]:
        with self._database.connect() as connection:
            rows = connection.execute(sa.select(tokens).where(condition).order_by(tokens.c.name))
            return [Token(*row) for row in rows]


def _insert(connection: sa.Connection, name: str, secret: str, parent: Token | None) -> None:
    digest = digest_of(secret)
    descent = {"owner": parent.owner, "parent": parent.digest} if parent else {"owner": digest}
    connection.execute(tokens.insert().values(digest=digest, name=name, created_at=Now(), **descent))
