"""The referee for Molecular Scrabble, as a Python library. docs/python.md lists what is public."""

from importlib.metadata import version

from molscrabble.errors import InputError
from molscrabble.local_game import Game
from molscrabble.marking import Mark
from molscrabble.messages.lookups import Lookup, SearchHit
from molscrabble.messages.plays import Hint, LaidTile, PlayRuling
from molscrabble.messages.reviews import Review
from molscrabble.messages.rules import Rules
from molscrabble.messages.verdicts import Verdict
from molscrabble.notebook.model import Notebook
from molscrabble.referee import Referee

__version__ = version("molscrabble")
__all__ = [
    "Game",
    "Hint",
    "InputError",
    "LaidTile",
    "Lookup",
    "Mark",
    "Notebook",
    "PlayRuling",
    "Referee",
    "Review",
    "Rules",
    "SearchHit",
    "Verdict",
    "__version__",
]
