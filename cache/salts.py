"""Ions, and the formula, name and structure that a salt of them has by rule."""

import itertools
import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

from cache.curated import items, read_table
from chem import notation
from chem.elements import ELEMENTS, METALS, VALENCIES
from chem.structure import Atom, Bond, Graph, read_graph, write_smiles
from chem.substance import Kind

ION = re.compile(r"(?P<formula>[A-Z(][^.=#]*?)(?P<charge>[+-][0-9])")

_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_UNITS = ("", "hen", "do", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona")
_SMALL = {
    0.25: "quarter",
    0.5: "hemi",
    1: "mono",
    1.5: "sesqui",
    2: "di",
    11: "undeca",
    20: "icosa",
}


@dataclass(frozen=True)
class Ion:
    formula: str
    charge: int
    name: str
    smiles: str
    standing: str = "formal"
    spellings: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Salt:
    cation: Ion
    anion: Ion

    @property
    def ratio(self) -> tuple[int, int]:
        shared = math.gcd(self.cation.charge, self.anion.charge)
        return -self.anion.charge // shared, self.cation.charge // shared

    @property
    def name(self) -> str:
        return f"{self.cation.name} {self.anion.name}"

    @property
    def synonyms(self) -> tuple[str, ...]:
        names = ((ion.name, *ion.synonyms) for ion in (self.cation, self.anion))
        return tuple(map(" ".join, itertools.product(*names)))[1:]

    @property
    def formulas(self) -> tuple[str, ...]:
        """Cation first, in each spelling of the two ions; the first is the plain one."""
        sides = (
            [_term(text, count) for text in (ion.formula, *ion.spellings) if text != "HO"]
            for ion, count in zip((self.cation, self.anion), self.ratio, strict=True)
        )
        return tuple(map("".join, itertools.product(*sides)))

    def smiles(self, kind: Kind) -> str:
        cations, anions = self.ratio
        ionic = ".".join([self.cation.smiles] * cations + [self.anion.smiles] * anions)
        if kind is Kind.MOLECULAR:
            return _bonded(read_graph(ionic))
        return ionic if kind is Kind.IONIC else ""


def _term(formula: str, count: int) -> str:
    is_complex = "(" in formula and formula.partition("(")[0] in METALS
    return f"[{formula}]" if is_complex and count == 1 else notation.repeat(formula, count)


def _bonded(ions: Graph) -> str:
    """The molecule in which each anion is bonded to the one cation, the first atom."""
    links = [
        Bond(0, index, -atom.charge)
        for piece in ions.pieces()[1:]
        for index, atom in [min(((i, ions.atoms[i]) for i in piece), key=lambda a: a[1].charge)]
    ]
    linked = {0, *(link.b for link in links)}
    atoms = (Atom(a.element) if index in linked else a for index, a in enumerate(ions.atoms))
    return write_smiles(Graph(tuple(atoms), (*ions.bonds, *links)))


def _lone_ion(symbol: str, charge: int) -> Ion:
    """Named with a Stock numeral unless the element has only this valency."""
    name = ELEMENTS[symbol].name
    if VALENCIES[symbol] != (charge,):
        name += f"({_ROMAN[abs(charge)]})"
    return Ion(symbol, charge, name, f"[{symbol}{charge:+d}]")


def _parted(reference: str) -> tuple[str, int]:
    found = ION.fullmatch(reference)
    if not found:
        raise ValueError(f"{reference!r} is not an ion")
    return found["formula"], int(found["charge"])


@cache
def table_ions() -> dict[str, Ion]:
    ions = {}
    for row in read_table("ions.tsv"):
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


def find_ion(reference: str) -> Ion:
    """An ion by its table notation, such as SO4-2. A one-atom cation needs no row."""
    if reference in table_ions():
        return table_ions()[reference]
    symbol, charge = _parted(reference)
    if symbol not in ELEMENTS:
        raise ValueError(f"{reference} is not in ions.tsv")
    return _lone_ion(symbol, charge)


def _identity(part: Graph) -> tuple[object, ...]:
    """Blind to how the bonds are drawn, since sources differ there."""
    return part.composition, part.charge, tuple(sorted(map(len, part.neighbours)))


@cache
def _ions_by_identity() -> dict[tuple[object, ...], Ion]:
    return {_identity(read_graph(ion.smiles)): ion for ion in reversed(table_ions().values())}


def as_salt(graph: Graph) -> tuple[Salt, int] | None:
    """The salt and its waters, if the structure is one formula unit of two listed ions."""
    parts = graph.parts
    waters = sum(part.composition == (("H", 2), ("O", 1)) and not part.charge for part in parts)
    counts = Counter(_ions_by_identity().get(_identity(part)) for part in parts)
    if counts.pop(None, 0) != waters or len(counts) != 2:
        return None
    anion, cation = sorted((ion for ion in counts if ion), key=lambda ion: ion.charge)
    salt = Salt(cation, anion)
    fits = anion.charge < 0 < cation.charge and salt.ratio == (counts[cation], counts[anion])
    return (salt, waters) if fits else None


def hydrate_word(waters: float) -> str:
    """
    >>> hydrate_word(5), hydrate_word(18), hydrate_word(0.5)
    ('pentahydrate', 'octadecahydrate', 'hemihydrate')
    """
    if waters in _SMALL:
        return _SMALL[waters] + "hydrate"
    if waters % 1 or waters > 29:
        return f"{waters:g}-hydrate"
    tens, units = divmod(int(waters), 10)
    return _UNITS[units] + ("", "deca", "cosa")[tens] + "hydrate"


def hydrate_formula(formula: str, units: int, waters: int) -> str:
    return f"{units if units > 1 else ''}{formula}·{waters if waters > 1 else ''}H2O"
