"""What the list of a formula's isomers costs, and how many inventions have a name."""

import random
import statistics
from collections.abc import Iterator

from benchmarks.measuring import forget, report, seconds_for_all
from cache.shipped.lexicon import ShippedLexicon
from chem.bonding.enumeration import MOST_ISOMERS
from chem.bonding.likelihood import likelihood_of
from chem.bonding.valency import can_bond
from chem.core import grammar
from chem.core.formula import Formula, from_tiles
from chem.verdicts.isomers import invention
from molscrabble.messages.ways import list_ways

_SCHOOL = (
    *("C4H10O", "C4H8O", "C4H6", "C5H10", "C6H12", "C5H12O"),
    *("C4H11N", "C3H6O2", "C6H14", "C8H18", "C6H6", "C6H12O6"),
)
_COSTLY = (
    *("C9H20", "C7H15Cl", "NH3O20", "CH4O14"),  # long complete lists
    *("H2O60", "C7", "N8", "Os15"),  # searches that take nearly every step
    *("C10H18O", "C10H12O2"),  # many known isomers
    *("C15", "C30", "C60", "N64", "C256", "Hs256"),  # cages, which are slow to lay out
)
_INVENTIONS = 500


def _seconds(text: str, lexicon: ShippedLexicon) -> float:
    forget()
    likelihood_of(lexicon.habits)  # a server makes this once
    return seconds_for_all(
        lambda formula: list_ways(formula, False, MOST_ISOMERS, lexicon, ""), [grammar.read(text)]
    )


def _organic_handfuls(lexicon: ShippedLexicon) -> Iterator[Formula]:
    """Hypothetical formulas of up to 15 tiles: carbon, hydrogen, and a few of O, N and halogens."""
    chance, seen = random.Random(1), set[str]()
    while len(seen) < _INVENTIONS:
        others = chance.choices(["O", "O", "O", "N", "Cl", "Br", "F"], k=chance.randint(1, 4))
        formula = from_tiles(["C"] * chance.randint(1, 5) + ["H"] * chance.randint(1, 9) + others)
        is_new = formula.hill not in seen and not any(
            e.known for e in lexicon.entries(formula.hill)
        )
        if is_new and formula.size <= 15 and can_bond(formula.composition):
            seen.add(formula.hill)
            yield formula


def run() -> None:
    lexicon = ShippedLexicon()
    _seconds("C3H4O", lexicon)  # what is imported or read on first use
    school = statistics.median(_seconds(text, lexicon) for text in _SCHOOL)
    report(f"the list of a school formula: median of {len(_SCHOOL)}", school * 1e3, "ms")
    spent, text = max((_seconds(text, lexicon), text) for text in _COSTLY)
    report(f"the costliest of {len(_COSTLY)} hard lists, {text}", spent, "s", most=2)
    names = [invention(f, False, lexicon, True).name for f in _organic_handfuls(lexicon)]
    share = 100 * sum(map(bool, names)) / len(names)
    report(f"of {len(names)} organic inventions, those with a name", share, "%")
