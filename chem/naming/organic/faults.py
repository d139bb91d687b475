"""Which rule a name breaks, when it does describe a molecule."""

from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from chem.naming.organic import parents
from chem.naming.organic.builder import Placement, misnumbering, takes_first_place
from chem.naming.organic.molecule import Molecule
from chem.naming.organic.parents import Atoms, Parent
from chem.naming.organic.tree import Prefix, Skeleton
from chem.naming.organic.words import ENDINGS, Family


class Gravity(IntEnum):
    NONE = 0
    NUMBERING = 1
    CHAIN = 2
    ENDING = 3


class Fault(NamedTuple):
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
# Books name these by prefix too: aminoethane, cyanomethane, acetoxyethane.
_MAY_BE_PREFIXES = (Family.AMINE, Family.NITRILE, Family.THIOL, Family.ESTER, Family.AMIDE)


def find_fault(
    skeleton: Skeleton, placement: Placement, molecule: Molecule | None, atoms: Atoms
) -> Fault:
    """The gravest fault in the choice of ending, chain and numbers. `atoms` is the typed parent."""
    fault = _parent_fault(skeleton, molecule, atoms) if molecule else None
    if fault and not skeleton.is_trivial:
        return fault
    return Fault(fault.gravity) if fault else _numbering_fault(skeleton, placement)


def _group(family: Family | None) -> str:
    return _GROUPS.get(family, "the main group") if family else "the main group"


def _parent_fault(skeleton: Skeleton, molecule: Molecule, atoms: Atoms) -> Fault | None:
    typed = skeleton.ending.family if skeleton.ending else None
    senior = molecule.family
    if molecule.ammonium:
        return None
    if typed is Family.ESTER and senior is Family.CARBOXYLATE and not skeleton.alkyls:
        typed = senior
    elif typed is Family.ESTER and senior is not typed:
        return None  # a half ester, or an anhydride named as ethanoyl ethanoate
    if senior and senior is not typed:
        if typed is Family.KETONE and senior is Family.ALDEHYDE and not _has_prefix(skeleton):
            why = "A C=O group at the end of a chain makes an aldehyde, whose name ends in -al."
            return Fault(Gravity.ENDING, why)
        if not typed and (senior in _MAY_BE_PREFIXES or skeleton.ring == "benzene"):
            return None
        group = _group(senior)
        why = f"{group[0].upper()}{group[1:]} ranks highest here, so it gives the name its ending"
        return Fault(Gravity.ENDING, f"{why}, -{ENDINGS[senior][0]}.")
    sites = molecule.sites[typed] if typed else []
    named = skeleton.suffix.times if skeleton.suffix and typed else 0
    if skeleton.ring:
        ring = next(r for r in parents.rings(molecule, typed, sites) if atoms[0] in r.atoms)
        if len(ring.sites) <= named:
            return None
        is_allowed = skeleton.ring == "benzene" or typed in _MAY_BE_PREFIXES
        return Fault(Gravity.ENDING) if is_allowed else _uncounted(typed)
    if skeleton.ending and typed and typed.has_carbon and not skeleton.ending.at_end:
        return None
    own = Parent(atoms, tuple(site for site in sites if site.carbon in atoms))
    if len(own.sites) > named and typed not in _MAY_BE_PREFIXES:
        return _uncounted(typed)
    rivals = [rival for rival in parents.chains(molecule, typed, sites) if not rival.is_outside]
    if typed and any(prefix.word == "formyl" for prefix in skeleton.prefixes):
        return None  # older rules leave its carbon out of the chain
    # Beyond an oxygen or nitrogen, books agree only that a simple ether or amine is named after
    # its longer chain. An acetal is not.
    joined = {atom for rival in rivals if {*rival.atoms} & {*atoms} for atom in rival.atoms}
    is_simple = sum(prefix.times for prefix in skeleton.prefixes) == 1
    rivals = [
        r for r in rivals if r.atoms[0] in joined or (is_simple and len(r.atoms) > len(atoms))
    ]
    return _chain_fault(molecule, own, rivals, typed)


def _has_prefix(skeleton: Skeleton) -> bool:
    return any(prefix.word in ("oxo", "formyl") for prefix in skeleton.prefixes)


def _uncounted(family: Family | None) -> Fault:
    group = _group(family).removeprefix("the ")
    return Fault(Gravity.ENDING, f"Every {group} on the chain or ring is counted in the ending.")


def _chain_fault(
    molecule: Molecule, own: Parent, rivals: list[Parent], family: Family | None
) -> Fault | None:
    """A chain is right if it is by the older rules, or by the newer, which put length first."""
    mine = parents.rank(molecule, own)
    ranks = [parents.rank(molecule, rival) for rival in rivals]
    older = max([mine, *ranks])
    newer = max(
        [mine, *ranks], key=lambda r: (r.groups, r.length, r.multiple_bonds, r.double_bonds)
    )
    if mine in (older, newer):
        most = max(
            (
                len(parents.branches(molecule, p))
                for p, r in zip(rivals, ranks, strict=True)
                if r == mine
            ),
            default=0,
        )
        if len(parents.branches(molecule, own)) >= most:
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
    return Fault(Gravity.CHAIN, why)


def _numbering_fault(skeleton: Skeleton, placement: Placement) -> Fault:
    by_letter = any(locant in "omp" for prefix in skeleton.prefixes for locant in prefix.locants)
    reason = "" if by_letter or takes_first_place(skeleton) else misnumbering(skeleton, placement)
    if not reason:
        return Fault()
    if skeleton.implied:
        return Fault(Gravity.NUMBERING)
    what = {
        "suffix": _group(skeleton.ending and skeleton.ending.family),
        "bond": "the double bond"
        if skeleton.bonds[:1] and skeleton.bonds[0].word == "en"
        else "the triple bond",
        "prefix": "the side groups",
        "first": "the group that comes first in the alphabet",
    }[reason]
    if reason == "bond" and sum(bond.times for bond in skeleton.bonds) > 1:
        what = "the multiple bonds"
    if reason == "prefix" and sum(prefix.times for prefix in skeleton.prefixes) == 1:
        what = "the side group"
    numbers = "numbers" if what.endswith("s") else "number"
    how = "the ring in the way" if skeleton.ring else "the chain from the end"
    start = "Where both ways give the same numbers, number" if reason == "first" else "Number"
    return Fault(Gravity.NUMBERING, f"{start} {how} that gives {what} the lowest {numbers}.")


def order_fault(skeleton: Skeleton) -> str:
    """What is wrong with the way in which the prefixes are listed, if anything."""

    def is_plain(prefix: Prefix) -> bool:
        on_carbon = all(locant.isdigit() for locant in prefix.locants)
        return (
            on_carbon and not prefix.is_closed and prefix.word not in ("epoxy", "trifluoromethyl")
        )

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
