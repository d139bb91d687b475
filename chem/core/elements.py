"""The periodic table, with the usual valencies that Theory Mode plays by."""

from dataclasses import dataclass
from decimal import Decimal
from importlib.resources import files

HALOGENS = frozenset({"F", "Cl", "Br", "I", "At"})

# The non-metals, strongest pull on a bond's electrons first. This is the order that school
# oxidation states assume: hydrogen is +1 in PH3 and -1 in SiH4.
BY_ELECTRONEGATIVITY = (
    *("F", "O", "Cl", "Br", "N", "I", "S", "Se", "At", "C", "Te", "P", "As", "H", "B", "Si"),
    *("He", "Ne", "Ar", "Kr", "Xe", "Rn", "Og"),
)


@dataclass(frozen=True, slots=True)
class Element:
    number: int
    symbol: str
    name: str
    mass: Decimal
    valencies: tuple[int, ...]  # ascending; empty for a noble gas


def _read_table() -> dict[str, Element]:
    lines = files(__package__).joinpath("elements.tsv").read_text("utf-8").splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")][1:]
    return {
        symbol: Element(number, symbol, name, Decimal(mass), tuple(map(int, valencies)))
        for number, (symbol, name, mass, *valencies) in enumerate(rows, 1)
    }


ELEMENTS = _read_table()
VALENCIES = {symbol: element.valencies for symbol, element in ELEMENTS.items()}
NOBLE_GASES = frozenset(symbol for symbol, valencies in VALENCIES.items() if not valencies)
METALS = frozenset(ELEMENTS) - frozenset(BY_ELECTRONEGATIVITY)


class SymbolError(ValueError):
    """A tile's text is no element, or could be two."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def read_symbol(text: str) -> str:
    """Returns the element that a tile names, in any letter case that has only one reading.

    >>> read_symbol("NA")
    'Na'
    """
    if text in ELEMENTS:
        return text
    text = text.strip()
    symbol = text.capitalize()
    if not text.isascii() or symbol not in ELEMENTS:
        raise SymbolError("unknown_symbol", f"{text[:20]!a} is not the symbol of an element.")
    if len(text) == 2 and text != symbol and all(letter in ELEMENTS for letter in text.upper()):
        first, second = text[0].upper(), text[1].upper()
        raise SymbolError(
            "ambiguous_symbol",
            f"{text!r} could be {symbol} ({ELEMENTS[symbol].name}) or the two tiles {first} and "
            f"{second}. Send one tile for each atom, in its usual letter case.",
        )
    return symbol
