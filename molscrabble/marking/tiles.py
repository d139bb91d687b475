"""The marker's part in a puzzle: what a name stands for, and the mistake in a row of tiles."""

from functools import partial

from cache.local.layered import LayeredLexicon
from chem.core import grammar
from chem.naming.folding import fold
from chem.text.readings import Reading
from chem.text.statements import with_statement
from game.puzzles.making import Wanted
from molscrabble.marking.forms import forms_of, is_form_of, is_organic, salt_of
from molscrabble.marking.formula_mistakes import mistakes_in
from molscrabble.marking.marks import Subject
from molscrabble.marking.meanings import Meant, meant_by, with_each_charge


def _mistake_in(meant: Meant, lexicon: LayeredLexicon, written: str) -> str:
    """Returns the mistake in what tiles spell, or "". Unlike a mark, it withholds the answer."""
    # Tiles have no typos, and are never a charge or a SMILES, so they skip the reader of text.
    plain = grammar.read(written)._replace(typed=written)
    formula = with_statement(plain, lexicon, familiar=True)
    if any(is_form_of(formula, each, lexicon.ions) for each in meant.substances):
        return ""
    return " ".join(mistakes_in(written, Reading(formula), meant, lexicon, withheld=True))


def wanted_by(name: str, lexicon: LayeredLexicon) -> Wanted | None:
    """Returns the one neutral substance that a name means. None if tiles can't answer to it."""
    meant = meant_by(name, Subject.SUBSTANCES, lexicon)
    if not meant.substances or meant.is_open or with_each_charge(meant, lexicon) != meant:
        return None
    first = meant.substances[0]
    if first.charge or first.formula.isotopes:
        return None
    is_misnamed = meant.note and is_organic(first)  # as butan-3-ol is
    return Wanted(
        first.name if is_misnamed or fold(first.name) == fold(meant.name) else meant.name,
        tuple(form for each in meant.substances for form in forms_of(each, lexicon.ions)),
        frozenset(each.species for each in meant.substances),
        salt_of(first, lexicon.ions),
        partial(_mistake_in, meant, lexicon),
    )
