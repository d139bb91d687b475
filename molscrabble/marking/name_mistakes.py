"""Finds the mistake in a pupil's name: one that means something else, or is loosely worded."""

import re
from contextlib import suppress
from difflib import SequenceMatcher

from cache.shipped.everyday import everyday_names
from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.ions import ROMAN
from chem.naming.binary import IDES
from chem.naming.counting import PREFIXES, STEMS
from chem.naming.folding import fold, respelled
from chem.naming.organic import OrganicNameError, read_organic_name
from chem.text.words import cas_number
from molscrabble.lookup.candidates import Candidate
from molscrabble.lookup.meaning import SYMBOLS, sentence
from molscrabble.lookup.synonyms import is_curated
from molscrabble.marking.forms import has_atoms_of, is_organic, shown_forms
from molscrabble.marking.meanings import Meant

_NO_NAME = "This is not a name."
_COUNT = re.compile(
    rf"\b(?:(?:mon|tetr|pent|hex|hept|oct|dec)(?=ox)|{'|'.join(PREFIXES[1:])})(?=[a-z]{{3}})"
)

_LEAST_LIKENESS = 0.7  # of a misspelt word to the right one
_NUMERAL = re.compile(r"(?<=[a-z]) ?(?:\( ?([ivl,1-8]+) ?\)| ([iv]{1,4}|[1-8])(?= |$))")
_BEFORE_FIGURES = re.compile(r"([a-z]+)[ (\[-]*(?:[0-9]+|one|two|three|four)\b(?![-,] ?[0-9a-z])")
_STEM = re.compile(f"({'|'.join(STEMS[1:13])})(?=an|en|yn|yl|ox|a?-[0-9]|adi)")
_AS_IDES = {ELEMENTS[symbol].name: ide for symbol, ide in (IDES | {"H": "hydride"}).items()}
# What each ending is for.
_ENDINGS = {
    "ide": "an element on its own",
    "ate": "an ion with oxygen",
    "ite": "an ion with less oxygen",
    "ic acid": "the acid of an -ate ion",
    "ous acid": "the acid of an -ite ion",
}
_ORGANIC_ENDINGS = {
    "oic acid": "the COOH group",
    "oate": "an ester or a salt",
    "amine": "an amine group",
    "amide": "the CONH₂ group",
    "ol": "an OH group",
    "al": "the CHO group",
    "one": "a C=O group inside the chain",
    "ane": "single bonds",
    "ene": "a C=C bond",
    "yne": "a C≡C bond",
}


def _plain(name: str) -> str:
    """Returns the name in lower case and IUPAC's spelling, without the word "ion"."""
    return re.sub(" ions?$", "", respelled(name.lower()))


def _is_formula(name: str, formula: Formula) -> bool:
    """Returns whether the answer only repeats the given formula, or is a CAS number."""
    return fold(formula.written) in map(fold, name.split()) or bool(cas_number(name))


def _letters(name: str) -> str:
    return re.sub("[^a-z]", "", name)


def _differ_only_in(part: re.Pattern[str] | str, given: str, right: str) -> bool:
    return _letters(re.sub(part, "", given)) == _letters(re.sub(part, "", right))


def _numeral_mistake(given: str, right: str) -> str:
    own, typed = _NUMERAL.search(right), _NUMERAL.search(given)
    if not _differ_only_in(_NUMERAL, given, right) or not (own or typed):
        return ""
    if not own:
        return "This name takes no numeral."
    word, numeral = right[: own.start()].rpartition(" ")[2], (own[1] or own[2]).upper()
    if typed and (typed[1] or typed[2]).upper() == numeral:
        return f"The numeral goes straight after {word}."
    is_element = word in SYMBOLS and numeral in ROMAN
    state = f": here {word} is +{ROMAN.index(numeral)}" if is_element else ""
    return f"The numeral is {'wrong' if typed else 'missing'}{state}."


def _ending_mistake(given: str, right: str, endings: dict[str, str]) -> str:
    typed, own = (next(filter(name.endswith, endings), "") for name in (given, right))
    stems = [_letters(n.removesuffix(e)) for n, e in ((given, typed), (right, own))]
    if not typed or not own or typed == own or len({s.removesuffix("an") for s in stems}) > 1:
        return ""
    return f"The ending is wrong: -{own} is for {endings[own]}, and -{typed} for {endings[typed]}."


def _inorganic_mistake(given: str, right: str) -> str:
    given, right = _NUMERAL.sub("", given), _NUMERAL.sub("", right)
    words, own = given.split(), right.split()
    if words != own and sorted(words) == sorted(own):
        return "The words are in the wrong order: the positive part is named first."
    if _letters(given) != _letters(right) and _differ_only_in(_COUNT, given, right):
        surplus = len(_COUNT.findall(given)) - len(_COUNT.findall(right))
        if surplus > 0:
            return "It has a prefix, such as di- or tri-, that this name does not take."
        return f"A prefix is {'missing' if surplus else 'wrong'}: di-, tri- and so on give numbers."
    last, own_last = (_COUNT.sub("", name.rpartition(" ")[2]) for name in (given, right))
    if _AS_IDES.get(last) == own_last:
        return f"As the negative part, {last} changes its ending to -ide."
    return _ending_mistake(given, right, _ENDINGS)


def _stem_mistake(given: str, right: str) -> str:
    stems, own = _STEM.findall(given), _STEM.findall(right)
    if stems == own or len(stems) != len(own) or not _differ_only_in(_STEM, given, right):
        return ""
    if sorted(stems) == sorted(own):
        return "The stems are the wrong way round."
    typed, wanted = next(pair for pair in zip(stems, own, strict=True) if pair[0] != pair[1])
    count = STEMS.index(wanted)
    atoms = f"{count} carbon atom{'s' if count > 1 else ''}"
    return f"The stem is wrong: {wanted}- is for {atoms}, and {typed}- for {STEMS.index(typed)}."


def _organic_mistake(given: str, right: str) -> str:
    if not _STEM.search(right) and "benz" not in right and "phen" not in right:
        return ""
    if _letters(given) == _letters(right):
        typed, own = re.findall("[0-9]+", given), re.findall("[0-9]+", right)
        if len(typed) < len(own):
            return "A number is missing: it says which carbon atom a group or bond is on."
        return "A number is wrong: count along the chain again." if typed != own else ""
    if _differ_only_in(r"^(?:cis|trans|\(?[ezrs]\)?)-", given, right):
        return "The stereo prefix, such as cis, trans, E or Z, is missing or wrong."
    if _differ_only_in("di|tri|tetra", given, right):
        return "A prefix is missing or wrong: di-, tri- and tetra- count groups that are alike."
    return _stem_mistake(given, right) or _ending_mistake(given, right, _ORGANIC_ENDINGS)


def _misspelling(given: str, right: str) -> str:
    words, own = (_NUMERAL.sub("", name).split() for name in (given, right))
    pairs = [(a, b) for a, b in zip(words, own, strict=False) if a != b]
    is_near = all(SequenceMatcher(None, *pair).ratio() >= _LEAST_LIKENESS for pair in pairs)
    if len(words) != len(own) or not pairs or not is_near:
        return ""
    return f"The spelling is wrong: {', and '.join(f'“{a}” should be “{b}”' for a, b in pairs)}."


def explain_name(meant: Meant, formula: Formula, names: list[str]) -> str:
    """Returns the mistake in a name that does not mean the formula's substance."""
    if _is_formula(meant.name, formula):
        return _NO_NAME
    given, rights = _plain(meant.name), [_plain(name) for name in names]
    finders = [_numeral_mistake, _organic_mistake, _inorganic_mistake]
    if not meant.substances and not meant.note:
        finders.append(_misspelling)
    if mistake := next(filter(None, (find(given, r) for find in finders for r in rights)), ""):
        return mistake
    if not meant.substances:
        return meant.note or "This is not its name."
    if all(has_atoms_of(formula, each) for each in meant.substances):
        return sentence(f"{meant.name} has the same atoms, but they are joined in another way")
    return sentence(f"{meant.name} is {shown_forms(meant.substances)}")


def _forgiven_spelling(name: str, named: Candidate) -> str:
    if re.search(r"phosphorous(?![ (iv)]*acid)", name):
        return "The spelling is wrong: the element is phosphorus."
    words = _BEFORE_FIGURES.findall(name) if not named.formula.isotopes else ()
    if any(word in SYMBOLS or word.endswith("ate") for word in words):
        return "The numeral is written in Roman figures, in brackets."
    if named.charge < 0 and name in SYMBOLS:
        return f"As a negative ion, {name} changes its ending to -ide."
    return ""


def _broken_rule(meant: Meant, named: Candidate) -> str:
    if is_organic(named):
        with suppress(OrganicNameError):
            for found in read_organic_name(meant.name)[:1]:
                return found.fault.partition(". ")[2]
        return ""
    name, own = _plain(meant.name), _plain(named.name)
    if named.formula.has_metal and len(_COUNT.findall(name)) > len(_COUNT.findall(own)):
        return "A salt's name does not count its ions with prefixes such as di- and tri-."
    if name.startswith("mon") and not own.startswith("mon"):
        return "The first element never takes the prefix mono-."
    return ""


def loose_wording(meant: Meant, formula: Formula, named: Candidate) -> str:
    """Returns the mistake in a name that a lookup forgives but a teacher would not, or ""."""
    name, key, entry = _plain(meant.name), fold(meant.name), named.entry
    if _is_formula(meant.name, formula):
        return _NO_NAME
    if mistake := _forgiven_spelling(name, named):
        return mistake
    own = (entry.name, *(s for s in entry.synonyms if is_curated(s, entry))) if entry else ()
    is_own = key in map(fold, own)
    if name not in SYMBOLS and (row := everyday_names().get(key)):
        # Its note says how the thing differs from the substance: limestone "is mostly" CaCO3.
        is_same = not row.note or ("means" in row.note and "though" not in row.note)
        if (is_same or "solution" in name) if row.single else is_own:
            return ""
        return f"Give the chemical name. {meant.note}".strip()
    return "" if is_own else _broken_rule(meant, named)
