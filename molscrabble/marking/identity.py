"""Finds the names of the substance that a formula spells."""

from cache.local.layered import LayeredLexicon
from chem.core.elements import ELEMENTS
from chem.core.formula import MAX_TILES, Formula, display
from chem.core.ions import Ions
from chem.core.statement import Bonding
from chem.core.substance import Substance, known_isomers
from chem.naming.namer import as_ion, systematic_name
from chem.spelling.matching import spelled
from chem.verdicts.isotopologues import labelled_name
from molscrabble.lookup.candidates import listed, stated
from molscrabble.lookup.systematic import systematic_name_of
from molscrabble.marking.forms import is_form_of

_MOST_SEARCHED = 10


def is_named(formula: Formula, name: str) -> str:
    """Returns the sentence that gives a formula its name."""
    shown = display(formula.labelled or formula.written, formula.charge or 0)
    return f"{shown} is {'the ' if formula.charge else ''}{name}."


def _listed_names(entry: Substance, ions: Ions) -> list[str | None]:
    """Returns an entry's names, the one to teach first: ethanoic acid, but glucose."""
    ruled = systematic_name_of(entry, ions)
    is_taught = ruled and (
        len(ruled) < 2 * len(entry.name) + 10 if entry.organic else ") " in ruled
    )
    return [ruled, entry.name] if is_taught else [entry.name, ruled]


def _ruled_names(formula: Formula, lexicon: LayeredLexicon) -> list[str | None]:
    if isinstance(formula.stated, Bonding):
        named = stated(formula, lexicon)
        is_sound = named.name != named.written and is_form_of(formula, named, lexicon.ions)
        return [named.name] if is_sound else []
    if formula.hill in ELEMENTS and not formula.charge:
        return [ELEMENTS[formula.hill].name]
    return [systematic_name(formula, lexicon.ions)]


def names_of(formula: Formula, lexicon: LayeredLexicon, familiar: bool = False) -> list[str]:
    """Returns its names, the one to teach first. With `familiar`, only curated entries count."""
    if not isinstance(formula.stated, Bonding | None) or formula.size > MAX_TILES:
        return []
    ordinary = formula._replace(isotopes=(), labelled=None)
    isomers = known_isomers(formula, lexicon)
    # To find what an order spells, each isomer is written out, which is slow for a hundred.
    is_searched = not formula.stated and formula.written != formula.hill
    if familiar or (is_searched and len(isomers) > _MOST_SEARCHED):
        isomers = [entry for entry in isomers if "curated" in entry.sources]
    match = spelled(ordinary, isomers)
    if match and is_form_of(ordinary, listed(match.substance), lexicon.ions):
        names = _listed_names(match.substance, lexicon.ions)
    else:
        names = [] if familiar else _ruled_names(ordinary, lexicon)
    if formula.isotopes:
        names = [labelled_name(formula, next(filter(None, names), None))]
    return list(dict.fromkeys(as_ion(name) if formula.charge else name for name in names if name))
