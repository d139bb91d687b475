"""Reads the prefix that picks one isomer of a summed formula: t-C4H9Cl, c-C6H12, p-ClC6H4OH."""

import re

from chem.core import grammar
from chem.core.formula import Formula
from chem.core.grammar import FormulaError
from chem.core.statement import Bonding
from chem.core.stereo import standard_smiles
from chem.core.structure import write_smiles
from chem.text.condensed import read_lines
from chem.text.molecules import molecule_of, only_line
from chem.text.parsing import Symbols, parse

PREFIXED = re.compile(
    r" *(?P<prefix>[ompnistc]|iso|sec|tert|neo|cyclo|ortho|meta|para|[1-6](?:,[1-6])*)[-‐‑–]"
    r"(?=.*(?i:c[0-9]+h[0-9]))"
)
# How many places round the ring the second group is from the first.
_RING_STEPS = {
    **dict.fromkeys(("o", "ortho", "2", "1,2"), 1),
    **dict.fromkeys(("m", "meta", "3", "1,3"), 2),
    **dict.fromkeys(("p", "para", "4", "1,4"), 3),
}
_BRANCHED = {("i", 3): "iPr", ("i", 4): "iBu", ("s", 4): "sBu", ("t", 4): "tBu"}
_SUMMED = re.compile(r"C([3-9]|[1-9][0-9])H([0-9]+)")


def _bonding(text: str, charge: int, steps: int = 0) -> Bonding | None:
    is_plain = "·" not in text and abs(charge) < 2
    lines = read_lines(grammar.parse(text), (charge,) if charge else ()) if is_plain else []
    line = only_line(lines)
    graph = line and molecule_of(line, ring_places=(0, steps))[0]
    return Bonding(standard_smiles(write_smiles(graph))) if graph else None


def _written_out(prefix: str, text: str) -> str | None:
    """Returns the text with its first summed group as the prefix has it."""
    if not (found := _SUMMED.match(text)):
        return None
    carbons, hydrogens, rest = int(found[1]), int(found[2]), text[found.end() :]
    if prefix in ("c", "cyclo"):
        is_ring = hydrogens == 2 * carbons and not rest
        return f"(CH2){carbons}" if is_ring else text if found[0] == "C6H11" else None
    if hydrogens == 2 * carbons + 2 and not rest:
        rest = "H"
    elif hydrogens != 2 * carbons + 1:
        return None
    if prefix == "n":
        return f"CH3(CH2){carbons - 1}{rest}"
    group = _BRANCHED.get((prefix[0], carbons))
    return group and group + rest


def with_prefix(prefix: str, formula: Formula) -> Formula:
    """Returns the formula, stating the isomer that the prefix picks. Raises FormulaError."""
    text, charge, stated = formula.written, formula.charge or 0, None
    groups = _SUMMED.findall(text)
    if prefix in _RING_STEPS and groups == [("6", "4")]:
        stated = _bonding(text, charge, _RING_STEPS[prefix])
    elif len(groups) == 1 and (written_out := _written_out(prefix, text)):
        stated = _bonding(parse(written_out, None, Symbols.SHORTHAND).written, charge)
    if stated is None or formula.isotopes:
        message = f"The prefix {prefix}- can't be read before this formula. Give the name instead"
        raise FormulaError(message, 1)
    return formula._replace(stated=stated)
