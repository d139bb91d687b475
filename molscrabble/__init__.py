"""The referee for Molecular Scrabble, as a Python library. docs/python.md lists what is public."""

from molscrabble.errors import InputError
from molscrabble.referee import Referee
from molscrabble.results import Verdict

__all__ = ["InputError", "Referee", "Verdict"]
