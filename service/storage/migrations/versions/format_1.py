"""Games, their events, seat tokens and rate limits."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _game_id() -> sa.Column[str]:
    return sa.Column(
        "game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, unique=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("touched_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "events",
        _game_id(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("event", sa.Text, nullable=False),
        sa.Column("verdicts", sa.Text),
        sa.Column("request_key", sa.Text),
        sa.Column("request_digest", sa.Text),
        sa.UniqueConstraint("game_id", "request_key"),
    )
    op.create_table(
        "tokens",
        _game_id(),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("seat", sa.Integer),
        sa.Column("host", sa.Boolean, nullable=False),
    )
    op.create_table(
        "attempts",
        sa.Column("bucket", sa.Text, primary_key=True),
        sa.Column("period", sa.BigInteger, primary_key=True),
        sa.Column("count", sa.Integer, nullable=False),
    )
