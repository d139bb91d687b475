"""Marks a pupil's formula for a name, or their name for a formula, as a careful teacher would."""

from molscrabble.marking.formulas import mark, mark_formula
from molscrabble.marking.marks import Grade, Mark, Subject
from molscrabble.marking.meanings import only_means_ion
from molscrabble.marking.names import mark_name

__all__ = ["Grade", "Mark", "Subject", "mark", "mark_formula", "mark_name", "only_means_ion"]
