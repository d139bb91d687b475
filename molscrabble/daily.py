"""The puzzle and the deal of a date. Each function that takes `Answers` can run in the pool."""

from contextlib import suppress
from datetime import date

from game.daily import DEAL_RULES, deal_of, topic_of
from game.state import Setup
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.messages.puzzles import Puzzle
from molscrabble.puzzles import puzzle_set


def read_date(text: str) -> date:
    """Returns the day that is written as YYYY-MM-DD, or raises InputError."""
    with suppress(ValueError):
        day = date.fromisoformat(text)
        if day.isoformat() == text:  # Python also reads 20270131 and 2027-W04-7
            return day
    detail = "date: Give a day of the calendar as YYYY-MM-DD, such as 2027-01-31."
    raise InputError("invalid_value", detail, "date")


def puzzle(answers: Answers, day: date) -> Puzzle:
    return puzzle_set(answers, [topic_of(day)], 1, f"daily {day}").items[0]


def deal(answers: Answers, day: date, name: str) -> Setup:
    return deal_of(day, name, answers.tile_sets.tile_set(DEAL_RULES), answers.word_index)
