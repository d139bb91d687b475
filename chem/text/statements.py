"""Works out what a typed formula says of its bonds: one structure, a wrong one, or nothing."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from chem.bonding.misbonds import misbonding
from chem.bonding.organic import is_organic
from chem.bonding.topology import exceeds_octet, without_charges
from chem.core import grammar
from chem.core.elements import METALS, VALENCIES
from chem.core.formula import MAX_TILES, Formula, as_laid, hill_terms, with_charge
from chem.core.grammar import BOND_SIGNS
from chem.core.statement import Bonding, Misbonding, Statement, Unclear
from chem.core.stereo import standard_smiles, without_stereo
from chem.core.structure import Bond, Graph, read_graph, write_smiles
from chem.core.substance import Kind, Lexicon, Substance
from chem.naming.salts import spelled_salt
from chem.spelling.identity import constitution, same_constitution
from chem.spelling.matching import Match, spelled
from chem.spelling.stereo_names import is_stereoisomer
from chem.text.condensed import Line, read_lines
from chem.text.edits import Edit, edited
from chem.text.molecules import is_partial, molecule_of, typed_bonds
from chem.text.shorthand import shorthand_edits

_SIGN = re.compile("[-=≡]")
_SUMMED = re.compile(r"C(?!2H5|6H5)[0-9]+[HF]")  # as in C3H7OH
_CARBON_WITH_HYDROGEN = re.compile(r"C[0-9]*H(?![a-z])|^H[23]C(?![a-z0-9O])")
_AROUND_ATOM = re.compile(r"(?P<before>H[0-9]*)?(?P<atom>[CNO])(?P<after>H[0-9]*)?(?![a-z])")
_MOST_UNUSUAL = 3  # atoms of a molecule that a mended sign may leave unusual: C≡O
_MOST_SIGNS = 12  # that are tried in other orders, to mend a formula


def _kinds(graph: Graph, bonds: Iterable[Bond]) -> Counter[tuple[frozenset[str], int]]:
    symbols = [atom.element for atom in graph.atoms]
    return Counter((frozenset((symbols[a], symbols[b])), order) for a, b, order in bonds)


def real_despite(
    graph: Graph, typed: Iterable[Bond], entries: Sequence[Substance]
) -> Bonding | None:
    """The entry that has these bonds, though the usual valencies forbid them: C≡O and ClF3."""
    kinds = _kinds(graph, typed)
    for entry in same_constitution(write_smiles(graph, explicit=True), entries):
        real = read_graph(entry.smiles)
        is_whole = len(graph.pieces()) == 1 or sorted(graph.atoms) == sorted(real.atoms)
        is_unusual = is_whole and (misbonding(real) or any(atom.charge for atom in real.atoms))
        forms = (real, without_charges(real))
        if is_unusual and any(kinds <= _kinds(form, form.bonds) for form in forms):
            return Bonding(without_stereo(entry.smiles))
    return None


def _only_line(text: str, charges: tuple[int, ...]) -> tuple[Line | None, bool]:
    """The one structure that the text spells, and whether it spells any."""
    lines = read_lines(grammar.parse(text), charges)
    shapes = {write_smiles(molecule_of(line)[0]) for line in lines[1:]}
    is_sure = bool(lines) and (not shapes or shapes == {write_smiles(molecule_of(lines[0])[0])})
    return lines[0] if is_sure else None, bool(lines)


def _with_right_hydrogens(text: str, line: Line) -> str:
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


def _with_other_signs(text: str) -> Iterator[str]:
    for found in list(_SIGN.finditer(text))[:_MOST_SIGNS]:
        yield from (edited(text, [Edit(*found.span(), sign)]) for sign in BOND_SIGNS)
    yield from (_SIGN.sub(sign, text) for sign in BOND_SIGNS)


def _forced(
    text: str, charges: tuple[int, ...], entries: Sequence[Substance]
) -> Line | Bonding | None:
    """The nearest reading that breaks the usual valencies, or the entry that breaks them so."""
    for line in read_lines(grammar.parse(text), charges, lenient=True)[:1]:
        return real_despite(molecule_of(line, drawn=False)[0], typed_bonds(line), entries) or line
    return None


def _misbonded(
    text: str, line: Line, charges: tuple[int, ...], entries: Sequence[Substance]
) -> Misbonding | None:
    """The wrong atom, and the nearest texts that are right."""
    wrong = misbonding(molecule_of(line, drawn=False)[0], typed_bonds(line))
    if wrong is None:
        return None
    aldehyde = re.sub("COH$", "CHO", text)
    ways: list[Iterable[str]] = [[_with_right_hydrogens(text, line)], _with_other_signs(text)]
    if wrong.bond and wrong.made < wrong.wanted:  # the sign is the likelier slip
        ways.reverse()

    def is_right(way: str) -> bool:
        is_small = len(line.sites) <= _MOST_UNUSUAL
        return bool(_only_line(way, charges)[0]) or (
            is_small and isinstance(_forced(way, charges, entries), Bonding)
        )

    mended = (
        next((way for way in each if way != text and is_right(way)), "")
        for each in ([aldehyde], *ways)
    )
    meant = (with_charge(way, sum(charges)) for way in mended if way)
    return replace(wrong, meant=tuple(dict.fromkeys(meant)))


def _is_attested(formula: Formula, match: Match) -> bool:
    """Whether the lexicon lists this very text. An order of atoms alone drops the brackets."""
    text, entry = formula.written, match.substance
    is_listed = text in (match.written, entry.formula, *entry.spellings, *entry.condensed)
    return not _SIGN.search(text) and ("(" not in text or is_listed)


def _as_listed(formula: Formula, entry: Substance) -> Bonding | None:
    """None where the entry says no more than the text does."""
    partial = entry.organic and bool(entry.smiles) and bool(_SUMMED.search(formula.written))
    if not (partial or is_stereoisomer(entry)) or formula.word == entry.hill_word:
        return None
    return Bonding(entry.smiles if partial else without_stereo(entry.smiles), partial=partial)


def _statement(
    formula: Formula, text: str, poles: tuple[int, ...], lexicon: Lexicon
) -> tuple[Statement | None, str]:
    """The statement, and the structure with its isotopes if it has any."""
    charge, written = formula.charge or 0, formula.written
    entries = [entry for entry in lexicon.entries(formula.hill) if entry.charge == charge]
    match = spelled(formula, entries)
    has_known = any(entry.known for entry in entries)
    # Theory Mode would otherwise put a known isomer in the place of one that is not.
    is_rival = bool(match and has_known and not match.substance.known)
    if match and _is_attested(formula, match) and not (formula.isotopes or poles):
        if not is_rival:
            return _as_listed(formula, match.substance), ""
        if match.substance.smiles:
            return Bonding(without_stereo(match.substance.smiles)), ""
    salt = spelled_salt(formula, lexicon.ions)
    if salt and has_known and not (match or _SIGN.search(text)) and all(e.smiles for e in entries):
        return Bonding(standard_smiles(salt.smiles), by_order=True), ""

    has_metal = not METALS.isdisjoint(dict(formula.composition))
    has_chain, has_signs = bool(_CARBON_WITH_HYDROGEN.search(written)), bool(_SIGN.search(text))
    is_named = bool(salt or (match and not is_rival))
    unclear = Unclear() if (has_chain or is_rival) and not (has_metal or is_named) else None
    if "·" in text or (has_metal and not has_chain and not re.search("[=≡]|COO|OOC", text)):
        return unclear, ""
    charges = poles or ((1 if charge > 0 else -1),) * abs(charge)
    line, is_read = _only_line(text, charges)
    if line:
        graph, masses = molecule_of(line)
        smiles = standard_smiles(write_smiles(graph))
        if is_partial(line) and match and match.substance.known and match.substance.smiles:
            listed = without_stereo(match.substance.smiles)
            is_same = constitution(listed) == constitution(smiles)
            smiles, masses = listed, masses if is_same else []
        is_plain = not is_named and not exceeds_octet(graph) and len(graph.pieces()) == 1
        if not (has_signs or is_organic(graph) or is_plain):
            return None, ""
        by_order = not (has_signs or poles or "(" in text)
        labelled = standard_smiles(write_smiles(graph, mass_numbers=masses)) if any(masses) else ""
        return Bonding(smiles, by_order, is_partial(line)), labelled
    if not is_read and (has_signs or (has_chain and not is_named)):
        forced = _forced(text, charges, entries)
        stated = _misbonded(text, forced, charges, entries) if isinstance(forced, Line) else forced
        if stated:
            return stated, ""
    is_misread = match and match.substance.kind is Kind.MOLECULAR and has_chain and has_signs
    return Unclear() if re.search("[=≡]", text) or is_misread else unclear, ""


def _may_be_condensed(formula: Formula, lexicon: Lexicon) -> bool:
    """A molecular formula has each element once. So have CH3SO2Cl and HOCN, but in other orders."""
    text = formula.written
    if _SIGN.search(text) or ("(" in text and "C" in dict(formula.composition)):
        return True
    runs = as_laid(formula.word)
    is_methyl = runs.startswith(("CH3", "CF3")) and runs != formula.hill
    if is_methyl or len(hill_terms(runs)) > len(formula.composition):
        return True
    entries = lexicon.entries(formula.hill)
    rivals = (entry for entry in entries[1:] if not entry.known and not entry.charge)
    return runs != formula.hill and any(formula.word in entry.words for entry in rivals)


def with_statement(formula: Formula, lexicon: Lexicon, poles: tuple[int, ...] = ()) -> Formula:
    """The typed formula with what it states. `poles` are charges that were typed inside it."""
    if formula.size > MAX_TILES or not (poles or _may_be_condensed(formula, lexicon)):
        return formula
    text = formula.written
    if formula.labelled:
        labelled = edited(formula.labelled, shorthand_edits(formula.labelled))
        text = labelled if grammar.read(labelled).hill == formula.hill else text
    stated, labelled_smiles = _statement(formula, text, poles, lexicon)
    return formula._replace(stated=stated, labelled_smiles=labelled_smiles)
