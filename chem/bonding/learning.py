"""Counts how atoms bond in known structures. The lexicon's build runs this."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from chem.bonding.likelihood import METAL, environment, kind_of
from chem.bonding.topology import ring_bonds, skeleton, without_charges
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.habits import Environment, Habits, RingSystem
from chem.core.structure import Atom, Bond, Graph

_SMALL = 18  # atoms. Inventions are small, so larger molecules count for less
_LARGE_WEIGHT = 0.02
_MOST_RING_ATOMS = 10


def is_usual(graph: Graph) -> bool:
    """Returns whether every atom is neutral and has a valency that Theory Mode allows."""
    return all(
        not atom.charge and sum(around.values()) in VALENCIES[atom.element]
        for atom, around in zip(graph.atoms, graph.neighbours, strict=True)
    )


def _bonded_to_metals(anion: Graph) -> Graph:
    """Returns the anion with a metal atom bonded in place of each negative charge."""
    atoms, bonds = [Atom(atom.element, max(0, atom.charge)) for atom in anion.atoms], [*anion.bonds]
    for place, atom in enumerate(anion.atoms):
        for _ in range(-atom.charge):
            bonds.append(Bond(place, len(atoms), 1))
            atoms.append(Atom("Na"))
    return Graph(tuple(atoms), tuple(bonds))


def _molecules(graph: Graph) -> Iterator[Graph]:
    parts = without_charges(graph).parts
    if len(parts) == 1 and not graph.charge:
        yield parts[0]
    elif any(atom.element in METALS and atom.charge > 0 for atom in graph.atoms):
        yield from dict.fromkeys(_bonded_to_metals(part) for part in parts if part.charge < 0)


def _ring_system(graph: Graph, atoms: list[int]) -> tuple[str, RingSystem]:
    """Returns the system, and a key that its resonance forms and numberings share."""
    symbols = [graph.atoms[atom].element for atom in atoms]
    bonds, sites = [], []
    for place, atom in enumerate(atoms):
        for other, order in graph.neighbours[atom].items():
            element = graph.atoms[other].element
            if other not in atoms:
                sites.append((place, (kind_of(element) if element in HALOGENS else element, order)))
            elif atom < other:
                bonds.append((place, atoms.index(other), order))
    outer = ["F" if element == "X" else element for _, (element, _) in sites]
    links = [Bond(at, len(atoms) + n, order) for n, (at, (_, order)) in enumerate(sites)]
    whole = Graph(tuple(map(Atom, symbols + outer)), (*map(Bond._make, bonds), *links))
    key = f"{skeleton(whole)} {sorted(link for _, link in sites)}"
    return key, RingSystem(tuple(symbols), tuple(bonds), tuple(sites))


def learn(structures: Iterable[Graph]) -> Habits:
    """Returns the habits of the molecules, and of the metal salts' anions, in these structures."""
    in_chains, in_rings = (
        defaultdict[Environment, float](float),
        defaultdict[Environment, float](float),
    )
    systems, sizes = defaultdict[RingSystem, float](float), defaultdict[int, float](float)
    first_seen: dict[str, RingSystem] = {}
    for graph in (molecule for structure in structures for molecule in _molecules(structure)):
        if not is_usual(graph):
            continue
        weight = 1 if len(graph.atoms) <= _SMALL else _LARGE_WEIGHT
        rings = ring_bonds(graph)
        ring_atoms = {atom for bond in rings for atom in bond[:2]}
        for atom in range(len(graph.atoms)):
            seen = environment(graph, atom)
            if seen.element != METAL and VALENCIES[seen.element] != (1,):
                (in_rings if atom in ring_atoms else in_chains)[seen] += weight
        for size in rings.values():
            sizes[size] += weight
        for atoms in graph.pieces(tuple(rings)) if weight == 1 else ():
            if 1 < len(atoms) <= _MOST_RING_ATOMS:
                key, system = _ring_system(graph, atoms)
                systems[first_seen.setdefault(key, system)] += weight
    return Habits(dict(in_chains), dict(in_rings), dict(systems), dict(sizes))
