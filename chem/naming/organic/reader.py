"""Finds the structures that an organic name can mean."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rdkit import Chem

from chem.core.structure import atoms_of
from chem.naming.organic import stereo
from chem.naming.organic.builder import LOCANTS, Builder, atom_count, takes_first_place
from chem.naming.organic.faults import BrokenRule, Gravity, find_fault
from chem.naming.organic.molecule import OutOfScopeError
from chem.naming.organic.parser import parse
from chem.naming.organic.stereo import Place, Wish
from chem.naming.organic.tree import (
    Descriptor,
    OrganicNameError,
    ParsedName,
    Skeleton,
    UnreadError,
)

MOST_MEANINGS = 12
# In atoms: of all the structures that are tried for one reading, and of all that are given
_MOST_TRIED, _MOST_GIVEN = 600, 200
_RING_DOUBLE_BOND = Chem.MolFromSmarts("[CH]=;@[CH]")
_MESO = Descriptor(0, "meso")


class MeantStructure(NamedTuple):
    smiles: str
    fault: BrokenRule
    is_relative: bool  # a ring is cis or trans, and nothing says which mirror image


def meanings(text: str) -> list[MeantStructure]:
    """Returns the structures for which the name breaks the fewest rules.

    Raises OrganicNameError if it describes none.
    """
    found: list[list[MeantStructure]] = []
    error = None
    try:
        readings = parse(text)
    except UnreadError:
        return []
    for reading in readings:
        try:
            found.append(_meanings(reading))
        except OrganicNameError as its:
            error = error if reading.is_loose else its
            found.append([])
        except (UnreadError, OutOfScopeError):
            if reading is readings[0]:
                return []
    if error and not any(found):
        raise error
    if _prefers_second(readings, found):
        found = found[1:]
    best = _least_faulty([meaning for some in found for meaning in some])
    most = min(MOST_MEANINGS, max(2, _MOST_GIVEN // atom_count(readings[0].group))) if best else 0
    return list({meaning.smiles: meaning for meaning in best}.values())[:most]


def _prefers_second(readings: list[ParsedName], found: list[list[MeantStructure]]) -> bool:
    """Returns whether a prefix without a locant, after one that has one, shows missing brackets."""
    # A metal without its numeral has a reading for each charge, and none of them is dropped.
    if len({reading.ions for reading in readings}) != 1 or len(found) < 2 or len(found[1]) != 1:
        return False
    group = readings[0].group
    if not isinstance(group, Skeleton) or found[1][0].fault.gravity >= Gravity.CHAIN:
        return False
    return any(prefix.locants for prefix in group.prefixes) and not takes_first_place(group)


def _least_faulty(found: list[MeantStructure]) -> list[MeantStructure]:
    least = min((meaning.fault.gravity for meaning in found), default=None)
    return [meaning for meaning in found if meaning.fault.gravity == least]


def _meanings(reading: ParsedName) -> list[MeantStructure]:
    builder, group = Builder(), reading.group
    built, typed = builder.build(group), builder.descriptors
    most = max(2, _MOST_TRIED // (atom_count(group) * (1 + 2 * bool(typed)) + 4))
    found: dict[str, MeantStructure] = {}
    error = None
    for smiles, arrangement in built[:most]:
        mol, mark_of = _molecule(smiles)
        fault = BrokenRule()
        if isinstance(group, Skeleton) and arrangement:
            parent = tuple(sorted(mark_of, key=mark_of.__getitem__)[: group.size])  # lowest marks
            fault = find_fault(group, arrangement, mol, parent)
        try:
            wishes = _StereoPlaces(mol, mark_of).wishes(typed) if typed else []
        except OrganicNameError as its:
            error = its
            continue
        text = _smiles(reading, mol, wishes, any(_MESO in each for each in typed.values()))
        if text not in found or fault < found[text].fault:
            is_relative = any(len(wish.place) == len(wish.beside) == 1 for wish in wishes)
            found[text] = MeantStructure(text, fault, is_relative)
        if sum(not meaning.fault.gravity for meaning in found.values()) >= MOST_MEANINGS:
            break
    best = _least_faulty(list(found.values()))
    is_open = len(best) > 1 and best[0].fault.gravity is Gravity.NONE
    if not is_open and (not builder.is_complete or len(built) > most):
        raise UnreadError  # what was not tried may be what was meant
    if error and not best:
        raise error
    return best


def _smiles(reading: ParsedName, mol: Chem.Mol, wishes: list[Wish], is_meso: bool) -> str:
    """Returns the canonical SMILES with the name's stereo and its other ions."""
    text: str = stereo.grant(mol, wishes) if wishes else Chem.MolToSmiles(mol)
    if is_meso and not stereo.is_own_mirror_image(text):
        raise UnreadError
    if reading.ions:
        text = Chem.CanonSmiles(".".join([*[text] * reading.copies, *reading.ions]))
    return text


def _molecule(smiles: str) -> tuple[Chem.Mol, dict[int, int]]:
    """Returns the molecule for a builder's SMILES, and the mark that each carbon had."""
    mol = Chem.MolFromSmiles(smiles, sanitize=False)
    if mol is None:
        raise UnreadError
    mark_of = {}
    for atom in atoms_of(mol):
        if mark := atom.GetIsotope():
            mark_of[atom.GetIdx()] = mark
            atom.SetIsotope(0)
            atom.SetNoImplicit(False)
    if Chem.SanitizeMol(mol, catchErrors=True):
        raise UnreadError
    return mol, mark_of


class _StereoPlaces:
    """The centres and double bonds of a molecule, by the marks of their carbons."""

    def __init__(self, mol: Chem.Mol, mark_of: dict[int, int]) -> None:
        self.mol, self.mark_of = mol, mark_of
        # A group that is there twice has the same marks twice, so one mark can have several places.
        self.places = defaultdict[tuple[int, int], list[Place]](list)  # by mark and number of atoms
        for place in stereo.possible_places(mol):
            if its := sorted(mark_of[atom] for atom in place if atom in mark_of):
                closes_ring = its[0] // LOCANTS == its[-1] // LOCANTS and its[-1] - its[0] > 1
                self.places[its[-1] if closes_ring else its[0], len(place)].append(place)

    def wishes(self, descriptors: dict[int, tuple[Descriptor, ...]]) -> list[Wish]:
        """Returns the stereo that the descriptors ask for."""
        wishes = []
        for serial, typed in descriptors.items():
            if _MESO in typed:
                typed = (*typed, Descriptor(0, "R"), Descriptor(0, "S"))
                if sum(atoms == 1 for _, atoms in self.places) != 2:
                    raise UnreadError
            for labels, size in ((("R", "S"), 1), (("E", "Z"), 2), (("cis", "trans"), 2)):
                if asked := [descriptor for descriptor in typed if descriptor.label in labels]:
                    wishes += self._of_a_kind(serial, asked, size)
        if len({wish.place for wish in wishes}) < len(wishes):
            raise UnreadError
        return wishes

    def _of_a_kind(self, serial: int, asked: Sequence[Descriptor], size: int) -> list[Wish]:
        """Returns where the descriptors apply: in their own group, or else anywhere."""
        everywhere = sorted(mark for mark, atoms in self.places if atoms == size)
        own = [mark for mark in everywhere if mark // LOCANTS == serial]
        label = asked[0].label
        may_be_ring = label.islower() and not own and len(asked) == 1
        if may_be_ring and (centres := self._ring_centres(serial)):
            return [Wish(centres[:1], label, centres[1:])]
        if not everywhere:
            _refuse_unless_implied(self.mol, asked)
            return []
        chosen = _chosen_marks(own or everywhere, asked, is_parent=bool(own) and not serial)
        return [
            Wish(place, its, self._chain_ends(place) if its.islower() else ())
            for mark, (_, its) in zip(chosen, asked, strict=True)
            for place in self.places[mark, size]
        ]

    def _ring_centres(self, serial: int) -> Place:
        """Returns the two centres of a ring that cis or trans can speak of, or none."""
        in_rings = [
            (mark // LOCANTS, place[0])
            for (mark, atoms), its in sorted(self.places.items())
            for place in its
            if atoms == 1 and self.mol.GetAtomWithIdx(place[0]).IsInRing()
        ]
        own = [centre for group, centre in in_rings if group == serial]
        centres = own if len(own) > 1 else [centre for _, centre in in_rings]
        if len(centres) < 2:
            return ()
        simple = all(self.mol.GetAtomWithIdx(centre).GetDegree() == 3 for centre in centres)
        rings = self.mol.GetRingInfo()
        if len(centres) > 2 or not simple or not rings.AreAtomsInSameRing(*centres):
            raise UnreadError
        return tuple(centres)

    def _chain_ends(self, bond: Place) -> Place:
        """Returns the atoms that cis or trans compares: each end's only group, or its chain."""
        ends = []
        for end in bond:
            around = stereo.beside_bond(self.mol, end, bond)
            if len(around) > 1:
                around = [atom for atom in around if self._serial(atom) == self._serial(end)]
            if len(around) != 1:
                raise UnreadError
            ends += around
        return tuple(ends)

    def _serial(self, atom: int) -> int:
        return self.mark_of.get(atom, -1) // LOCANTS


def _refuse_unless_implied(mol: Chem.Mol, asked: Sequence[Descriptor]) -> None:
    """Raises for descriptors that have no place, except the cis of a small ring's double bond."""
    locant, label = asked[0]
    if len(asked) > 1 and label.islower():
        raise UnreadError
    if len(asked) > 1 or label not in ("cis", "Z") or not mol.HasSubstructMatch(_RING_DOUBLE_BOND):
        raise OrganicNameError(_no_stereo(label))
    if locant:
        raise UnreadError


def _chosen_marks(marks: list[int], asked: Sequence[Descriptor], is_parent: bool) -> list[int]:
    """Returns the mark for each descriptor: by its locant, or else in order."""
    if not all(descriptor.locant for descriptor in asked):
        if len(asked) != len(marks):
            raise UnreadError
        return marks
    chosen = []
    for locant, label in asked:
        fitting = [mark for mark in marks if mark % LOCANTS == locant]
        if not fitting and is_parent:
            raise OrganicNameError(_no_stereo(label, locant))
        if len(fitting) != 1:
            raise UnreadError
        chosen += fitting
    return chosen


def _no_stereo(label: str, locant: int = 0) -> str:
    if label in ("R", "S"):
        where = f"carbon {locant} does not have them" if locant else "this molecule has none"
        return f"R and S are for a carbon atom with four different groups on it, and {where}."
    where = f"there is none at carbon {locant}" if locant else "this molecule has none"
    bond = "a double bond, outside a small ring, with two different groups on each carbon atom"
    if label.isupper():
        return f"E and Z are for {bond}, and {where}."
    return f"Cis and trans are for two side groups on a ring, or for {bond}, and {where}."
