"""The puzzle and the deal of a date."""

from chem.verdicts.ruleset import WordList
from game.puzzles.topics import Topic
from molscrabble.messages.common import Body, Strict
from molscrabble.messages.names import Name
from molscrabble.messages.puzzles import Puzzle


class DealBody(Body):
    word_list: WordList
    """The list of what counts."""
    rounds: int
    """How many turns the game has."""


class Daily(Body):
    date: str
    """The date that was asked for."""
    topic: Topic
    """The puzzle's topic."""
    puzzle: Puzzle
    """The day's puzzle, which is attempted like any other."""
    deal: DealBody
    """The rules of the day's Solitaire."""


class DealRequest(Strict):
    name: Name
    """The player's name."""
