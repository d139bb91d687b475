"""Format 2: classes and the game clock. Stored games and verdicts gain fields, with defaults."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def _part_of(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "clock",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("wall", sa.Double, nullable=False),
    )
    op.create_table(
        "classes",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, unique=True, nullable=False),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("teacher", sa.Text, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("same_racks", sa.Boolean, nullable=False),
        sa.Column("stage", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("touched_at", sa.Double, nullable=False),
    )
    op.create_table(
        "class_tables",
        sa.Column("class_id", sa.Text, _part_of("classes"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game_id", sa.Text, _part_of("games"), unique=True, nullable=False),
    )
    op.create_table(
        "refusals",
        sa.Column("game_id", sa.Text, _part_of("games"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("written", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("message", sa.Text, nullable=False),
        sa.Column("meant", sa.Text),
        sa.Column("at", sa.Double, nullable=False),
    )
