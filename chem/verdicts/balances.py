"""Chooses the oxidation states that each kind of judgement shows."""

from chem.bonding.charge import (
    UNEXPLAINED,
    ChargeBalance,
    balance_composition,
    balance_known,
    balance_structure,
)
from chem.bonding.mending import has_true_states
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, Formula
from chem.core.ions import Ions
from chem.core.states import STATES
from chem.core.structure import Structure, read_graph
from chem.core.substance import Kind, Substance
from chem.naming.salts import spelled_salt
from chem.naming.slips import Slip


def of_substance(formula: Formula, substance: Substance) -> ChargeBalance:
    """Returns a known substance's states. They may be unexplained, but never unbalanced."""
    if substance.smiles and formula.size <= MAX_TILES:
        return balance_structure(read_graph(substance.smiles))
    if substance.kind is Kind.METALLIC and len(formula.composition) > 1:
        return UNEXPLAINED
    return balance_known(formula.composition, substance.charge)


def of_structure(structure: Structure | None) -> ChargeBalance:
    """Returns the states of an invented or a typed structure."""
    is_sound = structure and has_true_states(structure)
    return balance_structure(structure.graph) if structure and is_sound else UNEXPLAINED


def of_slip(slip: Slip) -> ChargeBalance:
    """Returns the states of the ions that a pupil wrote in the wrong ratio."""
    salt = slip.meant[0]
    smiles = [salt.cation.smiles] * slip.cations + [salt.anion.smiles] * slip.anions
    return balance_structure(read_graph(".".join(smiles)))._replace(balanced=False, charge=0)


def of_atoms(formula: Formula, charge: int, is_named: bool, ions: Ions) -> ChargeBalance:
    """Returns the states of the salt that a formula is named as, or else the likeliest ones."""
    if is_named and not charge and (salt := spelled_salt(formula, ions)):
        return balance_structure(read_graph(salt.smiles))
    elements = formula.counts.keys()
    balance = balance_composition(formula.composition, charge)
    # An organic group can make up any sum, so it tells nothing of a metal that has several states.
    is_guess = {"C", "H"} <= elements and any(STATES[m].every[1:] for m in METALS & elements)
    return UNEXPLAINED if is_guess and balance.balanced else balance
