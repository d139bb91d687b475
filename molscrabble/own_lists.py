"""Reads a teacher's pasted list of formulas, and queries whatever may be mistyped."""

import itertools
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from cache.local.layered import LayeredLexicon
from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import MAX_TILES, Formula, display
from chem.core.grammar import FormulaError
from chem.core.ions import Ions
from chem.core.substance import Lexicon, known_isomers
from chem.naming.slips import Slip
from chem.text.typed import read_text
from chem.text.typos import Typo, symbol_typo
from chem.verdicts.families import members
from chem.verdicts.judgement import Rejected, judge
from chem.verdicts.ruleset import Ruleset, WordList
from chem.verdicts.ruling import MIN_TILES, Fault
from chem.verdicts.word_lists import listed_salts
from chem.verdicts.wording import explain
from molscrabble.errors import InputError
from molscrabble.lookup.choice import choose, not_a_formula
from molscrabble.messages.common import LONGEST_FORMULA

MOST_PIECES = 300  # a full list, with a name of two words beside each formula
NOT_LISTABLE = "A list takes neutral formulas that fit on the board, without isotopes."

_MOST_SUGGESTIONS = 3
_WIDEST = Ruleset(word_list=WordList.SENIOR)  # so that a salt which is right on paper is no typo
# The comma of 1,2-dibromoethane, N,N-dimethylamine or iron(II,III) oxide.
_NAME_COMMA = r"(?<=[0-9]),[0-9][0-9,]*-|(?<=\bN),N-|(?<=I),[IV]+\)"
_BETWEEN_CELLS = re.compile(rf"[\n\r\t;|，、；]|(?!{_NAME_COMMA}),| (?:and|or|&|[-–—/=]) |: ")
_PADDING = " \xa0\ufeff\u200b\"'“”‘’"
_BULLET = re.compile(r"^(?:[•◦▪·*–—-]\s+|\(?[0-9]{1,3}[.)]\s+|[0-9]{1,3}[.)](?=[A-Za-z]))")
# A word processor's list, or a table's first column, parts its marks from the text with a tab.
_MARK = re.compile(
    r"^ *(?:[•◦▪·*–—\uf0b7\uf0a7o-]|\(?[0-9]{1,3}[.)]?|\(?[a-z][.)])\t", re.MULTILINE
)
# Not the spaces around a hydrate's dot, or before a state or a charge.
_BETWEEN_WORDS = re.compile(r"(?<![·•.*×\s])\s+(?![·•.*×\s]|\((?:aq|s|l|g)\)|[0-9]?[+−-](?:\s|$))")
_IN_BRACKETS = re.compile(r"\(([^()]+(?:\([^()]+\)[^()]*)*)\)")  # all of it, as in "(H2O)"
_WORD = re.compile(r"[a-z]{3}|^\([IV]+\)$")  # which no formula holds
_LOOKALIKES = str.maketrans("L10", "IIO")
_NO_PLAY = re.compile(r"[+^:]|-$|^[A-Z][a-z]?$")  # an ion, a SMILES or one atom
UNREAD = "There was no time to read this far. Paste it again."


class Pasted(NamedTuple):
    text: str
    formula: str | None = None  # to put on the list. None where the text can't stand as it is
    name: str | None = None
    query: str | None = None  # why the teacher must look at it
    suggestions: tuple[str, ...] = ()


_Reader = Callable[[str], Pasted]


def is_listable(formula: Formula) -> bool:
    is_plain = not (formula.charge or formula.labelled or formula.isotopes)
    return is_plain and formula.size <= MAX_TILES and len(formula.written) <= LONGEST_FORMULA


def _look(written: str) -> str:
    """Returns a key that formulas share if they differ only in capitals or look-alike letters."""
    return written.upper().translate(_LOOKALIKES)


@lru_cache(maxsize=4)
def _listed_by_look(ions: Ions) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    salts = (salt.formula for salt in listed_salts(WordList.SENIOR, ions).by_hill.values())
    for written in (*(member.formula for member in members(WordList.SENIOR)), *salts):
        found.setdefault(_look(written), set()).add(written)
    return found


def sure_typo(written: str, lexicon: Lexicon) -> Typo | None:
    """Returns the typo that turns a listed formula into this unknown one (H20), or None."""
    alike = _listed_by_look(lexicon.ions).get(_look(written))
    if not alike or written in alike or known_isomers(grammar.read(written), lexicon):
        return None
    typo = symbol_typo(written, None, lexicon)
    return typo if typo and alike.issuperset(typo.meant) else None


def refuse_typo(written: str, field: str, lexicon: Lexicon) -> None:
    """Raises InputError if a formula for a teacher's list is surely mistyped."""
    if typo := sure_typo(written, lexicon):
        raise InputError("mistyped_formula", f"{field}: {typo.words}", field, None, typo.meant)


def _queried(text: str, why: str, suggestions: tuple[str, ...], kept: str | None = None) -> Pasted:
    neutral = [each for each in suggestions if not _NO_PLAY.search(each)]
    return Pasted(text, kept, None, why, tuple(dict.fromkeys(neutral))[:_MOST_SUGGESTIONS])


def _in_capitals(symbol: str, lexicon: Lexicon) -> tuple[str, ...]:
    """Returns the known formula that a symbol spells in capitals, if any: CO for Co."""
    letters = symbol.upper()
    is_pair = len(letters) == MIN_TILES and all(letter in ELEMENTS for letter in letters)
    return (letters,) if is_pair and known_isomers(grammar.read(letters), lexicon) else ()


def _judged(text: str, formula: Formula, lexicon: Lexicon) -> Pasted:
    if not is_listable(formula):
        return Pasted(text, query=NOT_LISTABLE)
    written = formula.written
    if typo := sure_typo(written, lexicon):
        return _queried(text, typo.words, typo.meant)
    if formula.size < MIN_TILES:
        why = f"{written} is one tile, and a play needs at least two."
        return _queried(text, why, _in_capitals(written, lexicon))
    verdict = judge(formula, _WIDEST, lexicon, drawn=False)
    if not isinstance(verdict, Rejected) or verdict.ruling.code == Fault.NOT_ON_LIST:
        return Pasted(text, written, verdict.name)
    is_plain = isinstance(verdict.diagnosis, Slip) or verdict.ruling.code == Fault.UNUSUAL_ORDER
    meant = verdict.suggestions[:1] if is_plain else verdict.suggestions
    return _queried(text, explain(verdict), meant, written)


def _read(text: str, lexicon: LayeredLexicon) -> Pasted:
    """Reads one formula, or the name of one substance."""
    if len(text) > LONGEST_FORMULA:
        return Pasted(text, query="This is too long to be one formula.")
    choice = choose(text, lexicon)
    try:
        if (named := choice.meaning.exact) and not choice.readings:
            return _judged(text, read_text(named.text, lexicon).formula, lexicon)
        if not choice.is_formula:
            others = () if choice.meaning.is_mixture else choice.meaning.choices
            meant = (*choice.readings, *(each.text for each in (named, *others) if each))
            return _queried(text, not_a_formula(text, choice), meant)
        reading = read_text(text, lexicon)
    except FormulaError as error:
        return _queried(text, f"{error.message}.", error.suggestions)
    formula = reading.formula
    if is_listable(formula) and (reading.recased or reading.notice):
        shown = display(formula.written)
        why = f"Capitals count. This may be {shown}." if reading.recased else reading.notice
        return _queried(text, why, (formula.written,))
    return _judged(text, formula, lexicon)


def _joined(words: list[str], parts: list[Pasted], read: _Reader) -> list[Pasted]:
    """Returns the words read as one piece if that works better, and otherwise the `parts`."""
    if len(parts) < 2 or not any(part.query for part in parts):
        return parts
    whole = read(" ".join(words))
    is_prose = not all(part.formula or part.suggestions for part in parts)
    has_formula = any(not part.query and not _WORD.search(part.text) for part in parts)
    return [whole] if not whole.query or (is_prose and not has_formula) else parts


def _cell(words: list[str], read: _Reader) -> list[Pasted]:
    """Reads one cell. Spaces separate formulas ("H2 O2"), but not a name's words or "Na Cl"."""
    parts: list[Pasted] = []
    for is_name, group in itertools.groupby(words, lambda word: bool(_WORD.search(word))):
        run = list(group)
        if is_name and not (name := read(" ".join(run))).query:
            parts.append(name)
        else:
            each = list(map(read, run))
            parts += _joined(run, each, read) if is_name else each
    return _joined(words, parts, read)


def read_pieces(
    text: str, lexicon: LayeredLexicon, out_of_time: Callable[[], bool]
) -> list[Pasted]:
    """Returns each formula or name of the text, in order. Raises InputError."""
    parted = _BETWEEN_CELLS.split(_MARK.sub("", text))
    cells = (_BULLET.sub("", cell.strip(_PADDING)) for cell in parted)
    rows = [_BETWEEN_WORDS.split(cell) for cell in dict.fromkeys(cells) if cell]
    if sum(map(len, rows)) > MOST_PIECES:
        detail = f"text: At most {MOST_PIECES} formulas and words can be read at once."
        raise InputError("text_too_long", detail, "text")

    @cache
    def read(piece: str) -> Pasted:
        bare = found[1] if (found := _IN_BRACKETS.fullmatch(piece)) else piece
        return Pasted(piece, query=UNREAD) if out_of_time() else _read(bare, lexicon)

    return [pasted for words in rows for pasted in _cell(words, read)]


def read_own_list(
    text: str, lexicon: LayeredLexicon, out_of_time: Callable[[], bool] = lambda: False
) -> list[Pasted]:
    """Returns the pieces of the text, with each formula once. Raises InputError."""
    once: dict[str | None, Pasted] = {}
    for pasted in read_pieces(text, lexicon, out_of_time):
        once.setdefault(f"?{pasted.text}" if pasted.query else pasted.formula, pasted)
    return list(once.values())
