"""Reads a formula as people type it: any keyboard, letter case, charge style or state."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from chem import notation
from chem.elements import ELEMENTS, METALS
from chem.formula import Formula, with_charge
from chem.notation import FormulaError
from chem.spelling import spelled
from chem.substance import Lexicon

MAX_TEXT = 1000
MAX_CHARGE = 99

_MOST_CASINGS = 512
_MOST_GUESSED_ATOMS = 2000  # a guess must be a known substance, and each one is laid out in full
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
# Each character is replaced by exactly one, so that errors keep their position.
_LOOKALIKES = {
    **dict.fromkeys("·⋅•∙∘・･‧․*×●◦⸱", "·"),
    **dict.fromkeys("‐‑‒–—―−₋﹣⊖➖", "-"),
    **dict.fromkeys("⊕➕", "+"),
    **dict.fromkeys("¯‾ˉ", "⁻"),
    **dict.fromkeys("#☰", "≡"),
    **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad_~$\"'“”‘’`", " "),
    **dict(zip("АВСЕНІКМОРТХасеіорху", "ABCEHIKMOPTXaceiopxy", strict=True)),  # Cyrillic
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEZHIKMNOPTYXo", strict=True)),  # Greek
    **{"ˆ": "^", "═": "=", "⁄": "/", "。": ".", "【": "[", "】": "]", "½": "½"},
    **{char: char for char in _RAISED},
}
_STATE_WORD = (
    r"(?:aq|s|l|g|cr|liq|gas|solid|liquid|aqueous|ac|v|vap|ppt|molten|alc|sat|conc|dil|dilute"
    r"|concentrated|graphite|diamond|rhombic|monoclinic|white|red|г|ж|т|тв)\.?"
)
_STATE = re.compile(rf"[(\[] *{_STATE_WORD}(?: *, *{_STATE_WORD})? *[)\]] *$|[↑↓] *$| aq *$")
_STRENGTH = re.compile(r"^ *(?:[Cc]onc|[Dd]il|[Cc]oncentrated|[Dd]ilute)(?:\. *| +)(?=[A-Z(])")
_LATEX = re.compile(r"^([ $]*\\(?:ce|mathrm|text)\{)(.*)\}[ $]*$")
_LOUD_STATE = re.compile(r"\( *(?:AQ|Aq|S|L|G) *\) *$")
_MARKUP = re.compile(r"</?su[bp]>|_\{[0-9]+\}")
_LOOSE_WATER = re.compile(r"(?<=[A-Za-z0-9)\]])(?: *[xX:-] *| +)(?=[0-9]+ *H2O)")  # CuSO4 x 5H2O
_OPEN_COUNT = re.compile(r"(?<=[·)\]]) *([nx]) *(?:H2O *)?$")  # Fe2O3·xH2O, (C2H4)n
_STOCK_NUMERAL = re.compile(r"([A-Z][a-z]?) *\((?:I{1,3}|IV|VI{0,3})\)")
_SIGNS = r"(?P<signs>\+{1,8}|-{1,8})"
_PLAIN_CHARGES = [
    re.compile(rf"{before}{body}{after} *$")
    for before, after in ((r"\^? *\(", r"\)"), (r"\^? *\{", r"\}"), (r"[\^/] *", ""))
    for body in (rf"(?P<size>[0-9]*) *{_SIGNS}", r"(?P<signs>[+-]) *(?P<size>[0-9]+)")
] + [
    re.compile(rf"(?<= )(?P<size>[0-9]+) *{_SIGNS} *$"),
    re.compile(r"(?P<signs>[+-]) *(?P<size>[0-9]+) *$"),
    re.compile(rf"(?<![0-9+-])(?P<size>){_SIGNS} *$"),
    re.compile(r"(?P<size>)(?P<signs>\+{2,8}|-{2,8}) *$"),
]
_RAISED_CHARGE = re.compile(rf"\^?[{_RAISED}]*[⁺⁻][{_RAISED}]* *$|[{_RAISED}]+[+-] *$")
_DIGITS_AND_SIGN = re.compile(r"(?P<digits>[0-9]+)(?P<sign>[+-]) *$")
_PART_WATER = re.compile(
    r"[·.] *([0-9]{1,2}\.(?:5|25|75)|[0-9]/[2-4]|[0-9]?½) *(?=(?i:H2O2?|\(H2O2?\)) *$)"
)
_DECIMAL = re.compile(r"[0-9]\.[0-9]+(?:[A-Z][a-z]?[0-9]*)? *(?:$|[.)\]])")


class Reading(NamedTuple):
    formula: Formula
    notice: str = ""  # says what was assumed, where the text was not taken as it stood


def _tidy(text: str) -> str:
    def plain(char: str) -> str:
        folded = _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
        return " " if char.isspace() else folded if len(folded) == 1 else char

    text = _LATEX.sub(lambda found: " " * len(found[1]) + found[2], text)
    text = _STRENGTH.sub(lambda found: " " * len(found[0]), text)
    text = _MARKUP.sub(lambda found: _unmarked(found[0]), text)
    return _LOOSE_WATER.sub(lambda found: "·".ljust(len(found[0])), "".join(map(plain, text)))


def _unmarked(markup: str) -> str:
    return re.sub(r"[^0-9^]", " ", markup.replace("<sup>", "^    "))


def _lowered(text: str) -> str:
    return text.translate(str.maketrans(_RAISED, "0123456789+-"))


def _without_state(text: str) -> str:
    return _LOUD_STATE.sub("", _STATE.sub("", text)).rstrip()


def _charge_readings(text: str, original: str) -> list[tuple[str, int | None]]:
    """The ways to part a formula from its charge. The first is taken if none is known."""
    if raised := _RAISED_CHARGE.search(text):
        text = f"{text[: raised.start()]}^{_lowered(raised[0]).lstrip('^')}"
    for pattern in _PLAIN_CHARGES:
        if found := pattern.search(text):
            size = int(found["size"] or len(found["signs"]))
            if size > MAX_CHARGE:
                raise FormulaError(f"A charge can't be above {MAX_CHARGE}", found.start() + 1)
            return [(text[: found.start()], size if found["signs"][0] == "+" else -size)]
    found = _DIGITS_AND_SIGN.search(text)
    if not found:
        return [(text, None)]
    sign, last = 1 if found["sign"] == "+" else -1, found.end("digits") - 1
    as_count, as_charge = (text[: last + 1], sign), (text[:last], sign * int(text[last]))
    if (original[last] != text[last] and original[last] in "₀₁₂₃₄₅₆₇₈₉") or text[last] == "0":
        return [as_count]
    if found["digits"] == "1":
        return [as_charge]  # Na1+
    stem = text[: found.start()].strip()
    lone = stem.capitalize() in ELEMENTS and (not stem.isupper() or len(stem) == 1)
    if len(found["digits"]) == 1 and (lone or stem.endswith("]")):
        return [as_charge, as_count]  # Fe3+, [AsO4]3-
    if len(found["digits"]) > 1 and text[last] in "234" and not stem.endswith(("C", "H")):
        return [as_charge, as_count]  # SO42-
    return [as_count, as_charge]


def _whole_waters(text: str) -> tuple[str, str]:
    """CaSO4·½H2O becomes 2CaSO4·H2O, since a formula is whole atoms."""
    found = _PART_WATER.search(text)
    if not found or found[1].startswith("0/"):
        return text, ""
    waters = Fraction(found[1].replace("½", ".5"))
    salt, units = text[: found.start()].strip(), waters.denominator
    if units > 1 and re.search("^[0-9]|[·.,]", _lowered(salt)):  # a number in front covers one part
        salt = f"({salt})"
    whole = f"{units if units > 1 else ''}{salt}·{waters.numerator}{text[found.end() :]}"
    whole = re.sub("·1(?=[Hh(][^·]*$)", "·", whole)
    return whole, f"Read as {whole}, so that every atom is whole. The mass is that of this formula."


def _parse(body: str, charge: int | None, most_atoms: int = notation.MAX_ATOMS) -> Formula:
    body = _lowered(body)
    if decimal := _DECIMAL.search(body):
        raise FormulaError("Counts must be whole numbers", decimal.start() + 2)
    if (stock := _STOCK_NUMERAL.search(body)) and stock[1] in METALS:
        message = "A Roman numeral belongs in a name. Leave it out, or write a charge as in Fe^3+"
        raise FormulaError(message, stock.end(1) + 1)
    if spaced := re.search(r"(?<=[0-9]) +[0-9]", body):
        raise FormulaError("Put a dot before this number, or a ^ if it is a charge", spaced.end())
    body = re.sub("[.,]", "·", body)
    if open_count := _OPEN_COUNT.search(body):
        message = f"Put a number in place of '{open_count[1]}', since a formula counts every atom"
        raise FormulaError(message, open_count.start(1) + 1)
    formula = notation.read(body, most_atoms)
    if "·" not in body and (many := re.match(r" *[0-9]+ *", body)):
        message = "A number in front counts molecules, and is no part of the formula"
        raise FormulaError(message, 1, suggestions=(body[many.end() :].strip(),))
    tidy = body.replace(" ", "")
    if re.fullmatch(r"[A-Z][a-z]?(?:·[A-Z][a-z]?)+", tidy):  # tile notation
        tidy = tidy.replace("·", "")
    return formula._replace(charge=charge, typed=tidy)


def _casings(text: str) -> Iterator[str]:
    """Every way to capitalise the letters so that they are all element symbols."""
    # From the end, so that dead ends are never explored.
    endings: list[list[str]] = [[] for _ in text] + [[""], []]
    for at in reversed(range(len(text))):
        heads = [text[at]] if not text[at].isalpha() else []
        heads += [s for n in (1, 2) if (s := text[at : at + n].capitalize()) in ELEMENTS]
        ways = (head + rest for head in dict.fromkeys(heads) for rest in endings[at + len(head)])
        endings[at] = list(itertools.islice(ways, _MOST_CASINGS))
    return iter(endings[0])


def _known(formulas: list[Formula], lexicon: Lexicon) -> list[Formula]:
    """Those that are known substances; of these, the ones in a usual order if any is."""
    known, usual = [], []
    for formula in formulas:
        entries = lexicon.entries(formula.hill)
        if isomers := [e for e in entries if e.known and e.charge == (formula.charge or 0)]:
            known.append(formula)
            if len(known) <= 8 and spelled(formula, isomers):
                usual.append(formula)
    return usual or known


def _is_school_ion(formula: Formula, lexicon: Lexicon) -> bool:
    return any(e.common and e.charge == formula.charge for e in lexicon.entries(formula.hill))


def _readable(bodies: Iterator[tuple[str, int | None]], most_atoms: int) -> list[Formula]:
    formulas = []
    for body, charge in bodies:
        try:
            formulas.append(_parse(body, charge, most_atoms))
        except FormulaError:
            continue
    return formulas


def _texts(formulas: list[Formula]) -> tuple[str, ...]:
    return tuple(with_charge(formula.typed or "", formula.charge or 0) for formula in formulas[:6])


def likely_meanings(text: str, lexicon: Lexicon) -> list[str]:
    """Known formulas that a slip of the keyboard would turn into this text."""
    if len(text) > 40:
        return []
    slips = {text, text.replace("0", "O"), re.sub(r"(?<=[CAT])[I1]", "l", text)}
    slips |= {f"{text[: zero.start()]}O{text[zero.end() :]}" for zero in re.finditer("0", text)}
    casings = {casing for slip in slips for casing in itertools.islice(_casings(slip), 64)}
    guesses = ((casing, None) for casing in sorted(casings - {text}))
    return list(_texts(_known(_readable(guesses, _MOST_GUESSED_ATOMS), lexicon)))


def _is_careless_case(typed: str, meant: str) -> bool:
    """True for h2o, Nacl and NaCL, but not for Ch3OH, whose writer chose each capital."""
    only_raised = all(a == b or a.isupper() for a, b in zip(typed, meant, strict=False))
    return only_raised or typed[1:] == typed[1:].lower()


def _read_body(text: str, original: str, lexicon: Lexicon) -> Reading:
    partings = _charge_readings(text, original)
    parts = [(*_whole_waters(_without_state(body)), charge) for body, charge in partings]
    notice = parts[0][1]
    formulas = _readable(((body, charge) for body, _, charge in parts), notation.MAX_ATOMS)
    if not formulas:
        short = [(body, charge) for body, _, charge in parts if len(body) <= 100]
        casings = ((casing, charge) for body, charge in short for casing in _casings(body))
        known = _known(_readable(casings, _MOST_GUESSED_ATOMS), lexicon)
        typed = text.replace(" ", "")
        if len(known) > 1 or (known and _is_careless_case(typed, known[0].typed or "")):
            formulas, notice = known, notice or f"Read as {_texts(known)[0]}."
        else:
            try:
                _parse(parts[0][0], None)
            except FormulaError as error:
                meanings = _texts(known) or tuple(likely_meanings(parts[0][0].strip(), lexicon))
                error.suggestions = meanings or error.suggestions
                raise
    elif len(formulas) > 1:
        formulas = _known(formulas, lexicon) or formulas[:1]
        notice = notice or f"Read as {_texts(formulas)[0]}." * (not _known(formulas, lexicon))
        at_school = [formula for formula in formulas if _is_school_ion(formula, lexicon)]
        if len(formulas) > len(at_school) == 1 and len(at_school[0].composition) > 1:  # NH2-
            formulas, notice = at_school, notice or f"Read as {_texts(at_school)[0]}."
    if len(formulas) > 1:
        message = "This can be read in more than one way"
        raise FormulaError(message, code="ambiguous_formula", suggestions=_texts(formulas))
    return Reading(formulas[0], notice)


def read_text(text: str, lexicon: Lexicon) -> Reading:
    """Text that is a formula as it stands is never read as another. Raises FormulaError."""
    if len(text) > MAX_TEXT:
        message = f"A formula can have at most {MAX_TEXT:,} characters, not {len(text):,}"
        raise FormulaError(message, code="text_too_long")
    tidy = _tidy(text).rstrip(" .,;?!")
    if not tidy.strip():
        raise FormulaError("There is no formula", 1)
    return _read_body(_without_state(tidy), text, lexicon)
