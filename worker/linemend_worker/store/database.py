"""Opens SQLite or PostgreSQL and brings its schema up to date. All that differs between the two is here."""

import sqlite3
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles

from linemend._support import extras
from linemend.errors import OutputError, UsageError
from linemend_worker.logs import describe
from linemend_worker.settings import Settings

_MIGRATION_LOCK = 0x6C696E65
_BUSY_SECONDS = 30


class Now(sa.FunctionElement[float]):
    """The database's clock, so that machines whose clocks differ still agree on whose lease has run out."""

    type = sa.Double()
    inherit_cache = True


@compiles(Now, "sqlite")
def _now_in_sqlite(*_: Any, **__: Any) -> str:
    return "((julianday('now') - 2440587.5) * 86400.0)"


@compiles(Now, "postgresql")
def _now_in_postgresql(*_: Any, **__: Any) -> str:
    return "date_part('epoch', statement_timestamp())"


def open_database(settings: Settings) -> sa.Engine:
    try:
        url = settings.database_url
        engine = _postgresql(url) if url else _sqlite(settings.make_data_dir() / "linemend.sqlite3")
        _migrate(engine)
    except (sa.exc.DBAPIError, OSError) as error:
        raise OutputError(
            "database_unavailable", f"The database cannot be opened ({describe(error)}); check it and start again."
        ) from error
    except CommandError as error:
        raise UsageError("newer_database", "A newer linemend has used this database; upgrade this one.") from error
    return engine


def _postgresql(url: str) -> sa.Engine:
    extras.require("scale", "psycopg")
    try:
        return sa.create_engine(
            sa.make_url(url).set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={"connect_timeout": 5, "tcp_user_timeout": 15_000},
        )
    except (sa.exc.ArgumentError, ValueError) as error:
        raise UsageError("bad_setting", "LINEMEND_DATABASE_URL is not a valid URL; check it.") from error


def _sqlite(path: Path) -> sa.Engine:
    path.touch(mode=0o600)  # SQLite gives its journal the same permissions.
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)), hide_parameters=True, connect_args={"timeout": _BUSY_SECONDS}
    )
    sa.event.listen(engine, "connect", _configure_sqlite)
    return engine


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "wal_autocheckpoint=200"):
        connection.execute(f"PRAGMA {pragma}")


def _use_write_ahead_log(connection: sa.Connection) -> None:
    """Changing the journal mode fails at once, instead of waiting, if another process is starting too."""
    give_up = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except sa.exc.OperationalError as error:
            if "locked" not in str(error.orig) or time.monotonic() > give_up:
                raise
            time.sleep(0.05)


def _migrate(engine: sa.Engine) -> None:
    """Under a lock, because a server and its workers often start together."""
    with engine.begin() as connection:
        if engine.name == "sqlite":
            _use_write_ahead_log(connection)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "linemend_worker.store:migrations")
        command.upgrade(config, "head")


def add_to_totals(connection: sa.Connection, table: sa.Table, key: dict[str, object], **amounts: float) -> None:
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    sums = {name: table.c[name] + amount for name, amount in amounts.items()}
    connection.execute(insert(table).values(**key, **amounts).on_conflict_do_update(index_elements=key, set_=sums))


def scrub(engine: sa.Engine) -> None:
    """SQLite's log keeps old copies of rows, erased file names included, until it is emptied."""
    if engine.name == "sqlite":
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
