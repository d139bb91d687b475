"""Format 3: a host's presence, formulas taken back, a class's retries and claims, and homework."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def _class_id() -> sa.Column[str]:
    owner = sa.ForeignKey("classes.id", ondelete="CASCADE")
    return sa.Column("class_id", sa.Text, owner, primary_key=True)


def _of_pupil() -> sa.ForeignKeyConstraint:
    owner = ["pupils.class_id", "pupils.number"]
    return sa.ForeignKeyConstraint(["class_id", "pupil"], owner, ondelete="CASCADE")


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
    op.add_column("classes", sa.Column("kind", sa.Text, nullable=False, server_default="lesson"))
    op.create_table(
        "pupils",
        _class_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("passcode", sa.Text, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("class_id", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("pupil", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        _of_pupil(),
    )
    op.create_table(
        "tries",
        sa.Column("class_id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True) for name in ("pupil", "puzzle", "number")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("solved", "ended")),
        sa.Column("misses", sa.Integer, nullable=False),
        sa.Column("answer", sa.Text),
        sa.Column("message", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("clue", "request_key", "request_digest")),
        _of_pupil(),
    )
