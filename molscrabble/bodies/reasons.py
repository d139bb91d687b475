"""A verdict's reason as JSON."""

from chem.bonding.charge import ChargeBalance
from chem.bonding.valency import ValencyFault
from chem.core.elements import VALENCIES
from chem.core.formula import signed
from chem.core.ions import Ion
from chem.core.statement import Misbonding
from chem.core.substance import Substance
from chem.naming.slips import Slip
from chem.verdicts.judgement import Judgement
from chem.verdicts.ruling import Fault, Refusal
from chem.verdicts.wording import explain
from molscrabble.schemas.reasons import (
    EntryFacts,
    Facts,
    IonFacts,
    OxidationState,
    ReasonBody,
    SlipFacts,
    ValencyFacts,
)


def oxidation_states(balance: ChargeBalance) -> list[OxidationState]:
    return [
        {
            "element": element,
            "state": int(state) if state.denominator == 1 else round(float(state), 4),
            "label": signed(state),
            "count": atoms,
        }
        for element, state, atoms in balance.states
    ]


def _entry(entry: Substance) -> EntryFacts:
    return {
        "name": entry.name,
        "formula": entry.formula,
        "charge": entry.charge,
        "evidence": entry.evidence,
    }


def _valency(fault: ValencyFault) -> ValencyFacts:
    return {
        "shortage": fault.shortage,
        "element": fault.hub,
        "offered": fault.offered,
        "atoms": fault.atoms,
        "bond_ends": fault.ends,
        "terms": [
            {"element": symbol, "count": count, "valencies": list(VALENCIES[symbol])}
            for symbol, count, _ in fault.terms
        ],
    }


def _ion(ion: Ion, count: int) -> IonFacts:
    return {"name": ion.name, "formula": ion.formula, "charge": ion.charge, "count": count}


def _slip(slip: Slip) -> SlipFacts:
    return {
        "mistake": slip.mistake,
        "cation": _ion(slip.meant[0].cation, slip.cations),
        "anion": _ion(slip.meant[0].anion, slip.anions),
        "reversed": slip.reversed,
        "meant": [salt.formula for salt in slip.meant],
    }


def _refusal_facts(refusal: Refusal) -> Facts:
    facts: Facts = {"valid_in_theory": refusal.valid_in_theory}
    if refusal.banned:
        facts["banned"] = True
    elif refusal.code is Fault.NOBLE_GAS:
        facts["noble_gas"] = refusal.noble_gas
    elif isinstance(wrong := refusal.formula.stated, Misbonding):
        facts["misbonding"] = {
            "element": wrong.element,
            "place": wrong.place,
            "bonds": wrong.made,
            "usual_bonds": wrong.wanted,
            "typed_bond": wrong.bond,
        }
    elif refusal.code is Fault.VALENCY_UNSATISFIED:
        facts["valency"] = _valency(refusal.valency)
    elif refusal.code is Fault.CHARGE_UNBALANCED:
        facts["oxidation_states"] = oxidation_states(refusal.balance)
        facts["total"] = int(sum(state.state * state.atoms for state in refusal.balance.states))
    return facts


def reason_body(verdict: Judgement) -> ReasonBody:
    ruling, formula = verdict.ruling, verdict.formula
    facts: Facts = {"written": formula.written}
    if ruling.entry:
        facts["entry"] = _entry(ruling.entry)
    if formula.charge:
        facts["stated_charge"] = formula.charge
    if laid := verdict.spelled:
        facts["spelled"] = {
            "formula": laid.written,
            "name": laid.name,
            "species": laid.species,
            "evidence": laid.entry.evidence if laid.entry else None,
        }
    if verdict.same_ratio:
        facts["same_ratio"] = _entry(verdict.same_ratio)
    if verdict.slip:
        facts["slip"] = _slip(verdict.slip)
    if verdict.typo:
        facts["typo"] = verdict.typo.kind
    if verdict.exceeds_octet:
        facts["exceeds_octet"] = True
    if isinstance(ruling, Refusal):
        facts |= _refusal_facts(ruling)
        isomer = ruling.isomer
    else:
        isomer = None if ruling.natural is ruling.entry else ruling.natural
    if isomer:
        facts["isomer"] = _entry(isomer)
    return {"code": ruling.code, "message": explain(verdict), "facts": facts}
