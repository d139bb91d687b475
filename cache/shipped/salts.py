"""Reads ions.tsv, and links its salts to structures."""

import re
from collections import Counter
from functools import cache

from cache.curated import items, read_curated
from chem.core.elements import ELEMENTS
from chem.core.ions import Ion, Ions, lone_ion
from chem.core.stereo import has_geometry
from chem.core.structure import Atom, Bond, Graph, read_graph, write_smiles
from chem.core.substance import Kind
from chem.naming.salts import Salt

ION = re.compile(r"(?P<formula>[A-Z(][^.=#]*?)(?P<charge>[+-][0-9])")


def salt_smiles(salt: Salt, kind: Kind) -> str:
    if kind is Kind.MOLECULAR:
        return _bonded(read_graph(salt.smiles))
    return salt.smiles if kind is Kind.IONIC else ""


def _bonded(ions: Graph) -> str:
    """Returns the molecule in which each anion is bonded to the one cation, the first atom."""
    links = [
        Bond(0, index, -atom.charge)
        for piece in ions.pieces()[1:]
        for index, atom in [min(((i, ions.atoms[i]) for i in piece), key=lambda a: a[1].charge)]
    ]
    linked = {0, *(link.b for link in links)}
    atoms = (Atom(a.element) if index in linked else a for index, a in enumerate(ions.atoms))
    return write_smiles(Graph(tuple(atoms), (*ions.bonds, *links)))


def _parted(reference: str) -> tuple[str, int]:
    found = ION.fullmatch(reference)
    if not found:
        raise ValueError(f"{reference!r} is not an ion")
    return found["formula"], int(found["charge"])


@cache
def listed_ions() -> dict[str, Ion]:
    ions = {}
    for row in read_curated("ions.tsv"):
        formula, charge = _parted(row["ion"])
        ions[row["ion"]] = Ion(
            formula,
            charge,
            row["name"],
            row["smiles"] or f"[{formula}{charge:+d}]",
            row["standing"],
            items(row["spellings"]),
            items(row["synonyms"]),
        )
    return ions


@cache
def ion_table() -> Ions:
    return Ions(listed_ions().values())


def find_ion(reference: str) -> Ion:
    """Returns the ion that a table writes as, say, SO4-2. A one-atom cation needs no row."""
    if reference in listed_ions():
        return listed_ions()[reference]
    symbol, charge = _parted(reference)
    if symbol not in ELEMENTS:
        raise ValueError(f"{reference} is not in ions.tsv")
    return lone_ion(symbol, charge)


def _identity(part: Graph) -> tuple[object, ...]:
    """Returns a key that ignores bond orders, where sources differ, but not carbon's isomers."""
    joined = ""
    if "C" in dict(part.composition):
        atoms = tuple(Atom(atom.element) for atom in part.atoms)
        joined = write_smiles(Graph(atoms, tuple(Bond(a, b, 1) for a, b, _ in part.bonds)))
    return part.composition, part.charge, tuple(sorted(map(len, part.neighbours))), joined


@cache
def _ions_by_identity() -> dict[tuple[object, ...], Ion]:
    return {_identity(read_graph(ion.smiles)): ion for ion in reversed(listed_ions().values())}


def as_salt(smiles: str) -> tuple[Salt, int] | None:
    """Returns the salt and its waters, if this is one formula unit of two listed ions."""
    if has_geometry(smiles):  # listed ions have no geometry: maleate would be fumarate
        return None
    parts = read_graph(smiles).parts
    waters = sum(part.composition == (("H", 2), ("O", 1)) and not part.charge for part in parts)
    counts = Counter(_ions_by_identity().get(_identity(part)) for part in parts)
    if counts.pop(None, 0) != waters or len(counts) != 2:
        return None
    anion, cation = sorted((ion for ion in counts if ion), key=lambda ion: ion.charge)
    salt = Salt(cation, anion)
    fits = anion.charge < 0 < cation.charge and salt.ratio == (counts[cation], counts[anion])
    return (salt, waters) if fits else None
