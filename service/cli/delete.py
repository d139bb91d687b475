"""`molscrabble delete`: removes games and classes, and with them their players' names."""

from contextlib import closing

import click

from service.cli import CommandError
from service.settings import Settings
from service.storage import replaced
from service.storage.classes import ClassStore, Homework
from service.storage.clock import GameClock
from service.storage.database import Database
from service.storage.erasing import Eraser
from service.storage.games import GameStore
from service.tables.hosting import tidy_code

_NOT_YET_ERASED = (
    "The database is in use, or was a moment ago, so the names may still be on the disk. A running"
    " server erases them as soon as it can. Otherwise the next start does, or this command when it"
    " is run again."
)


def _remove(text: str, games: GameStore, classes: ClassStore) -> str | None:
    if school_class := classes.by_id(text) or classes.by_code(tidy_code(text)):
        classes.remove(school_class.id)
        if isinstance(school_class, Homework):
            return f"Deleted the homework {school_class.title}."
        return (
            f"Deleted the class {school_class.title} and its {len(school_class.game_ids)} tables."
        )
    game_id = games.find_code(tidy_code(text)) or text
    if school_class := classes.of_table(game_id):
        raise CommandError(
            f"{text} is a table of the class {school_class.title}. Delete {school_class.code}."
        )
    return f"Deleted the game {game_id}." if games.remove(game_id) else None


@click.command()
@click.argument("names", nargs=-1, metavar="[ID_OR_CODE]...")
@click.pass_obj
def delete(settings: Settings, names: tuple[str, ...]) -> None:
    """Delete games and classes for good. Without any, list the classes.

    Exits with 1 if one of them was not found.
    """
    with closing(Database(settings)) as database:
        games, classes, missing = GameStore(database), ClassStore(database), False
        for school_class in () if names else classes.every():
            click.echo(f"{school_class.code}\t{school_class.stage}\t{school_class.title}")
        for text in names:
            done = _remove(text, games, classes) if text.isascii() else None
            missing |= done is None
            click.echo(done or f"No game or class has the id or code {text!a}.", err=not done)
        for copy in replaced.copies(database.file) if missing and database.file else ():
            click.echo(f"If a restore took it back, remove the folder {copy.parent}.", err=True)
        if names and not Eraser(database, GameClock(database)).tidy():
            click.echo(_NOT_YET_ERASED, err=True)
    raise SystemExit(int(missing))
