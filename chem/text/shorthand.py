"""Symbols that are no element's: D and T for hydrogen's isotopes, and groups such as Me and Ph."""

import re

from chem.text.edits import Edit

_HYDROGENS = {"D": "[2H]", "T": "[3H]"}
# How each group is written before the atom that holds it, and after.
_GROUPS = {
    "Me": ("CH3", "CH3"),
    "Et": ("C2H5", "C2H5"),
    "Bu": ("C4H9", "C4H9"),
    "Ph": ("C6H5", "C6H5"),
    "nPr": ("CH3CH2CH2", "CH2CH2CH3"),
    "iPr": ("(CH3)2CH", "CH(CH3)2"),
    "nBu": ("CH3CH2CH2CH2", "CH2CH2CH2CH3"),
    "iBu": ("(CH3)2CHCH2", "CH2CH(CH3)2"),
    "sBu": ("CH3CH2CH(CH3)", "CH(CH3)CH2CH3"),
    "tBu": ("(CH3)3C", "C(CH3)3"),
    "Pr": ("C3H7", "C3H7"),
    "Ac": ("CH3CO", "COCH3"),
}
ALSO_ELEMENTS = {"Pr": "propyl", "Ac": "acetyl"}
SYMBOLS = frozenset({"Me", "Et", "Bu", "Ph", *_HYDROGENS})

# A prefix can't be the end of an element's symbol, as in SnBu4 and LiPr.
_SHORTHAND = re.compile(
    r"(?:(?<![A-Z])(?:[ni]-?Pr|[nist]-?Bu)|(?<=O)(?:iPr|tBu)|Me|Et|Bu|Ph|Pr|Ac|[DT](?![a-z]))"
)


def shorthand_edits(text: str, also_elements: bool = False) -> list[Edit]:
    """Returns the edits that write shorthand out. Pr and Ac count only with `also_elements`."""
    edits = []
    for found in _SHORTHAND.finditer(text):
        symbol = found[0].replace("-", "")
        if symbol in _HYDROGENS:
            edits.append(Edit(*found.span(), _HYDROGENS[symbol]))
        elif also_elements or symbol not in ALSO_ELEMENTS:
            group = _GROUPS[symbol][bool(text[: found.start()].strip(" ([{"))]
            counted = re.match(" *[0-9]", text[found.end() :])
            edits.append(Edit(*found.span(), f"({group})" if counted else group))
    return edits
