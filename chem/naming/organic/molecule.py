"""A molecule as the rules of naming see it: its rings, and its functional groups."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from rdkit import Chem

from chem.core.structure import atoms_of
from chem.naming.counting import STEMS
from chem.naming.organic.words import HALO, MOST_ATOMS, Family

_VALENCIES = {"C": 4, "N": 3, "O": 2, "S": 2} | dict.fromkeys(HALO, 1)


class OutOfScopeError(Exception):
    """The rules here have no name for the structure."""


class FunctionalGroup(NamedTuple):
    carbon: int
    atoms: tuple[int, ...]  # its atoms on that carbon; the last is the one that may bear more


class Molecule:
    """One connected, sanitised structure without hydrogen atoms. Raises OutOfScopeError."""

    def __init__(self, mol: Chem.Mol) -> None:
        if mol.GetNumAtoms() > MOST_ATOMS:
            raise OutOfScopeError
        self.mol = mol
        kekule = Chem.Mol(mol)
        Chem.Kekulize(kekule, clearAromaticFlags=True)
        atoms = atoms_of(kekule)
        self.symbols = [atom.GetSymbol() for atom in atoms]
        self.charges = [atom.GetFormalCharge() for atom in atoms]
        self.bonds: list[dict[int, int]] = [{} for _ in atoms]
        for bond in map(kekule.GetBondWithIdx, range(mol.GetNumBonds())):
            a, b = bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()
            self.bonds[a][b] = self.bonds[b][a] = int(bond.GetBondTypeAsDouble())
        for atom, symbol, charge in zip(atoms, self.symbols, self.charges, strict=True):
            usual = _VALENCIES.get(symbol, -9) + charge == atom.GetTotalValence()
            if not usual or atom.GetIsotope() or (charge and symbol not in "NO"):
                raise OutOfScopeError
        self.carbons = [index for index, symbol in enumerate(self.symbols) if symbol == "C"]
        self.rings: list[tuple[int, ...]] = []
        self.ring_of: dict[int, tuple[int, ...]] = {}
        self.epoxides: dict[int, tuple[int, ...]] = {}  # each oxygen's carbons
        self._find_rings()
        self.nitro = set(filter(self._is_nitro, range(len(atoms))))
        self.ammonium: list[int] = []
        self.sites = defaultdict[Family, list[FunctionalGroup]](list)
        self.family_of: dict[int, Family] = {}  # for the carbons of C=O and C≡N
        self._find_groups()

    @property
    def family(self) -> Family | None:
        """Returns the family that ends the name."""
        return min((family for family, sites in self.sites.items() if sites), default=None)

    def carbons_on(self, atom: int) -> list[int]:
        return [other for other in self.bonds[atom] if self.symbols[other] == "C"]

    def orders(self, atoms: tuple[int, ...]) -> list[int]:
        """Returns the order of the bond from each atom of a chain or ring to the next."""
        path = (*atoms, atoms[0]) if atoms[0] in self.ring_of else atoms
        return [self.bonds[a][b] for a, b in pairwise(path)]

    def is_benzene(self, atoms: tuple[int, ...]) -> bool:
        return len(atoms) == 6 and atoms[0] in self.ring_of and self.orders(atoms).count(2) == 3

    def _find_rings(self) -> None:
        for ring in self.mol.GetRingInfo().AtomRings():
            others = [atom for atom in ring if self.symbols[atom] != "C"]
            if len(ring) == 3 and [self.symbols[atom] for atom in others] == ["O"]:
                self.epoxides[others[0]] = tuple(self.bonds[others[0]])
            elif others or len(ring) >= len(STEMS) or any(atom in self.ring_of for atom in ring):
                raise OutOfScopeError
            else:
                self.rings.append(ring)
                self.ring_of |= dict.fromkeys(ring, ring)

    def _is_nitro(self, atom: int) -> bool:
        if (self.symbols[atom], self.charges[atom]) != ("N", 1):
            return False
        ends = [o for o in self.bonds[atom] if (self.symbols[o], len(self.bonds[o])) == ("O", 1)]
        return sorted(self.charges[end] for end in ends) == [-1, 0] and bool(self.carbons_on(atom))

    def _find_groups(self) -> None:
        for carbon in self.carbons:
            self._find_multiple_bond(carbon)
        taken = {atom for sites in self.sites.values() for site in sites for atom in site.atoms}
        for atom, symbol in enumerate(self.symbols):
            if symbol != "C" and self.nitro.isdisjoint((atom, *self.bonds[atom])):
                self._sort_other_atom(atom, atom in taken)

    def _sort_other_atom(self, atom: int, is_taken: bool) -> None:
        """Records the group of an atom that is not carbon, unless a C=O or C≡N has taken it."""
        symbol, around = self.symbols[atom], self.bonds[atom]
        if len(self.carbons_on(atom)) != len(around) or not around:
            raise OutOfScopeError
        if self.charges[atom] > 0:
            if symbol != "N" or is_taken or max(around.values()) > 1:
                raise OutOfScopeError
            self.ammonium.append(atom)
        elif self.charges[atom] < 0 and symbol != "O":
            raise OutOfScopeError
        elif not is_taken:
            self._find_single_bond(atom)

    def _find_multiple_bond(self, carbon: int) -> None:
        around = self.bonds[carbon]
        others = sorted((a for a in around if self.symbols[a] != "C"), key=lambda a: -around[a])
        if not others or around[others[0]] == 1:
            return
        kinds = [(self.symbols[atom], around[atom]) for atom in others]
        if kinds == [("N", 3)] and len(around) == 2:
            family = Family.NITRILE
        elif kinds == [("O", 2)]:
            family = Family.KETONE if sum(around.values()) == 4 else Family.ALDEHYDE
        elif len(kinds) == 2 and kinds[0] == ("O", 2) and kinds[1][1] == 1:
            family = self._acid_family(others[1])
        else:
            raise OutOfScopeError
        self.sites[family].append(FunctionalGroup(carbon, tuple(others)))
        self.family_of[carbon] = family

    def _acid_family(self, atom: int) -> Family:
        """Returns the family of a C=O that bears this atom."""
        acyls = sum(
            any(self.symbols[a] == "O" and order == 2 for a, order in self.bonds[carbon].items())
            for carbon in self.carbons_on(atom)
        )
        symbol = self.symbols[atom]
        if symbol in HALO:
            return Family.ACYL_HALIDE
        if symbol == "N" and acyls == 1 and atom not in self.nitro:
            return Family.AMIDE
        if symbol != "O" or atom in self.epoxides:
            raise OutOfScopeError
        if len(self.bonds[atom]) == 1:
            return Family.CARBOXYLATE if self.charges[atom] else Family.ACID
        return Family.ANHYDRIDE if acyls == 2 else Family.ESTER

    def _find_single_bond(self, atom: int) -> None:
        symbol, around = self.symbols[atom], self.bonds[atom]
        if max(around.values()) > 1:
            raise OutOfScopeError
        if symbol == "N":
            family = Family.AMINE
        elif len(around) > 1 or symbol in HALO:
            return
        elif symbol == "S":
            family = Family.THIOL
        else:
            family = Family.ALKOXIDE if self.charges[atom] else Family.ALCOHOL
        self.sites[family] += [FunctionalGroup(carbon, (atom,)) for carbon in around]
