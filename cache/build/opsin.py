"""Reads organic names with the OPSIN parser, as an outside check. It needs Java."""

import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path

from py2opsin import py2opsin


def read_names(names: Iterable[str]) -> dict[str, str]:
    """Returns the SMILES of each name that OPSIN can read."""
    asked = sorted({name for name in names if name and name.isascii()})
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # one for each trivial name
        answers = py2opsin(asked, tmp_fpath=str(Path(folder) / "names.txt"))
    if not answers:
        raise RuntimeError("OPSIN did not run. Is Java installed?")
    return {name: smiles for name, smiles in zip(asked, answers, strict=True) if smiles}
