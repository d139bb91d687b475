"""The referee's questions for Teach & Challenge."""

import random

from chem.formula import from_tiles
from chem.substance import Lexicon
from chem.valency import lowest_valencies
from game.moves import Question
from game.play import Formed

_CHOICES = 4


def _shuffled(text: str, right: str, wrong: list[str], why: str, chance: random.Random) -> Question:
    choices = [right, *wrong[: _CHOICES - 1]]
    chance.shuffle(choices)
    return Question(text, tuple(choices), choices.index(right), why)


def ask(formed: Formed, lexicon: Lexicon, chance: random.Random) -> Question:
    """A known substance's name, among its neighbours' names; or how an invention bonds."""
    formula, finding, laid = from_tiles(formed.symbols), formed.finding, "·".join(formed.symbols)
    if finding.name:
        nearby = (hill for hill in lexicon.nearest(formula.composition) if hill != formula.hill)
        others = (lexicon.entries(hill)[0] for hill in nearby)
        names = dict.fromkeys(e.name for e in others if e.known and e.name != finding.name)
        wrong = list(names)[:6]
        chance.shuffle(wrong)
        return _shuffled(f"What is {laid} called?", finding.name, wrong, finding.message, chance)
    valencies = [valency for _, valency in lowest_valencies(formula.composition) or ()]
    bonds = sum(valencies) // 2
    near = [str(bonds + step) for step in (-2, -1, 1, 2, 3, bonds) if bonds + step > 0]
    text = (
        f"How many bonds hold {laid} together? Give each atom the lowest valency that works, and "
        "count a double bond as two and a triple bond as three."
    )
    why = (
        f"The valencies add up to {' + '.join(map(str, valencies))} = {2 * bonds}. Every bond has "
        f"two ends, so there are {2 * bonds} ÷ 2 = {bonds}."
    )
    return _shuffled(text, str(bonds), chance.sample(sorted(set(near)), _CHOICES - 1), why, chance)
