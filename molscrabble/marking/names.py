"""Names the substance that a formula spells, and marks a pupil's name for it."""

from functools import lru_cache
from typing import NamedTuple

from cache.local.layered import LayeredLexicon
from chem.core.elements import ELEMENTS
from chem.core.formula import MAX_TILES, Formula, display
from chem.core.grammar import FormulaError
from chem.core.ions import Ions
from chem.core.statement import Bonding
from chem.core.stereo import has_stereo, standard_smiles
from chem.core.substance import Substance, known_isomers
from chem.naming.namer import as_ion, systematic_name
from chem.spelling.matching import spelled
from chem.text.typed import read_text
from chem.text.typos import find_typo
from chem.verdicts.isotopologues import labelled_name
from molscrabble.lookup.candidates import Candidate, listed, stated
from molscrabble.lookup.choice import choose, quoted
from molscrabble.lookup.systematic import acid_names, systematic_name_of
from molscrabble.marking.forms import is_form_of, smiles_of
from molscrabble.marking.marks import LONGEST_TEXT, Mark, Subject, graded, unmarked
from molscrabble.marking.meanings import meant_by, without_stereo_prefix
from molscrabble.marking.name_mistakes import explain_name, loose_wording

_MOST_SEARCHED = 10


def is_named(formula: Formula, name: str) -> str:
    """Returns the sentence that gives a formula its name."""
    shown = display(formula.labelled or formula.written, formula.charge or 0)
    return f"{shown} is {'the ' if formula.charge else ''}{name}."


def _listed_names(entry: Substance, ions: Ions) -> list[str | None]:
    """Returns an entry's names, the one to teach first: ethanoic acid, but glucose."""
    ruled = systematic_name_of(entry, ions)
    is_taught = ruled and (
        len(ruled) < 2 * len(entry.name) + 10 if entry.organic else ") " in ruled
    )
    return [ruled, entry.name] if is_taught else [entry.name, ruled]


def _ruled_names(formula: Formula, lexicon: LayeredLexicon) -> list[str | None]:
    if isinstance(formula.stated, Bonding):
        named = stated(formula, lexicon)
        is_sound = named.name != named.written and is_form_of(formula, named, lexicon.ions)
        return [named.name] if is_sound else []
    if formula.hill in ELEMENTS and not formula.charge:
        return [ELEMENTS[formula.hill].name]
    return [systematic_name(formula, lexicon.ions)]


def names_of(formula: Formula, lexicon: LayeredLexicon, familiar: bool = False) -> list[str]:
    """Returns its names, the one to teach first. With `familiar`, only curated entries count."""
    if not isinstance(formula.stated, Bonding | None) or formula.size > MAX_TILES:
        return []
    ordinary = formula._replace(isotopes=(), labelled=None)
    isomers = known_isomers(formula, lexicon)
    # To find what an order spells, each isomer is written out, which is slow for a hundred.
    is_searched = not formula.stated and formula.written != formula.hill
    if familiar or (is_searched and len(isomers) > _MOST_SEARCHED):
        isomers = [entry for entry in isomers if "curated" in entry.sources]
    match = spelled(ordinary, isomers)
    if match and is_form_of(ordinary, listed(match.substance), lexicon.ions):
        names = _listed_names(match.substance, lexicon.ions)
    else:
        names = [] if familiar else _ruled_names(ordinary, lexicon)
    if formula.isotopes:
        names = [labelled_name(formula, next(filter(None, names), None))]
    return list(dict.fromkeys(as_ion(name) if formula.charge else name for name in names if name))


class _Asked(NamedTuple):
    formula: Formula
    names: list[str]  # the one to teach first


def _readings(text: str, subject: Subject, lexicon: LayeredLexicon) -> list[_Asked]:
    """Returns each reading of a question: O2- is oxide or superoxide. Raises FormulaError."""
    flat = without_stereo_prefix(text)
    try:
        reading = read_text(flat, lexicon, asked=())
    except FormulaError as error:
        if error.code != "ambiguous_formula" or text[-1] not in "+-":
            raise
        return [one for each in error.suggestions for one in _readings(each, subject, lexicon)]
    if reading.doubtful or (reading.recased and not choose(flat, lexicon).is_formula):
        raise FormulaError("This is a word")  # tin is no TiN
    formulas = [reading.formula]
    if flat != text:
        named = meant_by(text, Subject.SUBSTANCES, lexicon).substances
        formulas = [reading.formula._replace(stated=Bonding(smiles_of(one))) for one in named]
    elif subject is Subject.IONS and not reading.formula.charge:  # the charges may stand apart
        ions = (e for e in lexicon.entries(reading.formula.hill) if e.charge and e.common)
        formulas = [reading.formula._replace(charge=ion.charge) for ion in ions] or formulas
    is_dissolved = reading.dissolved and not reading.formula.charge
    acid = acid_names(reading.formula.written)[:1] if is_dissolved else ()
    return [_Asked(formula, [*acid, *names_of(formula, lexicon)]) for formula in formulas]


@lru_cache(maxsize=1024)  # a class answers the same few questions
def _question(text: str, subject: Subject, lexicon: LayeredLexicon) -> list[_Asked] | str:
    """Returns the question's readings that have a name, or else why it is not understood."""
    if not text or len(text) > LONGEST_TEXT:
        return "The question is too long." if text else "There is no question."
    try:
        readings = _readings(text, subject, lexicon)
    except FormulaError as error:
        fault, guesses = f"{quoted(text)} can't be read as a formula.", error.suggestions
    else:
        if named := [each for each in readings if each.names]:
            return named
        typo = find_typo(readings[0].formula, lexicon) if readings else None
        fault, guesses = f"The referee has no name for {quoted(text)}.", typo.meant if typo else ()
    return f"{fault} Did you mean {' or '.join(guesses[:2])}?" if guesses else fault


def _fits(formula: Formula, named: Candidate, lexicon: LayeredLexicon) -> bool:
    stated = formula.stated
    if isinstance(stated, Bonding) and has_stereo(stated.smiles) and not stated.partial:
        return standard_smiles(smiles_of(named)) == standard_smiles(stated.smiles)
    return is_form_of(formula, named, lexicon.ions)


def _mistake(answer: str, asked: _Asked, lexicon: LayeredLexicon) -> str:
    formula, names = asked
    if any(answer.lower() == name.lower() for name in names):
        return ""
    # The formula shows whether it is an ion or one atom, so sodium will do for Na+.
    meant = meant_by(answer, Subject.IONS if formula.charge else Subject.SYMBOLS, lexicon)
    fitting = [named for named in meant.substances if _fits(formula, named, lexicon)]
    if not fitting or (meant.is_open and len(fitting) < len(meant.substances)):
        mistake = explain_name(meant, formula, names)
    else:
        mistake = loose_wording(meant, formula, fitting[0])
    return mistake and f"{mistake} {is_named(formula, names[0])}"


def mark_name(
    formula: str, answer: str, lexicon: LayeredLexicon, subject: Subject = Subject.SUBSTANCES
) -> Mark:
    """Returns the mark for the name that a pupil gave to a formula."""
    question = _question(formula.strip(), subject, lexicon)
    if isinstance(question, str):
        return unmarked(question)

    def mistake_in(text: str) -> str:
        mistakes = [_mistake(text, asked, lexicon) for asked in question]
        return mistakes[0] if all(mistakes) else ""

    return graded(answer, " or ".join(asked.names[0] for asked in question), mistake_in)
