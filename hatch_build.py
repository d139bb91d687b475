"""Builds a wheel that adds only the name `molscrabble`, so a user's own game.py can't break it.

The other packages move into `molscrabble._internal`, and their imports are rewritten to match. So
source files import them only by `from … import`, and never name them in a string.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_MOVED = ("chem", "cache", "game", "service")
_NAME = f"(?:{'|'.join(_MOVED)})"
_FROM_IMPORT = re.compile(rf"^( *from )(?={_NAME}(?:\.\w+)* import )", re.MULTILINE)
_CANNOT_FOLLOW = re.compile(
    rf"^ *import {_NAME}\b.*|\b(?:import_module|files|getLogger)\(f?\"{_NAME}[.\"].*", re.MULTILINE
)


def _rewritten(source: Path) -> bytes:
    """Returns a file's content for the wheel. Raises ValueError if an import could not follow."""
    if source.suffix != ".py":
        return source.read_bytes()
    text = source.read_text("utf-8")
    if found := _CANNOT_FOLLOW.search(text):
        raise ValueError(f"{source}: `{found[0].strip()}` names a package that the wheel moves.")
    return _FROM_IMPORT.sub(r"\1molscrabble._internal.", text).encode()


class OneName(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":  # which runs the checkout as it is
            return
        root, top = Path(self.root), Path(self._scratch.name)
        for package in ("molscrabble", *_MOVED):
            for source in (root / package).rglob("*"):
                if source.is_file() and not source.name.endswith((".pyc", ".d.ts")):
                    name = source.relative_to(root)
                    copy = top / ("molscrabble/_internal" if package in _MOVED else "") / name
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(_rewritten(source))
        (top / "molscrabble/_internal/__init__.py").touch()
        build_data["force_include"][str(top / "molscrabble")] = "molscrabble"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
