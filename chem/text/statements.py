"""Works out what a typed formula says of its bonds: one structure, a wrong one, or nothing.

A spelling in the curated tables comes first, then a plain reading of the text, then the entry
that the order of its atoms spells, and last a doubtful reading.
"""

import itertools
import re
from collections.abc import Sequence
from functools import lru_cache

from chem.bonding.misbonds import misbonding
from chem.bonding.organic import is_organic
from chem.bonding.topology import exceeds_octet
from chem.bonding.valency import can_bond
from chem.core import grammar
from chem.core.formula import MAX_TILES, Formula, as_laid, tiles_of
from chem.core.grammar import BOND_SIGN
from chem.core.statement import Bonding, Mixture, Statement, Unclear
from chem.core.stereo import standard_smiles, without_stereo
from chem.core.structure import Graph, read_graph, write_smiles
from chem.core.substance import Lexicon, Substance, entries_of
from chem.naming.salts import spelled_salt
from chem.spelling.matching import Match, spelled
from chem.spelling.stereo_names import is_stereoisomer
from chem.text.condensed import DOUBTFUL, LineReading, read_lines
from chem.text.edits import edited
from chem.text.molecules import is_partial, molecule_of, only_line
from chem.text.shorthand import shorthand_edits
from chem.text.wrong_bonds import wrong_bonds

_SUMMED = re.compile(r"C(?!2H5|6H5)[0-9]+[HF]")  # as in C3H7OH
_CHAIN = re.compile(r"C[0-9]*H(?![a-z])|^H[23]C(?![a-z0-9O])")  # a carbon with its hydrogens


def _as_read(line: LineReading, graph: Graph, text: str) -> Bonding:
    by_order = not (
        BOND_SIGN.search(text) or "(" in text or any(site.charge for site in line.sites)
    )
    return Bonding(standard_smiles(write_smiles(graph)), by_order, is_partial(line))


def _as_listed(
    formula: Formula, entry: Substance, entries: Sequence[Substance]
) -> Statement | None:
    """Returns what text states by spelling this entry, or None if its atoms alone give that."""
    text = formula.written
    is_hill = formula.word == entry.hill_word and not BOND_SIGN.search(text) and "(" not in text
    # Theory Mode would put a known isomer in the place of one that is not.
    is_rival = not entry.known and any(other.known for other in entries)
    if is_hill or not entry.smiles:
        return Unclear() if is_rival and not is_hill else None
    if entry.organic and _SUMMED.search(text):
        keeps_stereo = not BOND_SIGN.search(text)  # C17H33COOH is oleic acid
        return Bonding(entry.smiles if keeps_stereo else without_stereo(entry.smiles), partial=True)
    is_whole = entry.organic and not entry.known and not misbonding(read_graph(entry.smiles))
    needs_saying = is_rival or is_whole or is_stereoisomer(entry)
    return Bonding(without_stereo(entry.smiles)) if needs_saying else None


class _Clues:
    """What a typed formula shows of its bonds, and the one structure that fits them, if any."""

    def __init__(self, formula: Formula, charges: tuple[int, ...]) -> None:
        self.formula, self.charges = formula, charges
        self.text = text = formula.written
        self.has_chain, self.has_signs = bool(_CHAIN.search(text)), bool(BOND_SIGN.search(text))
        # A dash beside a metal only parts two ions: Ca-CO3.
        has_parted_ions = formula.has_metal and self.has_signs and not self.has_chain
        self.is_mineral = has_parted_ions and not re.search("[=≡]|COO|OOC", text)
        self.is_one_piece = not ("·" in text or self.is_mineral)
        may_bond = self.is_one_piece and (charges or can_bond(formula.composition))
        self.lines = read_lines(grammar.parse(text), charges) if may_bond else []
        self.line = only_line(self.lines)


def _statement(
    formula: Formula, charges: tuple[int, ...], lexicon: Lexicon, familiar: bool
) -> Statement | None:
    entries = [e for e in entries_of(formula, lexicon) if not familiar or "curated" in e.sources]
    has_poles = len(charges) > abs(formula.charge or 0)
    if not has_poles and (entry := _listed_as_typed(formula.written, entries)):
        return _as_listed(formula, entry, entries)
    clues = _Clues(formula, charges)
    if plain := _plain_reading(clues, has_poles):
        return plain
    match = spelled(formula, entries)
    if match and match.substance.organic and "." not in match.substance.smiles:
        if "·" in clues.text:
            return Mixture()  # C2H4·H2O has the atoms of ethanol in their order
        match = None if _lacks_repeat(clues, match) else match
    if match and _agrees(clues, match):
        return _as_listed(formula, match.substance, entries)
    return _unlisted(clues, match, entries, lexicon)


def _listed_as_typed(text: str, entries: Sequence[Substance]) -> Substance | None:
    """Returns the entry that lists this very text as one of its formulas."""
    has_known = any(entry.known for entry in entries)
    drawn = (entry for entry in entries if entry.smiles or entry.known or not has_known)
    return next((entry for entry in drawn if text in (entry.formula, *entry.spellings)), None)


def _plain_reading(clues: _Clues, has_poles: bool) -> Bonding | None:
    """Returns the structure that was read, if it is sure enough to outrank the lexicon."""
    if (line := clues.line) is None or is_partial(line):
        return None
    graph = molecule_of(line)[0]
    is_sure = clues.has_signs or has_poles or (line.cost < DOUBTFUL and is_organic(graph))
    return _as_read(line, graph, clues.text) if is_sure else None


def _lacks_repeat(clues: _Clues, match: Match) -> bool:
    """Says whether only tiles could spell the match: CH3CH3O is (CH3)2O if laid, but not typed."""
    is_repeated = re.search(r"\)[0-9]", match.written) and "(" not in clues.text
    return bool(is_repeated and not clues.lines and re.search("H[0-9]", clues.text))


def _agrees(clues: _Clues, match: Match) -> bool:
    """Says whether the typed signs and brackets allow the entry that the order spells."""
    text, line, entry = clues.text, clues.line, match.substance
    if clues.has_signs and not (clues.lines or clues.is_mineral or _SUMMED.search(text)):
        return False
    if line is None:
        return True
    is_own = "(" not in text or text in (match.written, *entry.condensed)
    return bool(entry.smiles) and (is_own or is_partial(line))


def _unlisted(
    clues: _Clues, match: Match | None, entries: Sequence[Substance], lexicon: Lexicon
) -> Statement | None:
    """Returns what a text states that is no entry's: a salt, a doubtful reading, or a fault."""
    has_known = any(entry.known for entry in entries)
    if not clues.has_signs and (salt := spelled_salt(clues.formula, lexicon.ions)):
        is_rival = has_known and not match and all(entry.smiles for entry in entries)
        return Bonding(standard_smiles(salt.smiles), by_order=True) if is_rival else None
    if clues.line is None:
        return _unread(clues, match, entries) if _is_in_groups(clues.formula) else None
    graph = molecule_of(clues.line)[0]
    is_inorganic = not exceeds_octet(graph) and (has_known or not clues.formula.has_metal)
    is_meant = clues.has_signs or is_inorganic or is_organic(graph)
    return _as_read(clues.line, graph, clues.text) if is_meant else None


def _unread(clues: _Clues, match: Match | None, entries: Sequence[Substance]) -> Statement | None:
    """Returns what is wrong with groups that spell no one structure, if they were meant to."""
    may_be_wrong = clues.is_one_piece and not clues.lines and (clues.has_signs or clues.has_chain)
    if may_be_wrong and (wrong := wrong_bonds(clues.text, clues.charges, entries)):
        return wrong
    is_organic_line = (
        clues.has_chain and not clues.formula.has_metal and (clues.has_signs or not match)
    )
    return Unclear() if is_organic_line or re.search("[=≡]", clues.text) else None


def _is_in_groups(formula: Formula) -> bool:
    """Says whether it is more than a molecular formula, with each element once and no signs."""
    text = formula.written
    if BOND_SIGN.search(text) or (re.search("[(·]", text) and "C" in formula.counts):
        return True
    return len(list(itertools.groupby(tiles_of(formula.word)))) > len(formula.composition)


def _may_be_condensed(formula: Formula, lexicon: Lexicon) -> bool:
    """Says whether the text may show bonds. CH3SO2Cl and HOCN do, with each element once."""
    if formula.typed == formula.hill:
        return False
    if _is_in_groups(formula):
        return True
    if as_laid(formula.word) == formula.hill:
        return False
    if ("C", 1) in formula.composition and re.search("CH|C[FI]|CCl|CBr", formula.written):
        return True
    rivals = (e for e in lexicon.entries(formula.hill)[1:] if not e.known and not e.charge)
    return any(formula.word in entry.words for entry in rivals)


def _with_isotopes(formula: Formula, text: str, charges: tuple[int, ...]) -> Formula:
    """Returns the formula with a structure that keeps each isotope's place, if the text has one."""
    line = only_line(read_lines(grammar.parse(text), charges)) if "·" not in text else None
    if line is None or not isinstance(formula.stated, Bonding | None):
        return formula
    graph, masses = molecule_of(line)
    if not (formula.stated or is_organic(graph)):
        return formula
    stated = formula.stated or _as_read(line, graph, text)
    labelled = standard_smiles(write_smiles(graph, mass_numbers=masses))
    return formula._replace(stated=stated, labelled_smiles=labelled)


@lru_cache(maxsize=256)  # one lookup reads its text up to three times
def _stating(formula: Formula, lexicon: Lexicon, poles: tuple[int, ...], familiar: bool) -> Formula:
    charge = formula.charge or 0
    charges = poles or ((1 if charge > 0 else -1),) * abs(charge)
    if poles or _may_be_condensed(formula, lexicon):
        formula = formula._replace(stated=_statement(formula, charges, lexicon, familiar))
    if formula.labelled:
        labelled = edited(formula.labelled, shorthand_edits(formula.labelled))
        if grammar.read(labelled).hill == formula.hill:
            return _with_isotopes(formula, labelled, charges)
    return formula


def with_statement(
    formula: Formula, lexicon: Lexicon, poles: tuple[int, ...] = (), familiar: bool = False
) -> Formula:
    """Returns the formula with the bonds that it states. `poles` are charges typed inside it.

    If `familiar`, only curated entries are tried. Trying every isomer can take half a second.
    """
    if not (poles or formula.labelled or _may_be_condensed(formula, lexicon)):
        return formula
    if formula.size <= MAX_TILES:
        return _stating(formula, lexicon, poles, familiar)
    # Nothing so large is drawn, but it must not pass for a known isomer either.
    entries = lexicon.entries(formula.hill)
    is_chain = entries and _CHAIN.search(formula.written) and _may_be_condensed(formula, lexicon)
    is_other = is_chain and not spelled(formula, entries)
    return formula._replace(stated=Unclear()) if is_other else formula
