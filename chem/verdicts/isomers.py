"""The ways in which a formula's atoms can bond: known, spelled, as a salt, or most plausibly."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chem.bonding.invention import likeliest, plausible
from chem.bonding.lewis import free_molecule
from chem.bonding.organic import could_be_organic, is_organic
from chem.bonding.shapes import shape_of
from chem.bonding.topology import exceeds_octet, ionic_skeleton, ring_bonds, skeleton, with_octets
from chem.bonding.valency import can_bond
from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, Formula
from chem.core.structure import Graph, Structure, formula_unit, read_graph, write_smiles
from chem.core.substance import Evidence, Kind, Lexicon, Substance, species_id
from chem.naming.hydrates import hydrate_formula
from chem.naming.namer import describes, spelled_hydrate, systematic_name
from chem.naming.salts import Salt, salts_of, spelled_salt
from chem.naming.school import school_salts
from chem.spelling.condensed_reader import read_condensed
from chem.spelling.matching import spelled
from chem.spelling.order import usual_order


@dataclass(frozen=True, slots=True)
class Isomer:
    written: str
    name: str | None
    species: str
    structure: Structure | None  # None where none was asked for
    entry: Substance | None = None  # the lexicon's entry for this very structure

    @property
    def known(self) -> bool:
        return self.entry is not None and self.entry.known


def _shape(isomer: Isomer) -> str:
    return skeleton(isomer.structure.graph) if isomer.structure else ""


def _unlisted(formula: Formula, structure: Structure, written: str, name: str | None) -> Isomer:
    return Isomer(written, name, species_id(formula.hill, 0, skeleton(structure.graph)), structure)


def _molecule(formula: Formula, graph: Graph, written: str = "") -> Isomer:
    structure = Structure(Kind.MOLECULAR, write_smiles(graph), real=False)
    return _unlisted(formula, structure, written or usual_order(formula.composition), None)


def _salt(formula: Formula, salt: Salt) -> Isomer:
    structure = Structure(Kind.IONIC, salt.smiles, real=False)
    return _unlisted(formula, structure, salt.formula, salt.name)


def _salts(formula: Formula, lexicon: Lexicon) -> list[Isomer]:
    return [_salt(formula, salt) for salt in salts_of(formula.composition, lexicon.ions)]


def _spelled(formula: Formula, lexicon: Lexicon) -> Iterator[Isomer]:
    """Every reading of the order, the one that a chemist would mean first."""
    taught = school_salts(lexicon.ions).by_word.get(formula.word)
    # The rulings take N·H·H·H·H·H for a molecule, to show what the octet forbids.
    if formula.hill != "H5N" and (salt := taught or spelled_salt(formula, lexicon.ions)):
        yield _salt(formula, salt)
    elif hydrate := spelled_hydrate(formula, lexicon.ions):
        salt, units, waters = hydrate
        smiles = ".".join([salt.smiles] * units + ["O"] * waters)
        written = hydrate_formula(salt.formula, units, waters)
        name = systematic_name(formula, lexicon.ions)
        yield _unlisted(formula, Structure(Kind.IONIC, smiles, real=False), written, name)
    for graph, written in read_condensed(formula):
        # H·O·Ag is silver hydroxide, and no molecule.
        has_metal = any(atom.element in METALS for atom in graph.atoms)
        if not has_metal or "H" in graph.partners("C") or not _salts(formula, lexicon):
            yield _molecule(formula, with_octets(graph), written)


def _listed_as(isomer: Isomer, formula: Formula, lexicon: Lexicon, rival: bool = False) -> Isomer:
    """Gives it the entry that has the same structure, with that entry's name.

    An entry without a structure is taken to mean what its formula would be drawn as, not a rival.
    """
    if (structure := isomer.structure) is None:
        return isomer
    for entry in (entry for entry in lexicon.entries(formula.hill) if not entry.charge):
        if entry.smiles:
            is_same = ionic_skeleton(read_graph(entry.smiles)) == ionic_skeleton(structure.graph)
        else:
            is_same = not rival and grammar.read(isomer.written).word in entry.words
            # C2O and C3O are carbenes. The rings that usual valencies force on them are not.
            is_same &= not (ring_bonds(structure.graph) and "C" in dict(formula.composition))
        if (
            is_same
            and entry.smiles
            and entry.kind is Kind.IONIC
            and structure.kind is not Kind.IONIC
        ):
            ions = Structure(Kind.IONIC, entry.smiles, real=False)
            return Isomer(entry.formula, entry.name, isomer.species, ions, entry)
        if is_same:
            by_rule = entry.evidence is Evidence.RECORDED or structure.kind is Kind.IONIC
            name = isomer.name if by_rule and isomer.name else entry.name
            return replace(isomer, entry=entry, name=name)
    return isomer


def _fits(isomer: Isomer, organic: bool) -> bool:
    return not organic or bool(isomer.structure and is_organic(isomer.structure.graph))


def _usual(formula: Formula, organic: bool, lexicon: Lexicon, drawn: bool) -> Isomer:
    """What the atoms make when their order says nothing. It has the id of the formula itself."""
    species = species_id(formula.hill, 0)
    if salt := next((salt for salt in _salts(formula, lexicon) if _fits(salt, organic)), None):
        return replace(salt, species=species)
    written = usual_order(formula.composition)
    name = systematic_name(grammar.read(written), lexicon.ions)
    if not (drawn or name or lexicon.entries(formula.hill)):  # a name must fit the structure
        return Isomer(written, None, species, None)
    graph = likeliest(formula.composition, lexicon.habits, organic)
    # A rarer salt is taken only where the likeliest structure turns out to hold its ions.
    if name and (rarer := spelled_salt(grammar.read(written), lexicon.ions)):
        if ionic_skeleton(read_graph(rarer.smiles)) == ionic_skeleton(graph):
            return replace(_salt(formula, rarer), species=species)
        name = None
    structure = Structure(Kind.MOLECULAR, write_smiles(graph), real=False)
    return Isomer(written, name if name and describes(name, graph) else None, species, structure)


def invention(formula: Formula, organic: bool, lexicon: Lexicon, drawn: bool) -> Isomer:
    """The structure of a hypothetical formula: as spelled, else a salt, else the likeliest."""
    if formula.size > MAX_TILES:
        return Isomer(usual_order(formula.composition), None, species_id(formula.hill, 0), None)
    if formula.species not in (None, species_id(formula.hill, 0)):
        chosen = (i for i in isomers(formula, organic, lexicon) if i.species == formula.species)
        if (found := next(chosen, None)) and found.structure and not found.structure.free:
            return found
    readings = () if formula.species else _spelled(formula, lexicon)
    laid = next((isomer for isomer in readings if _fits(isomer, organic)), None)
    bonds = can_bond(formula.composition)
    if laid and (not bonds or _known_entries(formula, lexicon)):
        return _listed_as(laid, formula, lexicon)  # only a word list lets such a formula count
    if not bonds:
        atoms = Structure(Kind.MOLECULAR, formula_unit(formula.composition), real=False)
        return Isomer(formula.written, None, species_id(formula.hill, 0), atoms)
    usual = _usual(formula, organic, lexicon, drawn or laid is not None)
    return _listed_as(_as_usual(laid, usual) if laid else usual, formula, lexicon)


def unisolated(entry: Substance, organic: bool, lexicon: Lexicon) -> Isomer:
    """An entry that lacks the evidence, drawn as its formula would be unless that is another."""
    formula = grammar.read(entry.formula)._replace(typed=entry.formula)
    made = invention(formula, organic, lexicon, True)
    structure = made.structure
    if entry.smiles and made.entry != entry:
        structure = Structure(entry.kind, entry.smiles, real=False)
    return Isomer(entry.formula, entry.name, entry.species, structure, entry)


def _as_usual(isomer: Isomer, usual: Isomer) -> Isomer:
    """The same structure has the same id, however it was found."""
    if _shape(isomer) != _shape(usual):
        return isomer
    counts = dict(grammar.read(usual.written).composition)
    if len(counts) < 3 and "C" not in counts:  # H2O4 says all that HOOOOH does
        return usual
    return replace(usual, written=isomer.written)


def known_structure(formula: Formula, substance: Substance, lexicon: Lexicon) -> Structure:
    if substance.smiles:
        return Structure(substance.kind, substance.smiles, real=True)
    atoms = formula_unit(formula.composition)
    if substance.kind in (Kind.NETWORK, Kind.METALLIC):
        return Structure(substance.kind, atoms, real=True)
    # A house ruling can allow what the lexicon has no structure for.
    if not substance.charge and can_bond(formula.composition):
        allowed = grammar.read(substance.formula)._replace(typed=substance.formula)
        if structure := invention(allowed, substance.organic, lexicon, True).structure:
            return structure
    charge = f"{substance.charge:+d}]" if substance.charge else "]"
    return Structure(Kind.MOLECULAR, atoms.replace("]", charge, 1), real=False)


def _known(formula: Formula, entry: Substance, lexicon: Lexicon) -> Isomer:
    structure = known_structure(formula, entry, lexicon)
    return Isomer(entry.formula, entry.name, entry.species, structure, entry)


def _known_entries(formula: Formula, lexicon: Lexicon) -> list[Substance]:
    charge = formula.charge or 0
    return [
        entry for entry in lexicon.entries(formula.hill) if entry.known and entry.charge == charge
    ]


def spelled_isomer(formula: Formula, lexicon: Lexicon) -> Isomer | None:
    """What known atoms spell in an order that the lexicon doesn't list. It may be known too."""
    known = _known_entries(formula, lexicon)
    if formula.size > MAX_TILES or not all(entry.smiles for entry in known):
        return None  # without their structures, nothing can be told from them
    for isomer in itertools.islice(_spelled(formula, lexicon), 1):
        listed = _listed_as(isomer, formula, lexicon)
        if listed.entry and listed.entry.known:
            return _known(formula, listed.entry, lexicon)
        if isomer.structure and not exceeds_octet(isomer.structure.graph):  # Cl·N·H·H·H·H
            return listed
    return None


def free_isomer(formula: Formula, drawn: Structure | None, lexicon: Lexicon) -> Isomer | None:
    """The Lewis structure with one centre, unless what is drawn already is that."""
    if drawn and drawn.kind in (Kind.MOLECULAR, Kind.IONIC) and shape_of(drawn.graph):
        return None
    charge = formula.charge or 0
    known = _known_entries(formula, lexicon)
    if (structure := free_molecule(formula.composition, charge, bool(known))) is None:
        return None
    written = known[0].formula if known else usual_order(formula.composition)
    return Isomer(written, None, species_id(formula.hill, charge, "free"), structure)


def isomers(formula: Formula, organic: bool, lexicon: Lexicon) -> Iterator[Isomer]:
    """Every way, each once: the spelled ones, the known ones, and then by plausibility."""
    if formula.size > MAX_TILES:
        return
    seen: set[str] = set()
    for isomer in _every(formula, organic, lexicon):
        marks = {isomer.species, _shape(isomer)}
        # Known isomers may share a skeleton, as cis and trans do.
        if (isomer.species not in seen) if isomer.known else seen.isdisjoint(marks):
            seen |= marks
            yield isomer


def _invented(formula: Formula, usual: Isomer | None, lexicon: Lexicon) -> Iterator[Isomer]:
    firsts = (*_spelled(formula, lexicon), *([usual] if usual else ()), *_salts(formula, lexicon))
    for isomer in firsts:
        yield _listed_as(_as_usual(isomer, usual) if usual else isomer, formula, lexicon)
    for graph in plausible(formula.composition, lexicon.habits):
        yield _listed_as(_molecule(formula, graph), formula, lexicon, rival=True)


def _every(formula: Formula, organic: bool, lexicon: Lexicon) -> Iterator[Isomer]:
    known = _known_entries(formula, lexicon)
    if match := spelled(formula._replace(species=None), known):
        yield _known(formula, match.substance, lexicon)
    elif known and (laid := spelled_isomer(formula, lexicon)):
        yield laid
    yield from (_known(formula, entry, lexicon) for entry in known)
    drawn = known_structure(formula, known[0], lexicon) if known else None
    # A network or an alloy has no isomers, and an invented molecule would only mislead.
    has_isomers = not drawn or drawn.kind in (Kind.MOLECULAR, Kind.IONIC)
    if has_isomers and not formula.charge and formula.size > 1 and can_bond(formula.composition):
        organic = organic and could_be_organic(formula.composition)
        usual = None if known else _usual(formula, organic, lexicon, True)
        yield from (i for i in _invented(formula, usual, lexicon) if not i.known)
    if free := free_isomer(formula, drawn, lexicon):
        yield free
