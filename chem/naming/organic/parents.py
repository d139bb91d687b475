"""The chains and rings that a name could be built on, and how they rank."""

from collections.abc import Iterator
from typing import NamedTuple

from chem.naming.organic.molecule import FunctionalGroup, Molecule, OutOfScopeError
from chem.naming.organic.words import Family

Atoms = tuple[int, ...]


class Parent(NamedTuple):
    atoms: Atoms
    sites: tuple[FunctionalGroup, ...] = ()  # the groups that its ending names

    @property
    def is_outside(self) -> bool:
        """Returns whether those groups' carbons hang from it, as in a carboxylic acid on a ring."""
        return bool(self.sites) and self.sites[0].carbon not in self.atoms


class ParentRank(NamedTuple):
    """How good a parent is: the greater the better. Schools put multiple bonds before length."""

    groups: int
    multiple_bonds: int
    length: int
    double_bonds: int


def rank(molecule: Molecule, parent: Parent) -> ParentRank:
    orders = molecule.orders(parent.atoms)
    multiple = len(orders) - orders.count(1)
    return ParentRank(len(parent.sites), multiple, len(parent.atoms), orders.count(2))


def branches(molecule: Molecule, parent: Parent) -> list[tuple[int, int]]:
    """Returns each bond from the parent to something that is named by a prefix."""
    inside = {*parent.atoms}
    for site in parent.sites:
        inside |= {site.carbon, *site.atoms}
    return [(a, b) for a in parent.atoms for b in molecule.bonds[a] if b not in inside]


def chain_carbons(molecule: Molecule) -> set[int]:
    """Returns the carbons that a chain may hold: none in a ring, or in cyano and the like."""
    return {
        carbon
        for carbon in molecule.carbons
        if carbon not in molecule.ring_of
        and molecule.family_of.get(carbon, Family.KETONE) > Family.NITRILE
    }


def paths(molecule: Molecule, start: int, allowed: set[int]) -> Iterator[Atoms]:
    """Yields each chain from this atom that can go no further, and halves no epoxide."""
    stack: list[Atoms] = [(start,)]
    while stack:
        path = stack.pop()
        onward = [a for a in molecule.bonds[path[-1]] if a in allowed and a not in path[-2:]]
        stack += [(*path, atom) for atom in onward]
        if not onward and all((a in path) == (b in path) for a, b in molecule.epoxides.values()):
            yield path


def _chains(molecule: Molecule, allowed: set[int]) -> Iterator[Atoms]:
    for start in sorted(allowed):
        if len(allowed & molecule.bonds[start].keys()) < 2:
            yield from (path for path in paths(molecule, start, allowed) if path[-1] >= start)


def holding(atoms: Atoms, sites: list[FunctionalGroup]) -> Parent:
    return Parent(atoms, tuple(site for site in sites if site.carbon in atoms))


def _beside(molecule: Molecule, atoms: Atoms, sites: list[FunctionalGroup]) -> Parent:
    beside = (site for site in sites if molecule.bonds[site.carbon].keys() & atoms)
    return Parent(atoms, tuple(beside))


def chains(molecule: Molecule, family: Family | None, sites: list[FunctionalGroup]) -> list[Parent]:
    ends = {site.carbon for site in sites if site.carbon not in molecule.ring_of}
    allowed = chain_carbons(molecule) | ends
    found = [holding(atoms, sites) for atoms in _chains(molecule, allowed)]
    if family and family.has_carbon and len(sites) > 2:  # a chain has only two ends
        more = (_beside(molecule, atoms, sites) for atoms in _chains(molecule, allowed - ends))
        found += [parent for parent in more if len(parent.sites) > 2]
    return found


def rings(molecule: Molecule, family: Family | None, sites: list[FunctionalGroup]) -> list[Parent]:
    if family and family.has_carbon:
        return [_beside(molecule, ring, sites) for ring in molecule.rings]
    return [holding(ring, sites) for ring in molecule.rings]


def best_of(molecule: Molecule, parents: list[Parent]) -> list[Parent]:
    """Returns the parents of the highest rank that have the most side groups."""
    ranks = {parent: rank(molecule, parent) for parent in parents}
    top = max(ranks.values(), default=None)
    counts = {parent: len(branches(molecule, parent)) for parent in ranks if ranks[parent] == top}
    most = max(counts.values(), default=0)
    return [parent for parent, count in counts.items() if count == most]


def choose(molecule: Molecule, family: Family | None, sites: list[FunctionalGroup]) -> list[Parent]:
    """Returns the best parents, which only numbering can tell apart."""
    chain = best_of(molecule, chains(molecule, family, sites))
    ring = best_of(molecule, rings(molecule, family, sites))
    best = chain if chain and (not ring or _chain_wins(molecule, chain[0], ring[0])) else ring
    if not best or (family and not best[0].sites):
        raise OutOfScopeError
    return best


def _chain_wins(molecule: Molecule, chain: Parent, ring: Parent) -> bool:
    """Returns whether the chain is the parent, and not the ring.

    Schools write ethylbenzene, but phenylethene, diphenylmethane and 1-bromo-2-phenylethane.
    """
    if chain.sites or ring.sites:
        return len(chain.sites) > len(ring.sites)
    if len(chain.atoms) > len(ring.atoms):
        return True
    borne = [atom for _, atom in branches(molecule, chain)]
    on_rings = sum(atom in molecule.ring_of for atom in borne)
    if on_rings > 1:
        return True
    if not on_rings or len(branches(molecule, ring)) > 1:
        return False
    if molecule.is_benzene(ring.atoms) and rank(molecule, chain).multiple_bonds:
        return True
    return len(chain.atoms) > 1 and any(molecule.symbols[atom] != "C" for atom in borne)


def numberings(molecule: Molecule, atoms: Atoms) -> list[Atoms]:
    if atoms[0] not in molecule.ring_of:
        return [atoms, atoms[::-1]]
    return [way[i:] + way[:i] for way in (atoms, atoms[::-1]) for i in range(len(atoms))]
