"""Atoms and bonds, to and from RDKit.

Nothing here is sanitised: RDKit would rewrite five-bond nitrogen, refuse ClF3 and B2H6, and give
metals hydrogens that were never laid.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from rdkit import Chem

from chem.core.codes import Code
from chem.core.formula import Composition, compose, hill_order
from chem.core.substance import Kind

BOND_NAMES = {1: "single", 2: "double", 3: "triple"}

_OUTER_ELECTRONS = Chem.GetPeriodicTable().GetNOuterElecs
_ISOTOPE = re.compile(r"\[[0-9]")
_BOND_TYPES = {1: Chem.BondType.SINGLE, 2: Chem.BondType.DOUBLE, 3: Chem.BondType.TRIPLE}


class Atom(NamedTuple):
    element: str
    charge: int = 0


class Bond(NamedTuple):
    a: int
    b: int
    order: int


@dataclass(frozen=True)
class Graph:
    """Every atom, hydrogens included, and the bonds between them."""

    atoms: tuple[Atom, ...]
    bonds: tuple[Bond, ...]

    @cached_property
    def neighbours(self) -> list[dict[int, int]]:
        """For each atom, the order of its bond to each neighbour."""
        around: list[dict[int, int]] = [{} for _ in self.atoms]
        for a, b, order in self.bonds:
            around[a][b] = around[b][a] = order
        return around

    @cached_property
    def composition(self) -> Composition:
        return compose(Counter(atom.element for atom in self.atoms))

    @property
    def charge(self) -> int:
        return sum(atom.charge for atom in self.atoms)

    def partners(self, element: str) -> set[str]:
        """Returns the elements that are bonded to any atom of this one."""
        own = (a for a, atom in enumerate(self.atoms) if atom.element == element)
        return {self.atoms[other].element for a in own for other in self.neighbours[a]}

    def unshared_electrons(self, atom: int) -> int:
        element, charge = self.atoms[atom]
        return _OUTER_ELECTRONS(element) - charge - sum(self.neighbours[atom].values())

    def pieces(self, bonds: tuple[Bond, ...] | None = None) -> list[list[int]]:
        """Returns the groups of atoms that these bonds, or all its bonds, hold together."""
        return self._pieces if bonds is None else self._held_by(bonds)

    @cached_property
    def _pieces(self) -> list[list[int]]:
        return self._held_by(self.bonds)

    def _held_by(self, bonds: tuple[Bond, ...]) -> list[list[int]]:
        groups = {index: [index] for index in range(len(self.atoms))}
        for a, b, _ in bonds:
            small, large = sorted((groups[a], groups[b]), key=len)
            if small is not large:
                large += small
                groups.update(dict.fromkeys(small, large))
        return sorted(sorted(group) for first, group in groups.items() if group[0] == first)

    @property
    def parts(self) -> "list[Graph]":
        """Each piece as a graph of its own."""
        return [self] if len(self._pieces) == 1 else self._parts

    @cached_property
    def _parts(self) -> "list[Graph]":
        return [self.part(piece) for piece in self._pieces]

    def part(self, indices: list[int]) -> "Graph":
        place = {old: new for new, old in enumerate(indices)}
        bonds = (Bond(place[a], place[b], order) for a, b, order in self.bonds if a in place)
        return Graph(tuple(self.atoms[index] for index in indices), tuple(bonds))


class Free(Code):
    """Where the lone molecule of a Lewis structure exists: in the vapour, or only on paper."""

    VAPOUR = "vapour"
    PAPER = "paper"


@dataclass(frozen=True)
class Structure:
    """What is drawn for a verdict. `real` is false for one that the referee invented."""

    kind: Kind
    smiles: str
    real: bool
    free: Free | None = None
    legend: str = ""  # a caption in place of the one that its kind would give

    @property
    def graph(self) -> Graph:
        return read_graph(self.smiles)

    @property
    def mass_numbers(self) -> list[int]:
        """For each atom of the graph, or 0 where no isotope is stated."""
        if not _ISOTOPE.search(self.smiles):
            return [0] * len(self.graph.atoms)
        return [atom.GetIsotope() for atom in atoms_of(read_molecule(self.smiles))]


def atoms_of(molecule: Chem.Mol) -> list[Chem.Atom]:
    return list(map(molecule.GetAtomWithIdx, range(molecule.GetNumAtoms())))


def read_molecule(smiles: str) -> Chem.Mol:
    """Returns the RDKit molecule for a Kekulé SMILES, with its hydrogens as atoms."""
    molecule = Chem.MolFromSmiles(smiles, sanitize=False)
    if molecule is None:
        raise ValueError(f"{smiles!r} is not SMILES")
    molecule.UpdatePropertyCache(strict=False)
    return Chem.AddHs(molecule)


@lru_cache(maxsize=64)  # a large memo of graphs makes the garbage collector's pauses long
def read_graph(smiles: str) -> Graph:
    molecule = read_molecule(smiles)
    atoms = atoms_of(molecule)
    bonds = map(molecule.GetBondWithIdx, range(molecule.GetNumBonds()))
    return Graph(
        tuple(Atom(atom.GetSymbol(), atom.GetFormalCharge()) for atom in atoms),
        tuple(
            Bond(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx(), int(bond.GetBondTypeAsDouble()))
            for bond in bonds
        ),
    )


def as_molecule(
    graph: Graph, folded: Set[int] = frozenset(), labels: Mapping[int, int] = {}
) -> Chem.RWMol:
    """Returns the RDKit molecule with these atoms in this order, and no others.

    `folded` hydrogens become counts on their neighbours. `labels` gives atoms mass numbers.
    """
    molecule = Chem.RWMol()
    place: dict[int, int] = {}
    for index, (element, charge) in enumerate(graph.atoms):
        if index not in folded:
            atom = Chem.Atom(element)
            atom.SetFormalCharge(charge)
            atom.SetNoImplicit(True)
            if index in labels:
                atom.SetIsotope(labels[index])
            atom.SetNumExplicitHs(len(graph.neighbours[index].keys() & folded))
            place[index] = molecule.AddAtom(atom)
    for a, b, order in graph.bonds:
        if a in place and b in place:
            molecule.AddBond(place[a], place[b], _BOND_TYPES[order])
    molecule.UpdatePropertyCache(strict=False)
    return molecule


def write_smiles(graph: Graph, explicit: bool = False, mass_numbers: Sequence[int] = ()) -> str:
    """Writes SMILES that does not depend on the order of the atoms.

    An atom that lacks bonds needs `explicit`, or a reader fills it up with hydrogens.
    """
    labels = {index: number for index, number in enumerate(mass_numbers) if number}
    folded = {
        index
        for index, around in enumerate(graph.neighbours)
        if graph.atoms[index] == ("H", 0)
        and index not in labels
        and [graph.atoms[other].element != "H" for other in around] == [True]
    }
    molecule = as_molecule(graph, folded, labels)
    # Isomeric SMILES makes RDKit look for stereo in every ring, which takes a second in a cage.
    return Chem.MolToSmiles(molecule, isomericSmiles=bool(labels), allHsExplicit=explicit)


def ordered_smiles(graph: Graph, mass_numbers: Sequence[int]) -> str:
    """Writes SMILES that keeps the order of the atoms, with every bond as a ring closure."""
    atoms = zip(mass_numbers, graph.atoms, strict=True)
    words = [f"[{number or ''}{element}{charge:+d}]" for number, (element, charge) in atoms]
    for number, (a, b, order) in enumerate(graph.bonds, 1):
        for end in (a, b):
            words[end] += f"{'-=#'[order - 1]}%({number})"
    return ".".join(words)


def formula_unit(composition: Composition) -> str:
    """Writes SMILES with no bonds, for a solid whose bonds run through the whole crystal."""
    return ".".join(f"[{s}]" for s, count in hill_order(composition) for _ in range(count))
