"""Tells whether PubChem's "Experimental Properties" hold a number that someone measured.

Most values are free text, and many say "Not applicable" or give an estimate.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_NUMBER = r"[-+−]?(?:[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)"
_RANGE = rf"{_NUMBER}(?:\s*(?:-|–|to|±|\+/-)\s*{_NUMBER})?"
_DEGREES = r"(?:(?:[°º]|deg(?:rees|\.)?)\s*[CF]?|[CFK℃])(?![a-z])"
# What may stand before the value. Anything else may make it a condition: "Unstable at 20 °C".
_LEAD = (
    r"(?:(?:[mbf]\.?p\.?|(?:melting|boiling|freezing) point|melts|boils|sublimes|decomposes"
    r"|(?:relative )?density|specific gravity|\(water ?= ?1\)|at|about|approx(?:imately|\.)?|ca\.?"
    r"|above|greater than|[:=~>≈])\s*)*"
)
_TEMPERATURE = re.compile(rf"{_LEAD}{_RANGE}\s*(?:{_DEGREES}|$)", re.IGNORECASE)
_DENSITY = re.compile(
    rf"{_LEAD}(?=[0-9.,]*[1-9]){_RANGE}\s*(?:k?g\s*/\s*(?:c|m)|at\b|[@(;]|$)", re.IGNORECASE
)
_VALUES = {"Melting Point": _TEMPERATURE, "Boiling Point": _TEMPERATURE, "Density": _DENSITY}
_UNMEASURED = re.compile(
    r"""\best(?:d|im\w*)?\b | \bcalc | predict | comput | extrapol | theor | simulat | \bmodel
    | expected | assumed | probabl | \bQS[AP]R | \bEPI\ ?(?:suite|win) | MPBP | \bACD\b | \bOPERA\b
    | \bnot\ (?:appl|avail|determ|meas|known|pertinent) | \bno\ data | unknown | \bn/a\b | \?""",
    re.IGNORECASE | re.VERBOSE,
)
# A number for something else: a solution, the vapour, or another form, named between slashes.
_OF_ANOTHER = re.compile(
    r"%|\bsol(?:ution|n)|aqueous|mixture|azeotrop|vapou?r|\bair\b|hydrate|hydrochloride|\bsalt\b"
    r"|(?:^|\s)/[^/]+/",
    re.IGNORECASE,
)


def _values(item: Mapping[str, Any]) -> Iterator[str]:
    value = item.get("Value", {})
    for number in value.get("Number", ()):
        yield f"{number} {value.get('Unit', '')}".strip()
    for text in value.get("StringWithMarkup", ()):
        yield text.get("String", "").strip()[:500]


def _is_measured(item: Mapping[str, Any], form: re.Pattern[str]) -> bool:
    label = f"{item.get('Name', '')} {item.get('Description', '')}"
    if _UNMEASURED.search(f"{label} {item.get('Reference', '')}") or _OF_ANOTHER.search(label):
        return False
    return any(
        form.match(text) and not _UNMEASURED.search(text) and not _OF_ANOTHER.search(text)
        for text in _values(item)
    )


def has_measurement(section: Mapping[str, Any]) -> bool:
    """Tells whether a PUG-View record gives a measured melting point, boiling point or density."""
    form = _VALUES.get(section.get("TOCHeading", ""))
    if form and any(_is_measured(item, form) for item in section.get("Information", ())):
        return True
    return any(map(has_measurement, section.get("Section", ())))
