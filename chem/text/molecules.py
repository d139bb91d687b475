"""Makes the molecule, or the ions, of a condensed formula that has been read."""

import itertools

from chem.bonding.ionic import as_ions
from chem.bonding.topology import with_octets
from chem.core.elements import HALOGENS, METALS
from chem.core.structure import Atom, Bond, Graph, read_graph, write_smiles
from chem.text.condensed import RADICALS, LineReading, LineSite

_EXACT = {"C2H3", "C2H5", "C2F5", "C6H5", "C6F5"}  # summed groups with only one structure
_RING_PLACES = (0, 3, 1, 4, 2, 5)


def _group_text(site: LineSite) -> str:
    assert site.summed
    carbons, ends = site.summed
    return f"C{carbons.times}{ends.body}{ends.times}"


def is_partial(line: LineReading) -> bool:
    """Says whether it has a summed group that can be built in several ways."""
    groups = (site for site in line.sites if site.summed)
    return any(site.valency > 1 or _group_text(site) not in _EXACT for site in groups)


def _group(site: LineSite, ring_places: tuple[int, ...] = _RING_PLACES) -> tuple[Graph, list[int]]:
    """Returns a summed group as a straight chain or a benzene ring, and the atoms that bond."""
    assert site.summed
    carbons, ends = site.summed
    if site.valency == 1 and _group_text(site) in RADICALS:
        smiles, places = RADICALS[_group_text(site)], [0]
    elif (carbons.times, ends.times + site.valency) == (6, 6):
        smiles, places = "C1=CC=CC=C1", list(ring_places)
    else:
        last = carbons.times - 1
        smiles, places = "C" * carbons.times, [0, last, *range(1, last), 0, last]
    places, whole = places[: site.valency], read_graph(smiles)
    kept = set(range(len(whole.atoms)))
    for place in places:
        kept.remove(max(kept.intersection(whole.neighbours[place])))  # one of its hydrogens
    atoms = tuple(Atom("C" if n < carbons.times else str(ends.body)) for n in range(len(kept)))
    index = {old: new for new, old in enumerate(sorted(kept))}
    bonds = (Bond(index[a], index[b], order) for a, b, order in whole.bonds if {a, b} <= kept)
    return Graph(atoms, tuple(bonds)), places


def _is_salt_bond(graph: Graph, cation: int, anion: int) -> bool:
    """Says whether a bond is ionic: an ammonium nitrogen's fifth, or a metal's to a carboxylate."""
    atoms, around = graph.atoms, graph.neighbours
    if atoms[cation].element == "N" and len(around[cation]) == 5:
        takers = (a for a in around[cation] if atoms[a].element in HALOGENS | {"O"})
        return anion == max(takers, default=None)
    return (
        atoms[cation].element in METALS
        and atoms[anion].element == "O"
        and any(2 in around[a].values() and atoms[a].element == "C" for a in around[anion])
    )


def _as_salt(graph: Graph) -> Graph:
    charges, bonds = [atom.charge for atom in graph.atoms], []
    for bond in graph.bonds:
        for cation, anion in itertools.permutations(bond[:2]):
            if bond.order == 1 and _is_salt_bond(graph, cation, anion):
                charges[cation] += 1
                charges[anion] -= 1
                break
        else:
            bonds.append(bond)
    atoms = (Atom(atom.element, charge) for atom, charge in zip(graph.atoms, charges, strict=True))
    return Graph(tuple(atoms), tuple(bonds))


def typed_bonds(line: LineReading) -> list[Bond]:
    """Returns the bonds that have a sign, between the atoms of `molecule_of`."""
    sizes = (len(_group(site)[0].atoms) if site.summed else 1 for site in line.sites)
    starts = [0, *itertools.accumulate(sizes)]
    return [Bond(starts[a], starts[b], order) for a, b, order in line.signed]


def molecule_of(
    line: LineReading, drawn: bool = True, ring_places: tuple[int, ...] = _RING_PLACES
) -> tuple[Graph, list[int]]:
    """Returns the structure, and each atom's mass number or 0. `drawn` adds formal charges."""
    atoms: list[Atom] = []
    bonds: list[Bond] = []
    masses: list[int] = []
    ends = []
    for site in line.sites:
        start = len(atoms)
        if site.summed:
            graph, places = _group(site, ring_places if site.valency == 2 else _RING_PLACES)
            atoms += graph.atoms
            bonds += [Bond(a + start, b + start, order) for a, b, order in graph.bonds]
            masses += [site.summed[atom.element != "C"].mass_number for atom in graph.atoms]
            ends.append(iter([start + place for place in places]))
        else:
            atoms.append(Atom(site.symbol, site.charge))
            masses.append(site.term.mass_number)
            ends.append(itertools.repeat(start))
    bonds += [Bond(next(ends[a]), next(ends[b]), order) for a, b, order in line.bonds]
    graph = Graph(tuple(atoms), tuple(bonds))
    return with_octets(as_ions(_as_salt(graph))) if drawn else graph, masses


def only_line(lines: list[LineReading]) -> LineReading | None:
    """Returns the first reading, or None if the readings are not all one structure."""
    shapes = {write_smiles(molecule_of(line)[0]) for line in lines} if lines[1:] else ()
    return lines[0] if lines and len(shapes) < 2 else None
