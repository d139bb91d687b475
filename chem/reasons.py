"""Why a formula counts or doesn't, in words for a pupil. Messages claim only what is known."""

from dataclasses import replace
from typing import NamedTuple

from chem.chain import read_chain
from chem.charge import balance_composition, signed
from chem.elements import ELEMENTS, METALS, NOBLE_GASES, VALENCIES
from chem.formula import MAX_TILES, Composition, Formula, as_laid, display
from chem.ruleset import Mode, Ruleset, Variant
from chem.ruling import MIN_TILES, rule
from chem.spelling import spelled
from chem.structure import Graph, read_graph, write_smiles
from chem.substance import Evidence, Lexicon, Substance
from chem.valency import MAX_BOND_ORDER, can_bond, lowest_valencies

_EVIDENCE_PHRASES = {
    Evidence.ISOLATED: "has been isolated",
    Evidence.SOLUTION: "is known in solution",
    Evidence.HOUSE: "is allowed by a house ruling",
    Evidence.TRANSIENT: "has been seen only fleetingly",
    Evidence.RECORDED: "has a database record, but no evidence here that it was ever isolated",
}


class Reason(NamedTuple):
    code: str
    message: str


class Rejection(NamedTuple):
    reason: Reason
    substance: Substance | None  # the entry that the message speaks of


def evidence_phrase(substance: Substance) -> str:
    return substance.note or _EVIDENCE_PHRASES[substance.evidence]


def _label(substance: Substance) -> str:
    shown = display(substance.formula, substance.charge)
    return shown if substance.name == substance.formula else f"{shown} ({substance.name})"


def explain_known(substance: Substance, written: str) -> Reason:
    shown = display(written, substance.charge)
    if substance.evidence is Evidence.HOUSE:
        return Reason("house_allowed", f"{shown} {evidence_phrase(substance)}.")
    name = f"the {substance.name} ion" if substance.charge else substance.name
    what = "a known ion" if substance.charge else "a known substance"
    if substance.evidence is Evidence.SOLUTION and not substance.charge:
        what = f"which {evidence_phrase(substance)}"
    return Reason("known_substance", f"{shown} is {name}, {what}.")


def explain_bonus(isomers: tuple[Substance, ...]) -> str:
    """Where the atoms earn the Biology Bonus, but not as the isomer that is named."""
    natural = next(isomer.name for isomer in isomers if isomer.biological)
    return f"Its isomer {natural} is found in the human body."


def explain_hypothetical(written: str, formula: Formula, entry: Substance | None) -> Reason:
    message = f"On paper, every atom of {display(written)} can make its usual number of bonds. "
    if entry:
        message += f"{_label(entry)} {evidence_phrase(entry)}, so it counts as hypothetical."
    else:
        message += "It is not in the lexicon, so it counts as hypothetical."
    may_exceed = "N" in dict(formula.composition) and formula.size <= MAX_TILES
    if may_exceed and ("N", 5) in (lowest_valencies(formula.composition) or ()):
        message += " Nitrogen makes 5 bonds here, which exceeds its octet; real nitrogen can't."
    return Reason("valencies_satisfied", message)


def _either(valencies: tuple[int, ...]) -> str:
    *others, last = map(str, valencies)
    return f"{', '.join(others)} or {last}" if others else last


def _makes(symbol: str) -> str:
    bonds = "bond" if VALENCIES[symbol] == (1,) else "bonds"
    return f"{ELEMENTS[symbol].name.capitalize()} makes {_either(VALENCIES[symbol])} {bonds}"


def explain_valency(composition: Composition) -> str:
    """The arithmetic that leaves no structure.

    >>> explain_valency((("C", 1), ("H", 2)))
    'Carbon makes 4 bonds; these tiles offer it 2.'
    """
    atoms = sum(count for _, count in composition)
    hub = max(composition, key=lambda term: VALENCIES[term[0]][0])[0]
    others = [(s, count - (s == hub)) for s, count in composition if (s, count) != (hub, 1)]
    offered = sum(min(MAX_BOND_ORDER, VALENCIES[s][-1]) * count for s, count in others)
    if offered < VALENCIES[hub][0]:
        capped = any(VALENCIES[s][-1] > MAX_BOND_ORDER for s, _ in others)
        why = ", since two atoms share at most a triple bond" * capped
        return f"{_makes(hub)}; these tiles offer it {offered or 'none'}{why}."
    if VALENCIES[hub] != (1,) and all(VALENCIES[s] == (1,) for s, _ in others):
        return f"{_makes(hub)}; the other {atoms - 1} tiles need {atoms - 1} from it."

    highest = sum(VALENCIES[s][-1] * count for s, count in composition)
    terms = " + ".join(f"{count} {s} × {VALENCIES[s][-1]}" for s, count in composition)
    if highest < 2 * (atoms - 1):
        return (
            f"Joining {atoms} atoms into one molecule takes {atoms - 1} bonds, which have "
            f"{2 * (atoms - 1)} ends. These atoms offer at most {terms} = {highest}."
        )
    if highest % 2:
        lower = any(len(VALENCIES[s]) > 1 for s, _ in composition)
        return (
            f"Every bond has two ends, but these atoms offer an odd number: {terms} = {highest}. "
            f"One end is left over{', and lower valencies leave no structure either' * lower}."
        )
    return (
        f"These atoms offer {terms} = {highest} bond ends, but the atoms with the most bonds "
        "can't find enough partners, since two atoms share at most a triple bond."
    )


def _flat(graph: Graph) -> str:
    return write_smiles(Graph(graph.atoms, tuple(bond._replace(order=1) for bond in graph.bonds)))


def _misspelled(formula: Formula, entries: list[Substance]) -> Rejection:
    """The atoms of something known, in an order that spells nothing known."""
    known = [entry for entry in entries if entry.known]
    best = known[0]
    if other := spelled(formula, [entry for entry in entries if not entry.known]):
        message = f"This spells {other[0].name}, which {evidence_phrase(other[0])}."
        return Rejection(
            Reason("not_isolated", f"{message} Its isomer {_label(best)} counts."), other[0]
        )
    chain = read_chain(formula.word) if best.organic and formula.size <= MAX_TILES else None
    if chain and _flat(chain) not in {_flat(read_graph(e.smiles)) for e in known if e.smiles}:
        message = (
            "This order spells a structure that works on paper, but that isomer is not in the "
            f"lexicon. Its isomer {_label(best)} is."
        )
        return Rejection(Reason("not_in_lexicon", message), best)
    laid = display(formula.typed or as_laid(formula.word), best.charge)
    message = (
        f"These are the atoms of {best.name}, but chemists write it "
        f"{display(best.formula, best.charge)}, not {laid}."
    )
    return Rejection(Reason("unusual_order", message), best)


def _ion_rules_needed(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Rejection | None:
    if Variant.IONS in ruleset.variants or (formula.typed and formula.charge is not None):
        return None
    advice = "Charged species count only under Ion Rules."
    with_ions = rule(formula, Ruleset(ruleset.mode, frozenset({Variant.IONS})), lexicon)
    ion = with_ions.substance if with_ions else None
    if ion and ion.charge and (ion.common or formula.charge):
        message = f"{display(ion.formula, ion.charge)} is the {ion.name} ion. {advice}"
        return Rejection(Reason("needs_ion_rules", message), ion)
    if formula.charge:
        message = f"A charge of {signed(formula.charge)} was stated. {advice}"
        return Rejection(Reason("needs_ion_rules", message), None)
    return None


def _first_fault(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Rejection:
    charge = formula.charge or 0
    any_charge = formula.charge is None and Variant.IONS in ruleset.variants
    entries = [e for e in lexicon.entries(formula.hill) if any_charge or e.charge == charge]
    entry = entries[0] if entries else None
    known = [e for e in entries if e.known]
    elements = {symbol for symbol, _ in formula.composition}
    shown = display(formula.typed or as_laid(formula.word), charge)

    def because(code: str, message: str) -> Rejection:
        return Rejection(Reason(code, message), entry)

    if formula.typed is None and formula.size < MIN_TILES:
        return because("too_short", "A formula needs at least two tiles.")
    for banned in (charge, *(e.charge for e in known)):
        if (house := lexicon.house_ruling(formula.hill, banned)) and not house.allowed:
            return because("house_banned", f"A house ruling bans {shown}.")
    if (nobles := sorted(elements & NOBLE_GASES)) and not known:
        name = ELEMENTS[nobles[0]].name.capitalize()
        rare = nobles[0] in ("Kr", "Xe", "Rn")
        bonds = "bonds only in a few known compounds" if rare else "forms no bonds"
        return because(
            "noble_gas", f"{name} is a noble gas: its outer shell is full, so it {bonds}."
        )
    if known and ruleset.mode is Mode.STANDARD and not spelled(formula, known):
        return _misspelled(formula, [e for e in entries if e.charge == known[0].charge])
    but_for_organic = replace(ruleset, variants=ruleset.variants - {Variant.ORGANIC})
    if inorganic := rule(formula, but_for_organic, lexicon):
        entry = inorganic.substance or entry
        return because(
            "not_organic",
            f"{shown} is not organic. Organic Chemistry Mode takes only urea and formulas with a "
            "C–C, C–H or C–halogen bond, and no carbon oxide, carbonate, cyanide or carbide.",
        )
    if needed := _ion_rules_needed(formula, ruleset, lexicon):
        return needed

    seen = f" {_label(entry)} {evidence_phrase(entry)}." if entry else ""
    if not charge:
        if ruleset.mode is Mode.STANDARD and elements & METALS and elements - METALS:
            balance = balance_composition(formula.composition, 0)
            if balance.balanced is False:
                return because("charge_unbalanced", balance.explanation + seen)
        # Nobody means a hydrate or a complex salt as one molecule, except in Theory Mode.
        in_parts = ruleset.mode is Mode.STANDARD and not {"·", "["}.isdisjoint(formula.typed or "")
        if not in_parts and not can_bond(formula.composition):
            return because("valency_unsatisfied", explain_valency(formula.composition) + seen)
    if entry:
        return because("not_isolated", seen.strip())
    only_known = " Only known ions count." * bool(charge)
    return because(
        "not_in_lexicon", f"{shown} is not in the lexicon of known substances.{only_known}"
    )


def explain_rejection(formula: Formula, ruleset: Ruleset, lexicon: Lexicon) -> Rejection:
    """The first fault that fits, for a formula that `rule` refuses."""
    (code, message), substance = _first_fault(formula, ruleset, lexicon)
    if ruleset.mode is Mode.STANDARD and rule(formula, replace(ruleset, mode=Mode.THEORY), lexicon):
        message += " It would be valid in Theory Mode."
    return Rejection(Reason(code, message), substance)
