"""`molscrabble backup` and `molscrabble restore`."""

import hashlib
import os
import shutil
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from cache.local import wal
from cache.local.database import FORMAT, LocalCache
from service.cli import CommandError
from service.settings import Settings
from service.storage.database import SQLITE_FILE, database_url
from service.storage.replaced import INCOMING, KEPT_DAYS, REPLACED
from service.storage.schema import REVISION, revision

_MANIFEST = "SHA256SUMS"  # as `sha256sum --check` reads it
_UNFINISHED = ".unfinished-"  # starts the name of a folder that is still being filled
_JOURNALS = ("-wal", "-journal")  # files in which SQLite may hold part of a database
_IN_USE = "a server or another program has the data open, so stop the service first"


def _stored_files(settings: Settings) -> dict[str, Path]:
    """Returns the SQLite files that hold what users made, by their names in a backup."""
    lexicon, url = LocalCache(settings.data_dir).path, database_url(settings)
    if url.drivername != "sqlite":
        click.echo("Games are in PostgreSQL: use pg_dump and pg_restore for those.", err=True)
        return {lexicon.name: lexicon.resolve()}
    return {lexicon.name: lexicon.resolve(), SQLITE_FILE: Path(url.database or "").resolve()}


def _checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _has_tables(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master").fetchone())


def _check_database(file: Path) -> None:
    """Raises sqlite3.DatabaseError if the file is damaged or empty."""
    with closing(sqlite3.connect(file)) as database:
        if (found := database.execute("PRAGMA integrity_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(found)
        if not _has_tables(database):
            raise sqlite3.DatabaseError("it is empty")


def _flush(path: Path) -> None:
    """Returns once a file, or a folder's list of names, is on the disk."""
    if path.is_dir():
        with suppress(OSError):  # Windows and some network drives can't
            _sync(os.open(path, os.O_RDONLY))
    else:
        _sync(os.open(path, os.O_RDWR))


def _sync(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync stops at the drive's cache
            import fcntl  # noqa: PLC0415

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _copy(source: Path, target: Path) -> bool:
    """Copies a database unless it is empty, through SQLite so that the service may be writing."""
    try:
        with closing(sqlite3.connect(source)) as old:
            if not _has_tables(old):
                return False
            with closing(sqlite3.connect(target)) as new:
                old.backup(new)
        _check_database(target)
    except sqlite3.Error as error:
        raise CommandError(f"Can't copy {source}: {error}. No backup was made.") from None
    _flush(target)
    return True


def _publish(staging: Path, folder: Path, names: list[str]) -> None:
    lines = (f"{_checksum(staging / name)}  {name}\n" for name in names)
    (staging / _MANIFEST).write_bytes("".join(lines).encode())
    _flush(staging / _MANIFEST)
    if staging.parent == folder:  # which may be a drive, and so can't be replaced
        for name in (_MANIFEST, *names):  # the list first, so that a missing file would show
            (staging / name).rename(folder / name)
    else:
        _flush(staging)
        staging.rename(folder)
    _flush(staging.parent)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, resolve_path=True, path_type=Path))
@click.pass_obj
def backup(settings: Settings, folder: Path) -> None:
    """Copy the games and the local lexicon into a new folder. The service may keep running."""
    if any(not path.name.startswith(_UNFINISHED) for path in folder.glob("*")):
        raise CommandError(f"{folder} is not empty.")
    present = {name: path for name, path in _stored_files(settings).items() if path.exists()}
    staging = (folder if folder.exists() else folder.parent) / f"{_UNFINISHED}{time.time_ns()}"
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


def _refusal(file: Path, why: object) -> CommandError:
    return CommandError(f"Can't restore {file}: {why}. Nothing was replaced.")


def _check_manifest(folder: Path) -> None:
    """Raises CommandError if a file is missing or changed. An old backup has no manifest."""
    if (folder / _MANIFEST).exists():
        lines = (folder / _MANIFEST).read_text("ascii", "replace").splitlines()
        listed = {line[66:]: line[:64] for line in lines}
        found = {file.name: file for file in folder.glob("[!.]*.sqlite3")}
        for name in sorted(listed.keys() | found.keys()):
            if name not in found:
                raise _refusal(folder / name, "it is missing")
            if listed.get(name) != _checksum(found[name]):
                raise _refusal(folder / name, f"it does not match {_MANIFEST}")


def _check_format(copy: Path) -> None:
    query, newest = ("PRAGMA user_version", FORMAT)
    if copy.name == SQLITE_FILE:
        query, newest = f"SELECT max(version_num + 0) FROM {revision.name}", int(REVISION)
    with closing(sqlite3.connect(copy)) as database:
        (found,) = database.execute(query).fetchone()
    if not found:
        raise sqlite3.DatabaseError("it is not this kind of database")
    if found > newest:
        raise sqlite3.DatabaseError(f"a newer release wrote it, in format {found}")


def _stage(source: Path, copy: Path) -> Path:
    """Returns a checked copy of a saved database. Only the copy is opened, never the backup."""
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        for ending in ("", *_JOURNALS):
            if Path(f"{source}{ending}").exists():
                shutil.copyfile(f"{source}{ending}", f"{copy}{ending}")
        _check_database(copy)
        _check_format(copy)
        if any(Path(f"{copy}{ending}").exists() for ending in _JOURNALS):
            raise sqlite3.DatabaseError("its journal could not be applied")
    except sqlite3.Error as error:
        raise _refusal(source, error) from None
    _flush(copy)
    return copy


def _check_unused(file: Path, backup: Path) -> None:
    """Raises CommandError if a database is open, as a running server's is unless it is lost.

    SQLite's own lock tells, so this holds for a server of any release, and in any container.
    """
    try:
        with closing(wal.connect(file)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        if wal.is_locked(error):
            raise _refusal(backup, _IN_USE) from None


def _swap(copies: dict[Path, Path], aside: str) -> None:
    """Puts every copy in its place, or else moves everything back."""
    with ExitStack() as undo:

        def move(old: Path, new: Path) -> None:
            if not new.parent.exists():
                new.parent.mkdir()
                undo.callback(new.parent.rmdir)
            old.rename(new)
            undo.callback(new.rename, old)

        for path, copy in copies.items():
            for old in wal.parts(path):
                if old.exists():
                    move(old, path.parent / aside / old.name)
            move(copy, path)
            _flush(path.parent)
        undo.pop_all()


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.pass_obj
def restore(settings: Settings, folder: Path) -> None:
    """Put a backup in place. Stop the service first. What it replaces is kept for a week."""
    places, now = _stored_files(settings), time.time_ns()
    staging, aside = f"{INCOMING}{now}", f"{REPLACED}{now}"
    *_, live = places.values()  # the games, unless they are in PostgreSQL
    # What an earlier restore replaced has the file's own name, which may be the host's choice.
    saved = {
        path: (source, path.parent / staging / name)
        for name, path in places.items()
        for source in (folder / path.name, folder / name)
        if source.exists()
    }
    try:
        _check_manifest(folder)
        if not saved or folder.resolve().name.startswith((_UNFINISHED, INCOMING)):
            raise CommandError(f"{folder} holds no backup.")
        _check_unused(live, folder)
        copies = {path: _stage(source, copy) for path, (source, copy) in saved.items()}
        _check_unused(live, folder)  # a server may have started meanwhile
        _swap(copies, aside)
    except OSError as error:
        in_use = getattr(error, "winerror", None) == 32  # Windows can't move an open file
        raise _refusal(folder, _IN_USE if in_use else error) from None
    finally:
        for path in saved:
            shutil.rmtree(path.parent / staging, ignore_errors=True)
    for name, path in places.items():
        if path in saved:
            click.echo(f"Restored {path}")
        elif path.exists():
            click.echo(f"Kept {path}, since the backup has no {name}")
    if SQLITE_FILE in places and (copy := live.parent / aside / live.name).exists():
        click.echo(
            f"The games that it replaced are in {copy.parent} for {KEPT_DAYS} days. Whatever is"
            " deleted from now on goes from there too, so move that folder away to keep it whole."
        )
