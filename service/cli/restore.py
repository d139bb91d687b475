"""`molscrabble restore`."""

import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from cache.local.database import FORMAT
from service.cli import CommandError
from service.cli.stored_files import (
    MANIFEST,
    UNFINISHED,
    check_database,
    checksum,
    flush,
    stored_files,
)
from service.settings import Settings
from service.storage.database import SQLITE_FILE
from service.storage.schema import REVISION

_JOURNALS = ("-wal", "-journal")  # files in which SQLite may hold part of a database


def _refusal(file: Path, why: object) -> CommandError:
    return CommandError(f"Can't restore {file}: {why}. Nothing was replaced.")


def _check_manifest(folder: Path) -> None:
    """Raises CommandError if a file is missing or changed. An old backup has no manifest."""
    if (folder / MANIFEST).exists():
        lines = (folder / MANIFEST).read_text("ascii", "replace").splitlines()
        listed = {line[66:]: line[:64] for line in lines}
        found = {file.name: file for file in folder.glob("[!.]*.sqlite3")}
        for name in sorted(listed.keys() | found.keys()):
            if name not in found:
                raise _refusal(folder / name, "it is missing")
            if listed.get(name) != checksum(found[name]):
                raise _refusal(folder / name, f"it does not match {MANIFEST}")


def _check_format(copy: Path) -> None:
    query, newest = ("PRAGMA user_version", FORMAT)
    if copy.name == SQLITE_FILE:
        query, newest = "SELECT max(version_num + 0) FROM alembic_version", int(REVISION)
    with closing(sqlite3.connect(copy)) as database:
        (found,) = database.execute(query).fetchone()
    if not found:
        raise sqlite3.DatabaseError("it is not this kind of database")
    if found > newest:
        raise sqlite3.DatabaseError(f"a newer release wrote it, in format {found}")


def _stage(source: Path, staging: Path) -> Path:
    """Returns a checked copy of a saved database. Only the copy is opened, never the backup."""
    copy = staging / source.name
    try:
        staging.mkdir(parents=True, exist_ok=True)
        for ending in ("", *_JOURNALS):
            if Path(f"{source}{ending}").exists():
                shutil.copyfile(f"{source}{ending}", f"{copy}{ending}")
        check_database(copy)
        _check_format(copy)
        if any(Path(f"{copy}{ending}").exists() for ending in _JOURNALS):
            raise sqlite3.DatabaseError("its journal could not be applied")
    except sqlite3.Error as error:
        raise _refusal(source, error) from None
    flush(copy)
    return copy


def _swap(copies: dict[Path, Path]) -> None:
    """Puts every copy in its place, or else moves everything back."""
    aside = f"replaced-{time.time_ns()}"
    with ExitStack() as undo:

        def move(old: Path, new: Path) -> None:
            if not new.parent.exists():
                new.parent.mkdir()
                undo.callback(new.parent.rmdir)
            old.rename(new)
            undo.callback(new.rename, old)

        for path, copy in copies.items():
            for old in (Path(f"{path}{ending}") for ending in ("", "-shm", *_JOURNALS)):
                if old.exists():
                    move(old, path.parent / aside / old.name)
            move(copy, path)
            flush(path.parent)
        undo.pop_all()


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.pass_obj
def restore(settings: Settings, folder: Path) -> None:
    """Put a backup in place. Stop the service first. What it replaces is kept beside it."""
    places, staging = stored_files(settings), f"{UNFINISHED}{time.time_ns()}"
    saved = {path: folder / name for name, path in places.items() if (folder / name).exists()}
    try:
        _check_manifest(folder)
        if not saved or folder.resolve().name.startswith(UNFINISHED):
            raise CommandError(f"{folder} holds no backup.")
        _swap({path: _stage(source, path.parent / staging) for path, source in saved.items()})
    except OSError as error:
        in_use = getattr(error, "winerror", None) == 32  # Windows can't move an open file
        why = "a file is in use, so stop the service first" if in_use else error
        raise _refusal(folder, why) from None
    finally:
        for path in saved:
            shutil.rmtree(path.parent / staging, ignore_errors=True)
    for name, path in places.items():
        if path in saved:
            click.echo(f"Restored {path}")
        elif path.exists():
            click.echo(f"Kept {path}, since the backup has no {name}")
