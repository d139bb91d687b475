"""Tells a chemical name from a catalogue code, and restores the capitals that PubChem lost."""

import re

from chem.core.elements import ELEMENTS
from chem.core.formula import Composition
from chem.naming.folding import GREEK_LETTERS, respelled

_CODE = re.compile(
    r"""[0-9]{3,} | [0-9]-[0-9]{2}-[0-9] | \b[a-z]{1,3}[0-9] | [a-z][ -]*[0-9]+[a-z]?$  # numbers
    | [;_:?%&/@=<>*$^] | \.[a-z] | ,[ ] | -$ | ^.{0,3}$  # inverted, cut short
    | [ ][a-z]{1,3}$(?<!red)(?<!oil)(?<!gas)  # fragments
    | \[[a-z -]{3,}\] | [ ]\([a-z0-9 ]+\)$ | \([0-9]ci  # [german], (van), (9ci)
    | \b(?:agn-pc|schembl|chembl|chebi|unii|einecs|nsc|akos|dtxsid|mfcd|hsdb|ccris|brn|fema|c\.i)\b
    | \b(?:solution|grade|standard|reagent|mixture|polymer|homopolymer|compd|technical)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_CAPITALS = re.compile(
    r"""(?<![a-z]) (?: dl | [dl] | s(?!-(?:butyl|triaz|collid)) ) (?=-)  # D-glucose, S-methyl
    | (?<![a-z]) [nosp] (?='|[0-9]*,[nosp]\b) | (?<=[nosp0-9'],) [nosp]\b | (?<=[0-9]-) o(?=-)
    | (?<=[0-9(,]) [rsez] (?=[,)]) | (?<=[0-9]) h (?=[-,)])  # (2R,3E) and 1H-indole
    | (?<=\() (?:i{1,3}|iv|vi{0,3}) (?=\))""",
    re.VERBOSE,
)
# n- and o- are "normal" and "ortho", unless the name has a nitrogen or an oxygen to point at.
_LOCANTS = (
    (
        "n",
        re.compile(
            r"^(?!n-[a-z]+ylamine$).*(?:am[im]|imi|anil|urea|az|oxide|nitros|carbam|ine\b|one$)"
        ),
    ),
    ("o", re.compile(r"thioate|hydroxylamine|oxime|isourea|serine|tyrosine|carnitine")),
)
_MACHINE_WORDS = {
    "oxidanylidene": "oxo",
    "oxidanyl": "hydroxy",
    "azanyl": "amino",
    "chloranyl": "chloro",
    "bromanyl": "bromo",
    "fluoranyl": "fluoro",
    "iodanyl": "iodo",
}
_STEMS = {
    **{element.name: symbol for symbol, element in ELEMENTS.items() if len(element.name) > 3},
    **{"fluor(?:ide|o)": "F", "chlor(?:ide|ate|ite|o)": "Cl", "brom(?:ide|ate|o)": "Br"},
    **{"iod(?:ide|ate|o)": "I", "sulf(?:ide|ate|ite)": "S", "nitr(?:ide|ate|ite)": "N"},
    **{"phosph(?:ide|ate|ite)": "P", "oxide": "O", "hydr(?:ide|ate)": "H", "ammonium": "N"},
    **{"carb(?:ide|onate)": "C", "silic(?:ide|ate)": "Si", "selen(?:ide|ate|ite)": "Se"},
}
_PROMISE = re.compile(f"(?:mono|di|tri|tetra|penta|hexa)?(?:({')|('.join(_STEMS)}))")
_PROMISED = list(_STEMS.values())
_WORD = re.compile(r"\b[a-z]+")


def is_name(text: str) -> bool:
    """Tells whether the text is a chemical name, and no code or fragment of one.

    >>> [is_name(text) for text in ("2-butanol", "7440-21-3", "SCHEMBL123", "ethane, chloro-")]
    [True, False, False, False]
    """
    return text.isascii() and text.isprintable() and len(text) <= 120 and not _CODE.search(text)


def tidy_name(name: str) -> str:
    """Returns the name with a chemist's capitals and IUPAC's spelling.

    >>> tidy_name("n,n-dimethyl-1h-indole"), tidy_name("P-Xylene"), tidy_name("iron(ii) sulphate")
    ('N,N-dimethyl-1H-indole', 'p-xylene', 'iron(II) sulfate')
    """
    name = respelled(name.lower().strip().replace(" (i", "(i"))
    name = re.sub(
        r"^((?:di|tri|tetra)?(?:sodium|potassium|lithium|calcium|magnesium));(?!.*;)", r"\1 ", name
    )
    name = re.sub(r"\.(alpha|beta|gamma|delta|omega)\.", r"\1", name.translate(GREEK_LETTERS))
    for machine, usual in _MACHINE_WORDS.items():
        name = re.sub(rf"{machine}(?!idene|idyne)-?(?=[a-z])|{machine}(?!id)", usual, name)
    for greek, prefix in (("bis", "di"), ("tris", "tri"), ("tetrakis", "tetra")):
        name = re.sub(
            rf"{greek}\((hydroxy|amino|chloro|bromo|fluoro|iodo|oxo)\)", rf"{prefix}\1", name
        )
    name = _CAPITALS.sub(lambda found: found[0].upper(), name)
    for letter, has_atom in _LOCANTS:
        if has_atom.search(name):
            name = re.sub(rf"(?<![a-z]){letter}(?=[0-9]?-)", letter.upper(), name)
    return name


def missing_element(name: str, composition: Composition) -> str | None:
    """Returns an element that the name speaks of and the formula lacks, or None."""
    words = filter(None, map(_PROMISE.fullmatch, _WORD.findall(name.lower())))
    promised = (_PROMISED[(word.lastindex or 0) - 1] for word in words)
    return next((symbol for symbol in promised if symbol not in dict(composition)), None)
