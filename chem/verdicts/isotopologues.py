"""What isotopes change in a verdict: the name, the species and the atoms that are drawn."""

from dataclasses import replace

from rdkit import Chem

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.structure import atoms_of, read_molecule
from chem.core.substance import species_id
from chem.spelling.identity import constitution
from chem.text.parsing import Symbols, parse
from chem.verdicts.isomers import Isomer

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
    """Returns an isotopic name, such as heavy water, carbon-14 or deuterium-labelled methanol."""
    if own := not formula.charge and _OWN_NAMES.get((formula.hill, formula.isotopes)):
        return own
    if len(formula.composition) == 1 and formula.isotopes[0][2] == formula.size:
        return isotope_names(formula)
    return ordinary and f"{isotope_names(formula)}-labelled {ordinary}"


def _placed(formula: Formula, smiles: str) -> str | None:
    """Returns the SMILES with the isotopes on its atoms, or None if it matters which atoms."""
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


def with_isotopes(formula: Formula, ordinary: Isomer) -> Isomer:
    """Returns the isomer with the name, the species id and the atoms of the typed isotopes.

    Its structure stays the ordinary one if the text doesn't say which atoms are the isotopes.
    """
    structure, places = ordinary.structure, ""
    if structure and (placed := _placed(formula, structure.smiles)):
        structure = replace(structure, smiles=placed)
    elif structure and (places := formula.labelled_smiles):
        is_same = constitution(places) == constitution(structure.smiles)
        structure = replace(structure, smiles=places) if is_same else structure
    identity = f"{ordinary.species} {formula.isotopes} {places}"
    species = species_id(formula.hill, formula.charge or 0, identity)
    name = labelled_name(formula, ordinary.name)
    return replace(
        ordinary, name=name, species=species, structure=structure, unlabelled=ordinary.species
    )
