"""Finds the file or folder that would keep the server from storing games, before it starts."""

import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from cache.local import wal
from cache.local.database import LocalCache
from service.settings import Settings
from service.storage.database import database_url

_READ, _WRITE = os.R_OK, os.R_OK | os.W_OK


def _needs(settings: Settings) -> Iterator[tuple[Path, int]]:
    """Yields each SQLite file that the server opens, with the access that it needs."""
    url = database_url(settings)
    if url.drivername == "sqlite":
        yield Path(url.database or "").absolute(), _WRITE
    yield LocalCache(settings.data_dir).path, _WRITE if settings.pubchem else _READ
    if settings.pubchem:
        yield settings.data_dir / "pubchem.sqlite3", _WRITE


def _refusal(path: Path, access: int, data_dir: Path) -> str:
    """Returns why this user lacks access to `path`, and how to mend that."""
    denied = f"{path} can't be {'written' if access & os.W_OK else 'read'}"
    if sys.platform == "win32":
        return f"{denied}. Clear Read-only in its properties"
    if access & os.W_OK and os.statvfs(path).f_flag & os.ST_RDONLY:
        return f"{denied}: it is mounted read-only. Mount it writable"
    user, owner = os.getuid(), path.stat().st_uid
    if owner == user:
        return f"{denied}: its permissions forbid that. Run `chmod u+rwX {shlex.quote(str(path))}`"
    cause = f"{denied}: it belongs to user {owner}, and molscrabble runs as user {user}"
    if data_dir not in (path, path.parent):  # it could be /var, which is not ours to hand over
        return f"{cause}. Give user {user} a folder of their own there"
    return f"{cause}. As root, run `chown -R {user} {shlex.quote(str(data_dir))}`"


def storage_fault(settings: Settings) -> str | None:
    """Returns the cause and the mend if permissions bar a file. It writes nothing.

    A full disk or an absent database is no such fault, since it may pass while the server runs.
    """
    for file, access in _needs(settings):
        # os.path's test, unlike Path's, is False for what this user can't reach.
        files = list(filter(os.path.exists, wal.parts(file)))
        folder = next(filter(os.path.exists, file.parents), None)
        in_folder = _WRITE if files else access  # even a reader makes SQLite's -wal and -shm
        if folder is None:
            fault = f"The drive {file.anchor} is missing. Connect it"
        elif not folder.is_dir():
            fault = f"{folder} is a file, where a folder is needed. Move it away"
        elif not os.access(folder, in_folder & os.W_OK | os.X_OK):
            fault = _refusal(folder, in_folder, settings.data_dir)
        elif barred := [path for path in files if not os.access(path, access)]:
            fault = _refusal(barred[0], access, settings.data_dir)
        else:
            continue
        setting = "DATA_DIR" if file.parent == settings.data_dir else "DATABASE_URL"
        return f"{fault}, or point MOLSCRABBLE_{setting} elsewhere."
    return None
