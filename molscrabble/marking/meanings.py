"""Finds every substance that a teacher accepts for a name, where a lookup shows only one."""

import re
from functools import lru_cache
from typing import NamedTuple

from cache.local.layered import LayeredLexicon
from cache.shipped.everyday import Everyday, everyday_names, marked_names
from chem.naming.folding import fold
from chem.naming.reader import alloying_salts
from molscrabble.lookup.candidates import Candidate
from molscrabble.lookup.meaning import (
    SYMBOLS,
    WITH_STEREO,
    from_table,
    meaning_of,
    wordings,
    written_as,
)
from molscrabble.marking.marks import LONGEST_TEXT, Subject

# A question's number, and its first words.
_ASKING = re.compile(
    r"(?i)^(?:q(?:uestion)? ?[0-9]+[.:)]? +|\(?(?:[0-9]+|[a-z])[.)] +)?"
    r"(?:(?:write(?: down)?|give|state) )?(?:the )?"
)
_GLOSSED = re.compile(r"(.+) \(([^()]{3,})\)")


class Meant(NamedTuple):
    name: str  # without the words of a question around it
    substances: tuple[Candidate, ...] = ()  # none if it is not understood, or is a mixture
    is_open: bool = False  # they are different substances, and not ways to write one
    note: str = ""  # the lookup's


def _listed(name: str, row: Everyday, lexicon: LayeredLexicon) -> Meant:
    found = from_table(row._replace(single=False), lexicon).choices
    # An entry would lose a spelling that only this table has, such as CON2H4 for urea.
    pairs = zip(row.substances, found, strict=True)
    meant = (one._replace(written=text) if text[0].isupper() else one for text, one in pairs)
    return Meant(name, tuple(meant), not row.single)


def _substances(name: str, lexicon: LayeredLexicon) -> Meant:
    if row := marked_names().get(fold(name)):
        return _listed(name, row, lexicon)
    exact, choices, note, is_mixture, unlisted = meaning_of(name, lexicon)
    if is_mixture:  # a solution that is named after its solute has that formula, with (aq)
        return Meant(name, () if fold(name) in everyday_names() else choices[:1], note=note)
    if not (one := exact or unlisted):
        return Meant(name, choices, True, note)
    row = None if one.charge or one.formula.isotopes else marked_names().get(fold(one.name))
    is_atom = re.search(r"(?i)\batom", name)
    return _listed(name, row, lexicon) if row and not is_atom else Meant(name, (one,), note=note)


def _asked(name: str, subject: Subject, lexicon: LayeredLexicon) -> Meant:
    if subject is Subject.IONS and (ion := _substances(f"{name} ion", lexicon)).substances:
        return ion._replace(name=name)
    meant = _substances(name, lexicon)
    if subject is Subject.SYMBOLS and (symbol := SYMBOLS.get(fold(name))):
        both = dict.fromkeys((written_as(symbol, name, lexicon), *meant.substances))
        return meant._replace(substances=tuple(both))
    return meant


@lru_cache(maxsize=1024)  # a class answers the same few questions
def meant_by(text: str, subject: Subject, lexicon: LayeredLexicon) -> Meant:
    """Returns what a name stands for on a sheet with this subject."""
    if len(text) > LONGEST_TEXT:
        return Meant(text)
    name = wordings(_ASKING.sub("", text.strip()))[1].removeprefix("the ")
    meant = _asked(name, Subject.SYMBOLS if "symbol" in text.lower() else subject, lexicon)
    if meant.substances or not (found := _GLOSSED.fullmatch(name)):
        return meant
    # What follows in brackets is another name for it, or else a word about its form.
    head, gloss = (_asked(part, subject, lexicon) for part in found.groups())
    species = {each.species for each in head.substances}
    if any(each.species in species for each in gloss.substances):
        return head if gloss.is_open else gloss
    ways = (_asked(found.expand(order), subject, lexicon) for order in (r"\1 \2", r"\2 \1"))
    return next((way for way in ways if way.substances), meant)


def with_each_charge(meant: Meant, lexicon: LayeredLexicon) -> Meant:
    """Adds the salts that a missing numeral leaves open: iron nitride is FeN, but also Fe3N2."""
    salts = alloying_salts(meant.name, lexicon.ions)
    if not salts:
        return meant
    listed = [each for each in meant.substances if not each.charge]  # and not the ion GaH4⁻
    on_paper = [written_as(salt.formula, salt.name, lexicon) for salt in salts]
    return meant._replace(substances=tuple(dict.fromkeys(listed + on_paper)))


def without_stereo_prefix(text: str) -> str:
    """Returns a condensed formula without a leading cis, trans, E or Z."""
    found = WITH_STEREO.fullmatch(text)
    return found[2] if found and "CH" in found[2] else text


def only_means_ion(name: str, lexicon: LayeredLexicon) -> bool:
    """Returns whether only an ion has the name: true for sulfate, but not for sodium."""
    substances = meant_by(name, Subject.SUBSTANCES, lexicon).substances
    return bool(substances) and all(each.charge for each in substances)
