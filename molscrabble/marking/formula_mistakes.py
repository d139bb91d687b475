"""Finds the mistake in a pupil's formula, and words it for the pupil."""

import re
from dataclasses import replace

from cache.local.layered import LayeredLexicon
from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import Formula, as_laid, charge_suffix, display, hill_terms
from chem.core.grammar import BOND_SIGN, FormulaError
from chem.core.ions import Ions
from chem.core.statement import Misbonding
from chem.core.substance import Kind
from chem.naming.folding import fold
from chem.naming.namer import as_ion, named_salt
from chem.naming.slips import Mistake, Slip, find_slip
from chem.text.parsing import ONE_AT_A_TIME
from chem.text.readings import Reading
from chem.text.tidying import lowered, tidy, without_state
from chem.text.typed import smiles_reading
from chem.text.typos import CAPITALS, typo_for
from chem.text.words import WordError, has_word
from chem.verdicts.slip_words import explain_slip
from chem.verdicts.typed_words import explain_misbonding
from molscrabble.lookup.candidates import Candidate
from molscrabble.lookup.meaning import sentence
from molscrabble.marking.forms import (
    COUNT_OF_ONE,
    forms_of,
    is_form_of,
    is_organic,
    is_scrambled,
    salt_of,
    shown_forms,
    split_water,
    usual_form,
)
from molscrabble.marking.meanings import Meant
from molscrabble.marking.names import is_named, names_of

_RAISED = "A number that counts atoms goes below the line, not above it."
_NO_FORMULA = "This is not a formula."
_BRACKET = re.compile(r"[(\[]")
# A number that ends an ion may be its charge, but not two of them.
_RAISED_COUNT = re.compile(r"(?:[⁰¹²³⁴⁵⁶⁷⁸⁹]|\^[0-9])(?![⁺⁻+-])|[A-Z].*[A-Z][⁴⁵⁶⁷⁸⁹]")


def right_answer(meant: Meant) -> str:
    first, *others = meant.substances
    name = f"the {as_ion(meant.name if others else first.name)}" if first.charge else meant.name
    return sentence(f"{name} is {shown_forms(meant.substances)}")


def _false_symbol(answer: str) -> str:
    symbols = re.findall("[A-Z][a-z]", answer) if not re.search("[a-z]{2}", answer) else ()
    false = next((symbol for symbol in symbols if symbol not in ELEMENTS), "")
    return false and f"{false} is not the symbol of an element."


def copying_mistakes(answer: str, meant: Meant, ions: Ions) -> list[str]:
    """Returns a sentence for each typo that alone makes it wrong, or for a copy of the name."""
    if fold(answer) == fold(meant.name):
        return ["This only repeats the name."]
    right = [
        form + charge
        for each in meant.substances
        for form in (*forms_of(each, ions), *[each.formula.hill] * is_organic(each))
        for charge in (charge_suffix(each.charge), charge_suffix(each.charge)[::-1])
    ]
    text = without_state(tidy(answer).rstrip(" .")).replace(" ", "").replace(".", "·")
    flat = lowered(text).replace("^", "")
    said = typo_for(flat, right)
    is_raised = _RAISED_COUNT.search(text) and (said or flat in right)
    return [*said, _RAISED] if is_raised else said


def explain_unreadable(answer: str, error: FormulaError) -> str:
    if error.code == "ambiguous_formula":
        return _false_symbol(answer) or "These are not the right atoms."
    if isinstance(error, WordError) or error.message.startswith("Expected"):
        return _NO_FORMULA
    if error.message == ONE_AT_A_TIME:
        return "A formula is written in one piece, with no plus sign or arrow."
    false = _false_symbol(answer) if error.code == "unknown_symbol" else ""
    return false or f"{error.message.partition('. ')[0]}."


def _names(symbols: set[str]) -> str:
    return " and ".join(f"{ELEMENTS[symbol].name} ({symbol})" for symbol in sorted(symbols)[:3])


def _counts(formula: Formula, meant: Candidate, withheld: bool) -> str:
    given, own = formula.counts, meant.formula.counts
    extra, missing = given.keys() - own.keys(), own.keys() - given.keys()
    if extra and missing:
        return f"It has {_names(extra)} in place of {_names(missing)}."
    if extra or missing:
        return f"It should have no {_names(extra)}." if extra else f"It lacks {_names(missing)}."
    if len(own) == 1 and not meant.charge:
        [count] = own.values()
        if count == 1:
            return "This element is written as its symbol alone."
        if withheld:
            return f"Each molecule has {'more' if count > formula.size else 'fewer'} atoms."
        return f"Each molecule has {count} atoms."
    size = meant.formula.size
    if len(own) > 1 and all(n * size == own[s] * formula.size for s, n in given.items()):
        if formula.size < size:
            return "The ratio is right, but this formula counts every atom, and is not simplified."
        return "The ratio is right, but the numbers are too large."
    symbol = next(symbol for symbol in ("C", *own) if given.get(symbol) != own.get(symbol))
    if withheld:
        amount = "many" if given[symbol] > own[symbol] else "few"
        return f"It has too {amount} {ELEMENTS[symbol].name} atoms."
    atoms = f"{ELEMENTS[symbol].name} atom{'s' * (given[symbol] > 1)}"
    return f"It has {given[symbol]:,} {atoms}, and should have {own[symbol]}."


def _salt_mistake(formula: Formula, meant: Candidate, ions: Ions) -> list[str]:
    if not (salt := salt_of(meant, ions)) or formula.charge:
        return []
    (text, water), (_, own_water) = split_water(formula.written), split_water(meant.written)
    dry = grammar.read(text)
    if (water or own_water) and dry.hill == grammar.read(salt.formula).hill:
        if not own_water:
            return ["This name has no water of crystallisation."]
        return [f"It needs its water of crystallisation: {display(own_water[1:])} after a dot."]
    slip = find_slip(dry, ions)
    if slip and salt in slip.meant:
        is_reversed = slip.reversed and not is_organic(meant)
        slip = Slip(slip.mistake, (salt,), slip.cations, slip.anions, is_reversed)
        return explain_slip(slip)[:-1]
    other = slip.meant[0] if slip else named_salt(dry, ions)
    if other is None or other == salt or other.cation.formula != salt.cation.formula:
        return []
    if other.anion == salt.anion:
        counts = (slip.cations, slip.anions) if slip else other.ratio
        return explain_slip(Slip(Mistake.RATIO, (salt,), *counts))[:-1]
    if other.anion.formula not in text:
        return []
    shown = (f"{i.name} is {display(i.formula, i.charge)}" for i in (salt.anion, other.anion))
    return [f"The negative ion is wrong: {', and '.join(shown)}."]


def _other_atoms(
    formula: Formula, meant: Candidate, lexicon: LayeredLexicon, withheld: bool
) -> list[str]:
    said = [is_named(formula, name) for name in names_of(formula, lexicon, familiar=True)[:1]]
    if said and (formula.charge or (formula.size == 1 and len(meant.formula.composition) == 1)):
        return said
    return [
        *said,
        *(_salt_mistake(formula, meant, lexicon.ions) or [_counts(formula, meant, withheld)]),
    ]


def _charge_mistake(charge: int, right: int) -> str:
    if not charge or not right:
        return "An ion needs its charge." if right else "It is neutral, so it has no charge."
    return f"The charge is wrong: it is {charge_suffix(right).replace('-', '−').rjust(2, '1')}."


def _order_mistake(formula: Formula, meant: Candidate, lexicon: LayeredLexicon) -> str:
    is_isomer = is_organic(meant) and not is_scrambled(formula, meant)
    if is_isomer and (names := names_of(formula, lexicon)):
        return f"The atoms are right, but this order spells {names[0]}."
    (first, _), (own, _) = hill_terms(formula.written)[0], hill_terms(usual_form(meant))[0]
    if own in METALS and first not in METALS:
        return "The atoms are right, but the metal is written first."
    return "The atoms are right, but not their order."


def _writing_mistake(formula: Formula, meant: Candidate, lexicon: LayeredLexicon) -> str:
    """Returns the mistake in a formula that has the right atoms and charge."""
    text, usual = formula.written, meant.formula.labelled and meant.formula.written
    usual = usual or usual_form(meant)
    if COUNT_OF_ONE.search(text):
        return "The number 1 is never written in a formula."
    if isinstance(formula.stated, Misbonding):
        return " ".join(explain_misbonding(replace(formula.stated, meant=())))
    if BOND_SIGN.search(text) and not is_organic(meant):
        is_molecule = meant.entry and meant.entry.kind is Kind.MOLECULAR
        return "The bonds are wrong." if is_molecule else "Only a molecule has bond lines."
    if ("·" in text) != ("·" in usual):
        return "Water of crystallisation goes after a dot, and nothing else does."
    if text == usual or formula.word not in grammar.layings(usual):  # i-C3H7OH is no C3H7OH
        return _order_mistake(formula, meant, lexicon)
    if formula.word not in grammar.layings(usual, multiplied=False):
        return "Each ion or group is kept whole, in brackets, and is not multiplied out."
    if len(_BRACKET.findall(text)) > len(_BRACKET.findall(usual)):
        return "Brackets go only round a group of atoms that is needed more than once."
    if "(" in usual and "(" not in text and text == as_laid(formula.word):
        return "A group that is there more than once is written once, in brackets."
    return "Atoms of one kind are counted with a number, not written again."


def mistakes_in(
    answer: str, reading: Reading, meant: Meant, lexicon: LayeredLexicon, withheld: bool = False
) -> list[str]:
    """Returns a sentence for each mistake. A `withheld` answer's counts are not given."""
    formula, ions = reading.formula, lexicon.ions
    nearest = min(
        meant.substances,
        key=lambda each: (each.formula.hill != formula.hill, abs(each.formula.size - formula.size)),
    )
    is_same = formula.hill == nearest.formula.hill
    as_smiles = None if is_same or not is_organic(nearest) else smiles_reading(answer, lexicon)
    if reading.encoded or (as_smiles and as_smiles.hill == nearest.formula.hill):
        is_bare = "H" in nearest.formula.counts and "H" not in answer
        return ["The hydrogen atoms are left out." if is_bare else "This is a code, not a formula."]
    if reading.doubtful and has_word(answer):
        return [_NO_FORMULA]
    has_other_elements = formula.counts.keys() != nearest.formula.counts.keys()
    if reading.recased and has_other_elements and (false := _false_symbol(answer)):
        return [false]
    said = [CAPITALS] * reading.recased + [_RAISED] * reading.raised
    if reading.tiled:
        return [*said, "A formula has no dots between its symbols."]
    if not is_same:
        return [*said, *_other_atoms(formula, nearest, lexicon, withheld)]
    if (formula.charge or 0) != nearest.charge:
        return [*said, _charge_mistake(formula.charge or 0, nearest.charge)]
    if formula.isotopes != nearest.formula.isotopes:
        return [*said, "The elements are right, but not their isotopes."]
    if any(is_form_of(formula, each, ions) for each in meant.substances):
        return said
    return [*said, _writing_mistake(formula, nearest, lexicon)]
