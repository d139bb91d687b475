"""Turns a ruling's facts into sentences for a pupil. It decides nothing."""

from chem.bonding.charge import CLUSTERS, ChargeBalance, State
from chem.bonding.valency import Shortage, ValencyFault
from chem.core.elements import ELEMENTS, METALS, VALENCIES
from chem.core.formula import display, signed
from chem.core.statement import Bonding, Misbonding
from chem.core.substance import Evidence, Substance, is_confirmed
from chem.naming.namer import as_ion
from chem.naming.slips import Mistake, Slip
from chem.spelling.identity import same_constitution
from chem.text.typos import Typo
from chem.verdicts.judgement import Hypothetical, Judgement, Known, Rejected
from chem.verdicts.ruling import Fault, Refusal
from chem.verdicts.slip_words import explain_slip, ion_sum, right_forms
from chem.verdicts.typed_words import explain_misbonding

_EVIDENCE_PHRASES = {
    Evidence.ISOLATED: "has been isolated",
    Evidence.SOLUTION: "is known in solution",
    Evidence.HOUSE: "is allowed by a house ruling",
    Evidence.TRANSIENT: "has been seen only fleetingly",
    Evidence.RECORDED: "has a database record, but no evidence here that it was ever isolated",
}
_UNCONFIRMED = "This rests on our own model-labelled tables: no outside source of ours confirms it."
_FIVE_BONDS = "Nitrogen makes 5 bonds here, which exceeds its octet; real nitrogen can't."
_ION_RULES = "Charged species count only under Ion Rules."


def evidence_phrase(substance: Substance) -> str:
    """Returns what is known of the substance, as words that follow "it"."""
    return substance.note or _EVIDENCE_PHRASES[substance.evidence]


def evidence_note(substance: Substance) -> str:
    """Returns the evidence as a sentence, and a warning where it is only the project's own word."""
    is_ours = "curated" in substance.sources and substance.evidence is not Evidence.HOUSE
    warning = f" {_UNCONFIRMED}" if is_ours and not is_confirmed(substance.sources) else ""
    return f"It {evidence_phrase(substance)}.{warning}"


def explain(judgement: Judgement) -> str:
    """Returns the message that says why the formula counts, or why not."""
    match judgement:
        case Known():
            sentences = _known(judgement) + _slip_beside(judgement)
        case Hypothetical(diagnosis=Typo(words=words)):
            sentences = [words, *_hypothetical(judgement)]
        case Hypothetical():
            sentences = _hypothetical(judgement) + _slip_beside(judgement)
        case Rejected(diagnosis=Typo(words=words)):
            sentences = [words, *_fleeting(judgement.ruling.entry, judgement.ruling.charge)]
        case Rejected():
            sentences = _rejected(judgement)
    ruling, house = judgement.ruling, judgement.records.house_ruling
    if judgement.spelled and (ruling.valid or ruling.code is Fault.UNUSUAL_ORDER):
        sentences.insert(1, spelled_notice(judgement))
    if house and house.note:
        sentences.append(f"The host's note: {house.note}")
    return " ".join(sentences)


def _known(known: Known) -> list[str]:
    entry, natural = known.substance, known.ruling.natural
    sentences = [_what_it_is(entry, known.display)]
    if known.formula.isotopes:
        ordinary = _what_it_is(entry, display(known.written, entry.charge))
        sentences = [f"{known.display} is {known.name}.", f"Ordinary {ordinary}"]
    if entry.evidence is Evidence.ISOLATED and entry.note:
        sentences.append(f"It {entry.note}.")
    if natural and natural is not entry:
        sentences.append(f"Its isomer {natural.name} is found in the human body.")
    return sentences


def _rejected(rejected: Rejected) -> list[str]:
    refusal, slip, multiple = rejected.ruling, rejected.diagnosis, rejected.same_ratio
    if not isinstance(slip, Slip):
        sentences = _stated(rejected) or _refusal(refusal)
    elif refusal.code is Fault.NOT_ON_LIST:
        sentences = _refusal(refusal) + ([] if refusal.banned else [right_forms(slip)])
    else:
        sentences = explain_slip(slip) + _fleeting(refusal.entry, 0)
    if multiple and multiple.display not in " ".join(sentences):
        never = "a formula is never reduced or multiplied"
        sentences.append(f"{_label(multiple)} has the same ratio, but {never}.")
    if refusal.valid_in_theory and not _lacks_brackets(rejected):
        sentences.append("It would be valid in Theory Mode.")
    return sentences


def _lacks_brackets(judgement: Judgement) -> bool:
    """Says whether a salt was typed without its brackets. Tiles never have any."""
    slip = judgement.diagnosis
    is_unbracketed = isinstance(slip, Slip) and slip.mistake is Mistake.BRACKETS
    return is_unbracketed and bool(judgement.formula.typed)


def _slip_beside(judgement: Known | Hypothetical) -> list[str]:
    """Returns the sentences on a formula that counts, but looks like a slip for another."""
    if not isinstance(slip := judgement.diagnosis, Slip):
        return []
    return explain_slip(slip) if _lacks_brackets(judgement) else [right_forms(slip)]


def _seen(entry: Substance | None) -> list[str]:
    return [f"{_label(entry)} {evidence_phrase(entry)}."] if entry else []


def _fleeting(entry: Substance | None, charge: int) -> list[str]:
    is_seen = entry and entry.charge == charge and entry.evidence is Evidence.TRANSIENT
    return _seen(entry) if is_seen else []


def _label(substance: Substance) -> str:
    shown = substance.display
    return shown if substance.name == substance.formula else f"{shown} ({substance.name})"


def _what_it_is(substance: Substance, shown: str) -> str:
    name = substance.name
    if substance.evidence is Evidence.HOUSE:
        return f"{shown} {evidence_phrase(substance)}."
    if substance.charge:
        return f"{shown} is the {as_ion(name)}, a known ion."
    if substance.evidence is Evidence.SOLUTION:
        return f"{shown} is {name}, which {evidence_phrase(substance)}."
    return f"{shown} is {name}, a known substance."


def _stated(rejected: Rejected) -> list[str] | None:
    """Returns why the bonds in typed text are refused, or None if the fault is not in them."""
    refusal, shown = rejected.ruling, rejected.display
    isomer = refusal.isomer
    mention = [f"Its isomer {isomer.name} is known."] if isomer else []
    match refusal.code, refusal.formula.stated:
        case Fault.VALENCY_UNSATISFIED, Misbonding() as wrong:
            return explain_misbonding(wrong)
        case Fault.NOT_ONE_SUBSTANCE, _:
            return ["These are separate molecules, and so a mixture. Look up one at a time."]
        case Fault.UNCLEAR_STRUCTURE, _:
            atoms = [f"They are the atoms of {_label(isomer)}."] if isomer else []
            advice = "Write each atom with its own groups, or give a name or a SMILES."
            return [f"The referee can't tell how the atoms of {shown} are bonded.", *atoms, advice]
        case Fault.NOT_IN_LEXICON | Fault.NOT_ISOLATED, Bonding() as stated:
            label = f"{shown} ({rejected.name})" if rejected.name else f"This structure of {shown}"
            absent = "is not in the lexicon of known substances"
            standing = evidence_phrase(refusal.entry) if refusal.entry else absent
            if isomer and same_constitution(stated.smiles, [isomer]):
                mention = [f"The lexicon has {isomer.name}, but not this stereoisomer."]
            ions = ["Only known ions count."] if refusal.charge else []
            return [f"{label} {standing}.", *mention, *ions]
    return None


def spelled_notice(judgement: Judgement) -> str:
    """Says so if the order spells another isomer than the known substance that is shown."""
    if (laid := judgement.spelled) is None:
        return ""
    label = f"{display(laid.written)} ({laid.name})" if laid.name else display(laid.written)
    standing = evidence_phrase(laid.entry) if laid.entry else "is not in the lexicon"
    return f"This order spells another isomer, {label}. That one {standing}."


def _hypothetical(judgement: Hypothetical) -> list[str]:
    listed, relative, shown = judgement.shown.entry, judgement.ruling.entry, judgement.display
    label = f"{shown} ({judgement.name})" if judgement.name else shown
    standing = evidence_phrase(listed) if listed else "is not in the lexicon"
    counts, is_salt = f"It {standing}, so it counts as hypothetical.", judgement.shown.is_salt
    if judgement.ruling.on_list:
        why = "is the right formula for its ions" if is_salt else "is on the teacher's list"
        return [f"{label} {why}.", counts]
    bonds = f"every atom of {label} can make its usual number of bonds"
    sentences = [f"On paper, {f'the ions of {label} balance' if is_salt else bonds}.", counts]
    if relative and not listed:
        sentences.append(f"{_label(relative)}, with the same atoms, {evidence_phrase(relative)}.")
    return [*sentences, _FIVE_BONDS] if judgement.exceeds_octet else sentences


def _refusal(refusal: Refusal) -> list[str]:
    """Returns the sentences on what is wrong with the formula itself."""
    formula, entry, isomer = refusal.formula, refusal.entry, refusal.isomer
    match refusal.code:
        case Fault.NOBLE_GAS:
            name, rare = ELEMENTS[refusal.noble_gas].name, refusal.noble_gas in ("Kr", "Xe", "Rn")
            bonds = "bonds only in a few known compounds" if rare else "forms no bonds"
            return [f"{name.capitalize()} is a noble gas: its outer shell is full, so it {bonds}."]
        case Fault.UNUSUAL_ORDER if refusal.salt:
            name, usual, laid = refusal.salt.name, display(refusal.salt.formula), formula.display
            return [f"These are the atoms of {name}, but it is written {usual}, not {laid}."]
        case Fault.UNUSUAL_ORDER if entry:
            name, usual, laid = entry.name, entry.display, display(formula.written, entry.charge)
            return [f"These are the atoms of {name}, but chemists write it {usual}, not {laid}."]
        case Fault.CHARGE_UNBALANCED:
            return [explain_balance(refusal.balance), *_seen(entry)]
        case Fault.VALENCY_UNSATISFIED:
            return [_valency(refusal.valency), *_seen(entry)]
        case Fault.NOT_ISOLATED if entry and isomer:
            spells = f"This spells {entry.name}, which {evidence_phrase(entry)}."
            return [spells, f"Its isomer {_label(isomer)} counts."]
        case Fault.NOT_ISOLATED:
            return _seen(entry)
        case Fault.NOT_IN_LEXICON if isomer:
            return [
                "This order spells a structure that works on paper, but that isomer is not in the "
                f"lexicon. Its isomer {_label(isomer)} is."
            ]
        case Fault.NOT_IN_LEXICON:
            absent = f"{formula.display} is not in the lexicon of known substances."
            return [absent, "Only known ions count."] if formula.charge else [absent]
    return _against_rules(refusal)


def _against_rules(refusal: Refusal) -> list[str]:
    """Returns the sentences on a formula that this game's rules or word list keep out."""
    formula, entry = refusal.formula, refusal.entry
    match refusal.code:
        case Fault.TOO_SHORT:
            return ["A formula needs at least two tiles."]
        case Fault.HOUSE_BANNED:
            return [f"A house ruling bans {formula.display}."]
        case Fault.NOT_ORGANIC:
            return [
                f"{formula.display} is not organic.",
                "Organic Chemistry Mode takes only urea and formulas with a C–C, C–H or C–halogen "
                "bond, and no carbon oxide, carbonate, cyanide or carbide.",
            ]
        case Fault.NEEDS_ION_RULES if entry:
            return [f"{entry.display} is the {entry.name} ion.", _ION_RULES]
        case Fault.NEEDS_ION_RULES:
            return [f"A charge of {signed(formula.charge or 0)} was stated.", _ION_RULES]
        case Fault.NOT_ON_LIST if entry and not refusal.banned:
            return [f"{_label(entry)} is real, but it is not on the {refusal.word_list} list."]
    return [f"The teacher has ruled out {formula.display} for this class."]


def _makes(symbol: str) -> str:
    *others, last = map(str, VALENCIES[symbol])
    number = f"{', '.join(others)} or {last}" if others else last
    return f"{ELEMENTS[symbol].name.capitalize()} makes {number} bond{'' if number == '1' else 's'}"


def _valency(fault: ValencyFault) -> str:
    terms = " + ".join(f"{count} {symbol} × {most}" for symbol, count, most in fault.terms)
    others = fault.atoms - 1
    match fault.shortage:
        case Shortage.TOO_FEW_PARTNERS:
            return f"{_makes(fault.hub)}; these tiles offer it {fault.offered or 'none'}."
        case Shortage.TRIPLE_BOND_LIMIT:
            why = "since two atoms share at most a triple bond"
            return f"{_makes(fault.hub)}; these tiles offer it {fault.offered}, {why}."
        case Shortage.TOO_MANY_PARTNERS:
            return f"{_makes(fault.hub)}; the other {others} tiles need {others} from it."
        case Shortage.TOO_FEW_BONDS:
            return (
                f"Joining {fault.atoms} atoms into one molecule takes {others} bonds, which have "
                f"{2 * others} ends. These atoms offer at most {terms} = {fault.ends}."
            )
        case Shortage.ODD_SUM:
            has_lower = any(len(VALENCIES[symbol]) > 1 for symbol, _, _ in fault.terms)
            lower = ", and lower valencies leave no structure either" if has_lower else ""
            return (
                f"Every bond has two ends, but these atoms offer an odd number: {terms} = "
                f"{fault.ends}. One end is left over{lower}."
            )
    return (
        f"These atoms offer {terms} = {fault.ends} bond ends, but the atoms with the most bonds "
        "can't find enough partners, since two atoms share at most a triple bond."
    )


def _role(state: State, has_metal: bool, two_roles: bool, is_mean: bool) -> str:
    name = ELEMENTS[state.element].name
    one = f"one {name} atom" if two_roles else name
    words = [one if state.atoms == 1 else f"each of {state.atoms} {name} atoms"]
    words.append(f"counts {signed(state.state)}")
    if is_mean or state.state.denominator > 1:
        words.append("on average")
    size, anion = CLUSTERS.get((state.element, state.state), (0, ""))
    if size and state.atoms % size == 0 and (has_metal or anion == "peroxide"):
        words += [f"(as {anion})"] if state.element != "C" else []
    elif state.element == "H" and state.state == -1:
        words.append("(as hydride)")
    return " ".join(words)


def explain_charges(judgement: Judgement) -> str:
    """Returns the charge balance in words: by its ions, if they are spelled and don't cancel."""
    slip, balance = judgement.diagnosis, judgement.charge_balance
    if isinstance(slip, Slip) and slip.mistake is Mistake.RATIO and balance.balanced is False:
        return f"{ion_sum(slip)}."
    return explain_balance(balance)


def explain_balance(balance: ChargeBalance) -> str:
    """Returns the oxidation states and their sum, in words."""
    states, charge = balance.states, balance.charge
    if balance.balanced is None:
        return "Simple oxidation states don't describe this formula."
    if not states:
        return "A neutral structure exists, so the charges cancel. Ask for it to see the states."
    elements = [state.element for state in states]
    if len(states) == 1 and not states[0].state and not charge:
        return f"In an element on its own, every {ELEMENTS[elements[0]].name} atom counts 0."
    has_metal = not METALS.isdisjoint(elements)
    roles = ", ".join(
        _role(s, has_metal, elements.count(s.element) > 1, s in balance.means) for s in states
    )
    first, *others = totals = [state.state * state.atoms for state in states]
    terms = [signed(first), *(f"{'−' if total < 0 else '+'} {abs(total)}" for total in others)]
    if others:
        terms.append(f"= {signed(sum(totals))}")
    if balance.balanced:
        outcome = "which is the ion's charge" if charge else "so the charges cancel"
    else:
        outcome = f"not {signed(charge)}" if charge else "so the charges don't cancel"
    return f"{roles[0].upper()}{roles[1:]}: {' '.join(terms)}, {outcome}."
