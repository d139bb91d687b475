"""Questions on a formula's name, and on a salt's ions."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import Composition, display, signed
from chem.core.ions import Ion, Ions
from chem.core.stereo import without_stereo
from chem.core.substance import Lexicon, Substance
from chem.naming.folding import fold
from chem.naming.namer import as_ion
from chem.naming.organic import organic_name
from chem.naming.reader import read_name
from chem.naming.salts import Salt
from chem.naming.school import SCHOOL_IONS, SENIOR_IONS
from chem.verdicts.judgement import Judgement
from chem.verdicts.word_lists import is_taught
from game.questions.syllabus import Draft, is_ionic, is_textbook, textbook_salt


def _ratio(composition: Composition) -> Composition:
    shared = math.gcd(*(count for _, count in composition))
    return tuple((symbol, count // shared) for symbol, count in composition)


def _without_water(composition: Composition) -> Composition:
    """Returns the atoms less all the H₂O that they hold, so that NH₄OH compares equal to NH₃."""
    counts = Counter(dict(composition))
    waters = min(counts["H"] // 2, counts["O"])
    return tuple((counts - Counter(H=2 * waters, O=waters)).items())


def _goes_by(anion: Ion, other: Ion) -> bool:
    """Tells whether some books give `anion` the name of `other`, as in "sodium phosphate"."""
    is_numbered = any(name.startswith(f"{other.name}(") for name in anion.synonyms)
    basicity = dict(anion.composition).get("H", 0) - anion.charge
    is_acid_salt = basicity > 2 and anion.name.endswith(other.name)
    return is_acid_salt or (is_numbered and anion.reference not in SCHOOL_IONS)


def _like_salts(salt: Salt, ions: Ions) -> Iterator[Salt]:
    """Yields salts to mistake for this one: with another charge, a like anion or a like metal."""
    cation, anion = salt.cation, salt.anion
    common = [ion for ion in ions.listed.values() if ion.reference in SENIOR_IONS]

    def distance(ion: Ion) -> tuple[bool, int]:
        apart = dict(ion.composition).keys() ^ dict(anion.composition).keys()
        return ion.reference not in SCHOOL_IONS, sum(1 if s in "OH" else 4 for s in apart)

    yield from (
        Salt(ion, anion) for ion in common if ion.formula == cation.formula and ion.charge > 0
    )
    others = (ion for ion in common if ion.charge < 0 and ion != anion)
    sisters = sorted((ion for ion in others if not _goes_by(anion, ion)), key=distance)
    yield from (Salt(cation, ion) for ion in sisters[:2])
    initials = {cation.formula[0].lower(), cation.name[0]}
    metals = (ion for ion in common if ion.charge > 0 and ion.metals and ion.name[0] in initials)
    yield from (Salt(ion, anion) for ion in metals if ion.reference in SCHOOL_IONS)
    yield from (Salt(cation, ion) for ion in sisters[2:5])


def _like_substances(verdict: Judgement, lexicon: Lexicon) -> list[Substance]:
    """Returns textbook substances with nearly the same elements, but no allotrope or multiple."""
    atoms = verdict.formula.composition
    elements = dict(atoms).keys()
    found: list[tuple[bool, int, int, Substance]] = []
    for hill in itertools.islice(lexicon.nearest(atoms), 40):
        theirs = grammar.read(hill).composition
        apart = len(elements ^ dict(theirs).keys())
        is_same = _ratio(theirs) == _ratio(atoms) or _without_water(theirs) == _without_water(atoms)
        if not is_same and apart <= 2 and elements & dict(theirs).keys():
            found += [
                (not is_taught(entry, lexicon), apart, len(found), entry)
                for entry in lexicon.entries(hill)[:1]
                if is_textbook(entry, lexicon) and bool(entry.charge) == bool(verdict.ruling.charge)
            ]
    return [entry for *_, entry in sorted(found)]


def _may_be_right(name: str, verdict: Judgement, lexicon: Lexicon) -> bool:
    hill, atoms = verdict.formula.hill, verdict.formula.composition
    own = (fold(text) for entry in lexicon.entries(hill) for text in (entry.name, *entry.synonyms))
    is_its_element = [name] == [ELEMENTS[symbol].name for symbol, _ in atoms]
    read = (grammar.read(named.formula).composition for named in read_name(name, lexicon.ions))
    return is_its_element or fold(name) in own or _ratio(atoms) in map(_ratio, read)


def _school_name(substance: Substance) -> str:
    """Returns the name that schools use, such as ethanoic acid, without cis or trans."""
    if substance.charge:
        return as_ion(substance.name)
    is_organic = substance.organic and substance.smiles
    return (is_organic and organic_name(without_stereo(substance.smiles))) or substance.name


def _on_salt_name(salt: Salt, verdict: Judgement, ions: Ions) -> Draft:
    cation, anion = (display(ion.formula, ion.charge) for ion in (salt.cation, salt.anion))
    made = "it is made of" if is_ionic(salt, verdict) else "it is named as if it were made of"
    why = f"{verdict.display} is {salt.name}: {made} {cation} and {anion} ions."
    wrong = [other.name for other in _like_salts(salt, ions)]
    return Draft(f"What is {verdict.display} called?", salt.name, wrong, why)


def _on_substance_name(substance: Substance, verdict: Judgement, lexicon: Lexicon) -> Draft:
    right, near = _school_name(substance), _like_substances(verdict, lexicon)[:8]
    if substance.organic and verdict.records.isomers:  # the formula may be theirs as well
        text = f"Which of these can be written {verdict.display}?"
        why = f"Of these, only {right} can be written {verdict.display}."
    else:
        text = f"What is {verdict.display} called?"
        why = f"{verdict.display} is {'the ' * bool(substance.charge)}{right}."
    if substance.name not in right and right not in substance.name:
        why += f" It is also called {substance.name}."
    why += "".join(f" Compare {e.display}, which is {_school_name(e)}." for e in near[:1])
    return Draft(text, right, list(map(_school_name, near)), why)


def on_name(verdict: Judgement, lexicon: Lexicon) -> Draft | None:
    substance = verdict.substance
    if salt := textbook_salt(verdict, lexicon):
        draft = _on_salt_name(salt, verdict, lexicon.ions)
    # Nobody is expected to know the name of a rare substance, or of an invented molecule.
    elif substance and is_taught(substance, lexicon) and "·" not in verdict.written:
        draft = _on_substance_name(substance, verdict, lexicon)
    else:
        return None
    return replace(draft, wrong=[n for n in draft.wrong if not _may_be_right(n, verdict, lexicon)])


def on_ions(verdict: Judgement, lexicon: Lexicon) -> Draft | None:
    salt = textbook_salt(verdict, lexicon)
    if not salt or not is_ionic(salt, verdict):
        return None
    cation, anion = salt.cation, salt.anion
    (cations, anions), plus, minus = salt.ratio, cation.charge, anion.charge

    def pair(first: int, second: int) -> str:
        return f"{display(cation.formula, first)} and {display(anion.formula, second)}"

    # Subscripts taken for charges, signs swapped, and a charge that is out by one.
    guesses = [(cations, -anions), (-plus, -minus), (plus + 1, minus), (plus, minus - 1)]
    guesses += [(plus - 1, minus), (plus, minus + 1)]
    total = f"{cations} × ({signed(plus)}) + {anions} × ({signed(minus)}) = 0"
    why = (
        f"{verdict.display} is made of {pair(plus, minus)}. The {anion.name} ion is "
        f"{display(anion.formula, minus)}, and the charges of a salt cancel: {total}."
    )
    wrong = [pair(*guess) for guess in guesses if all(guess)]
    return Draft(f"Which ions make up {verdict.display}?", pair(plus, minus), wrong, why)
