"""`molscrabble restore`."""

import time
from pathlib import Path

import click

from service.cli import InputError
from service.cli.backup import copy_database, stored_files
from service.settings import Settings


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.pass_obj
def restore(settings: Settings, folder: Path) -> None:
    """Put a backup in place. Stop the service first. What it replaces is kept beside it."""
    saved = {
        folder / name: path
        for name, path in stored_files(settings).items()
        if (folder / name).exists()
    }
    if not saved:
        raise InputError(f"{folder} holds no backup.")
    for source, path in saved.items():  # all are checked before any is replaced
        copy_database(source, path.with_suffix(".restoring"))
    aside = f"replaced-{time.time_ns()}"
    for path in saved.values():
        for old in sorted(path.parent.glob(f"{path.name}*")):  # its -wal and -shm files too
            (path.parent / aside).mkdir(exist_ok=True)
            old.rename(path.parent / aside / old.name)
        path.with_suffix(".restoring").rename(path)
        click.echo(f"Restored {path}")
