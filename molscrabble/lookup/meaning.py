"""Finds what a name means. Only a substance's own name gives an exact meaning."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cache.local.layered import LayeredLexicon
from cache.shipped.everyday import Everyday, everyday_names, systematic_synonyms
from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import with_charge
from chem.core.grammar import FormulaError
from chem.core.registry import has_check_digit
from chem.core.statement import Bonding
from chem.core.stereo import has_geometry, without_stereo
from chem.core.substance import Substance, entries_of, known_isomers
from chem.naming.acids import HYDRIDES
from chem.naming.counting import MOST_WATERS, hydrate_word
from chem.naming.folding import fold
from chem.naming.organic import NamedStructure, OrganicNameError, organic_name, read_organic_name
from chem.naming.reader import read_name
from chem.spelling.identity import same_constitution
from chem.spelling.matching import known_substance, spelled
from chem.text.isotopes import hyphenated
from chem.text.line_notations import read_smiles
from chem.text.typed import read_text
from chem.text.words import cas_number
from chem.verdicts.isotopologues import ISOTOPOLOGUES
from molscrabble.lookup.candidates import Candidate, listed, stated, unlisted
from molscrabble.lookup.synonyms import is_chemical, is_curated, same_name, without_locants

LONGEST_NAME = 500

SYMBOLS = {fold(element.name): symbol for symbol, element in ELEMENTS.items()}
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
WITH_STEREO = re.compile(r"((?i:cis|trans)|\(?[EZRS]\)?)[- ]+(.+)")  # cis-CH3CH=CHCH3
_COUNTED_WATER = re.compile(r"(?i)(.+?)[- ]+([0-9]{1,2})[- ]+water")  # copper(II) sulfate-5-water
_FORM = re.compile(
    r"(?:pure|solid|liquid|molten|gaseous|powdered|elemental|anhydrous|molecule of) (.+)"
    r"|(?:dilute|concentrated|dil\.?|conc\.?) (.+ acid)"
    r"|(.+?)(?: (?:gas|vapou?r|powder|granules|dust|pellets|crystals|molecules?|element)"
    r"| ?\([slg]\))"
)


class Meaning(NamedTuple):
    exact: Candidate | None = None
    choices: tuple[Candidate, ...] = ()  # the other meanings, or a mixture's parts
    note: str = ""  # whole sentences
    is_mixture: bool = False  # or a family, or anything else that is not one substance
    unlisted: Candidate | None = None  # what it means, where the choices are only isomers of that

    def __bool__(self) -> bool:
        return bool(self.exact or self.choices or self.note)


def written_as(text: str, name: str, lexicon: LayeredLexicon) -> Candidate:
    """Returns the entry that a formula spells, or else an unlisted candidate with this name."""
    formula = read_text(text, lexicon).formula._replace(stated=None)
    same = entries_of(formula, lexicon)
    written = text.partition("^")[0]
    if formula.isotopes:  # the entry is the ordinary compound's
        return unlisted(name, written, formula)
    bearers = [e for e in same if name in (e.name, *e.synonyms)]
    if bearers:
        return listed(match.substance if (match := spelled(formula, bearers)) else bearers[0])
    # With carbon and nitrogen the order proves too little: KCNO is the cyanate or the fulminate.
    is_sure = not {"C", "N"} <= formula.counts.keys()
    if (match := spelled(formula, same)) and (is_sure or match.substance.organic):
        return listed(match.substance)
    return unlisted(name, written, formula)


def sentence(text: str) -> str:
    """Returns the text with a capital and a full stop. An opening pH or n-butane keeps its case."""
    first = text.partition(" ")[0]
    return f"{text[0].upper()}{text[1:]}." if re.match(r"[a-z]{2}[a-z'(]", first) else f"{text}."


def _one_of(name: str, candidates: Iterable[Candidate]) -> Meaning:
    found = tuple(dict.fromkeys(candidates))
    if len(found) > 1:
        return Meaning(None, found, f"“{name}” can mean more than one substance.")
    return Meaning(found[0]) if found else Meaning()


def from_table(row: Everyday, lexicon: LayeredLexicon) -> Meaning:
    """Returns the meaning of a row in a table of everyday names."""
    found = [
        _proper(text, lexicon).exact if _WORD.search(text) else written_as(text, row.name, lexicon)
        for text in row.substances
    ]
    parts = tuple(part for part in found if part)
    note = sentence(f"{row.name} {row.note}") if row.note else ""
    return Meaning(parts[0], (), note) if row.single and parts else Meaning(None, parts, note, True)


def _by_rule(name: str, lexicon: LayeredLexicon) -> list[Candidate]:
    return [
        written_as(with_charge(named.formula, named.charge), named.name, lexicon)
        for named in read_name(name, lexicon.ions)
    ]


def _ruled(named: Candidate, titled: list[Substance], lexicon: LayeredLexicon) -> Meaning:
    """Returns the meaning of a name that was read by rule.

    If the lexicon has only isomers of it, those are offered as choices: a verdict goes by the
    atoms, and would show an isomer in its place.
    """
    if not named.entry and (isomers := known_isomers(named.formula, lexicon)):
        note = f"{named.name} would be {named.text}. The lexicon has only isomers of it"
        return Meaning(None, tuple(map(listed, isomers)), sentence(note), unlisted=named)
    return Meaning(named, tuple(listed(entry) for entry in titled if entry != named.entry))


def _titled(name: str, entries: list[Substance]) -> list[Substance]:
    """Returns the entries that have this as their main name, neutral and curated ones if any."""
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
    """Returns the entry with the isomers that a name without locants (dichloroethane) fits too."""
    isomers = (e for e in lexicon.entries(entry.hill) if e.known and e.charge == entry.charge)
    fitting = [isomer for isomer in isomers if without_locants(isomer.name) == fold(name)]
    return [entry, *fitting] if len(fitting) > 1 else [entry]


def _numbered(number: str, lexicon: LayeredLexicon) -> Meaning:
    entries = (e for index in lexicon.names for e in index.bearing(number) if number in e.cas)
    if meaning := _one_of(number, map(listed, entries)):
        return meaning
    if not has_check_digit(number):
        return Meaning(note=f"{number} is no CAS number: its last digit doesn't fit the others.")
    return Meaning(note=f"The lexicon lacks the CAS number {number}. Try the name or the formula.")


def _structure(named: NamedStructure, lexicon: LayeredLexicon) -> Candidate:
    formula = read_smiles(named.smiles, lexicon)
    if not isinstance(formula.stated, Bonding):
        return unlisted(named.name, formula.written, formula)
    if named.name.startswith(("cis-", "trans-")):
        formula = formula._replace(stated=replace(formula.stated, name=named.name))
    return stated(formula, lexicon)


def _organic(name: str, titled: list[Substance], lexicon: LayeredLexicon) -> Meaning:
    """Reads an organic name by rule. Finds nothing if `titled` has it for another structure."""
    try:
        found = read_organic_name(name)
        meant = [_structure(named, lexicon) for named in found]
    except (OrganicNameError, FormulaError) as error:
        return Meaning() if titled else Meaning(note=str(error))
    if len(found) != 1:
        note = f"“{name}” can mean more than one substance. Numbers say which."
        return Meaning(None, tuple(meant), note) if found and not titled else Meaning()
    if titled and not same_constitution(found[0].smiles, titled):
        return Meaning()
    return Meaning(meant[0], (), found[0].fault)


def _proper(name: str, lexicon: LayeredLexicon) -> Meaning:
    """Returns the meaning of a chemical name or CAS number, by the lexicon and the naming rules."""
    if number := cas_number(name):
        return _numbered(number, lexicon)
    entries = [e for index in lexicon.names for e in index.bearing(name)]

    def bearers(counts: Callable[[str, Substance], bool]) -> list[Substance]:
        return [e for e in entries if any(same_name(s, name) and counts(s, e) for s in e.synonyms)]

    titled = _titled(name, entries)
    organic = _organic(name, [entry for entry in titled if "curated" in entry.sources], lexicon)
    # An entry's own title stands where the rules find nothing known: its record may lack stereo.
    is_known = organic.exact and organic.exact.entry and organic.exact.entry.known
    if is_known or ((organic.exact or organic.choices) and not titled):
        return organic
    ruled = _by_rule(name, lexicon)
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
    # Databases list faulty names too. A pupil who types 2,5-trimethylhexane is told the fault.
    if not organic.note and (chemical := bearers(is_chemical)):
        if len({entry.hill for entry in chemical}) == 1:
            chemical = _with_isomers(name, chemical[0], lexicon) + chemical[1:]
        return _one_of(name, map(listed, chemical))
    common = systematic_synonyms().get(fold(name))
    return _proper(common[1], lexicon) if common and same_name(common[0], name) else organic


def _plain(name: str, lexicon: LayeredLexicon) -> Meaning:
    row = everyday_names().get(fold(name))
    if row and not name.endswith(("+", "-")):
        return from_table(row, lexicon)
    if name.lower().endswith(" ion") and (ion := _ion(name[: -len(" ion")], "ion", lexicon)):
        return ion
    meaning = _proper(name, lexicon)
    pure, *acids = HYDRIDES.get(meaning.exact.written if meaning.exact else "", ("",))
    if fold(name) in map(fold, acids):
        return meaning._replace(note=sentence(f"{acids[0]} is {pure} dissolved in water"))
    return meaning


def _ion(name: str, ending: str, lexicon: LayeredLexicon) -> Meaning:
    """Returns the ion of this name. For "chlorine ion", chloride is only offered as a choice."""
    sign = {"cation": 1, "anion": -1}.get(ending, 0)
    symbol = SYMBOLS.get(fold(name), "")
    named = [entry for index in lexicon.names for entry in index.bearing(name)]
    ions = _titled(name, [entry for entry in named if entry.charge and entry.charge * sign >= 0])
    if meaning := _one_of(name, map(listed, ions)) or _proper(f"{name} {ending}", lexicon):
        return meaning
    anions = tuple(listed(entry) for entry in lexicon.entries(symbol) if entry.charge < 0)
    return Meaning(None, anions, f"An ion of {name} has another name.") if anions else Meaning()


def _spelled_out(part: str, lexicon: LayeredLexicon) -> str:
    """Returns the name for a symbol or a known formula in a phrase, such as "CO2 gas"."""
    if part in ELEMENTS:
        return ELEMENTS[part].name
    with suppress(FormulaError):
        if known := known_substance(grammar.read(part), lexicon):
            return known.name
    return part


def _flat_name(text: str, lexicon: LayeredLexicon) -> str | None:
    """Returns the systematic name, without stereo, of a condensed formula or an everyday name."""
    try:
        bonds = read_text(text, lexicon).formula.stated
        smiles = bonds.smiles if isinstance(bonds, Bonding) else ""
    except FormulaError:
        named = _plain(text, lexicon).exact
        smiles = named.entry.smiles if named and named.entry else ""
        if has_geometry(smiles):  # maleic acid is cis by its name
            return None
    return organic_name(without_stereo(smiles)) if smiles else None


def _qualified(name: str, lexicon: LayeredLexicon) -> Meaning:
    """Returns the meaning of a name with a word for its form: oxygen gas, sodium ions."""

    def core(pattern: re.Pattern[str]) -> str:
        found = pattern.fullmatch(name.lower())
        part = next(filter(None, found.groups())) if found else ""
        return _spelled_out(name[(at := name.lower().find(part)) : at + len(part)], lexicon)

    if symbol := SYMBOLS.get(fold(core(_ATOM))):
        return Meaning(written_as(symbol, ELEMENTS[symbol].name, lexicon))
    if text := ISOTOPOLOGUES.get(name.lower()):
        return Meaning(written_as(text, name.lower(), lexicon))
    joined = name.lower().replace(" ", "-")
    if joined.partition("-")[0] in SYMBOLS and (isotope := hyphenated(joined)):
        return Meaning(written_as(isotope, joined, lexicon))
    if (symbol := SYMBOLS.get(fold(core(_METAL)))) in METALS:
        return _plain(ELEMENTS[symbol or ""].name, lexicon)
    if (found := _ION.fullmatch(name.lower())) and (ion := _ion(core(_ION), found[2], lexicon)):
        return ion
    if (solute := core(_SOLUTION)) and (meaning := _plain(solute, lexicon)):
        if not meaning.exact or solute.lower().endswith(" acid"):
            return meaning
        note = f"A solution is a mixture: here of {meaning.exact.name} and water."
        return Meaning(None, (meaning.exact, written_as("H2O", "", lexicon)), note, True)
    if (found := _COUNTED_WATER.fullmatch(name)) and 0 < int(found[2]) <= MOST_WATERS:
        return _proper(f"{found[1]} {hydrate_word(int(found[2]))}", lexicon)
    if pure := core(_FORM):
        # Without the table, whose copper sulfate crystals and gypsum hold water.
        return (_proper if name.lower().startswith("anhydrous") else _plain)(pure, lexicon)
    if (found := WITH_STEREO.fullmatch(name)) and (flat := _flat_name(found[2], lexicon)):
        return _organic(f"{found[1]}-{flat}", [], lexicon)
    if whole := (form := core(_ONE_FORM)) and _proper(form, lexicon).exact:
        return Meaning(None, (whole,), f"The lexicon has {whole.name}, but no “{name}”.")
    return Meaning() if name.endswith("-") else _one_of(name, _by_rule(f"{name} ion", lexicon))


def wordings(text: str) -> tuple[str, str]:
    """Returns the text tidied, and the same without words such as "what is the formula of"."""
    name = " ".join(text.split()).strip('.?!"“” ')
    return name, _QUESTION.sub("", name)


def meaning_of(text: str, lexicon: LayeredLexicon) -> Meaning:
    """Returns what a name means. The result is false if the name is unknown."""
    if len(text) > LONGEST_NAME:
        return Meaning()
    for wording in dict.fromkeys(wordings(text)):
        if meaning := _plain(wording, lexicon) or _qualified(wording, lexicon):
            return meaning
    return Meaning()
