"""The database's tables, as the latest migration leaves them."""

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Double, Integer, Table, Text

REVISION = "3"

metadata = sa.MetaData()
# Alembic's own table, which holds the stored format's number.
revision = Table(
    "alembic_version", sa.MetaData(), Column("version_num", sa.String(32), primary_key=True)
)
# The eraser's work in hand. It is no part of the format: SQLite gets it at the first deletion.
deletions = Table(
    "deletions",
    sa.MetaData(),
    Column("number", Integer, primary_key=True),
    Column("owner", Text, nullable=False),  # the id of a game or a class
    Column("expired", Integer),  # its version, if nobody asked for the deletion
    sqlite_autoincrement=True,
)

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
    Column("host_seen_at", Double),  # kept only where there is a code
)
events = Table(
    "events",
    metadata,
    Column("game_id", Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("event", Text, nullable=False),
    Column("verdicts", Text),
    Column("request_key", Text),
    Column("request_digest", Text),
    sa.UniqueConstraint("game_id", "request_key"),
)
tokens = Table(
    "tokens",
    metadata,
    Column("game_id", Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("seat", Integer),
    Column("host", Boolean, nullable=False),
)
clock = Table(
    "clock",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seconds", Double, nullable=False),  # a reading of the game clock
    Column("wall", Double, nullable=False),  # the wall clock at that reading
)
attempts = Table(
    "attempts",
    metadata,
    Column("bucket", Text, primary_key=True),
    Column("period", BigInteger, primary_key=True),
    Column("count", Integer, nullable=False),
)
classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, unique=True, nullable=False),
    Column("title", Text, nullable=False),
    Column("teacher", Text, nullable=False),
    Column("setup", Text, nullable=False),  # a new table's, or homework's puzzles
    Column("same_racks", Boolean, nullable=False),
    Column("stage", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("touched_at", Double, nullable=False),
    Column("kind", Text, nullable=False, server_default="lesson"),
)
class_tables = Table(
    "class_tables",
    metadata,
    Column("class_id", Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column(
        "game_id", Text, sa.ForeignKey("games.id", ondelete="CASCADE"), unique=True, nullable=False
    ),
)
refusals = Table(
    "refusals",
    metadata,
    Column("game_id", Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("written", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("message", Text, nullable=False),
    Column("meant", Text),
    Column("at", Double, nullable=False),
    Column("taken_back", Boolean, nullable=False, server_default=sa.false()),
)
class_requests = Table(
    "class_requests",
    metadata,
    Column("class_id", Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("digest", Text, nullable=False),
)
claims = Table(
    "claims",
    metadata,
    Column("class_id", Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("digest", Text, nullable=False),  # of the token that is to get the seat
)


def _of_pupil() -> sa.ForeignKeyConstraint:
    owner = ["pupils.class_id", "pupils.number"]
    return sa.ForeignKeyConstraint(["class_id", "pupil"], owner, ondelete="CASCADE")


# Only homework has these three. A lesson's pupils are the seats of its tables.
pupils = Table(
    "pupils",
    metadata,
    Column("class_id", Text, sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("passcode", Text, nullable=False),  # not a digest, since it is shown again
)
devices = Table(
    "devices",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("pupil", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    _of_pupil(),
)
tries = Table(
    "tries",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("pupil", Integer, primary_key=True),
    Column("puzzle", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("solved", Boolean, nullable=False),
    Column("ended", Boolean, nullable=False),
    Column("misses", Integer, nullable=False),
    Column("answer", Text),
    Column("message", Text, nullable=False),
    Column("clue", Text),
    Column("request_key", Text),
    Column("request_digest", Text),
    _of_pupil(),
)
