"""Compares spellings of a name, and decides which of an entry's synonyms can be trusted."""

import re

from cache.shipped.everyday import curated_synonyms
from chem.core.substance import Substance
from chem.naming.folding import fold

# Locants and signs. The digit of an oxidation state is not one, since it may be a Roman numeral.
_MARKS = re.compile(r"[0-9]+'*(?=[,'-]|[a-zA-Z],|[a-zA-Z]\))|\([+-]\)|[+-]$|[^\W\x00-\u03ff]")
_LOCANTS = re.compile(r"[0-9,]+-|\b(?:[nomp]|cis|trans|sec|tert|alpha|beta|gamma)-|\([0-9EZRS,]+\)")

# A database's synonym counts if it is built like a chemical name: it has one of these parts, and
# one of these endings. That leaves out trade names, codes, other languages and everyday words.
_PART = re.compile(
    r"""[0-9]-[a-z(\[] | (?:eth|prop|but|pent|hex|hept|oct|non|dec|cos)(?:an|en|yn|yl|ox|adi)
    | phen[oy] | benz | naphth | tolu | cyclo | vinyl | allyl | acet[aiy] | form[aiy] | hydrox
    | amin | (?:chlor|brom|fluor|iod|nitr|cyan|sulf|thi)o | [ ]acid$""",
    re.VERBOSE,
)
_ENDING = re.compile(
    r"""(?: [aeiyo]ne | ole? | al | ose | [iy]de | ile | in | an | urea | ether | ester
    | (?:ic|ous)[ ]acid | (?<=[a-z)\]][ ]) \S+[ai]te )$""",
    re.VERBOSE,
)
_HANDED = re.compile(r"D-|\([RS+-]\)-")
_SHORTEST_WORD = 8
_SUBSTITUTED = re.compile(r"(?:di|tri|tetra|penta|hexa)(?:chloro|bromo|fluoro|iodo)[a-z]+ane")


def same_name(one: str, other: str) -> bool:
    """Returns whether two spellings are one name. Unlike `fold`, it tells 1,2- from 12-."""

    def marks(name: str) -> list[str]:
        return _MARKS.findall(name.replace("′", "'").replace("’", "'").replace("−", "-"))

    return fold(one) == fold(other) and marks(one) == marks(other)


def without_locants(name: str) -> str:
    """Returns the name folded, and without its position numbers and stereo prefixes.

    >>> without_locants("2-methylbut-2-ene")
    'methylbutene'
    """
    return fold(_LOCANTS.sub("", name))


def is_curated(synonym: str, entry: Substance) -> bool:
    return not curated_synonyms().get(synonym, set()).isdisjoint((entry.formula, *entry.spellings))


def is_chemical(synonym: str, entry: Substance) -> bool:
    """Returns whether a database's synonym is a real chemical name for the entry.

    Few inorganic ones count: many are loose (carbon chloride), and the good ones are read by rule.
    """
    if not entry.organic:
        return bool(_SUBSTITUTED.fullmatch(synonym))
    if _HANDED.match(synonym):  # the build compares skeletons, so this may be the mirror image
        return False
    if synonym.isalpha() and len(synonym) < _SHORTEST_WORD:  # cyclone, formal
        return fold(synonym) == without_locants(entry.name)
    is_ion = bool(entry.charge) and synonym.endswith(("ate", "ium"))
    return bool(_PART.search(synonym)) and (is_ion or bool(_ENDING.search(synonym)))
