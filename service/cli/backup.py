"""`molscrabble backup`."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import click

from service.cli import CommandError
from service.cli.stored_files import (
    MANIFEST,
    UNFINISHED,
    check_database,
    checksum,
    flush,
    has_tables,
    stored_files,
)
from service.settings import Settings


def _copy(source: Path, target: Path) -> bool:
    """Copies a database unless it is empty, through SQLite so that the service may be writing."""
    try:
        with closing(sqlite3.connect(source)) as old:
            if not has_tables(old):
                return False
            with closing(sqlite3.connect(target)) as new:
                old.backup(new)
        check_database(target)
    except sqlite3.Error as error:
        raise CommandError(f"Can't copy {source}: {error}. No backup was made.") from None
    flush(target)
    return True


def _publish(staging: Path, folder: Path, names: list[str]) -> None:
    (staging / MANIFEST).write_bytes(
        "".join(f"{checksum(staging / name)}  {name}\n" for name in names).encode()
    )
    flush(staging / MANIFEST)
    if staging.parent == folder:  # which may be a drive, and so can't be replaced
        for name in (MANIFEST, *names):  # the list first, so that a missing file would show
            (staging / name).rename(folder / name)
    else:
        flush(staging)
        staging.rename(folder)
    flush(staging.parent)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.pass_obj
def backup(settings: Settings, folder: Path) -> None:
    """Copy the games and the local lexicon into a new folder. The service may keep running."""
    if any(not path.name.startswith(UNFINISHED) for path in folder.glob("*")):
        raise CommandError(f"{folder} is not empty.")
    present = {name: path for name, path in stored_files(settings).items() if path.exists()}
    staging = (folder if folder.exists() else folder.parent) / f"{UNFINISHED}{time.time_ns()}"
    try:
        staging.mkdir(parents=True)
        names = [name for name, path in present.items() if _copy(path, staging / name)]
        if not names:
            raise click.ClickException(f"Nothing is stored in {settings.data_dir} yet.")
        _publish(staging, folder, names)
    except OSError as error:
        raise CommandError(f"Can't write {folder}: {error.strerror}. No backup was made.") from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    for name in names:
        click.echo(f"Saved {folder / name}")
