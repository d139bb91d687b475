"""Finds mistakes in names that a lookup forgives, but a teacher would mark wrong."""

import re
from contextlib import suppress

from cache.shipped.everyday import everyday_names
from chem.core.elements import METALS
from chem.core.formula import Formula
from chem.naming.folding import fold
from chem.naming.organic import OrganicNameError, read_organic_name
from molscrabble.lookup.candidates import Candidate
from molscrabble.lookup.meaning import SYMBOLS
from molscrabble.lookup.synonyms import is_curated
from molscrabble.marking.forms import is_organic
from molscrabble.marking.meanings import Meant
from molscrabble.marking.name_mistakes import COUNT, NO_NAME, is_formula, plain

_BEFORE_FIGURES = re.compile(r"([a-z]+)[ (\[-]*(?:[0-9]+|one|two|three|four)\b(?![-,] ?[0-9a-z])")


def _misspelling(name: str, named: Candidate) -> str:
    if re.search(r"phosphorous(?![ (iv)]*acid)", name):
        return "The spelling is wrong: the element is phosphorus."
    words = _BEFORE_FIGURES.findall(name) if not named.formula.isotopes else ()
    if any(word in SYMBOLS or word.endswith("ate") for word in words):
        return "The numeral is written in Roman figures, in brackets."
    if named.charge < 0 and name in SYMBOLS:
        return f"As a negative ion, {name} changes its ending to -ide."
    return ""


def _broken_rule(meant: Meant, named: Candidate) -> str:
    if is_organic(named):
        with suppress(OrganicNameError):
            for found in read_organic_name(meant.name)[:1]:
                return found.fault.partition(". ")[2]
        return ""
    name, own = plain(meant.name), plain(named.name)
    has_metal = not METALS.isdisjoint(dict(named.formula.composition))
    if has_metal and len(COUNT.findall(name)) > len(COUNT.findall(own)):
        return "A salt's name does not count its ions with prefixes such as di- and tri-."
    if name.startswith("mon") and not own.startswith("mon"):
        return "The first element never takes the prefix mono-."
    return ""


def loose_wording(meant: Meant, formula: Formula, named: Candidate) -> str:
    """Returns the mistake in a name that does mean the formula's substance, or ""."""
    name, key, entry = plain(meant.name), fold(meant.name), named.entry
    if is_formula(meant.name, formula):
        return NO_NAME
    if mistake := _misspelling(name, named):
        return mistake
    own = (entry.name, *(s for s in entry.synonyms if is_curated(s, entry))) if entry else ()
    is_own = key in map(fold, own)
    if name not in SYMBOLS and (row := everyday_names().get(key)):
        # Its note says how the thing differs from the substance: limestone "is mostly" CaCO3.
        is_same = not row.note or ("means" in row.note and "though" not in row.note)
        if (is_same or "solution" in name) if row.single else is_own:
            return ""
        return f"Give the chemical name. {meant.note}".strip()
    return "" if is_own else _broken_rule(meant, named)
