"""Marks a pupil's formula against the name that they were given."""

import re
from dataclasses import replace

from cache.layered import LayeredLexicon
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula, display
from chem.core.grammar import FormulaError
from chem.core.statement import Bonding, Misbonding
from chem.core.substance import entries_of
from chem.naming.folding import fold
from chem.naming.salts import spelled_salt
from chem.naming.slips import find_slip
from chem.spelling.identity import constitution
from chem.spelling.matching import spelled
from chem.text.readings import Reading
from chem.text.typed import read_text
from chem.verdicts.ruleset import Ruleset, WordList
from chem.verdicts.slip_words import explain_slip
from chem.verdicts.typed_words import explain_misbonding
from chem.verdicts.verdict import judge
from molscrabble.lookup.candidates import Candidate
from molscrabble.lookup.meaning import meaning_of, sentence
from molscrabble.marking.marks import Grade, Mark, Subject

_SCHOOL = Ruleset(word_list=WordList.SCHOOL)
_ANY_FORM = ("C", "S", "P", "Se", "As", "B")  # equations give these with or without a count


def _is_also_called(name: str, formula: Formula, lexicon: LayeredLexicon) -> bool:
    """Whether the formula spells a substance with this name too, as P4O10 does for P2O5's."""
    same = entries_of(formula, lexicon)
    entry = match.substance if (match := spelled(formula, same)) else None
    return bool(
        entry
        and "curated" in entry.sources
        and fold(name) in map(fold, (entry.name, *entry.synonyms))
    )


def _is_multiple(formula: Formula, of: Formula) -> bool:
    counts, own = dict(formula.composition), dict(of.composition)
    return counts.keys() == own.keys() and all(
        n * of.size == own[s] * formula.size for s, n in counts.items()
    )


def _other_atoms(formula: Formula, meant: Candidate, lexicon: LayeredLexicon) -> str:
    verdict, ions = judge(formula, _SCHOOL, lexicon, drawn=False), lexicon.ions
    is_other = verdict.name and (verdict.substance or verdict.ruling.valid)
    said = [f"{formula.display} is {verdict.name}."] if is_other else []
    right = sentence(f"{meant.name} is {display(meant.written, meant.charge)}")
    slip = find_slip(formula, ions)
    if slip and (salt := next((s for s in slip.meant if s.formula == meant.written), None)):
        *words, _ = explain_slip(slip if len(slip.meant) == 1 else replace(slip, meant=(salt,)))
        return " ".join([*said, *words, right])
    missing = dict(meant.formula.composition).keys() - dict(formula.composition).keys()
    extra = dict(formula.composition).keys() - dict(meant.formula.composition).keys()
    if not said and (missing or extra):
        has = ELEMENTS[min(extra or missing)].name
        said = [
            f"{formula.display} has {has} in it." if extra else f"{formula.display} has no {has}."
        ]
    return " ".join([*said, right])


def _fault(name: str, reading: Reading, meant: Candidate, lexicon: LayeredLexicon) -> str:
    """Empty if a teacher would take the formula for this substance."""
    formula, usual = reading.formula, display(meant.written, meant.charge)
    if isinstance(formula.stated, Misbonding):
        return " ".join(explain_misbonding(replace(formula.stated, meant=())))
    if formula.hill != meant.formula.hill:
        is_same = _is_multiple(formula, meant.formula) and (
            formula.composition[0][0] in _ANY_FORM
            if len(formula.composition) == 1
            else _is_also_called(name, formula, lexicon)
        )
        if not is_same:
            return _other_atoms(formula, meant, lexicon)
    elif (formula.charge or 0) != meant.charge:
        return f"The atoms are right, but not the charge: it is {usual}."
    elif fault := _order_fault(formula, meant, lexicon):
        return fault
    if formula.isotopes != meant.formula.isotopes:
        return f"The atoms are right, but not their isotopes: it is {usual}."
    if reading.recased:
        return (
            f"The capitals are wrong. Each symbol has one, as its first letter: {formula.display}."
        )
    return ""


def _order_fault(formula: Formula, meant: Candidate, lexicon: LayeredLexicon) -> str:
    usual, entry = display(meant.written, meant.charge), meant.entry
    if isinstance(stated := meant.formula.stated, Bonding):
        bonds = formula.stated
        is_same = isinstance(bonds, Bonding) and constitution(bonds.smiles) == constitution(
            stated.smiles
        )
        if formula.written == formula.hill or is_same or (entry and spelled(formula, [entry])):
            return ""
        return f"The atoms are right, but this order does not spell {meant.name}."
    if entry and entry.organic:
        if formula.written == entry.hill or spelled(formula, [entry]):
            return ""
        other = spelled(
            formula, [e for e in lexicon.entries(formula.hill) if e.charge == entry.charge]
        )
        spells = f"spells {other.substance.name}" if other else f"does not spell {meant.name}"
        return f"The atoms are right, but this order {spells}. It should be {usual}."
    written = read_text(meant.text, lexicon).formula
    own, given = (spelled_salt(each, lexicon.ions) for each in (written, formula))
    in_order = (
        formula.word == written.word
        or (entry and spelled(formula, [entry]))
        or (own and own == given)
    )
    if not in_order:
        return f"The atoms are right, but chemists write them as {usual}."
    if own and "(" in meant.written and not re.search(r"[(\[]", formula.written):
        return f"The atoms are right, but each ion is kept whole, in brackets: {usual}."
    return ""


def mark_formula(
    name: str, text: str, lexicon: LayeredLexicon, subject: Subject = Subject.SUBSTANCES
) -> Mark:
    """Being real is not enough: NaO2 is known, and is wrong for sodium oxide."""
    meaning = meaning_of(f"{name} ion" if subject is Subject.IONS else name, lexicon)
    meant = (
        [meaning.exact] if meaning.exact else [] if meaning.is_mixture else list(meaning.choices)
    )
    if not meant:
        why = meaning.note or f"“{name[:60]}” is not a name that the referee knows."
        return Mark(Grade.UNMARKED, "", why if name else "There is no name.")
    right_form = " or ".join(each.text for each in meant)
    if not text:
        return Mark(Grade.WRONG, right_form, "There is no answer.")
    try:
        reading = read_text(text, lexicon)
    except FormulaError as error:
        return Mark(Grade.WRONG, right_form, f"It can't be read as a formula. {error}")
    faults = [_fault(name, reading, each, lexicon) for each in meant]
    if meaning.exact:
        return Mark(Grade.WRONG if faults[0] else Grade.RIGHT, right_form, faults[0])
    if all(faults):
        return Mark(Grade.WRONG, right_form, f"It fits no meaning of “{name}”.")
    return Mark(
        Grade.UNMARKED, right_form, f"{meaning.note} This is {meant[faults.index('')].name}."
    )
