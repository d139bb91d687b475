"""Finds the isotopes in typed text, and writes each as the grammar does: [14C]."""

import re

from chem.core.elements import ELEMENTS
from chem.core.grammar import FormulaError
from chem.core.masses import isotope_mass
from chem.text.edits import Edit, edited
from chem.text.tidying import lowered

_BY_NAME = {key: s for s, element in ELEMENTS.items() for key in (s.lower(), element.name)}
_SYMBOL = "(?P<symbol>[A-Z][a-z]?)"
_RAISED_DIGIT = "[⁰¹²³⁴⁵⁶⁷⁸⁹]"
_MARKED = re.compile(
    rf"\[\^?(?P<bracketed>[0-9]{{1,3}}|{_RAISED_DIGIT}{{1,3}}) *(?=[A-Z][a-z]?\])"
    r"|(?:\{\})?\^ *\{?(?P<caret>[0-9]{1,3})\}? *(?:(?<=[ }])[0-9]+ *)?(?=[A-Z])"
    r"|(?<=[(\[])(?P<inside>[0-9]{1,3})(?=[A-Z])"
)
_RAISED_RUN = re.compile(rf"(?P<number>{_RAISED_DIGIT}+)(?:(?P<protons>[0-9]*) ?{_SYMBOL})?")
_LAST_SYMBOL = re.compile(r"[A-Z][a-z]?$")
_HYPHENATED = re.compile(r" *([A-Za-z]+)-([0-9]{1,3})")


def is_isotope(symbol: str, number: str) -> bool:
    return symbol in ELEMENTS and len(number) <= 3 and bool(isotope_mass(symbol, int(number)))


def is_likely_isotope(symbol: str, number: str) -> bool:
    """Says whether a number is near the element's mass, and so no count. Never for hydrogen."""
    if symbol == "H" or not is_isotope(symbol, number):
        return False
    mass = float(ELEMENTS[symbol].mass)
    return abs(int(number) - mass) < max(2.5, mass / 12)


def _marked(text: str) -> list[Edit]:
    """Finds the isotopes written as [14C], ^14C, (14C) or [14CH3]. The 2 of (2H2O) is a count."""
    edits = []
    for found in _MARKED.finditer(text):
        number = lowered(found[found.lastgroup or 0])
        symbol = re.findall("^[A-Z][a-z]?", text[found.end() :])[0]
        start, end = found.start(), found.end() + len(symbol)
        enclosed = text[start - 1 : start] + text[end : end + 1] in ("()", "[]")
        if found["bracketed"]:
            end += 1
        elif found["inside"] and enclosed and is_isotope(symbol, number):
            start, end = start - 1, end + 1
        elif found["inside"] and not is_likely_isotope(symbol, number):
            continue
        edits.append(Edit(start, end, f"[{number}{symbol}]"))
    return edits


def _owners(run: re.Match[str]) -> tuple[list[Edit], bool]:
    """Returns the isotopes that a raised number may mark, and whether it can't be a count."""
    text, start = run.string, run.start()
    number, after = lowered(run["number"]), run["symbol"] or ""
    if run["protons"] and (after not in ELEMENTS or run["protons"] != str(ELEMENTS[after].number)):
        after = ""
    before = _LAST_SYMBOL.search(text, max(start - 2, 0), start)
    leading = Edit(start, run.end(), f"[{number}{after}]")
    if after and not before and not text[:start].endswith((")", "]", "}")):
        return [leading], True
    if before and is_likely_isotope(before[0], number):
        trailing = Edit(before.start(), run.end("number"), f"[{number}{before[0]}]")
        return [trailing, leading] if is_likely_isotope(after, number) else [trailing], False
    return [leading] if is_isotope(after, number) else [], False


def _raised(text: str) -> list[Edit]:
    """Finds raised mass numbers: ¹³CH₄, U²³⁵. If one can only be a count, all are: C²H⁶."""
    certain, likely = [], []
    for run in _RAISED_RUN.finditer(text):
        fitting, is_certain = _owners(run)
        if is_certain:
            certain += fitting
        else:
            likely.append(fitting)
    if not all(likely):
        return certain
    if doubt := next((fitting for fitting in likely if len(fitting) > 1), None):
        message = "This mass number could belong to the atom on either side"
        readings = tuple(edited(text, [edit]).strip() for edit in doubt)
        raise FormulaError(message, doubt[1].start + 1, "ambiguous_formula", readings)
    return certain + [edit for [edit] in likely]


def label_edits(text: str) -> list[Edit]:
    """Returns the edits that write each isotope as [14C]. An atom takes only one mass number."""
    edits: list[Edit] = []
    if text.isascii() and text.isalnum():
        return edits
    for edit in sorted(_marked(text) + ([] if text.isascii() else _raised(text))):
        if not edits or edits[-1].end <= edit.start:
            edits.append(edit)
    return edits


def has_raised_count(text: str, is_labelled: bool) -> bool:
    """Says whether a formula without its charge has a raised number that was read as a count."""
    rest = edited(text, label_edits(text)) if is_labelled else text
    return bool(re.search(_RAISED_DIGIT, rest))


def hyphenated(text: str) -> str | None:
    """Returns [14C] for C-14 or carbon-14. O-2 gives None: it is an ion, and no isotope."""
    found = _HYPHENATED.fullmatch(text)
    if not found or (len(found[1]) == 2 and found[1].isupper()):  # NO-2
        return None
    symbol, number = _BY_NAME.get(found[1].lower(), ""), found[2]
    return f"[{number}{symbol}]" if is_isotope(symbol, number) and int(number) > 1 else None
