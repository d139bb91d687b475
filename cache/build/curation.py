"""Expands the curated files into entries, in order of precedence."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rdkit import Chem

from cache.curated import CURATED_FOLDER, items, read_curated
from cache.pubchem.records import kekule
from cache.shipped.salts import ION, find_ion, listed_ions, salt_smiles
from chem.core import grammar
from chem.core.elements import METALS
from chem.core.structure import atoms_of
from chem.core.substance import Evidence, Kind, Substance
from chem.naming.counting import hydrate_formula, hydrate_word
from chem.naming.salts import Salt

_LIGAND = r"(?:\([A-Za-z0-9]+\)|Cl|Br|F|I)[0-9]*"
_SPHERE = re.compile(rf"(?:^|(?<=\[))(?P<metal>[A-Z][a-z]?)(?P<ligands>(?:{_LIGAND})+)(?=\]|$)")
_ETHYLENEDIAMINE = ("(C2H8N2)", "(H2NCH2CH2NH2)", "(NH2CH2CH2NH2)")

# Where two tables hold isomers, the earlier table's is the better known.
_SUBSTANCE_FILES = ("elements", "organics", "molecules", "solids", "complexes", "minerals")
CURATED = ("curated",)


def ligand_spellings(formula: str) -> Iterator[str]:
    """Yields the formula with its ligands in each order, and with ethylenediamine written out.

    >>> list(ligand_spellings("K[PtCl3(C2H4)]"))
    ['K[PtCl3(C2H4)]', 'K[Pt(C2H4)Cl3]']
    """
    orders = [formula]
    if (sphere := _SPHERE.search(formula)) and sphere["metal"] in METALS:
        before, after = formula[: sphere.start("ligands")], formula[sphere.end() :]
        ligands = re.findall(_LIGAND, sphere["ligands"])
        orders = [before + "".join(order) + after for order in itertools.permutations(ligands)]
    for text in orders:
        yield from dict.fromkeys(text.replace(_ETHYLENEDIAMINE[0], way) for way in _ETHYLENEDIAMINE)


def _structure(cell: str, kind: Kind) -> str:
    if kind is not Kind.IONIC:
        return kekule(cell) if cell else ""
    parts = []
    for part in cell.split(" + "):
        count, _, what = part.rpartition(" ")
        smiles = "O" if what == "H2O" else find_ion(what).smiles if ION.fullmatch(what) else what
        parts += [kekule(smiles)] * int(count or 1)
    return ".".join(parts)


def _coordinated(smiles: str) -> str:
    """Redraws Fe(CN)6 as Fe3+ among cyanide ions, since a formal 3- on iron would mislead."""
    if not any(symbol in METALS for symbol in re.findall(r"\[([A-Z][a-z]?)-[2-9]", smiles)):
        return smiles
    molecule = Chem.RWMol(Chem.MolFromSmiles(smiles, sanitize=False))
    molecule.UpdatePropertyCache(strict=False)
    for metal in atoms_of(molecule):
        if metal.GetSymbol() not in METALS or metal.GetFormalCharge() > -2 or metal.GetTotalNumHs():
            continue
        for bond in [b for b in metal.GetBonds() if b.GetBondType() == Chem.BondType.SINGLE]:
            ligand = bond.GetOtherAtom(metal)
            ligand.SetNumExplicitHs(ligand.GetTotalNumHs())
            ligand.SetNoImplicit(True)
            ligand.SetFormalCharge(ligand.GetFormalCharge() - 1)
            metal.SetFormalCharge(metal.GetFormalCharge() + 1)
            molecule.RemoveBond(ligand.GetIdx(), metal.GetIdx())
            molecule.AddBond(ligand.GetIdx(), metal.GetIdx(), Chem.BondType.DATIVE)
    return Chem.MolToSmiles(molecule)


def _entry(formula: str, name: str, kind: Kind, smiles: str) -> Substance:
    hill, smiles = grammar.read(formula).hill, _coordinated(smiles)
    return Substance(hill, formula, name, Evidence.ISOLATED, 0, kind, smiles, sources=CURATED)


def substances(*tables: str) -> Iterator[Substance]:
    for table in tables or _SUBSTANCE_FILES:
        for row in read_curated(f"substances/{table}.tsv"):
            kind = Kind(row["kind"])
            entry = _entry(row["formula"], row["name"], kind, _structure(row["structure"], kind))
            # Thiourea is not organic by the rules, but books give its Hill formula.
            by_hill = table == "organics" and kind is Kind.MOLECULAR
            spellings = [*items(row["spellings"]), *([entry.hill] if by_hill else [])]
            if table == "complexes":
                spellings += ligand_spellings(entry.formula)
            yield replace(
                entry,
                evidence=Evidence(row["evidence"] or Evidence.ISOLATED),
                spellings=tuple(spellings),
                synonyms=items(row["synonyms"]),
                note=row["note"],
                unit_only=row.get("drawn") == "unit",
            )


def unisolated() -> Iterator[Substance]:
    paths = CURATED_FOLDER.glob("substances/unisolated*.tsv")
    return substances(*sorted(path.stem for path in paths))


def ions() -> Iterator[Substance]:
    for ion in listed_ions().values():
        if ion.standing != "formal":
            yield replace(
                _entry(ion.formula, ion.name, Kind.IONIC, kekule(ion.smiles)),
                charge=ion.charge,
                evidence=Evidence.SOLUTION,
                common=ion.standing == "common",
                spellings=ion.spellings,
                synonyms=ion.synonyms,
            )


def _hydrate(dry: Substance, salt: Salt, waters: Fraction) -> Substance:
    units, whole = waters.denominator, waters.numerator
    first, *others = (hydrate_formula(text, units, whole) for text in (dry.formula, *dry.spellings))
    smiles = kekule(".".join([salt.smiles] * units + ["O"] * whole))
    word = hydrate_word(float(waters))
    entry = _entry(first, f"{salt.name} {word}", Kind.IONIC, smiles)
    return replace(
        entry, spellings=tuple(others), synonyms=tuple(f"{n} {word}" for n in salt.synonyms)
    )


def _anion_first(entry: Substance) -> Substance:
    """Returns the entry with its anion first where books put it so: CH3COONa, but Ca(CH3COO)2."""
    for text in entry.spellings:
        if re.fullmatch(r"H?C.*O(Li|Na|K|Rb|Cs|Ag|NH4)", text) and entry.formula.endswith("O"):
            return replace(entry, formula=text, spellings=(entry.formula, *entry.spellings))
    return entry


def salts() -> Iterator[Substance]:
    names = {row["formula"]: row for row in read_curated("names.tsv")}
    hydrates = {row["formula"]: items(row["waters"]) for row in read_curated("hydrates.tsv")}

    def named(entry: Substance) -> Substance:
        row = names.pop(entry.formula, {"name": "", "spellings": "", "synonyms": ""})
        return replace(
            entry,
            name=row["name"] or entry.name,
            spellings=(*items(row["spellings"]), *entry.spellings),
            synonyms=(entry.name, *items(row["synonyms"]), *entry.synonyms),
        )

    for row in read_curated("salts.tsv"):
        anion, kind = find_ion(row["anion"]), Kind(row["kind"])
        for cation in row["cations"].split():
            salt = Salt(find_ion(cation), anion)
            formula, *spellings = salt.formulas
            smiles = salt_smiles(salt, kind)
            entry = _entry(formula, salt.name, kind, smiles and kekule(smiles))
            entry = named(replace(entry, spellings=tuple(spellings), synonyms=salt.synonyms))
            yield _anion_first(entry)
            for waters in hydrates.pop(formula, ()):
                yield named(_hydrate(entry, salt, Fraction(waters)))
    if names or hydrates:
        raise ValueError(f"salts.tsv makes none of these: {', '.join([*names, *hydrates])}")


def body() -> Iterator[Substance]:
    """Yields the rows of body.tsv. Most only mark an entry that another table makes."""
    for row in read_curated("body.tsv"):
        ion = ION.fullmatch(row["formula"])
        formula, kind = (ion["formula"], Kind.IONIC) if ion else (row["formula"], Kind.MOLECULAR)
        entry = _entry(formula, row["name"], kind, _structure(row["structure"], Kind.MOLECULAR))
        if ion:
            entry = replace(entry, charge=int(ion["charge"]), evidence=Evidence.SOLUTION)
        yield replace(entry, biological=True)
