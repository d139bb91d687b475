"""The referee's questions for Teach & Challenge. A wrong choice is a near miss, and never right."""

import random

from chem.core.substance import Lexicon
from chem.verdicts.judgement import Judgement
from game.events import Question
from game.questions.bonding import on_bonds, on_mass, on_shape, on_sketch
from game.questions.naming import on_ions, on_name
from game.questions.states import on_oxidation
from game.questions.syllabus import Draft

_CHOICES = 4
_TOPICS = (on_name, on_ions, on_bonds, on_shape, on_oxidation, on_sketch)


def drafts(verdict: Judgement, lexicon: Lexicon) -> list[Draft]:
    """Returns every question on this formula that has one sure answer and enough wrong ones."""
    found = (topic(verdict, lexicon) for topic in _TOPICS)
    return [d for d in found if d and len(d.misses) >= _CHOICES - 1] or [on_mass(verdict)]


def ask(verdict: Judgement, lexicon: Lexicon, chance: random.Random) -> Question:
    draft = chance.choice(drafts(verdict, lexicon))
    choices = [draft.right, *chance.sample(draft.misses[: _CHOICES + 1], _CHOICES - 1)]
    chance.shuffle(choices)
    structures = tuple(draft.structures[choice] for choice in choices if draft.structures)
    return Question(draft.text, tuple(choices), choices.index(draft.right), draft.why, structures)
