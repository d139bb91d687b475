"""Reads SMILES and InChI, with RDKit as the parser."""

import re
from collections import Counter

from rdkit import Chem

from chem.bonding.acid_base import neutralised
from chem.bonding.ionic import as_ions
from chem.bonding.misbonds import misbonding
from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, Formula, hill_formula, tiles_of, write
from chem.core.grammar import FormulaError
from chem.core.statement import Bonding, Mixture, Statement
from chem.core.stereo import (
    MOST_RINGS,
    centre_count,
    has_geometry,
    has_stereo,
    inchi_key,
    perceived,
    ring_count,
    standard_smiles,
    without_isotopes,
)
from chem.core.structure import Graph, Structure, atoms_of, read_graph, write_smiles
from chem.core.substance import Kind, Lexicon, Substance, entries_of
from chem.naming.salts import salts_of
from chem.spelling.identity import constitution, same_constitution
from chem.spelling.order import usual_order
from chem.text.charges import MAX_CHARGE
from chem.text.wrong_bonds import real_despite

_MOST_AROMATIC = 40  # rings; C70 has 36
_SMILES_SIGNS = re.compile(r"[A-Za-z0-9@+\-\[\]()=#/\\%.:<>]+")
_ORDERS = {Chem.BondType.SINGLE, Chem.BondType.DOUBLE, Chem.BondType.TRIPLE, Chem.BondType.DATIVE}
_HANDS = {Chem.CHI_UNSPECIFIED, Chem.CHI_TETRAHEDRAL_CW, Chem.CHI_TETRAHEDRAL_CCW}
_IMIDIC = Chem.MolFromSmarts("[O,S;H1]-C=[N;+0]")
_WATER = (("H", 2), ("O", 1))


def _unreadable(message: str) -> FormulaError:
    return FormulaError(message, code="unreadable_structure")


def _refuse_size(atoms: int) -> None:
    if atoms > MAX_TILES:
        raise FormulaError(f"A structure can have at most {MAX_TILES} atoms", code="too_many_atoms")


def _parsed(text: str) -> Chem.Mol:
    molecule = Chem.MolFromSmiles(text, sanitize=False) if _SMILES_SIGNS.fullmatch(text) else None
    if molecule is None or not all(atom.GetAtomicNum() for atom in atoms_of(molecule)):
        raise _unreadable("This is not SMILES: check its symbols, brackets and ring numbers")
    for atom in atoms_of(molecule):
        atom.SetAtomMapNum(0)
        _refuse_size(atom.GetNumExplicitHs() * 3 + atom.GetDegree() * 3)  # RDKit counts to 127
        if abs(atom.GetFormalCharge()) > 8 or abs(Chem.GetFormalCharge(molecule)) > MAX_CHARGE:
            raise _unreadable("No atom or ion has so high a charge")
    molecule.UpdatePropertyCache(strict=False)
    _refuse_size(molecule.GetNumAtoms(onlyExplicit=False))
    return molecule


def _kekule(text: str) -> str:
    molecule = _parsed(text)
    if any(atom.GetIsAromatic() for atom in atoms_of(molecule)):
        if ring_count(molecule) > _MOST_AROMATIC:
            raise _unreadable(f"An aromatic structure can have at most {_MOST_AROMATIC} rings")
        try:
            Chem.Kekulize(molecule, clearAromaticFlags=True)
        except ValueError:
            raise _unreadable("The small letters of this SMILES make no aromatic ring") from None
    bonds = map(molecule.GetBondWithIdx, range(molecule.GetNumBonds()))
    if not _ORDERS.issuperset(bond.GetBondType() for bond in bonds):
        raise _unreadable("A bond must be single, double or triple")
    if not has_stereo(text):
        return Chem.MolToSmiles(molecule, kekuleSmiles=True, canonical=False, allHsExplicit=True)
    tags = [atom.GetChiralTag() for atom in atoms_of(molecule) if atom.GetChiralTag()]
    if not _HANDS.issuperset(tags) or not perceived(text):
        drawn = f"tetrahedral centres and double bonds, among at most {MOST_RINGS} rings"
        raise _unreadable(f"Stereo can be drawn only for {drawn}")
    standard = standard_smiles(text)
    has_lost = has_geometry(text) and not has_geometry(standard)
    if has_lost or centre_count(standard) < len(tags):
        raise _unreadable("This states stereo at an atom or a bond that can have none")
    return standard


def _statement(smiles: str, graph: Graph, entries: list[Substance]) -> Statement:
    if wrong := misbonding(graph):
        return real_despite(graph, graph.bonds, entries) or wrong
    parts = graph.parts
    loose = [part for part in parts if not part.charge and part.composition != _WATER]
    is_salt = not loose and any(part.charge for part in parts)
    if len(parts) > 1 and not is_salt and not same_constitution(smiles, entries):
        return Mixture()
    ions = graph if has_stereo(smiles) else as_ions(graph)
    return Bonding(smiles if ions is graph else standard_smiles(write_smiles(ions)))


def _written(smiles: str, graph: Graph, lexicon: Lexicon) -> str:
    for salt in salts_of(graph.composition, lexicon.ions):
        if constitution(salt.smiles) == constitution(smiles):
            return salt.formula
    is_molecule = METALS.isdisjoint(dict(graph.composition)) and "C" in dict(graph.composition)
    if is_molecule or "H" in graph.partners("C"):
        return hill_formula(graph.composition)
    return usual_order(graph.composition, graph if "H" not in graph.partners("H") else None)


def _with_labels(written: str, isotopes: Counter[tuple[str, int]]) -> str:
    """Returns the formula with each element's isotopes after its ordinary atoms: CH3[2H]."""
    terms = []
    counts = grammar.read(written).counts
    for symbol in dict.fromkeys(tiles_of(written)):
        own = [(f"[{n}{s}]", atoms) for (s, n), atoms in sorted(isotopes.items()) if s == symbol]
        terms += [(symbol, counts[symbol] - sum(atoms for _, atoms in own)), *own]
    return write(term for term in terms if term[1]).replace("[2H]", "D").replace("[3H]", "T")


def _with_key(key: str | None, hill: str, lexicon: Lexicon) -> Substance | None:
    drawn = (entry for entry in lexicon.entries(hill) if key and entry.smiles)
    return next((entry for entry in drawn if inchi_key(entry.smiles) == key), None)


def read_smiles(text: str, lexicon: Lexicon) -> Formula:
    """Reads SMILES as a formula that states its structure. Raises FormulaError."""
    typed = _kekule(text)
    as_typed = Structure(Kind.MOLECULAR, typed, real=False)
    atoms = zip(as_typed.graph.atoms, as_typed.mass_numbers, strict=True)
    isotopes = Counter((atom.element, number) for atom, number in atoms if number)
    for symbol, number in isotopes:
        grammar.read(f"[{number}{symbol}]")  # which refuses an isotope that is not known
    # RDKit gives oxygens on a halogen charges, which would hide its valency.
    wrong = misbonding(as_typed.graph)
    smiles = without_isotopes(typed) if isotopes else typed if wrong else standard_smiles(typed)
    if not isotopes and (salt := neutralised(smiles)):  # as PubChem has CN.Cl
        # The pair doesn't say which atom takes the proton, and neither does an InChIKey.
        entry = _with_key(inchi_key(smiles), hill_formula(as_typed.graph.composition), lexicon)
        smiles = entry.smiles if entry else standard_smiles(salt)
    graph = read_graph(smiles)
    written = _written(smiles, graph, lexicon)
    formula = grammar.read(written)._replace(charge=graph.charge, typed=written)
    return formula._replace(
        stated=_statement(smiles, graph, entries_of(formula, lexicon))
        if len(graph.atoms) > 1
        else None,
        isotopes=tuple((*label, count) for label, count in sorted(isotopes.items())),
        labelled=_with_labels(written, isotopes) if isotopes else None,
        labelled_smiles=standard_smiles(typed) if isotopes else "",
    )


def _as_amides(molecule: Chem.Mol) -> None:
    """Moves each amide's hydrogen to its nitrogen. From an InChI, RDKit puts it on the oxygen."""
    while found := molecule.GetSubstructMatch(_IMIDIC):
        oxygen, carbon, nitrogen = found
        molecule.GetBondBetweenAtoms(oxygen, carbon).SetBondType(Chem.BondType.DOUBLE)
        molecule.GetBondBetweenAtoms(carbon, nitrogen).SetBondType(Chem.BondType.SINGLE)
        for atom, change in ((oxygen, -1), (nitrogen, 1)):
            moved = molecule.GetAtomWithIdx(atom)
            moved.SetNumExplicitHs(moved.GetTotalNumHs() + change)
            moved.SetNoImplicit(True)
        molecule.UpdatePropertyCache(strict=False)


def read_inchi(text: str, lexicon: Lexicon) -> Formula:
    """Reads an InChI as a formula that states its structure, the lexicon's if it has one."""
    layers = text.split("/")
    try:
        _refuse_size(grammar.read(layers[1].replace(".", "·")).size if layers[1:] else 0)
    except FormulaError as error:
        if error.code == "too_many_atoms":
            raise
    molecule = Chem.MolFromInchi(text, sanitize=False) if text.isascii() else None
    if molecule is None or not molecule.GetNumAtoms():
        raise _unreadable("This is not an InChI that can be read")
    molecule.UpdatePropertyCache(strict=False)
    key = Chem.InchiToInchiKey(text)
    if inchi_key(Chem.MolToSmiles(molecule)) not in (key, None) and text.startswith("InChI=1S/"):
        raise _unreadable("The layers of this InChI don't describe one structure")
    _as_amides(molecule)
    formula = read_smiles(Chem.MolToSmiles(molecule), lexicon)
    entry = _with_key(key, formula.hill, lexicon)
    return formula._replace(stated=Bonding(entry.smiles)) if entry else formula
