"""The formula that a systematic name has by rule: the reverse of the namer."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import write
from chem.core.ions import ROMAN, Ion, Ions
from chem.core.states import STATES
from chem.naming.acids import HYDRIDES, acid_name, oxoacids
from chem.naming.binary import BONDS, HIGHEST, IDES, UNPREFIXED, prefix_name
from chem.naming.counting import MOST_WATERS, PREFIXES, hydrate_formula, hydrate_word
from chem.naming.folding import fold, fold_all
from chem.naming.namer import as_ion, systematic_name
from chem.naming.pairing import MIXED_OXIDES, could_have, forms_salts, pairs, states
from chem.naming.salts import Salt

_NUMERAL = re.compile(r"\([IV]+\)$")
_HALOGEN_OXOANION = re.compile(r"(Cl|Br|I)O([234]?)-1")
_HALATES = {"Cl": "chlorate", "Br": "bromate", "I": "iodate"}

_LONGEST = 120
_ALLOYING = {"H", "N", "P", "Se", "Te"}  # a metal keeps to no usual charge with these
_COUNTED = {*METALS, "NH4"}  # the di of dimethylammonium counts no cations
_WATERS = {hydrate_word(waters): waters for waters in (0.5, 1.5, *range(1, MOST_WATERS + 1))}
_COUNTS = {prefix: count for count, prefix in enumerate(PREFIXES) if prefix}
_COUNTS |= {prefix.rstrip("ao"): count for prefix, count in _COUNTS.items()}
_FIRSTS = {element.name: symbol for symbol, element in ELEMENTS.items()}
_SECONDS = {name: symbol for symbol, name in IDES.items()} | {"hydride": "H"}
_PREFIX = f"({'|'.join(_COUNTS)})?"
_BINARY = re.compile(f"{_PREFIX}({'|'.join(_FIRSTS)})([1-8])?{_PREFIX}({'|'.join(_SECONDS)})")
_MANY_ANIONS = re.compile(f"({'|'.join(_FIRSTS)})(di|tri|tetra)(.+)")


class Named(NamedTuple):
    formula: str
    charge: int
    name: str


class _Vocabulary(NamedTuple):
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
def _vocabulary(ions: Ions) -> _Vocabulary:
    return _Vocabulary({fold(name): named for name, named in _whole_names(ions)}, _ion_words(ions))


def read_name(text: str, ions: Ions) -> list[Named]:
    """Returns the formulas that a name can mean: one, several if a numeral is missing, or none."""
    key = fold(text) if len(text) <= _LONGEST else ""
    found = _ion(key, ions) or _hydrate(key, ions) or _compound(key.removeprefix("anhydrous"), ions)
    return list(dict.fromkeys(found))


def alloying_salts(text: str, ions: Ions) -> list[Named]:
    """Returns a salt for each usual charge, if the name is a bare one such as iron nitride.

    `read_name` gives none of these, since the real solids have other ratios. Exercises use them.
    """
    found = _BINARY.fullmatch(fold(text))
    if not found or any(found.group(1, 3, 4)):
        return []
    metal, anion = _FIRSTS[found[2]], _SECONDS[found[5]]
    if metal not in ions.charges or anion not in _ALLOYING:
        return []
    charges = states(metal, anion) or ions.charges[metal]
    return [salt for charge in charges for salt in _compound(f"{found[2]}{charge}{found[5]}", ions)]


def _ion(key: str, ions: Ions) -> list[Named]:
    words = _vocabulary(ions).ions
    meant = [
        ion
        for ending, signs in (("ion", (1, -1)), ("cation", (1,)), ("anion", (-1,)))
        if key.endswith(ending)
        for ion in words.get(key.removesuffix(ending)) or words.get(key) or []
        if math.copysign(1, ion.charge) in signs
    ]
    real = [ion for ion in meant if ion.standing != "formal"] or meant
    return [Named(ion.formula, ion.charge, as_ion(ion.name)) for ion in real]


def _hydrate(key: str, ions: Ions) -> list[Named]:
    found = []
    for word in filter(key.endswith, _WATERS):
        waters, units = _WATERS[word].as_integer_ratio()
        for dry in _compound(key.removesuffix(word), ions):
            if dry.formula not in HYDRIDES:
                formula = hydrate_formula(dry.formula, units, waters)
                found.append(Named(formula, 0, f"{dry.name} {word}"))
    return found


def _compound(key: str, ions: Ions) -> list[Named]:
    if whole := _vocabulary(ions).whole.get(key):
        return [whole]
    if named := _binary(key, ions):
        return [named]
    salts: dict[str, Salt] = {}
    for salt in list(_salts(key, ions)) or _counted_anions(key, ions):
        salts.setdefault(grammar.read(salt.formula).hill, salt)  # Mg(AlO2)2 is MgAl2O4
    return [Named(salt.formula, 0, salt.name) for salt in salts.values()]


def _binary(key: str, ions: Ions) -> Named | None:
    """Returns a compound of two elements, in the ratio of its prefixes, numeral or valencies."""
    if not (found := _BINARY.fullmatch(key)):
        return None
    before, element, numeral, after, ide = found.groups()
    first, second = _FIRSTS[element], _SECONDS[ide]
    if before or after:
        counts = None if numeral else (_COUNTS.get(before, 1), _COUNTS.get(after, 1))
    else:
        counts = _ratio(first, int(numeral or 0), second)
    if not counts or first == second:
        return None
    m, n = counts
    formula = write([(first, m), (second, n)])
    name = systematic_name(grammar.read(formula), ions) or prefix_name(first, m, second, n)
    if not name or (first in METALS and not name.endswith(f" {ide}")):
        return None  # sodium dioxide is no name for the superoxide
    return Named(formula, 0, name)


def _ratio(first: str, state: int, second: str) -> tuple[int, int] | None:
    if first not in HIGHEST or second not in BONDS:
        return None
    is_plain = first in ("B", "Si") and second not in ("C", "P", "As", "Te")
    if not state and (is_plain or (first, second) in UNPREFIXED):
        state = HIGHEST[first]
    # Other states belong to doubled molecules: sulfur(I) chloride is S2Cl2.
    if not state or ((HIGHEST[first] - state) % 2 and (first, second) != ("N", "O")):
        return None
    shared = math.gcd(state, BONDS[second])
    return BONDS[second] // shared, state // shared


def _salts(key: str, ions: Ions) -> Iterator[Salt]:
    """Yields the salts with this name. A prefix may count the cations: disodium carbonate."""
    counted = [(key.removeprefix(p), count) for p, count in _COUNTS.items() if key.startswith(p)]
    words = _vocabulary(ions).ions
    for name, count in [(key, 0), *counted]:
        for cut in range(1, len(name)):
            cations = [ion for ion in words.get(name[:cut], ()) if forms_salts(ion)]
            for anion in words.get(name[cut:], ()) if cations else ():
                for salt in _paired(name[:cut], cations, anion, ions):
                    countable = salt.cation.formula in _COUNTED and anion.formula not in ELEMENTS
                    if not count or (countable and count == salt.ratio[0]):
                        yield salt


def _counted_anions(key: str, ions: Ions) -> Iterator[Salt]:
    """Yields the salts whose name counts the anions in place of a numeral: lead dinitrate."""
    if found := _MANY_ANIONS.fullmatch(key):
        metal, prefix, anion = found.groups()
        for salt in _salts(metal + anion, ions):
            if salt.ratio == (1, _COUNTS[prefix]) and salt.anion.charge == -1:
                yield salt


def _paired(word: str, cations: list[Ion], anion: Ion, ions: Ions) -> list[Salt]:
    usual = cations[0]
    if usual.formula in METALS and usual.name.startswith(f"{word}("):  # the numeral is missing
        likely = states(usual.formula, anion.formula)
        if anion.formula in _ALLOYING or usual.charge not in likely:
            return []
        cations = [ion for ion in cations if ion.formula not in METALS or ion.charge in likely]
    return [Salt(ion, anion) for ion in cations if anion.charge < 0 and pairs(ion, anion)]
