"""What isotopes change in a verdict: the name, the species and the atoms that are drawn."""

from dataclasses import replace

from rdkit import Chem

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.structure import Structure, atoms_of, read_molecule
from chem.core.substance import species_id
from chem.spelling.identity import constitution
from chem.text.parsing import Symbols, parse

_ISOTOPE_NAMES = {("H", 1): "protium", ("H", 2): "deuterium", ("H", 3): "tritium"}
# Those with a name of their own. Each formula has only one structure.
ISOTOPOLOGUES = {
    "heavy water": "D2O",
    "semiheavy water": "HDO",
    "tritium oxide": "T2O",
    "hydrogen deuteride": "HD",
    "deuterium chloride": "DCl",
    "deuterated chloroform": "CDCl3",
}
_OWN_NAMES = {
    (formula.hill, formula.isotopes): name
    for name, text in ISOTOPOLOGUES.items()
    for formula in [parse(text, None, Symbols.SHORTHAND)]
}


def isotope_names(formula: Formula) -> str:
    return " and ".join(
        _ISOTOPE_NAMES.get((symbol, number), f"{ELEMENTS[symbol].name}-{number}")
        for symbol, number, _ in formula.isotopes
    )


def labelled_name(formula: Formula, ordinary: str | None) -> str | None:
    """Such as heavy water, carbon-14, or deuterium-labelled methanol."""
    if own := not formula.charge and _OWN_NAMES.get((formula.hill, formula.isotopes)):
        return own
    if len(formula.composition) == 1 and formula.isotopes[0][2] == formula.size:
        return isotope_names(formula)
    return ordinary and f"{isotope_names(formula)}-labelled {ordinary}"


def _placed(formula: Formula, smiles: str) -> str | None:
    """The structure with the isotopes on its atoms, if it makes no difference which atoms."""
    molecule = read_molecule(smiles)
    Chem.FastFindRings(molecule)
    ranks = list(Chem.CanonicalRankAtoms(molecule, breakTies=False))
    for symbol, count in formula.composition:
        numbers = [n for s, n, atoms in formula.isotopes if s == symbol for _ in range(atoms)]
        numbers += [0] * (count - len(numbers))
        atoms = [atom for atom in atoms_of(molecule) if atom.GetSymbol() == symbol]
        is_alike = len({ranks[atom.GetIdx()] for atom in atoms}) == 1
        has_one_centre = len({near.GetIdx() for a in atoms for near in a.GetNeighbors()}) <= 1
        odd_ones = count - max(map(numbers.count, numbers))
        if odd_ones and not (is_alike and (odd_ones == 1 or has_one_centre)):
            return None
        for atom, number in zip(atoms, numbers, strict=True):
            atom.SetIsotope(number)
    return Chem.MolToSmiles(Chem.RemoveHs(molecule, sanitize=False))


def labelled_structure(formula: Formula, ordinary: Structure) -> Structure:
    """It is the ordinary one where the text doesn't say which atoms are the isotopes."""
    stated = formula.labelled_smiles
    fits = stated and constitution(stated) == constitution(ordinary.smiles)
    smiles = _placed(formula, ordinary.smiles) or (stated if fits else None)
    return replace(ordinary, smiles=smiles) if smiles else ordinary


def labelled_species(formula: Formula, ordinary: str, structure: Structure | None) -> str:
    """The id tells isomers apart by where their isotopes are, if that can differ."""
    is_fixed = structure is None or _placed(formula, structure.smiles) is not None
    places = "" if is_fixed else formula.labelled_smiles
    return species_id(formula.hill, formula.charge or 0, f"{ordinary} {formula.isotopes} {places}")
