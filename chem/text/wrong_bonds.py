"""Finds the wrong atom of a typed structure, and the nearest texts that are right."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from chem.bonding.misbonds import misbonding
from chem.bonding.topology import without_charges
from chem.core import grammar
from chem.core.elements import VALENCIES
from chem.core.formula import hill_terms, with_charge
from chem.core.grammar import BOND_SIGN, BOND_SIGNS
from chem.core.statement import Bonding, Misbonding
from chem.core.stereo import without_stereo
from chem.core.structure import Bond, Graph, read_graph, write_smiles
from chem.core.substance import Substance
from chem.spelling.identity import same_constitution
from chem.text.condensed import LineReading, read_lines
from chem.text.edits import Edit, edited
from chem.text.molecules import molecule_of, only_line, typed_bonds

# End groups that pupils write backwards.
_ENDINGS = {
    "COH": "CHO",
    "HCO": "CHO",
    "OHC": "CHO",
    "HOOC": "COOH",
    "HO": "OH",
    "HS": "SH",
    "H2N": "NH2",
}
_AROUND_ATOM = re.compile(r"(?P<before>H[0-9]*)?[CNO](?P<after>H[0-9]*)?(?![a-z])")
_MOST_UNUSUAL = 3  # atoms of a molecule that a mended sign may leave unusual: C≡O
_TRIAL_STEPS = 1500  # for each mended text, of which there may be twenty
_MOST_SIGNS = 6  # that are tried in other orders


def _kinds(graph: Graph, bonds: Iterable[Bond]) -> Counter[tuple[frozenset[str], int]]:
    symbols = [atom.element for atom in graph.atoms]
    return Counter((frozenset((symbols[a], symbols[b])), order) for a, b, order in bonds)


def real_despite(
    graph: Graph, typed: Iterable[Bond], entries: Sequence[Substance]
) -> Bonding | None:
    """Returns the entry that has these bonds, though usual valencies forbid them: C≡O, ClF3."""
    kinds = _kinds(graph, typed)
    for entry in same_constitution(write_smiles(graph, explicit=True), entries):
        real = read_graph(entry.smiles)
        is_whole = len(graph.pieces()) == 1 or sorted(graph.atoms) == sorted(real.atoms)
        is_unusual = misbonding(real) or any(atom.charge for atom in real.atoms)
        forms = (real, without_charges(real))
        if is_whole and is_unusual and any(kinds <= _kinds(form, form.bonds) for form in forms):
            return Bonding(without_stereo(entry.smiles))
    return None


def _forced(text: str, charges: tuple[int, ...]) -> LineReading | None:
    """Returns the reading that breaks the usual valencies least."""
    return next(iter(read_lines(grammar.parse(text), charges, lenient=True)), None)


def _as_entry(line: LineReading | None, entries: Sequence[Substance]) -> Bonding | None:
    return line and real_despite(molecule_of(line, drawn=False)[0], typed_bonds(line), entries)


def _with_right_hydrogens(text: str, line: LineReading) -> str:
    edits = {}
    for site in (site for site in line.sites if not site.is_usual):
        start, spare = site.term.start, VALENCIES[site.symbol][0] - site.valency
        opens = re.fullmatch("H[0-9]*", text[:start])
        if found := _AROUND_ATOM.match(text, 0 if opens else start):
            side = "before" if found["before"] else "after"
            count = (hill_terms(found[side])[0][1] if found[side] else 0) + spare
            hydrogens = "" if count < 1 else "H" if count == 1 else f"H{count}"
            span = found.span(side) if found[side] else (found.end(), found.end())
            edits[start] = Edit(*span, hydrogens)
    return edited(text, list(edits.values()))


def _with_other_signs(text: str, line: LineReading) -> Iterator[str]:
    """Yields the text with a bond sign near the first wrong atom changed, and then with all."""
    wrong = next(site.term.start for site in line.sites if not site.is_usual)
    signs = sorted(BOND_SIGN.finditer(text), key=lambda found: abs(found.start() - wrong))
    for found in signs[:_MOST_SIGNS]:
        yield from (edited(text, [Edit(*found.span(), sign)]) for sign in BOND_SIGNS)
    yield from (BOND_SIGN.sub(sign, text) for sign in BOND_SIGNS)


def wrong_bonds(
    text: str, charges: tuple[int, ...], entries: Sequence[Substance]
) -> Bonding | Misbonding | None:
    """Finds the wrong atom of a formula that has no reading with usual valencies, if it can."""
    line = _forced(text, charges)
    if line is None or (real := _as_entry(line, entries)):
        return line and real
    wrong = misbonding(molecule_of(line, drawn=False)[0], typed_bonds(line))
    if wrong is None or all(site.is_usual for site in line.sites):
        return None
    return _mended(wrong, text, line, charges, entries)


def _mended(
    wrong: Misbonding,
    text: str,
    line: LineReading,
    charges: tuple[int, ...],
    entries: Sequence[Substance],
) -> Misbonding:
    """Returns the fault with the nearest texts that are right."""
    is_small = len(line.sites) <= _MOST_UNUSUAL

    def is_right(way: str) -> bool:
        if only_line(read_lines(grammar.parse(way), charges, steps=_TRIAL_STEPS)):
            return True
        return is_small and _as_entry(_forced(way, charges), entries) is not None

    ways: list[Iterable[str]] = [[_with_right_hydrogens(text, line)], _with_other_signs(text, line)]
    if wrong.bond and wrong.made < wrong.wanted:  # the sign is the likelier typo
        ways.reverse()
    for typed, right in _ENDINGS.items():
        if (turned := re.sub(f"{typed}$", right, text)) != text and is_right(turned):
            return replace(wrong, meant=(with_charge(turned, sum(charges)),), backwards=True)
    is_anion = not charges and text.endswith(("COO", "CO2"))
    mended = (next((way for way in each if way != text and is_right(way)), "") for each in ways)
    meant = (with_charge(way, sum(charges)) for way in mended if way)
    ion = [with_charge(text, -1)] if is_anion and read_lines(grammar.parse(text), (-1,)) else []
    return replace(wrong, meant=tuple(dict.fromkeys((*ion, *meant))))
