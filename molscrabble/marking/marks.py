"""A mark, and what a sheet asks about."""

from enum import StrEnum
from typing import NamedTuple


class Grade(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNMARKED = "unmarked"  # the question is at fault, not the pupil


class Mark(NamedTuple):
    outcome: Grade
    right_form: str
    why: str


class Subject(StrEnum):
    SUBSTANCES = "substances"
    IONS = "ions"  # sodium is Na+
    SYMBOLS = "symbols"  # chlorine may be Cl
