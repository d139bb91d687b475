"""Clears away what keyboards, markup and state symbols add to a formula."""

import re
import unicodedata
from fractions import Fraction

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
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
    **{char: char for char in RAISED},
}
_STATE_WORD = (
    r"(?:aq|s|l|g|cr|liq|gas|solid|liquid|aqueous|ac|v|vap|ppt|molten|alc|sat|conc|dil|dilute"
    r"|concentrated|graphite|diamond|rhombic|monoclinic|white|red|г|ж|т|тв)\.?"
)
_STATE = re.compile(rf"[(\[] *{_STATE_WORD}(?: *, *{_STATE_WORD})? *[)\]] *$|[↑↓] *$| aq *$")
AQUEOUS = re.compile(r"(?:[(\[] *(?:aq|aqueous)\.? *[)\]]| aq) *$", re.IGNORECASE)
_STRENGTH = re.compile(r"^ *(?:[Cc]onc|[Dd]il|[Cc]oncentrated|[Dd]ilute)(?:\. *| +)(?=[A-Z(])")
_LATEX = re.compile(r"^([ $]*\\(?:ce|mathrm|text)\{)(.*)\}[ $]*$")
_LOUD_STATE = re.compile(r"\( *(?:AQ|Aq|S|L|G) *\) *$")
_MARKUP = re.compile(r"</?su[bp]>|_\{[0-9]+\}")
_LOOSE_WATER = re.compile(r"(?<=[A-Za-z0-9)\]])(?: *[xX:-] *| +)(?=[0-9]+ *H2O)")  # CuSO4 x 5H2O
_PART_WATER = re.compile(
    r"[·.] *([0-9]{1,2}\.(?:5|25|75)|[0-9]/[2-4]|[0-9]?½) *(?=(?i:H2O2?|\(H2O2?\)) *$)"
)


def tidy(text: str) -> str:
    def plain(char: str) -> str:
        folded = _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
        return " " if char.isspace() else folded if len(folded) == 1 else char

    text = _LATEX.sub(lambda found: " " * len(found[1]) + found[2], text)
    text = _STRENGTH.sub(lambda found: " " * len(found[0]), text)
    text = text.replace("<sup>", "^    ")
    text = _MARKUP.sub(lambda found: re.sub("[^0-9]", " ", found[0]), text)
    return _LOOSE_WATER.sub(lambda found: "·".ljust(len(found[0])), "".join(map(plain, text)))


def lowered(text: str) -> str:
    return text.translate(str.maketrans(RAISED, "0123456789+-"))


def without_state(text: str) -> str:
    return _LOUD_STATE.sub("", _STATE.sub("", text)).rstrip()


def whole_waters(text: str) -> tuple[str, str]:
    """Returns a hydrate with whole waters, and a notice: CaSO4·½H2O becomes 2CaSO4·H2O."""
    found = _PART_WATER.search(text)
    if not found or found[1].startswith("0/"):
        return text, ""
    waters = Fraction(found[1].replace("½", ".5"))
    salt, units = text[: found.start()].strip(), waters.denominator
    if units > 1 and re.search("^[0-9]|[·.,]", lowered(salt)):  # a number in front covers one part
        salt = f"({salt})"
    whole = f"{units if units > 1 else ''}{salt}·{waters.numerator}{text[found.end() :]}"
    whole = re.sub("·1(?=[Hh(][^·]*$)", "·", whole)
    return whole, f"Read as {whole}, so that every atom is whole. The mass is that of this formula."
