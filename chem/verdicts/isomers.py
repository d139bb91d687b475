"""The ways in which a formula's atoms can bond: known, spelled, as a salt, or most plausibly."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from chem.bonding.enumeration import enumerate_isomers
from chem.bonding.invention import likeliest, plausible
from chem.bonding.ionic import invented_structure
from chem.bonding.lewis import free_molecule
from chem.bonding.organic import could_be_organic, is_organic
from chem.bonding.shapes import shape_of
from chem.bonding.topology import exceeds_octet, ionic_skeleton, ring_bonds, skeleton, with_octets
from chem.bonding.valency import can_bond
from chem.core import grammar
from chem.core.elements import METALS
from chem.core.formula import MAX_TILES, Formula
from chem.core.statement import Bonding
from chem.core.stereo import without_stereo
from chem.core.structure import Graph, Structure, formula_unit, read_graph
from chem.core.substance import Evidence, Kind, Lexicon, Substance, known_isomers, species_id
from chem.naming.counting import hydrate_formula
from chem.naming.namer import describes, spelled_hydrate, systematic_name
from chem.naming.organic import organic_name
from chem.naming.salts import Salt, salts_of, spelled_salt
from chem.naming.school import school_salts
from chem.spelling.condensed_reader import read_condensed
from chem.spelling.identity import constitution, same_constitution
from chem.spelling.matching import spelled
from chem.spelling.order import usual_order
from chem.spelling.stereo_names import flat_name, is_stereoisomer


@dataclass(frozen=True, slots=True)
class Isomer:
    written: str
    name: str | None
    species: str
    structure: Structure | None  # None where none was asked for
    entry: Substance | None = None  # the lexicon's entry for this very structure
    is_salt: bool = False  # an invention of textbook ions, and not merely one drawn with ions
    unlabelled: str | None = None  # with isotopes, the species that it would be without them

    @property
    def known(self) -> bool:
        return self.entry is not None and self.entry.known


@lru_cache(maxsize=1024)
def shape(smiles: str) -> str:
    """Returns the skeleton, which all drawings of one constitutional isomer share."""
    return skeleton(read_graph(smiles))


def named(isomer: Isomer) -> Isomer:
    """Returns the isomer with its structure's systematic name, unless it has a name already."""
    if isomer.name or not isomer.structure or isomer.structure.free:
        return isomer
    name = organic_name(isomer.structure.smiles)
    return replace(isomer, name=name or (flat_name(isomer.entry.name) if isomer.entry else None))


def _molecule(formula: Formula, graph: Graph, written: str = "") -> Isomer:
    """Returns an invented molecule. Its id is the connected structure's, even if ions are drawn."""
    species = species_id(formula.hill, 0, skeleton(graph))
    written = written or usual_order(formula.composition)
    return Isomer(written, None, species, invented_structure(graph))


def _ions(formula: Formula, smiles: str, written: str, name: str | None) -> Isomer:
    species = species_id(formula.hill, 0, shape(smiles))
    return Isomer(written, name, species, Structure(Kind.IONIC, smiles, real=False), is_salt=True)


def _salt(formula: Formula, salt: Salt) -> Isomer:
    return _ions(formula, salt.smiles, salt.formula, salt.name)


def _salts(formula: Formula, lexicon: Lexicon) -> list[Isomer]:
    return [_salt(formula, salt) for salt in salts_of(formula.composition, lexicon.ions)]


def _spelled(formula: Formula, lexicon: Lexicon) -> Iterator[Isomer]:
    """Yields every reading of the order, the one that a chemist would mean first."""
    taught = school_salts(lexicon.ions).by_word.get(formula.word)
    salt = taught or spelled_salt(formula, lexicon.ions)
    # Only a metal holds a hydride ion. Any other cation would give it a proton, and make H2.
    if salt and (salt.cation.metals or salt.anion.formula != "H"):
        yield _salt(formula, salt)
    elif hydrate := spelled_hydrate(formula, lexicon.ions):
        salt, units, waters = hydrate
        smiles = ".".join([salt.smiles] * units + ["O"] * waters)
        written = hydrate_formula(salt.formula, units, waters)
        name = systematic_name(formula, lexicon.ions)
        yield _ions(formula, smiles, written, name)
    for graph, written in read_condensed(formula):
        # H·O·Ag is silver hydroxide, and no molecule.
        has_metal = any(atom.element in METALS for atom in graph.atoms)
        if not has_metal or "H" in graph.partners("C") or not _salts(formula, lexicon):
            yield _molecule(formula, with_octets(graph), written)


def _listed_as(isomer: Isomer, formula: Formula, lexicon: Lexicon, rival: bool = False) -> Isomer:
    """Returns the isomer with the entry that has the same structure, and that entry's name.

    An entry without a structure is taken to mean what its formula would be drawn as, not a rival.
    """
    if (structure := isomer.structure) is None:
        return isomer
    for entry in (entry for entry in lexicon.entries(formula.hill) if not entry.charge):
        if entry.smiles:
            is_same = constitution(entry.smiles) == constitution(structure.smiles)
        else:
            is_same = not rival and grammar.read(isomer.written).word in entry.words
            # C2O and C3O are carbenes. The rings that usual valencies force on them are not.
            is_same &= not (ring_bonds(structure.graph) and "C" in dict(formula.composition))
        if is_same and entry.smiles and entry.kind is Kind.IONIC and not isomer.is_salt:
            ions = Structure(Kind.IONIC, entry.smiles, real=False)
            return Isomer(entry.formula, entry.name, isomer.species, ions, entry, is_salt=True)
        if is_same:
            by_rule = entry.evidence is Evidence.RECORDED or isomer.is_salt
            keeps_name = (by_rule and isomer.name) or is_stereoisomer(entry)  # none is drawn
            return replace(isomer, entry=entry, name=isomer.name if keeps_name else entry.name)
    return isomer


def _fits(isomer: Isomer, organic: bool) -> bool:
    return not organic or bool(isomer.structure and is_organic(isomer.structure.graph))


def _usual(formula: Formula, organic: bool, lexicon: Lexicon, drawn: bool) -> Isomer:
    """Returns what the atoms make when their order says nothing."""
    if salt := next((salt for salt in _salts(formula, lexicon) if _fits(salt, organic)), None):
        return salt
    written = usual_order(formula.composition)
    name = systematic_name(grammar.read(written), lexicon.ions)
    if not (drawn or name or lexicon.entries(formula.hill)):  # a name must fit the structure
        return Isomer(written, None, species_id(formula.hill, 0), None)
    graph = likeliest(formula.composition, lexicon.habits, organic)
    # A rarer salt is taken only where the likeliest structure turns out to hold its ions.
    if name and (rarer := spelled_salt(grammar.read(written), lexicon.ions)):
        if constitution(rarer.smiles) == ionic_skeleton(graph):
            return _salt(formula, rarer)
        name = None
    name = name if name and describes(name, graph) else None
    return replace(_molecule(formula, graph, written), name=name)


def _as_usual(isomer: Isomer, usual: Isomer, formula: Formula) -> Isomer:
    """Returns the isomer with the formula's own id if it is the usual structure."""
    if isomer.species != usual.species:
        return isomer
    counts = dict(formula.composition)
    is_plain = len(counts) < 3 and "C" not in counts  # H2O4 says all that HOOOOH does
    written = usual.written if is_plain else isomer.written
    return replace(usual, written=written, species=species_id(formula.hill, 0))


def _invention(formula: Formula, organic: bool, lexicon: Lexicon, drawn: bool) -> Isomer:
    if formula.size > MAX_TILES:
        return Isomer(usual_order(formula.composition), None, species_id(formula.hill, 0), None)
    if formula.species not in (None, species_id(formula.hill, 0)):
        chosen = (i for i in isomers(formula, organic, lexicon) if i.species == formula.species)
        if (found := next(chosen, None)) and found.structure and not found.structure.free:
            return found
    readings = () if formula.species else _spelled(formula, lexicon)
    laid = next((isomer for isomer in readings if _fits(isomer, organic)), None)
    bonds = can_bond(formula.composition)
    if laid and (not bonds or known_isomers(formula, lexicon)):
        return _listed_as(laid, formula, lexicon)  # only a word list lets such a formula count
    if not bonds:
        atoms = Structure(Kind.MOLECULAR, formula_unit(formula.composition), real=False)
        return Isomer(formula.written, None, species_id(formula.hill, 0), atoms)
    usual = _usual(formula, organic, lexicon, drawn or laid is not None)
    return _listed_as(_as_usual(laid or usual, usual, formula), formula, lexicon)


def invention(formula: Formula, organic: bool, lexicon: Lexicon, drawn: bool) -> Isomer:
    """Returns the structure of a hypothetical formula: as spelled, else a salt, else the likeliest.

    A name that has to be worked out from the structure is given only if that is `drawn`.
    """
    made = _invention(formula, organic, lexicon, drawn)
    return named(made) if drawn else made


def unisolated(entry: Substance, organic: bool, lexicon: Lexicon) -> Isomer:
    """Returns the isomer for an entry that is not known.

    It is drawn as its formula would be, unless the entry has another structure.
    """
    formula = grammar.read(entry.formula)._replace(typed=entry.formula)
    made = _invention(formula, organic, lexicon, True)
    structure, is_salt = made.structure, made.is_salt
    if entry.smiles and made.entry != entry:
        ions, is_salt = invented_structure(read_graph(entry.smiles)), entry.kind is Kind.IONIC
        structure = ions if ions.kind is Kind.IONIC else Structure(entry.kind, entry.smiles, False)
    return Isomer(entry.formula, entry.name, entry.species, structure, entry, is_salt)


def known_structure(formula: Formula, substance: Substance, lexicon: Lexicon) -> Structure:
    legend = "one formula unit of a molecular solid" if substance.unit_only else ""
    if substance.smiles:
        return Structure(substance.kind, substance.smiles, real=True, legend=legend)
    atoms = formula_unit(formula.composition)
    if substance.kind in (Kind.NETWORK, Kind.METALLIC):
        return Structure(substance.kind, atoms, real=True, legend=legend)
    # A house ruling can allow what the lexicon has no structure for.
    if not substance.charge and can_bond(formula.composition):
        allowed = grammar.read(substance.formula)._replace(typed=substance.formula)
        if structure := _invention(allowed, substance.organic, lexicon, True).structure:
            return structure
    charge = f"{substance.charge:+d}]" if substance.charge else "]"
    return Structure(Kind.MOLECULAR, atoms.replace("]", charge, 1), real=False)


def _known(formula: Formula, entry: Substance, lexicon: Lexicon) -> Isomer:
    structure = known_structure(formula, entry, lexicon)
    return Isomer(entry.formula, entry.name, entry.species, structure, entry)


def spelled_isomer(formula: Formula, lexicon: Lexicon) -> Isomer | None:
    """Returns what a known formula's atoms spell in an order that the lexicon doesn't list."""
    known = known_isomers(formula, lexicon)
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
    """Returns the Lewis structure with one centre, unless what is drawn already is that."""
    if drawn and drawn.kind in (Kind.MOLECULAR, Kind.IONIC) and shape_of(drawn.graph):
        return None
    charge = formula.charge or 0
    known = known_isomers(formula, lexicon)
    if (structure := free_molecule(formula.composition, charge, bool(known))) is None:
        return None
    written = known[0].formula if known else usual_order(formula.composition)
    return Isomer(written, None, species_id(formula.hill, charge, "free"), structure)


def parent(formula: Formula, entry: Substance) -> Isomer:
    """Returns a known stereoisomer's constitution: its structure without the stereo."""
    structure = Structure(entry.kind, without_stereo(entry.smiles), real=True)
    species = species_id(formula.hill, entry.charge, shape(entry.smiles))
    return Isomer(entry.formula, None, species, structure, entry)


def has_isomers(formula: Formula, lexicon: Lexicon) -> bool:
    """Returns whether other structures are sought: not for an ion, a network or an alloy."""
    known = known_isomers(formula, lexicon)
    return not formula.charge and (not known or known[0].kind in (Kind.MOLECULAR, Kind.IONIC))


def _rivals(formula: Formula, lexicon: Lexicon) -> Iterator[Graph]:
    found = enumerate_isomers(formula.composition, lexicon.habits)
    if not found.complete:  # it stopped wherever it happened to be
        yield from plausible(formula.composition, lexicon.habits)
    yield from found.graphs


def _invented(formula: Formula, organic: bool, lexicon: Lexicon) -> Iterator[Isomer]:
    readings, salts = list(_spelled(formula, lexicon)), _salts(formula, lexicon)
    firsts = readings + salts
    if not known_isomers(formula, lexicon):
        usual = _usual(formula, organic and could_be_organic(formula.composition), lexicon, True)
        firsts = [_as_usual(isomer, usual, formula) for isomer in (*readings, usual, *salts)]
    yield from (_listed_as(isomer, formula, lexicon) for isomer in firsts)
    for graph in _rivals(formula, lexicon):
        yield _listed_as(_molecule(formula, graph), formula, lexicon, rival=True)


def _every(formula: Formula, organic: bool, lexicon: Lexicon) -> Iterator[Isomer]:
    known = known_isomers(formula, lexicon)
    # A sketch's URL holds only the order of the atoms, so nothing else may decide what is invented.
    laid = formula._replace(typed=None, species=None, stated=None)
    stated = formula.stated.smiles if isinstance(formula.stated, Bonding) else None
    if same := stated and same_constitution(stated, known):
        yield _known(formula, same[0], lexicon)
    elif match := not stated and spelled(laid._replace(typed=formula.typed), known):
        yield _known(formula, match.substance, lexicon)
    elif known and (other := spelled_isomer(laid, lexicon)):
        yield other
    yield from (_known(formula, entry, lexicon) for entry in known)
    yield from (parent(formula, entry) for entry in known if is_stereoisomer(entry))
    if has_isomers(formula, lexicon) and formula.size > 1 and can_bond(formula.composition):
        yield from (i for i in _invented(laid, organic, lexicon) if not i.known)
    drawn = known_structure(formula, known[0], lexicon) if known else None
    if free := free_isomer(formula, drawn, lexicon):
        yield free


def isomers(formula: Formula, organic: bool, lexicon: Lexicon) -> Iterator[Isomer]:
    """Yields every species that the atoms have: the spelled, the known, and then by plausibility.

    One constitution may come several times. Only the species that `formula` picks is `named`.
    """
    for isomer in _every(formula, organic, lexicon) if formula.size <= MAX_TILES else ():
        yield named(isomer) if isomer.species == formula.species else isomer
