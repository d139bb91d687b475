"""What a word list holds: the school and senior lists, and a teacher's own formulas on top."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.ions import Ion, Ions
from chem.core.statement import Bonding
from chem.core.substance import Lexicon, Substance, known_isomers
from chem.naming.salts import Salt
from chem.naming.school import SCHOOL_IONS, SENIOR_IONS, SchoolSalts, school_salts, senior_salts
from chem.spelling.identity import entry_of, same_constitution
from chem.spelling.matching import is_hill_spelling, spelled
from chem.spelling.stereo_names import flat_name, is_stereoisomer
from chem.spelling.usual import is_usual
from chem.verdicts.families import Member, Section, members
from chem.verdicts.ruleset import Ruleset, WordList

_SYMBOLS = "Elements written as one symbol"


class ListedItem(NamedTuple):
    formula: str
    name: str
    group: str
    section: Section
    entry: Substance | None  # None for a salt that is right on paper, but not known


def listed_salts(word_list: WordList, ions: Ions) -> SchoolSalts:
    """Returns every salt of the list's ions. The list `all` has none of its own."""
    match word_list:
        case WordList.SCHOOL:
            return school_salts(ions)
        case WordList.SENIOR:
            return senior_salts(ions)
        case WordList.ALL:
            return SchoolSalts({}, {})


def _references(word_list: WordList) -> frozenset[str]:
    return SENIOR_IONS if word_list is WordList.SENIOR else SCHOOL_IONS


def listed_ions(word_list: WordList, ions: Ions) -> list[Ion]:
    """Returns the list's ions by charge, the positive first. For `all` they are the school's."""
    listed = (ion for ion in ions.listed.values() if ion.reference in _references(word_list))
    return sorted(listed, key=lambda ion: (ion.charge < 0, abs(ion.charge)))


def _salt_member(salt: Salt) -> Member:
    return Member(salt.formula, "", f"{salt.anion.name.capitalize()}s", Section.SALTS)


@lru_cache(maxsize=4)
def _index(word_list: WordList, ions: Ions) -> dict[str, list[Member]]:
    """Returns the list's members by Hill formula. Its elements and ions are keys with none."""
    hills = (grammar.read(ion.formula).hill for ion in listed_ions(word_list, ions))
    index: dict[str, list[Member]] = {hill: [] for hill in (*ELEMENTS, *hills)}
    for hill, salt in listed_salts(word_list, ions).by_hill.items():
        index.setdefault(hill, []).append(_salt_member(salt))
    for member in members(word_list):
        index.setdefault(grammar.read(member.formula).hill, []).append(member)
    return index


def _meant(member: Member, lexicon: Lexicon) -> list[Substance]:
    """Returns the known substance that a member is, and then its stereoisomers."""
    formula = grammar.read(member.formula)
    known = known_isomers(formula, lexicon)
    if member.name:
        return [entry for entry in known if entry.name == member.name]
    if (match := spelled(formula, known)) is None:
        return []
    first = match.substance
    stereo = [entry for entry in known if entry is not first and is_stereoisomer(entry)]
    return [first, *same_constitution(first.smiles, stereo if first.smiles else [])]


@lru_cache(maxsize=4096)
def _entries(hill: str, word_list: WordList, lexicon: Lexicon) -> tuple[Substance, ...]:
    listed = _index(word_list, lexicon.ions)[hill]
    meant = [entry for member in listed for entry in _meant(member, lexicon)]
    known, references = [e for e in lexicon.entries(hill) if e.known], _references(word_list)
    neutral = [e for e in known if not e.charge and (hill in ELEMENTS or e in meant)]
    return (*neutral, *(e for e in known if f"{e.formula}{e.charge:+d}" in references))


def listed_entries(hill: str, word_list: WordList, lexicon: Lexicon) -> tuple[Substance, ...]:
    """Returns the known substances and ions with these atoms on the school or the senior list."""
    return _entries(hill, word_list, lexicon) if hill in _index(word_list, lexicon.ions) else ()


def _items(word_list: WordList, lexicon: Lexicon) -> Iterator[ListedItem]:
    for symbol in ELEMENTS:
        for entry in listed_entries(symbol, word_list, lexicon):
            if not entry.charge:
                yield ListedItem(symbol, entry.name, _SYMBOLS, Section.ELEMENTS, entry)
    for salt in listed_salts(word_list, lexicon.ions).by_hill.values():
        member = _salt_member(salt)
        known = next(iter(_meant(member, lexicon)), None)
        yield ListedItem(salt.formula, salt.name, member.group, member.section, known)
    for member in members(word_list):
        for entry in _meant(member, lexicon)[:1]:
            name = flat_name(entry.name) or entry.name
            yield ListedItem(member.formula, name, member.group, member.section, entry)


def listed_items(word_list: WordList, lexicon: Lexicon) -> list[ListedItem]:
    """Returns everything neutral that counts under the school or the senior list, by group."""
    once: dict[object, ListedItem] = {}
    for item in _items(word_list, lexicon):
        house = lexicon.house_ruling(grammar.read(item.formula).hill, 0)
        if house is None or house.allowed:
            once.setdefault(item.entry or item.formula, item)
    return sorted(once.values(), key=lambda item: list(Section).index(item.section))


def is_taught(substance: Substance, lexicon: Lexicon) -> bool:
    """Says whether a known substance is on the school list."""
    return substance in listed_entries(substance.hill, WordList.SCHOOL, lexicon)


@lru_cache(maxsize=64)
def _hills(texts: frozenset[str]) -> dict[str, str]:
    return {grammar.read(text).hill: text for text in sorted(texts)}


@lru_cache(maxsize=64)
def allowed_words(ruleset: Ruleset) -> dict[str, str]:
    """Returns each way to lay a formula that the teacher allows, with that formula."""
    return {word: text for text in sorted(ruleset.allowed) for word in grammar.layings(text)}


def is_banned(formula: Formula, ruleset: Ruleset) -> bool:
    """Says whether the teacher bans these atoms, in whatever order."""
    return formula.hill in _hills(ruleset.banned)


def allowed_as(formula: Formula, ruleset: Ruleset) -> str | None:
    """Returns the teacher's formula that this one spells. In Theory Mode any order does."""
    if ruleset.is_theory:
        return _hills(ruleset.allowed).get(formula.hill)
    return allowed_words(ruleset).get(formula.word)


def _on_list(
    formula: Formula, substance: Substance, listed: Sequence[Substance]
) -> Substance | None:
    if substance in listed:
        return substance
    if not listed or formula.species:
        return None
    if isinstance(formula.stated, Bonding):  # its entry may be made for the stereo that it states
        return substance if entry_of(formula.stated, listed) else None
    # A molecular formula names no one isomer, so it stands for the best known of those listed.
    is_molecular = substance.organic and is_hill_spelling(formula, substance)
    alike = (entry for entry in listed if entry.organic and entry.charge == substance.charge)
    return next(alike, None) if is_molecular else None


def listed_as(
    formula: Formula, substance: Substance, ruleset: Ruleset, lexicon: Lexicon
) -> Substance | None:
    """Returns the entry that a known substance counts as under a narrower list, or None."""
    if allowed_as(formula, ruleset) is not None:
        return substance
    if (word_list := ruleset.list_in_force) is not WordList.ALL:
        listed = listed_entries(formula.hill, word_list, lexicon)
        if (found := _on_list(formula, substance, listed)) is None:
            return None
        substance = found
    is_odd = ruleset.usual_spelling and not is_usual(formula, substance, lexicon.ions)
    return None if is_odd else substance
