"""Turns a PubChem record into a lexicon entry, for the build, the live client and imports."""

from dataclasses import replace
from functools import cache

from rdkit import Chem

from cache.shipped.salts import as_salt
from chem.bonding.organic import is_organic
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, hill_formula, hill_terms
from chem.core.structure import atoms_of, read_graph
from chem.core.substance import Evidence, Kind, Substance
from chem.naming.counting import hydrate_formula, hydrate_word
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.matching import LISTED_ATOMS, has_carbon_skeleton
from chem.spelling.order import usual_order


@cache
def identity(smiles: str) -> str:
    """Returns the InChIKey. Its first 14 letters ignore stereochemistry and tautomers."""
    molecule = Chem.MolFromSmiles(smiles)
    key: str = Chem.MolToInchiKey(molecule) if molecule else ""
    return key or smiles


def same_skeleton(one: str, other: str) -> bool:
    return identity(one)[:14] == identity(other)[:14]


def kekule(smiles: str) -> str:
    """Returns the structure with no aromatic atoms, the only form that the lexicon holds."""
    molecule = Chem.MolFromSmiles(smiles, sanitize=False)
    if molecule is None:
        raise ValueError(f"{smiles!r} is not SMILES")
    if not molecule.GetAromaticAtoms():
        return smiles
    Chem.SanitizeMol(molecule)
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    return Chem.MolToSmiles(molecule, kekuleSmiles=True)


def sound_structure(smiles: str) -> str | None:
    """Returns the structure if it is one closed-shell molecule or a salt of ions, or else None.

    This leaves out isotopologues, radicals, mixtures and heaps of loose atoms.
    """
    molecule = Chem.MolFromSmiles(smiles) if 0 < len(smiles) <= 2000 else None
    if molecule is None or molecule.GetNumAtoms(onlyExplicit=False) > MAX_TILES:
        return None
    for atom in atoms_of(molecule):
        is_cation = atom.GetSymbol() in METALS and atom.GetFormalCharge() > 0
        is_radical = atom.GetNumRadicalElectrons() and not (is_cation and not atom.GetDegree())
        if atom.GetIsotope() or not atom.GetAtomicNum() or is_radical:
            return None
    try:
        smiles = kekule(smiles)
        graph = read_graph(smiles)
    except ValueError:
        return None
    parts = graph.parts
    loose = [p for p in parts if not p.charge and p.composition != (("H", 2), ("O", 1))]
    if graph.charge or any(atom == ("H", 1) for atom in graph.atoms):
        return None
    return smiles if len(parts) == 1 or (not loose and any(p.charge for p in parts)) else None


def with_condensed(substance: Substance) -> Substance:
    """Returns the entry with its condensed formulas listed, where it fits on the board."""
    size = sum(count for _, count in hill_terms(substance.hill))
    if size > LISTED_ATOMS or not substance.smiles or not has_carbon_skeleton(substance):
        return substance
    lines = sorted(condensed_formulas(substance.smiles), key=lambda line: line.vagueness)
    texts = {line.word: line.text for line in reversed(lines)}
    return replace(substance, condensed=tuple(sorted(texts.values())))


def entry_for(smiles: str, name: str, evidence: Evidence, cid: int | None) -> Substance:
    """Returns an entry for a structure that `sound_structure` gave, spelled by rule."""
    graph = read_graph(smiles)
    hill, organic = hill_formula(graph.composition), is_organic(graph)
    kind = Kind.IONIC if len(graph.pieces()) > 1 else Kind.MOLECULAR
    formulas: tuple[str, ...] = (hill,)
    if kind is Kind.IONIC and (parts := as_salt(smiles)):
        salt, waters = parts
        formulas = tuple(hydrate_formula(f, 1, waters) if waters else f for f in salt.formulas)
        name = f"{salt.name} {hydrate_word(waters)}" if waters else salt.name
    elif not organic and not {"C", "H", "N"} <= dict(graph.composition).keys():
        formulas = (usual_order(graph.composition, graph),)
        if kind is Kind.MOLECULAR and METALS.intersection(dict(graph.composition)):
            kind, smiles = Kind.NETWORK, ""  # PubChem draws solids such as MnO2 as molecules
    return Substance(
        hill=hill,
        formula=formulas[0],
        name=name or formulas[0],
        evidence=evidence,
        kind=kind,
        smiles=smiles,
        cid=cid,
        sources=("pubchem",),
        organic=organic,
        spellings=formulas[1:],
    )
