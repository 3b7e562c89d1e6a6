"""Jobs, their totals, tokens, pairing codes and download links."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def upgrade() -> None:
    _create_jobs()
    _create_credentials()


def _create_jobs() -> None:
    op.create_table(
        "jobs",
        *_required(sa.String, "id", "owner", "name", "state"),
        *_required(sa.BigInteger, "size"),
        *_required(sa.JSON, "choices"),
        *_required(sa.Integer, "attempt", "interruptions"),
        *_required(sa.Double, "progress", "created_at", "expires_at"),
        *(sa.Column(name, sa.JSON) for name in ("error", "summary")),
        *(sa.Column(name, sa.Double) for name in ("sent_at", "started_at", "heard_at", "finished_at", "erase_at")),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    op.create_index("ix_jobs_created_at", "jobs", ["created_at"])
    op.create_index("ix_jobs_erase_at", "jobs", ["erase_at"])
    op.create_index("ix_jobs_owner", "jobs", ["owner", "state"])
    op.create_index("ix_jobs_state", "jobs", ["state", "expires_at"])
    op.create_table(
        "outcomes",
        *_required(sa.String, "outcome"),
        *_required(sa.Integer, "bucket"),
        *_required(sa.BigInteger, "jobs"),
        *_required(sa.Double, "seconds"),
        sa.PrimaryKeyConstraint("outcome", "bucket", name="pk_outcomes"),
    )


def _create_credentials() -> None:
    op.create_table(
        "tokens",
        *_required(sa.String, "digest", "name", "owner"),
        *_required(sa.Double, "created_at"),
        sa.Column("parent", sa.String, sa.ForeignKey("tokens.digest", name="fk_tokens_parent", ondelete="CASCADE")),
        sa.PrimaryKeyConstraint("digest", name="pk_tokens"),
        sa.UniqueConstraint("name", name="uq_tokens_name"),
    )
    op.create_index("ix_tokens_parent", "tokens", ["parent"])
    op.create_table(
        "pairing_codes",
        *_required(sa.String, "digest", "token"),
        *_required(sa.Double, "expires_at"),
        sa.PrimaryKeyConstraint("digest", name="pk_pairing_codes"),
        sa.ForeignKeyConstraint(["token"], ["tokens.digest"], name="fk_pairing_codes_token", ondelete="CASCADE"),
    )
    op.create_table(
        "links",
        *_required(sa.String, "digest", "job", "suffix"),
        *_required(sa.Double, "expires_at"),
        sa.Column("token", sa.String, sa.ForeignKey("tokens.digest", name="fk_links_token", ondelete="SET NULL")),
        sa.PrimaryKeyConstraint("digest", name="pk_links"),
    )


def _required(kind: type, *names: str) -> list[sa.Column[object]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
