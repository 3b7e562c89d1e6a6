"""The schema. Every change needs a migration in `migrations/versions`. Times are seconds since 1970."""

from sqlalchemy import JSON, BigInteger, Column, Double, ForeignKey, Index, Integer, MetaData, String, Table

# SQLite can alter only those constraints that have names.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False),
    Column("name", String, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("choices", JSON, nullable=False),
    Column("state", String, nullable=False),
    Column("progress", Double, nullable=False),
    Column("attempt", Integer, nullable=False),  # Only the latest attempt may change the job.
    Column("interruptions", Integer, nullable=False),
    Column("error", JSON(none_as_null=True)),
    Column("summary", JSON(none_as_null=True)),
    Column("created_at", Double, nullable=False, index=True),
    Column("sent_at", Double),  # When its id last went to the queue; null if it has yet to go.
    Column("started_at", Double),
    Column("heard_at", Double),
    Column("finished_at", Double),
    Column("expires_at", Double, nullable=False),
    Column("erase_at", Double, index=True),  # When to erase its files; null once they are gone.
    Index("ix_jobs_owner", "owner", "state"),
    Index("ix_jobs_state", "state", "expires_at"),
)

# Totals for Prometheus, which outlive the jobs and are the same from every server.
outcomes = Table(
    "outcomes",
    metadata,
    Column("outcome", String, primary_key=True),
    Column("bucket", Integer, primary_key=True),
    Column("jobs", BigInteger, nullable=False),
    Column("seconds", Double, nullable=False),
)

# Tokens, codes and links are stored only as digests.
tokens = Table(
    "tokens",
    metadata,
    Column("digest", String, primary_key=True),
    Column("name", String, nullable=False, unique=True),
    Column("owner", String, nullable=False),  # The digest of the named token that this one descends from, or its own.
    Column("parent", String, ForeignKey("tokens.digest", ondelete="CASCADE"), index=True),
    Column("created_at", Double, nullable=False),
)

pairing_codes = Table(
    "pairing_codes",
    metadata,
    Column("digest", String, primary_key=True),
    Column("token", String, ForeignKey("tokens.digest", ondelete="CASCADE"), nullable=False),
    Column("expires_at", Double, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("digest", String, primary_key=True),
    Column("token", String, ForeignKey("tokens.digest", ondelete="SET NULL")),  # The row stays until its file is gone.
    Column("job", String, nullable=False),
    Column("suffix", String, nullable=False),
    Column("expires_at", Double, nullable=False),
)
