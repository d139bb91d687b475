"""What a name means. It stands for one substance only if it is that substance's own."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from cache.everyday import Everyday, everyday_names, systematic_synonyms
from cache.layered import LayeredLexicon
from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import Formula, hill_terms, with_charge
from chem.core.grammar import FormulaError
from chem.core.substance import Substance
from chem.naming.acids import HYDRIDES
from chem.naming.folding import fold
from chem.naming.namer import as_ion
from chem.naming.reader import read_name
from chem.spelling.matching import spelled
from chem.text.isotopes import hyphenated
from chem.text.typed import read_text
from molscrabble.lookup.synonyms import (
    CAS_NUMBER,
    is_chemical,
    is_curated,
    same_name,
    with_roman_numerals,
    without_locants,
)

LONGEST_NAME = 500

_SYMBOLS = {fold(element.name): symbol for symbol, element in ELEMENTS.items()}
_QUESTION = re.compile(
    r"^(?:what(?: is|'s|s) )?(?:(?:the )?(?:chemical )?(?:formula|symbol) (?:of|for) )?(?:an? )?"
    r"| (?:chemical )?(?:formula|symbol)$",
    re.IGNORECASE,
)
_WORD = re.compile("[a-z]{3}")  # which no formula holds
_ATOM = re.compile(r"(?:atomic |atom of )(.+)|(.+) atoms?")
_ION = re.compile(r"(.+?) ?(ion|cation|anion)s?")
_SOLUTION = re.compile(r"(?:aqueous|solution of) (.+)|(.+?)(?: solution| ?\(aq\))")
_METAL = re.compile(r"metallic (.+)|(.+) (?:metal|ribbon|filings|foil|wire|turnings|wool)")
_ONE_FORM = re.compile(r"(?:d|l|dl|cis|trans|alpha|beta|α|β|\([ersz+-]\))[- ](.+)")
_FORM = re.compile(
    r"(?:pure|solid|liquid|molten|gaseous|powdered|elemental|anhydrous|molecule of) (.+)"
    r"|(?:dilute|concentrated|dil\.?|conc\.?) (.+ acid)"
    r"|(.+?)(?: (?:gas|vapou?r|powder|crystals|molecules?|element)| ?\([slg]\))"
)


class Candidate(NamedTuple):
    """A substance that text may mean. The lexicon need not have it."""

    name: str
    written: str  # as text for a lookup, without the charge
    formula: Formula
    entry: Substance | None

    @property
    def charge(self) -> int:
        return self.formula.charge or 0

    @property
    def text(self) -> str:
        return with_charge(self.written, self.charge)


class Meaning(NamedTuple):
    exact: Candidate | None = None
    choices: tuple[Candidate, ...] = ()  # the other meanings, or a mixture's parts
    note: str = ""  # whole sentences
    is_mixture: bool = False  # or a family, or anything else that is not one substance

    def __bool__(self) -> bool:
        return bool(self.exact or self.choices or self.is_mixture)


def listed(entry: Substance) -> Candidate:
    terms = tuple(sorted(hill_terms(entry.hill)))
    size = sum(count for _, count in terms)
    formula = Formula(entry.hill_word, terms, entry.hill, size, entry.charge or None)
    name = as_ion(entry.name) if entry.charge else entry.name
    return Candidate(name, entry.formula, formula, entry)


def _written(text: str, name: str, lexicon: LayeredLexicon) -> Candidate:
    """The entry that a formula spells, or else the formula under this name."""
    formula = read_text(text, lexicon).formula
    same = [e for e in lexicon.entries(formula.hill) if e.charge == (formula.charge or 0)]
    written = text.partition("^")[0]
    if formula.isotopes:  # the entry is the ordinary compound's
        return Candidate(name, written, formula, None)
    bearers = [e for e in same if name in (e.name, *e.synonyms)]
    if bearers:
        return listed(match.substance if (match := spelled(formula, bearers)) else bearers[0])
    # With carbon and nitrogen the order proves too little: KCNO is the cyanate or the fulminate.
    is_sure = not {"C", "N"} <= dict(formula.composition).keys()
    if (match := spelled(formula, same)) and (is_sure or match.substance.organic):
        return listed(match.substance)
    return Candidate(name, written, formula, None)


def sentence(text: str) -> str:
    """A name keeps its case if it has any capitals or opens with a locant: pH, n-butane."""
    first = text.partition(" ")[0]
    return f"{text[0].upper()}{text[1:]}." if re.match(r"[a-z]{2}[a-z'(]", first) else f"{text}."


def _one_of(name: str, candidates: Iterable[Candidate]) -> Meaning:
    found = tuple(dict.fromkeys(candidates))
    if len(found) > 1:
        return Meaning(None, found, f"“{name}” can mean more than one substance.")
    return Meaning(found[0]) if found else Meaning()


def _from_table(row: Everyday, lexicon: LayeredLexicon) -> Meaning:
    found = [
        _proper(text, lexicon).exact if _WORD.search(text) else _written(text, row.name, lexicon)
        for text in row.substances
    ]
    parts = tuple(part for part in found if part)
    note = sentence(f"{row.name} {row.note}") if row.note else ""
    return Meaning(parts[0], (), note) if row.single and parts else Meaning(None, parts, note, True)


def _by_rule(name: str, lexicon: LayeredLexicon) -> list[Candidate]:
    return [
        _written(with_charge(named.formula, named.charge), named.name, lexicon)
        for named in read_name(name, lexicon.ions)
    ]


def _ruled(named: Candidate, titled: list[Substance], lexicon: LayeredLexicon) -> Meaning:
    """A verdict goes by the atoms, so it would show an unlisted salt as its known isomer."""
    entries = () if named.entry else lexicon.entries(named.formula.hill)
    if isomers := [entry for entry in entries if entry.known and entry.charge == named.charge]:
        note = f"{named.name} would be {named.text}. The lexicon has only isomers of it"
        return Meaning(None, tuple(map(listed, isomers)), sentence(note))
    return Meaning(named, tuple(listed(entry) for entry in titled if entry != named.entry))


def _titled(name: str, entries: list[Substance]) -> list[Substance]:
    """Those whose own name it is. Sodium is the metal, and phenyl acetate is no phenylacetate."""
    titled = [entry for entry in entries if same_name(entry.name, name)]
    preferences: tuple[Callable[[Substance], bool], ...] = (
        lambda entry: entry.name.lower() == name.lower(),
        lambda entry: not entry.charge,
        lambda entry: "curated" in entry.sources,
    )
    for is_preferred in preferences:
        titled = list(filter(is_preferred, titled)) or titled
    return titled[:1] if len({(e.hill, e.charge) for e in titled}) == 1 else titled


def _with_isomers(name: str, entry: Substance, lexicon: LayeredLexicon) -> list[Substance]:
    """A name without its locants (dichloroethane) fits each isomer as well as the other."""
    isomers = (e for e in lexicon.entries(entry.hill) if e.known and e.charge == entry.charge)
    fitting = [isomer for isomer in isomers if without_locants(isomer.name) == fold(name)]
    return [entry, *fitting] if len(fitting) > 1 else [entry]


def _proper(name: str, lexicon: LayeredLexicon) -> Meaning:
    """By the lexicon and the rules of naming: the surest kind of name that fits decides."""
    roman = with_roman_numerals(name)
    entries = [e for index in lexicon.names for e in index.bearing(roman)]
    if CAS_NUMBER.fullmatch(name):
        return _one_of(name, (listed(e) for e in entries if fold(name) in map(fold, e.cas)))

    def bearers(counts: Callable[[str, Substance], bool]) -> list[Substance]:
        return [e for e in entries if any(same_name(s, roman) and counts(s, e) for s in e.synonyms)]

    ruled = _by_rule(name, lexicon)
    titled = _titled(name if roman == name.lower() else roman, entries)
    if not titled or "curated" not in titled[0].sources:
        # A synonym or a database's title yields to the rules: silver phosphide is Ag3P, not AgP2.
        titled = bearers(is_curated) or titled
        if len(ruled) == 1:
            return _ruled(ruled[0], titled, lexicon)
    if len(titled) == 1:
        others = (c for c in ruled if c.formula.hill != titled[0].hill)
        return Meaning(listed(titled[0]), tuple(others))
    if name.lower().endswith("hydrate"):  # its water may tell which is meant
        ruled = [c for c in ruled if c.entry and c.entry.known] or ruled
    if len(ruled) > 1:
        return Meaning(None, tuple(ruled), f"“{name}” needs a numeral to say which is meant.")
    if titled or ruled:
        return _one_of(name, map(listed, titled) if titled else ruled)
    if chemical := bearers(is_chemical):
        if len({entry.hill for entry in chemical}) == 1:
            chemical = _with_isomers(name, chemical[0], lexicon) + chemical[1:]
        return _one_of(name, map(listed, chemical))
    common = systematic_synonyms().get(fold(name))
    return _proper(common[1], lexicon) if common and same_name(common[0], name) else Meaning()


def _plain(name: str, lexicon: LayeredLexicon) -> Meaning:
    row = everyday_names().get(fold(name))
    if row and not name.endswith(("+", "-")):
        return _from_table(row, lexicon)
    if name.lower().endswith(" ion") and (ion := _ion(name[: -len(" ion")], "ion", lexicon)):
        return ion
    meaning = _proper(name, lexicon)
    pure, *acids = HYDRIDES.get(meaning.exact.written if meaning.exact else "", ("",))
    if fold(name) in map(fold, acids):
        return meaning._replace(note=sentence(f"{acids[0]} is {pure} dissolved in water"))
    return meaning


def _ion(name: str, ending: str, lexicon: LayeredLexicon) -> Meaning:
    """The ion of this name. An element's own name only points to its anion: chlorine, chloride."""
    sign = {"cation": 1, "anion": -1}.get(ending, 0)
    symbol = _SYMBOLS.get(fold(name), "")
    named = [entry for index in lexicon.names for entry in index.bearing(name)]
    ions = _titled(name, [entry for entry in named if entry.charge and entry.charge * sign >= 0])
    if meaning := _one_of(name, map(listed, ions)) or _proper(f"{name} {ending}", lexicon):
        return meaning
    anions = tuple(listed(entry) for entry in lexicon.entries(symbol) if entry.charge < 0)
    return Meaning(None, anions, f"An ion of {name} has another name.") if anions else Meaning()


def _spelled_out(part: str, lexicon: LayeredLexicon) -> str:
    """The name for a symbol or a known formula that stands in a phrase: Mg ribbon, CO2 gas."""
    if part in ELEMENTS:
        return ELEMENTS[part].name
    with suppress(FormulaError):
        formula = grammar.read(part)
        neutral = [e for e in lexicon.entries(formula.hill) if e.known and not e.charge]
        if match := spelled(formula, neutral):
            return match.substance.name
    return part


def _qualified(name: str, lexicon: LayeredLexicon) -> Meaning:
    """A name with a word about its form: oxygen gas, iron filings, sodium ions."""

    def core(pattern: re.Pattern[str]) -> str:
        found = pattern.fullmatch(name.lower())
        part = next(filter(None, found.groups())) if found else ""
        return _spelled_out(name[(at := name.lower().find(part)) : at + len(part)], lexicon)

    if symbol := _SYMBOLS.get(fold(core(_ATOM))):
        return Meaning(_written(symbol, ELEMENTS[symbol].name, lexicon))
    joined = name.lower().replace(" ", "-")
    if joined.partition("-")[0] in _SYMBOLS and (isotope := hyphenated(joined)):
        return Meaning(_written(isotope, joined, lexicon))
    if (symbol := _SYMBOLS.get(fold(core(_METAL)))) in METALS:
        return _plain(ELEMENTS[symbol or ""].name, lexicon)
    if (found := _ION.fullmatch(name.lower())) and (ion := _ion(core(_ION), found[2], lexicon)):
        return ion
    if (solute := core(_SOLUTION)) and (meaning := _plain(solute, lexicon)):
        if not meaning.exact or solute.lower().endswith(" acid"):
            return meaning
        note = f"A solution is a mixture: here of {meaning.exact.name} and water."
        return Meaning(None, (meaning.exact, _written("H2O", "", lexicon)), note, True)
    if pure := core(_FORM):
        # Without the table, whose copper sulfate crystals and gypsum hold water.
        return (_proper if name.lower().startswith("anhydrous") else _plain)(pure, lexicon)
    if whole := (form := core(_ONE_FORM)) and _proper(form, lexicon).exact:
        return Meaning(None, (whole,), f"The lexicon has {whole.name}, but no “{name}”.")
    return Meaning() if name.endswith("-") else _one_of(name, _by_rule(f"{name} ion", lexicon))


def meaning_of(text: str, lexicon: LayeredLexicon) -> Meaning:
    """False if the text is no name that is known."""
    if len(text) > LONGEST_NAME:
        return Meaning()
    name = " ".join(text.split()).strip('.?!"“” ')
    for wording in dict.fromkeys((name, _QUESTION.sub("", name))):
        if meaning := _plain(wording, lexicon) or _qualified(wording, lexicon):
            return meaning
    return Meaning()
