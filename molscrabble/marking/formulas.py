"""Marks a pupil's formula against the name that they were given."""

from cache.local.layered import LayeredLexicon
from chem.core.formula import with_charge
from chem.core.grammar import FormulaError
from chem.core.stereo import has_stereo, standard_smiles
from chem.text.readings import Reading
from chem.text.typed import read_text
from molscrabble.lookup.choice import no_name
from molscrabble.lookup.hits import similar_names
from molscrabble.marking.compounds import is_compound
from molscrabble.marking.forms import (
    MOST_SHOWN,
    is_form_of,
    smiles_of,
    usual_form,
)
from molscrabble.marking.formula_mistakes import (
    copying_mistakes,
    explain_unreadable,
    mistakes_in,
    right_answer,
)
from molscrabble.marking.marks import LONGEST_TEXT, Grade, Mark, Subject, graded, unmarked
from molscrabble.marking.meanings import Meant, meant_by, with_each_charge, without_stereo_prefix
from molscrabble.marking.names import mark_name


def _read(answer: str, meant: Meant, lexicon: LayeredLexicon) -> Reading:
    """Reads the answer, preferring the substance that was asked for. Raises FormulaError."""
    asked = [each.formula for each in meant.substances]
    try:
        return read_text(answer, lexicon, asked)
    except FormulaError as error:
        likeliest = "".join(error.suggestions[:1])
        if asked[0].isotopes and likeliest.startswith("["):  # the 14 of 14C is a mass
            return read_text(likeliest, lexicon)
        raise


def _stereo_mistake(answer: str, meant: Meant, lexicon: LayeredLexicon) -> str:
    """Returns the mistake in the prefix (cis, E) of an otherwise right formula, or ""."""
    given = meant_by(answer, Subject.SUBSTANCES, lexicon)
    asked = [smiles_of(each) for each in meant.substances]
    for smiles in map(smiles_of, given.substances):
        if any(not has_stereo(s) or standard_smiles(s) == standard_smiles(smiles) for s in asked):
            return ""
        return "The atoms and bonds are right, but this is another stereoisomer."
    return given.note or "The prefix does not fit this formula."


def _mistake(answer: str, meant: Meant, subject: Subject, lexicon: LayeredLexicon) -> str:
    flat = without_stereo_prefix(answer)
    try:
        reading = _read(flat, meant, lexicon)
    except FormulaError as error:
        said = copying_mistakes(flat, meant, lexicon.ions) or [explain_unreadable(flat, error)]
        return " ".join([*said, right_answer(meant)])
    formula = reading.formula
    is_as_typed = not (reading.recased or reading.raised or reading.tiled or reading.encoded)
    if is_as_typed and any(is_form_of(formula, each, lexicon.ions) for each in meant.substances):
        is_summed = formula.written == formula.hill and formula.counts.get("C", 0) > 1
        if subject is Subject.STRUCTURES and is_summed:
            return "That is the molecular formula. A structural one shows each carbon's group."
        return "" if flat == answer else _stereo_mistake(answer, meant, lexicon)
    said = copying_mistakes(flat, meant, lexicon.ions) or mistakes_in(flat, reading, meant, lexicon)
    return " ".join([*said, right_answer(meant)])


def _not_understood(meant: Meant, lexicon: LayeredLexicon) -> str:
    if meant.note or not meant.name:
        return meant.note or "There is no question."
    similar = similar_names(meant.name, lexicon)[:2] if len(meant.name) <= LONGEST_TEXT else []
    guess = f" Did you mean {' or '.join(similar)}?" if similar else ""
    return no_name(meant.name) + guess


def mark_formula(
    name: str, answer: str, lexicon: LayeredLexicon, subject: Subject = Subject.SUBSTANCES
) -> Mark:
    """Returns the mark for the formula that a pupil gave to a name.

    Being real is not enough: NaO2 is known, and is wrong for sodium oxide.
    """
    meant = meant_by(name, subject, lexicon)
    if not meant.substances:
        return unmarked(_not_understood(meant, lexicon))
    meant = with_each_charge(meant, lexicon)
    forms = dict.fromkeys(with_charge(usual_form(each), each.charge) for each in meant.substances)
    right_form = " or ".join(list(forms)[:MOST_SHOWN])
    return graded(answer, right_form, lambda text: _mistake(text, meant, subject, lexicon))


def mark(
    question: str, answer: str, lexicon: LayeredLexicon, subject: Subject = Subject.SUBSTANCES
) -> Mark:
    """Returns the mark for a formula that answers a name, as a sheet's row is marked.

    If the question is a compound's formula instead, the answer is marked as its name.
    """
    found = mark_formula(question, answer, lexicon, subject)
    if found.outcome is Grade.UNMARKED and answer and is_compound(question, lexicon):
        return mark_name(question, answer, lexicon, subject)
    return found
