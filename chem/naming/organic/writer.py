"""Writes the name of an organic structure. `organic_name` then checks that it reads back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from rdkit import Chem

from chem.core.elements import METALS
from chem.core.ions import ROMAN, lone_ion
from chem.core.stereo import has_stereo
from chem.naming.counting import MULTIPLIERS, STEMS
from chem.naming.organic import parents, stereo
from chem.naming.organic.molecule import FunctionalGroup, Molecule, OutOfScopeError
from chem.naming.organic.parents import Atoms, Parent
from chem.naming.organic.words import ENDINGS, GROUP_MULTIPLIERS, HALIDES, HALO, MOST_ATOMS, Family

# The ending that schools use after a benzene ring, in place of "benzene" and the usual one
_ON_BENZENE = {
    "ol": "phenol",
    "olate": "phenoxide",
    "amine": "phenylamine",
    "yl": "phenyl",
    "carboxylic acid": "benzoic acid",
    "carboxylic": "benzoic",
    "carboxylate": "benzoate",
    "carbonyl": "benzoyl",
    "carboxamide": "benzamide",
    "carbonitrile": "benzonitrile",
    "carbaldehyde": "benzaldehyde",
}
_SHORT_ALKOXY = re.compile(r"(?:eth|(?<!cyclo)(?:prop|but)|phen)yl$")
_SHORT_ALKOXIDE = re.compile(r"^(meth|eth|prop|but)an(?:-1-)?olate$")
_NOT_ALPHABETISED = re.compile(r"\([0-9EZRSrs,]+\)|cis-|trans-|[^a-z]")
# Nothing can be substituted into these, so they need no brackets after another prefix.
_WHOLE = {*HALO.values(), "nitro", "hydroxy", "oxo", "cyano"}


class _Prefix(NamedTuple):
    text: str
    is_compound: bool = False

    @property
    def letters(self) -> tuple[str, str]:
        return _NOT_ALPHABETISED.sub("", self.text), self.text


class _Numbered(NamedTuple):
    """A parent with one numbering. The one that sorts first is right."""

    ending: list[int]
    multiple: list[int]
    double: list[int]
    lowest: list[int]
    alphabetical: list[int]
    prefixes: list[tuple[tuple[str, str], str, _Prefix]]  # letters, locant and prefix
    partners: list[tuple[tuple[str, str], int]]  # an ester's alkyl groups
    descriptors: list[tuple[int, str]]
    parent: Parent


def write_name(mol: Chem.Mol, relative: bool = False) -> str:
    """Returns the name of a sanitised molecule or salt. Raises OutOfScopeError.

    With `relative`, a ring is called cis or trans even where that leaves two mirror images.
    """
    if mol.GetNumAtoms() > 2 * MOST_ATOMS:  # a salt has its anion several times
        raise OutOfScopeError
    pieces = Chem.GetMolFrags(mol, asMols=True) if len(Chem.GetMolFrags(mol)) > 1 else (mol,)
    kinds = {Chem.MolToSmiles(piece): piece for piece in pieces}
    organic = [text for text, piece in kinds.items() if piece.GetNumAtoms() > 1 or text == "C"]
    if len(organic) != 1 or len(kinds) > 2:
        raise OutOfScopeError
    molecule = Molecule(kinds.pop(organic[0]))
    name = _NameWriter(molecule, has_stereo(organic[0]), relative)
    if not kinds:
        return name.whole()
    ion = next(iter(kinds.values())).GetAtomWithIdx(0)
    symbol, charge = ion.GetSymbol(), ion.GetFormalCharge()
    if Chem.GetFormalCharge(mol) or not charge:
        raise OutOfScopeError
    if symbol in HALIDES:
        return f"{name.whole()} {HALIDES[symbol]}"
    if symbol == "N":
        return f"ammonium {name.whole()}"
    if symbol not in METALS or not 0 < charge < len(ROMAN):
        raise OutOfScopeError
    return f"{lone_ion(symbol, charge).name} {name.whole()}"


def _bracketed(text: str) -> str:
    """Returns the text in the next kind of bracket: round inside square inside curly."""
    depth = max(accumulate((letter in "([{") - (letter in ")]}") for letter in text))
    return "([{"[depth % 3] + text + ")]}"[depth % 3]


def _multiplied(prefix: _Prefix, count: int, bracket: bool = False) -> str:
    if count >= len(MULTIPLIERS):
        raise OutOfScopeError
    # Disulfanyl and tridecyl are other groups.
    misleads = count > 1 and prefix.text.startswith(("sulfanyl", "dec"))
    if prefix.is_compound or misleads:
        return GROUP_MULTIPLIERS[count] + _bracketed(prefix.text)
    return _bracketed(prefix.text) if bracket and count == 1 else MULTIPLIERS[count] + prefix.text


def _run_together(prefixes: Iterable[_Prefix]) -> str:
    """Returns the prefixes written without locants, as in chloro(methoxy)methane."""
    counts = Counter(sorted(prefixes, key=lambda prefix: prefix.letters))
    return "".join(
        _multiplied(prefix, count, bracket=place > 0 and prefix.text not in _WHOLE)
        for place, (prefix, count) in enumerate(counts.items())
    )


def _located(word: str, locants: Sequence[int], shown: bool) -> str:
    if len(locants) >= len(MULTIPLIERS):
        raise OutOfScopeError
    multiplier = MULTIPLIERS[len(locants)]
    if word.startswith(("ol", "am")):
        multiplier = multiplier.removesuffix("a")  # tetrol
    return (f"-{','.join(map(str, locants))}-" if shown else "") + multiplier + word


def _shown_on_ring(best: _Numbered, ending: str, family: Family | None) -> tuple[bool, bool]:
    """Returns whether the multiple bonds need their locants, and whether the ending does."""
    is_side_group = bool(ending) and not family
    show_bonds = bool(ending) or len(best.multiple) > 1
    return show_bonds, len(best.ending) > 1 or (bool(best.multiple) and not is_side_group)


def _shown_on_chain(best: _Numbered, ending: str, family: Family | None) -> tuple[bool, bool]:
    """Returns the same as `_shown_on_ring`, for a chain."""
    size, count = len(best.parent.atoms), len(best.ending)
    at_ends = not best.parent.is_outside and (family.has_carbon if family else bool(ending))
    one_way = size == 3 and (not ending or (at_ends and bool(family)))
    show_bonds = not (size < 3 or one_way or (at_ends and (size, count) == (4, 2)))
    plain_ketone = family is Family.KETONE and size < 5 and not (best.multiple or best.prefixes)
    return show_bonds, not (at_ends or size == 1 or (count == 1 and (size == 2 or plain_ketone)))


class _NameWriter:
    def __init__(self, molecule: Molecule, is_stereo: bool, relative: bool) -> None:
        self.molecule = molecule
        self.labels = stereo.labels(molecule.mol) if is_stereo else {}
        self.relative = relative
        self.known: dict[tuple[int, int], _Prefix] = {}

    def whole(self) -> str:
        molecule, family = self.molecule, self.molecule.family
        if molecule.ammonium:
            if len(molecule.ammonium) > 1 or sum(molecule.charges) != 1:
                raise OutOfScopeError
            groups = self._borne(molecule.ammonium[0])
            is_clear = len(groups) == 1 and not groups[0].text.startswith(("(", "["))
            return (groups[0].text if is_clear else _run_together(groups)) + "ammonium"
        if family is None:
            return self._parent_name(self._best(parents.choose(molecule, None, [])), "")
        sites = molecule.sites[family]
        if family is Family.ANHYDRIDE:
            if len(sites) != 2:
                raise OutOfScopeError
            halves = {_Prefix(self._with_ending(family, [site])) for site in sites}
            return " ".join(h.text for h in sorted(halves, key=lambda h: h.letters)) + " anhydride"
        if family is Family.CARBOXYLATE and len(sites) == len(molecule.sites[Family.ACID]) == 1:
            both = [*sites, *molecule.sites[Family.ACID]]
            best = self._best(parents.choose(molecule, family, both), family)
            if len(best.ending) == 2 and not best.prefixes and not best.multiple:
                return f"hydrogen {self._with_ending(family, both)}"
        if family is Family.ACYL_HALIDE:
            halogen = min(HALIDES[molecule.symbols[site.atoms[-1]]] for site in sites)
            sites = [s for s in sites if HALIDES[molecule.symbols[s.atoms[-1]]] == halogen]
        return _SHORT_ALKOXIDE.sub(r"\1oxide", self._with_ending(family, sites))

    def _with_ending(self, family: Family, sites: list[FunctionalGroup]) -> str:
        best = self._best(parents.choose(self.molecule, family, sites), family)
        name = self._parent_name(best, ENDINGS[family][best.parent.is_outside], family)
        if family is Family.ACYL_HALIDE:
            halide = HALIDES[self.molecule.symbols[sites[0].atoms[-1]]]
            return f"{name} {MULTIPLIERS[len(best.ending)]}{halide}"
        if family is Family.ESTER:
            return f"{self._alkyl_words(best)} {name}"
        return name

    def _alkyl_words(self, best: _Numbered) -> str:
        groups = [self._borne(site.atoms[-1], site.carbon)[0] for site in best.parent.sites]
        if len(set(groups)) == 1:
            return groups[0].text if len(groups) == 1 else _multiplied(groups[0], len(groups))
        by_letters = {group.letters: group for group in groups}
        # The ends of a chain with no side groups and no multiple bonds are alike.
        alike = len(groups) == 2 and not best.prefixes and not best.multiple
        return " ".join(
            by_letters[letters].text if alike else f"{locant}-{_multiplied(by_letters[letters], 1)}"
            for letters, locant in best.partners
        )

    def _best(
        self, choices: list[Parent], family: Family | None = None, start: int | None = None
    ) -> _Numbered:
        """Returns the best numbering of any of these.

        A side group's starts where it is attached.
        """
        return min(
            self._number(Parent(atoms, parent.sites), family)
            for parent in choices
            for atoms in parents.numberings(self.molecule, parent.atoms)
            if start in (None, atoms[0])
        )

    def _number(self, parent: Parent, family: Family | None) -> _Numbered:
        molecule, atoms = self.molecule, parent.atoms
        number = {atom: locant for locant, atom in enumerate(atoms, 1)}
        orders = [] if molecule.is_benzene(atoms) else molecule.orders(atoms)
        located = [(self._prefix(b, a), number[a]) for a, b in parents.branches(molecule, parent)]
        located.sort(key=lambda pair: (pair[0].letters, pair[1]))
        prefixes = [(prefix.letters, str(locant), prefix) for prefix, locant in located]
        ending, partners = [], []
        for site in parent.sites:
            holder = next(a for a in (site.carbon, *molecule.bonds[site.carbon]) if a in number)
            ending.append(number[holder])
            if family is Family.ESTER:
                partners.append((self._borne(site.atoms[-1], site.carbon)[0].letters, ending[-1]))
            elif family in (Family.AMINE, Family.AMIDE):
                locant = f"N{ending[-1]}" if len(parent.sites) > 1 else "N"
                borne = self._borne(site.atoms[-1], site.carbon)
                prefixes += [(prefix.letters, locant, prefix) for prefix in borne]
        return _Numbered(
            sorted(ending),
            [locant for locant, order in enumerate(orders, 1) if order > 1],
            [locant for locant, order in enumerate(orders, 1) if order == 2],
            sorted(locant for _, locant in located),
            [locant for _, locant in located],
            sorted(prefixes),
            sorted(partners),
            self._labels_on(parent, family, number),
            parent,
        )

    def _labels_on(
        self, parent: Parent, family: Family | None, number: dict[int, int]
    ) -> list[tuple[int, str]]:
        """Returns the parent's stereo labels with their locants."""
        attached = {atom for site in parent.sites if not family for atom in site.atoms}
        labels = []
        for place, label in self.labels.items():
            own = sorted(number[atom] for atom in place if atom in number)
            if own and attached.isdisjoint(place):
                closes_ring = own[-1] - own[0] > 1
                labels.append((own[-1] if closes_ring else own[0], label))
        return sorted(labels)

    def _parent_name(self, best: _Numbered, ending: str, family: Family | None = None) -> str:
        front = self._descriptors(best) + self._prefixes(best, ending)
        return front + self._stem(best, ending, family)

    def _descriptors(self, best: _Numbered) -> str:
        if not best.descriptors:
            return ""
        molecule, atoms = self.molecule, best.parent.atoms
        centres = [place[0] for place in self.labels if len(place) == 1 and place[0] in atoms]
        places = stereo.possible_places(molecule.mol)
        # Across a symmetrical ring, the centres are neither R nor S.
        is_across = any(label.islower() for _, label in best.descriptors)
        if self._is_plain_ring(best, centres, places) and (is_across or self._is_relative()):
            return "cis-" if stereo.same_face(molecule.mol, *centres) else "trans-"
        if is_across:
            raise OutOfScopeError
        if len(best.descriptors) == 1 == sum(not set(place).isdisjoint(atoms) for place in places):
            return f"({best.descriptors[0][1]})-"
        return f"({','.join(f'{locant}{label}' for locant, label in best.descriptors)})-"

    def _is_plain_ring(
        self, best: _Numbered, centres: list[int], places: list[stereo.Place]
    ) -> bool:
        """Returns whether the only stereo is two centres on a ring, each with a hydrogen."""
        molecule, atoms = self.molecule, best.parent.atoms
        is_epoxide = any({*carbons} == {*centres} for carbons in molecule.epoxides.values())
        return (
            (atoms[0] in molecule.ring_of) != is_epoxide
            and (self.relative or not is_epoxide)
            and len(centres) == len(best.descriptors) == 2
            and all(len(molecule.bonds[centre]) == 3 for centre in centres)
            and sum(place[0] in atoms for place in places if len(place) == 1) == 2
        )

    def _is_relative(self) -> bool:
        """Returns whether cis or trans says all that has to be said."""
        smiles = Chem.MolToSmiles(self.molecule.mol)
        return len(self.labels) == 2 and (self.relative or stereo.is_own_mirror_image(smiles))

    def _prefixes(self, best: _Numbered, ending: str) -> str:
        atoms = best.parent.atoms
        locants = defaultdict[_Prefix, list[str]](list)
        for _, locant, prefix in best.prefixes:
            locants[prefix].append(locant)
        if not self._needs_locants(best, ending):
            epoxy, counts = _Prefix("epoxy"), Counter(prefix for *_, prefix in best.prefixes)
            counts[epoxy] -= counts[epoxy] // 2  # each is on two carbons
            return _run_together(counts.elements())
        words = []
        for prefix, its in locants.items():
            its.sort(key=lambda locant: (locant[0] != "N", len(locant), locant))
            if prefix.text == "epoxy":
                pairs = sorted(
                    sorted(atoms.index(carbon) + 1 for carbon in carbons)
                    for carbons in self.molecule.epoxides.values()
                    if carbons[0] in atoms and carbons[1] in atoms
                )
                where = ":".join(",".join(map(str, pair)) for pair in pairs)
                words.append(f"{where}-{_multiplied(prefix, len(pairs))}")
            else:
                words.append(f"{','.join(its)}-{_multiplied(prefix, len(its))}")
        return "-".join(words)

    def _needs_locants(self, best: _Numbered, ending: str) -> bool:
        atoms, count = best.parent.atoms, len(best.prefixes)
        if any(locant[0] == "N" for _, locant, _ in best.prefixes):
            return True
        if len(atoms) == 1:
            return ending in ("amine", "amide")
        is_ring = atoms[0] in self.molecule.ring_of
        if ending or (is_ring and best.multiple):
            return True
        if count == 1:
            return not is_ring and len(atoms) > 2
        kinds = {prefix.text for _, _, prefix in best.prefixes}
        if kinds == {"epoxy"}:
            return len(atoms) > 2
        hydrogens = sum(self.molecule.mol.GetAtomWithIdx(a).GetTotalNumHs() for a in atoms)
        return bool(hydrogens) or len(kinds) > 1 or not kinds <= {*HALO.values()}

    def _stem(self, best: _Numbered, ending: str, family: Family | None) -> str:
        atoms, count = best.parent.atoms, len(best.ending)
        size, is_ring = len(atoms), atoms[0] in self.molecule.ring_of
        if size >= len(STEMS):
            raise OutOfScopeError
        is_benzene = self.molecule.is_benzene(atoms)
        if is_benzene and count == 1 and ending in _ON_BENZENE:
            return _ON_BENZENE[ending]
        stem = "cyclo" * is_ring + STEMS[size]
        if ending.startswith("yl") and not best.multiple:
            return stem + ending
        triple = [locant for locant in best.multiple if locant not in best.double]
        shown = _shown_on_ring if is_ring else _shown_on_chain
        show_bonds, show_ending = shown(best, ending, family)
        bonds = [
            _located(word, locants, show_bonds)
            for word, locants in (("en", best.double), ("yn", triple))
            if locants
        ]
        if len(best.double or triple) > 1:
            stem += "a"
        stem = "benzen" if is_benzene else stem + ("".join(bonds) or "an")
        suffix = _located(ending, best.ending, show_ending) if ending else ""
        starts_with_vowel = bool(re.match(r"[-0-9,]*[aeiouy]", suffix))
        return stem + "e" * (not starts_with_vowel) + suffix

    def _borne(self, atom: int, but: int | None = None) -> list[_Prefix]:
        return [self._prefix(other, atom) for other in self.molecule.bonds[atom] if other != but]

    def _prefix(self, atom: int, holder: int) -> _Prefix:
        """Returns the name of the side group that starts at this atom."""
        if (atom, holder) not in self.known:
            name = self._carbon_group if self.molecule.symbols[atom] == "C" else self._other_group
            self.known[atom, holder] = name(atom, holder)
        return self.known[atom, holder]

    def _other_group(self, atom: int, holder: int) -> _Prefix:
        molecule = self.molecule
        symbol = molecule.symbols[atom]
        if symbol in HALO:
            return _Prefix(HALO[symbol])
        if atom in molecule.nitro:
            return _Prefix("nitro")
        if atom in molecule.epoxides:
            return _Prefix("epoxy")
        if molecule.charges[atom]:
            raise OutOfScopeError
        if molecule.bonds[atom][holder] == 2:
            return _Prefix("oxo")
        groups = self._borne(atom, holder)
        if not groups:
            return _Prefix({"O": "hydroxy", "S": "sulfanyl", "N": "amino"}[symbol])
        text, is_compound = groups[0]
        if symbol == "O" and _SHORT_ALKOXY.search(text):
            return _Prefix(text.removesuffix("yl") + "oxy", is_compound)
        if symbol == "N" and len(groups) == 1 and text.endswith("oyl"):
            return _Prefix(text.removesuffix("oyl") + "amido", is_compound)
        link = {"O": "oxy", "S": "sulfanyl", "N": "amino"}[symbol]
        return _Prefix(_run_together(groups) + link, True)

    def _carbon_group(self, atom: int, holder: int) -> _Prefix:
        molecule = self.molecule
        family = molecule.family_of.get(atom)
        order = molecule.bonds[atom][holder]
        if family is None or order > 1:
            return self._radical(atom, (holder,), "ylidene" if order == 2 else "yl")
        site = next(site for site in molecule.sites[family] if site.carbon == atom)
        last = site.atoms[-1]
        if family is Family.ALDEHYDE:
            return _Prefix("formyl")
        if family is Family.KETONE or holder == last:
            ring = [a for a in molecule.bonds[atom] if a in molecule.ring_of and a != holder]
            if ring:
                return self._radical(ring[0], (atom,), "carbonyl")
            return self._radical(atom, (holder, site.atoms[0]), "oyl")
        if family is Family.AMIDE:
            groups = self._borne(last, atom)
            return _Prefix(_run_together(groups) + "carbamoyl", bool(groups))
        if family in (Family.NITRILE, Family.ACID):
            return _Prefix("cyano" if family is Family.NITRILE else "carboxy")
        return _Prefix(_run_together([self._prefix(last, atom)]) + "carbonyl", True)

    def _radical(self, atom: int, taken: Atoms, ending: str) -> _Prefix:
        """Returns the name of a carbon side group, whose ending stands for its bonds to `taken`."""
        molecule, sites = self.molecule, (FunctionalGroup(atom, taken),)
        if atom in molecule.ring_of:
            choices = [Parent(molecule.ring_of[atom], sites)]
        else:
            allowed = parents.chain_carbons(molecule) - {*taken}
            choices = [Parent(path, sites) for path in parents.paths(molecule, atom, allowed)]
        if not choices or molecule.bonds[atom][taken[0]] == 3:
            raise OutOfScopeError
        best = self._best(parents.best_of(molecule, choices), start=atom)
        text = self._parent_name(best, ending)
        if text == "phenylmethyl":
            return _Prefix("benzyl")
        return _Prefix(text, bool(best.prefixes) or not text.isalpha() or text.endswith("carbonyl"))
