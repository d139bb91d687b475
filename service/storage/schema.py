"""The tables as the latest migration leaves them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = "1"

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, unique=True),
    Column("setup", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("due_at", Double, index=True),  # when a clock runs out or a bot should move
    Column("touched_at", Double, nullable=False, index=True),
)
events = Table(
    "events",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("event", Text, nullable=False),
    Column("verdicts", Text),
    Column("request_key", Text),
    Column("request_digest", Text),
    UniqueConstraint("game_id", "request_key"),
)
tokens = Table(
    "tokens",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("seat", Integer),
    Column("host", Boolean, nullable=False),
)
attempts = Table(
    "attempts",
    metadata,
    Column("bucket", Text, primary_key=True),
    Column("period", BigInteger, primary_key=True),
    Column("count", Integer, nullable=False),
)
