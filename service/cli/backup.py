"""`molscrabble backup`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import click

from cache.local import LocalCache
from service.cli import InputError
from service.settings import Settings
from service.storage.database import SQLITE_FILE, database_url


def stored_files(settings: Settings) -> dict[str, Path]:
    """The SQLite files that hold what users made, by their names in a backup."""
    lexicon, url = LocalCache(settings.data_dir).path, database_url(settings)
    if url.drivername != "sqlite":
        click.echo("Games are in PostgreSQL: use pg_dump and pg_restore for those.", err=True)
        return {lexicon.name: lexicon}
    return {lexicon.name: lexicon, SQLITE_FILE: Path(url.database or "")}


def copy_database(source: Path, target: Path) -> None:
    """Through SQLite, so that the copy is whole even while the service writes."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(source)) as old:
            if (found := old.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(found)
            with closing(sqlite3.connect(target)) as new:
                old.backup(new)
    except (sqlite3.Error, OSError) as error:
        raise InputError(f"Can't copy {source} to {target}: {error}.") from None


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.pass_obj
def backup(settings: Settings, folder: Path) -> None:
    """Copy the games and the local lexicon into a new folder. The service may keep running."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty.")
    present = {name: path for name, path in stored_files(settings).items() if path.exists()}
    if not present:
        raise click.ClickException(f"Nothing is stored in {settings.data_dir} yet.")
    for name, path in present.items():
        copy_database(path, folder / name)
        click.echo(f"Saved {folder / name}")
