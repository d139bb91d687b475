"""The slips that pupils make when they write a salt, and the salt that they meant."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from chem.core import grammar
from chem.core.codes import Code
from chem.core.formula import Formula, hill_terms, spelled_out, write
from chem.core.ions import Ion, Ions
from chem.core.states import HIGHEST_CHARGE
from chem.naming.namer import named_salt
from chem.naming.salts import Salt
from chem.naming.school import SCHOOL_IONS, school_salts

_MOST_ATOMS = 100
_MOST_IONS = 6  # of either kind, in what a pupil wrote
# Their atoms are also a wrong count of a plainer ion: NaO2 is a slip for the oxide.
_NOT_MEANT = {"H+1", "H3O+1", "Hg2+2", "O2-2", "N3-1", "I3-1", "NH2-1"}


class Mistake(Code):
    RATIO = "ratio"  # the charges don't cancel: NaCO3
    UNSIMPLIFIED = "unsimplified"  # Mg2O2
    BRACKETS = "brackets"  # CaOH2


@dataclass(frozen=True)
class Slip:
    mistake: Mistake
    meant: tuple[Salt, ...]  # one for each charge that the metal may have, the nearest first
    cations: int  # as written
    anions: int
    reversed: bool = False  # the anion was put first
    rare_state: int = 0  # a less usual state of the metal, with which the ratio would be right
    rival: Salt | None = None  # the rarer salt as which the ratio is right: LiO2 as a superoxide

    @property
    def total(self) -> int:
        """Returns the sum of the charges as written."""
        salt = self.meant[0]
        return self.cations * salt.cation.charge + self.anions * salt.anion.charge


_Side = dict[str, list[tuple[list[Ion], int]]]  # by word: the ions that it may be, and how many


@lru_cache(maxsize=4)
def _sides(ions: Ions) -> tuple[_Side, _Side]:
    """Returns the words for a few of one common cation, and of one anion.

    School ions come first.
    """
    common = [i for i in ions.listed.values() if i.standing == "common"]
    alike: dict[tuple[str, bool], list[Ion]] = {}
    for ion in sorted(common, key=lambda ion: ion.reference not in SCHOOL_IONS):
        if ion.reference not in _NOT_MEANT:
            alike.setdefault((ion.formula, ion.charge < 0), []).append(ion)
    sides: tuple[_Side, _Side] = {}, {}
    for (formula, is_anion), same in alike.items():
        for count in range(1, _MOST_IONS + 1):
            for word in grammar.layings(grammar.repeat(formula, count)):
                sides[is_anion].setdefault(word, []).append((same, count))
    return sides


def _unbracketed(ion: Ion, count: int) -> set[str]:
    """Returns the words for so many of an ion with the brackets forgotten: OH2, NO32 or NO6."""
    *first, (last, own) = hill_terms(ion.formula)
    texts = {f"{ion.formula}{count}", write([*first, (last, own * count)])}
    return {spelled_out(text) for text in texts} if first and count > 1 else set()


@lru_cache(maxsize=4)
def _without_brackets(ions: Ions) -> dict[str, Salt]:
    found = {}
    for salt in school_salts(ions).by_hill.values():
        (cations, anions), plus, minus = salt.ratio, salt.cation, salt.anion
        starts = _unbracketed(plus, cations) or {spelled_out(plus.formula) * cations}
        ends = _unbracketed(minus, anions) or {spelled_out(minus.formula) * anions}
        for word in map("".join, itertools.product(starts, ends)):
            if word not in school_salts(ions).by_word:
                found[word] = salt
    return found


def _readings(word: str, ions: Ions) -> Iterator[Slip]:
    cation_words, anion_words = _sides(ions)
    for backwards, cut in itertools.product((False, True), range(1, len(word))):
        plus, minus = (word[cut:], word[:cut]) if backwards else (word[:cut], word[cut:])
        ways = itertools.product(cation_words.get(plus, ()), anion_words.get(minus, ()))
        for (cations, m), ([anion, *_], n) in ways:
            nearest = sorted(cations, key=lambda ion: abs(m * ion.charge + n * anion.charge))
            salts = tuple(Salt(cation, anion) for cation in nearest)
            if m * nearest[0].charge + n * anion.charge:
                yield Slip(Mistake.RATIO, salts, m, n, backwards)
            else:
                yield Slip(Mistake.UNSIMPLIFIED, salts[:1], m, n, backwards)


def find_slip(formula: Formula, ions: Ions) -> Slip | None:
    """Returns the slip if the order spells a cation and an anion in a wrong ratio, or None."""
    if formula.charge or formula.size > _MOST_ATOMS:
        return None
    if salt := _without_brackets(ions).get(formula.word):
        return Slip(Mistake.BRACKETS, (salt,), *salt.ratio)
    slips = list(_readings(formula.word, ions))
    if not slips or any(slip.meant[0].ratio == (slip.cations, slip.anions) for slip in slips):
        return None
    slip, salt = slips[0], named_salt(formula, ions)
    if salt is None or slip.mistake is not Mistake.RATIO:
        return slip
    if salt.anion != slip.meant[0].anion:
        return replace(slip, rival=salt)
    cation = salt.cation
    if cation.charge <= HIGHEST_CHARGE and cation.charge in ions.charges.get(cation.formula, ()):
        return None  # VCl2 and TiCl3 are right for another usual charge of the metal
    is_one_atom = cation.formula in ions.charges
    return replace(slip, rival=salt, rare_state=cation.charge if is_one_atom else 0)
