"""A lookup from text to verdict, asking PubChem on a miss if the host has turned that on."""

import re
from typing import Literal, NamedTuple

from cache.layered import Lexicons
from cache.local import CacheError
from cache.search import fold
from chem.formula import MAX_TILES, Formula, with_charge
from chem.notation import FormulaError
from chem.reading import read_text
from chem.ruleset import Ruleset
from chem.substance import Lexicon
from chem.verdict import Verdict, judge
from service.settings import Settings

PubChemOutcome = Literal["found", "absent", "unavailable"]


class Lookup(NamedTuple):
    verdict: Verdict
    notice: str
    pubchem: PubChemOutcome | None


def is_miss(formula: Formula, lexicon: Lexicon) -> bool:
    """Nothing is known of the neutral formula, and the curated tables have not ruled on it."""
    entries = (entry for entry in lexicon.entries(formula.hill) if not entry.charge)
    settled = any(entry.known or "curated" in entry.sources for entry in entries)
    return not settled and not formula.charge and formula.size <= MAX_TILES


def consult_pubchem(
    hill: str, lexicons: Lexicons, settings: Settings
) -> tuple[PubChemOutcome, str]:
    """The outcome, and for an outage its cause."""
    # Imported here, so that a host who leaves it off never loads an HTTP client.
    from cache.pubchem import PubChemUnavailableError, ask_pubchem  # noqa: PLC0415

    try:
        found = ask_pubchem(hill, settings.pubchem_url, lexicons.local, settings.pubchem_timeout)
    except (PubChemUnavailableError, CacheError) as error:
        return "unavailable", str(error)
    return "found" if found else "absent", ""


def look_up(
    text: str, ruleset: Ruleset, lexicons: Lexicons, settings: Settings, species: str | None = None
) -> Lookup:
    try:
        formula, notice = read_text(text, lexicons.current())
    except FormulaError as error:
        if not error.suggestions and len(text) <= 60 and re.search("[a-z]{4}", text):
            named = lexicons.current().search(text, 1)  # perhaps a name, not a formula
            exact = [e for e in named if fold(text) in map(fold, (e.name, *e.synonyms))]
            error.suggestions = tuple(with_charge(e.formula, e.charge) for e in exact)
        raise
    formula = formula._replace(species=species)
    outcome = None
    if settings.pubchem and is_miss(formula, lexicons.current()):
        outcome, cause = consult_pubchem(formula.hill, lexicons, settings)
        if cause:
            notice = f"{notice} {cause} This verdict rests on the local lexicon alone.".strip()
    return Lookup(judge(formula, ruleset, lexicons.current()), notice, outcome)
