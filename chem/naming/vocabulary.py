"""The words that a systematic name is made of, by their folded keys."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from chem.core.elements import ELEMENTS
from chem.core.ions import ROMAN, Ion, Ions
from chem.core.states import STATES
from chem.naming.acids import HYDRIDES, acid_name, oxoacids
from chem.naming.binary import PREFIXES
from chem.naming.folding import fold, fold_all
from chem.naming.metals import MIXED_OXIDES, could_have

_NUMERAL = re.compile(r"\([IV]+\)$")
_HALOGEN_OXOANION = re.compile(r"(Cl|Br|I)O([234]?)-1")
_HALATES = {"Cl": "chlorate", "Br": "bromate", "I": "iodate"}


class Named(NamedTuple):
    formula: str
    charge: int
    name: str


class Vocabulary(NamedTuple):
    whole: dict[str, Named]  # acids and the other names that are not built of two parts
    ions: dict[str, list[Ion]]  # the ions that a word can mean, the likeliest first


def _aliases(ion: Ion) -> Iterator[str]:
    yield from ion.synonyms
    if found := _HALOGEN_OXOANION.fullmatch(ion.reference):
        yield f"{_HALATES[found[1]]}({ROMAN[2 * int(found[2] or 1) - 1]})"


def _grouped(names: Iterable[tuple[str, Ion]]) -> dict[str, list[Ion]]:
    groups: dict[str, list[Ion]] = {}
    named = list(names)
    for key, (_, ion) in zip(fold_all(name for name, _ in named), named, strict=True):
        groups.setdefault(key, []).append(ion)
    return groups


def _ion_words(ions: Ions) -> dict[str, list[Ion]]:
    """Returns the ions that each folded word can mean.

    An ion's own name outranks another's synonym, and both outrank a name without its numeral.
    """
    listed = list(ions.listed.values())
    usual = [ions.metal(metal, charge) for metal in ions.charges for charge in ions.charges[metal]]
    every = dict.fromkeys([*listed, *usual])
    numbered = (
        (f"{ELEMENTS[metal].name} {state}", ions.metal(metal, state))
        for metal in ions.charges
        for state in range(1, len(ROMAN))
        if could_have(metal, state)
    )
    words = _grouped((_NUMERAL.sub("", ion.name), ion) for ion in every)
    words |= _grouped(numbered) | _grouped((name, ion) for ion in listed for name in _aliases(ion))
    words |= _grouped((ion.name, ion) for ion in every)
    # One word may serve two anions: calcium carbide is an acetylide, and aluminium carbide is not.
    for anion in (anion for row in STATES.values() for anion in row.anions if anion.name):
        ion, meant = ions.listed.get(anion.reference), words.get(anion.name, [])
        if ion and ion not in meant:
            words[anion.name] = [*meant, ion]
    return words


def _whole_names(ions: Ions) -> Iterator[tuple[str, Named]]:
    for anion, (formula, *_) in oxoacids(ions):
        for name in (anion.name, *_aliases(anion)):
            if re.fullmatch(r"[a-z]+[ai]te(\([IV]+\))?", name):
                acid = Named(formula, 0, acid_name(anion.name))
                yield acid_name(name), acid
                yield f"{PREFIXES[-anion.charge].removeprefix('mono')}hydrogen {name}", acid
    for formula, names in HYDRIDES.items():
        yield from ((name, Named(formula, 0, names[min(i, 1)])) for i, name in enumerate(names))
    yield from ((name, Named(formula, 0, name)) for formula, name in MIXED_OXIDES.items())


@lru_cache(maxsize=4)
def vocabulary(ions: Ions) -> Vocabulary:
    return Vocabulary({fold(name): named for name, named in _whole_names(ions)}, _ion_words(ions))
