"""The referee for Molecular Scrabble, as a Python library. docs/python.md lists what is public."""

from molscrabble.errors import InputError
from molscrabble.messages.verdicts import Verdict
from molscrabble.referee import Referee

__all__ = ["InputError", "Referee", "Verdict"]
