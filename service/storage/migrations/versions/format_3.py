"""Format 3: a host's presence, formulas taken back, and a class's retries and claims to seats."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def _class_id() -> sa.Column[str]:
    owner = sa.ForeignKey("classes.id", ondelete="CASCADE")
    return sa.Column("class_id", sa.Text, owner, primary_key=True)


def upgrade() -> None:
    op.add_column("games", sa.Column("host_seen_at", sa.Double))
    op.add_column(
        "refusals", sa.Column("taken_back", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "class_requests",
        _class_id(),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
    )
    op.create_table(
        "claims",
        _class_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
    )
