"""Questions on a formula's name, and on a salt's ions."""

import itertools
import math
from collections.abc import Iterator

from chem.core import grammar
from chem.core.elements import ELEMENTS
from chem.core.formula import Composition, display, signed
from chem.core.ions import Ion, Ions
from chem.core.substance import Kind, Lexicon, Substance
from chem.naming.folding import fold
from chem.naming.reader import read_name
from chem.naming.salts import Salt, spelled_salt
from chem.naming.school import SCHOOL_IONS
from chem.verdicts.verdict import Verdict
from chem.verdicts.word_lists import is_taught
from game.questions.draft import Draft


def _salt(verdict: Verdict, ions: Ions) -> Salt | None:
    return None if verdict.ruling.charge else spelled_salt(grammar.read(verdict.written), ions)


def _ratio(composition: Composition) -> Composition:
    shared = math.gcd(*(count for _, count in composition))
    return tuple((symbol, count // shared) for symbol, count in composition)


def _like_salts(salt: Salt, ions: Ions) -> Iterator[Salt]:
    """Another charge of the metal, a sister anion, or a metal whose symbol starts alike."""
    cation, anion = salt.cation, salt.anion
    common = [ion for ion in ions.listed.values() if ion.standing == "common"]

    def distance(ion: Ion) -> tuple[bool, int]:
        apart = dict(ion.composition).keys() ^ dict(anion.composition).keys()
        return ion.reference not in SCHOOL_IONS, sum(1 if s in "OH" else 4 for s in apart)

    yield from (
        Salt(ion, anion) for ion in common if ion.formula == cation.formula and ion.charge > 0
    )
    sisters = sorted((ion for ion in common if ion.charge < 0 and ion != anion), key=distance)
    yield from (Salt(cation, ion) for ion in sisters[:2])
    initials = {cation.formula[0].lower(), cation.name[0]}
    for ion in common:
        if (
            ion.charge > 0
            and ion.metals
            and ion.reference in SCHOOL_IONS
            and ion.name[0] in initials
        ):
            yield Salt(ion, anion)
    yield from (Salt(cation, ion) for ion in sisters[2:5])


def _like_substances(verdict: Verdict, lexicon: Lexicon) -> list[Substance]:
    """Known neighbours with nearly the same elements. An allotrope or a multiple is too near."""
    atoms = verdict.formula.composition
    elements = dict(atoms).keys()
    found: list[tuple[bool, int, int, Substance]] = []
    for hill in itertools.islice(lexicon.nearest(atoms), 40):
        theirs = grammar.read(hill).composition
        apart = len(elements ^ dict(theirs).keys())
        if _ratio(theirs) != _ratio(atoms) and apart <= 2 and elements & dict(theirs).keys():
            found += [
                (not is_taught(entry, lexicon), apart, len(found), entry)
                for entry in lexicon.entries(hill)[:1]
                if entry.known and bool(entry.charge) == bool(verdict.ruling.charge)
            ]
    return [entry for *_, entry in sorted(found)]


def _may_be_right(name: str, verdict: Verdict, lexicon: Lexicon) -> bool:
    hill = verdict.formula.hill
    own = (fold(text) for entry in lexicon.entries(hill) for text in (entry.name, *entry.synonyms))
    is_its_element = [name] == [ELEMENTS[symbol].name for symbol, _ in verdict.formula.composition]
    read = (grammar.read(named.formula).hill for named in read_name(name, lexicon.ions))
    return is_its_element or fold(name) in own or hill in read or "·" in verdict.written


def on_name(verdict: Verdict, lexicon: Lexicon) -> Draft | None:
    salt = _salt(verdict, lexicon.ions)
    # Nobody is expected to know the name of one isomer of many, or of an invented molecule.
    if not verdict.name or not (
        salt or (verdict.substance and is_taught(verdict.substance, lexicon))
    ):
        return None
    if salt:
        right, wrong = salt.name, [other.name for other in _like_salts(salt, lexicon.ions)]
        cation, anion = (
            f"{display(i.formula, i.charge)} is {i.name}" for i in (salt.cation, salt.anion)
        )
        why = f"A salt is named after its two ions. {cation}, and {anion}."
    else:
        near = _like_substances(verdict, lexicon)[:8]
        right, wrong = verdict.name, [entry.name for entry in near]
        why = f"{verdict.display} is {right}."
        why += "".join(f" Compare {entry.display}, which is {entry.name}." for entry in near[:1])
    misses = [name for name in wrong if not _may_be_right(name, verdict, lexicon)]
    return Draft(f"What is {verdict.display} called?", right, misses, why)


def on_ions(verdict: Verdict, lexicon: Lexicon) -> Draft | None:
    salt = _salt(verdict, lexicon.ions)
    if not salt or not verdict.structure or verdict.structure.kind is not Kind.IONIC:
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
        f"The {anion.name} ion is {display(anion.formula, minus)}. The charges of a salt cancel, "
        f"{total}, so the positive ion is {display(cation.formula, plus)}."
    )
    wrong = [pair(*guess) for guess in guesses if all(guess)]
    return Draft(f"Which ions make up {verdict.display}?", pair(plus, minus), wrong, why)
