"""Which rule a name breaks, when it does describe a molecule."""

from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from rdkit import Chem

from chem.naming.organic import parents
from chem.naming.organic.builder import Arrangement, misnumbering, takes_first_place
from chem.naming.organic.molecule import Molecule, OutOfScopeError
from chem.naming.organic.parents import Atoms, Parent
from chem.naming.organic.tree import Prefix, Skeleton
from chem.naming.organic.words import ENDINGS, Family


class Gravity(IntEnum):
    NONE = 0
    NUMBERING = 1
    CHAIN = 2
    ENDING = 3


class BrokenRule(NamedTuple):
    gravity: Gravity = Gravity.NONE
    why: str = ""  # empty where the name is unlikely, but not wrong


_GROUPS = {
    Family.ACID: "the COOH group",
    Family.ESTER: "the ester group",
    Family.ACYL_HALIDE: "the acyl halide group",
    Family.AMIDE: "the amide group",
    Family.NITRILE: "the nitrile group",
    Family.ALDEHYDE: "the CHO group",
    Family.KETONE: "the C=O group",
    Family.ALCOHOL: "the OH group",
    Family.THIOL: "the SH group",
    Family.AMINE: "the amine group",
}
_BONDS = {"en": "the double bond", "yn": "the triple bond"}
# Books name these by prefix too: aminoethane, cyanomethane, acetoxyethane.
_MAY_BE_PREFIXES = (Family.AMINE, Family.NITRILE, Family.THIOL, Family.ESTER, Family.AMIDE)


def find_fault(
    skeleton: Skeleton, arrangement: Arrangement, mol: Chem.Mol, atoms: Atoms
) -> BrokenRule:
    """Returns the gravest fault in the choice of ending, chain, numbers and order of prefixes.

    `atoms` is the typed parent.
    """
    try:
        fault = _parent_fault(skeleton, Molecule(mol), atoms)
    except OutOfScopeError:
        fault = None
    if fault and skeleton.is_trivial:
        fault = BrokenRule(fault.gravity)
    gravity, why = fault or _numbering_fault(skeleton, arrangement)
    return BrokenRule(gravity, why or _order_fault(skeleton))


def _group(family: Family | None) -> str:
    return _GROUPS.get(family, "the main group") if family else "the main group"


def _parent_fault(skeleton: Skeleton, molecule: Molecule, atoms: Atoms) -> BrokenRule | None:
    typed = skeleton.ending.family if skeleton.ending else None
    senior = molecule.family
    if typed is Family.ESTER and senior is Family.CARBOXYLATE and not skeleton.alkyls:
        typed = senior
    # That ester is a half ester, or an anhydride named as ethanoyl ethanoate.
    if molecule.ammonium or (typed is Family.ESTER and senior is not typed):
        return None
    if senior and senior is not typed:
        return _ending_fault(skeleton, typed, senior)
    return _skeleton_fault(skeleton, molecule, atoms, typed)


def _skeleton_fault(
    skeleton: Skeleton, molecule: Molecule, atoms: Atoms, typed: Family | None
) -> BrokenRule | None:
    """Returns what is wrong with the chain or ring of a name that has the right ending."""
    sites = molecule.sites[typed] if typed else []
    named = skeleton.suffix.times if skeleton.suffix and typed else 0
    if skeleton.ring:
        ring = next(r for r in parents.rings(molecule, typed, sites) if atoms[0] in r.atoms)
        return _uncounted(skeleton, typed) if len(ring.sites) > named else None
    if skeleton.ending and typed and typed.has_carbon and not skeleton.ending.at_end:
        return None
    own = parents.holding(atoms, sites)
    if len(own.sites) > named and typed not in _MAY_BE_PREFIXES:
        return _uncounted(skeleton, typed)
    if typed and _has_prefix(skeleton, "formyl"):
        return None  # older rules leave its carbon out of the chain
    rivals = _rivals(skeleton, atoms, parents.chains(molecule, typed, sites))
    return _chain_fault(molecule, own, rivals, typed)


def _ending_fault(skeleton: Skeleton, typed: Family | None, senior: Family) -> BrokenRule | None:
    is_end_ketone = (typed, senior) == (Family.KETONE, Family.ALDEHYDE)
    if is_end_ketone and not _has_prefix(skeleton, "oxo", "formyl"):
        why = "A C=O group at the end of a chain makes an aldehyde, whose name ends in -al."
        return BrokenRule(Gravity.ENDING, why)
    if not typed and (senior in _MAY_BE_PREFIXES or skeleton.ring == "benzene"):
        return None
    group = _group(senior)
    why = f"{group[0].upper()}{group[1:]} ranks highest here, so it gives the name its ending"
    return BrokenRule(Gravity.ENDING, f"{why}, -{ENDINGS[senior][0]}.")


def _rivals(skeleton: Skeleton, atoms: Atoms, chains: list[Parent]) -> list[Parent]:
    """Returns the chains that the name could have been built on in place of `atoms`."""
    rivals = [chain for chain in chains if not chain.is_outside]
    # Beyond an oxygen or nitrogen, books agree only that a simple ether or amine is named after
    # its longer chain. An acetal is not.
    joined = {atom for rival in rivals if {*rival.atoms} & {*atoms} for atom in rival.atoms}
    is_simple = sum(prefix.times for prefix in skeleton.prefixes) == 1
    return [r for r in rivals if r.atoms[0] in joined or (is_simple and len(r.atoms) > len(atoms))]


def _has_prefix(skeleton: Skeleton, *words: str) -> bool:
    return any(prefix.word in words for prefix in skeleton.prefixes)


def _uncounted(skeleton: Skeleton, family: Family | None) -> BrokenRule:
    if skeleton.ring == "benzene" or family in _MAY_BE_PREFIXES:
        return BrokenRule(Gravity.ENDING)
    group = _group(family).removeprefix("the ")
    why = f"Every {group} on the chain or ring is counted in the ending."
    return BrokenRule(Gravity.ENDING, why)


def _chain_fault(
    molecule: Molecule, own: Parent, rivals: list[Parent], family: Family | None
) -> BrokenRule | None:
    """Returns why a rival is the better chain, or None.

    A chain is right by either the older rules or the newer, which put length first.
    """
    mine = parents.rank(molecule, own)
    ranks = [mine, *(parents.rank(molecule, rival) for rival in rivals)]
    older = max(ranks)
    newer = max(ranks, key=lambda r: (r.groups, r.length, r.multiple_bonds, r.double_bonds))
    if mine in (older, newer):
        equals = [rival for rival in rivals if parents.rank(molecule, rival) == mine]
        if own in parents.best_of(molecule, [own, *equals]):
            return None
        why = "Of chains that are equally long, the main one is the one with the most side groups."
    elif older.groups > mine.groups:
        if family in _MAY_BE_PREFIXES:
            return None
        why = f"The main chain must hold every {_group(family).removeprefix('the ')} that it can."
    elif older.length <= mine.length:
        why = "The main chain must hold as many of the double and triple bonds as it can."
    else:
        holding = " that holds the double or triple bond" if older.multiple_bonds else ""
        holding = f" that holds {_group(family)}" if family else holding
        why = (
            f"The name is built on the longest chain{holding}, "
            f"which has {older.length} carbon atoms, not {mine.length}."
        )
    return BrokenRule(Gravity.CHAIN, why)


def _numbering_fault(skeleton: Skeleton, arrangement: Arrangement) -> BrokenRule:
    by_letter = any(locant in "omp" for prefix in skeleton.prefixes for locant in prefix.locants)
    reason = "" if by_letter or takes_first_place(skeleton) else misnumbering(skeleton, arrangement)
    if not reason:
        return BrokenRule()
    if skeleton.implied:
        return BrokenRule(Gravity.NUMBERING)
    bonds = "".join(bond.word * bond.times for bond in skeleton.bonds)
    is_single = sum(prefix.times for prefix in skeleton.prefixes) == 1
    what = {
        "suffix": _group(skeleton.ending and skeleton.ending.family),
        "bond": _BONDS.get(bonds, "the multiple bonds"),
        "prefix": "the side group" if is_single else "the side groups",
        "first": "the group that comes first in the alphabet",
    }[reason]
    numbers = "numbers" if what.endswith("s") else "number"
    how = "the ring in the way" if skeleton.ring else "the chain from the end"
    start = "Where both ways give the same numbers, number" if reason == "first" else "Number"
    return BrokenRule(Gravity.NUMBERING, f"{start} {how} that gives {what} the lowest {numbers}.")


def _order_fault(skeleton: Skeleton) -> str:
    """Returns what is wrong with the way in which the prefixes are listed, if anything."""

    def is_plain(prefix: Prefix) -> bool:
        is_special = prefix.is_closed or prefix.word in ("epoxy", "trifluoromethyl")
        return not is_special and all(locant.isdigit() for locant in prefix.locants)

    plain = [prefix for prefix in skeleton.prefixes if is_plain(prefix)]
    if skeleton.size > 1 and not all(prefix.locants for prefix in plain):
        return ""  # as in 2-chloromethylbenzene, where the last belongs to the parent
    for first, second in pairwise(plain):
        if first.word == second.word and first.group == second.group:
            return f"Like groups are named together, with di, tri or tetra: di{first.word}."
        if first.word > second.word:
            return (
                f"Prefixes go in alphabetical order, not counting di or tri, "
                f"so {second.word} comes before {first.word}."
            )
    return ""
