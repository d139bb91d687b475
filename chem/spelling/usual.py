"""The spellings that a textbook would print, out of all those that are legal."""

import re

from chem.core import grammar
from chem.core.formula import Formula
from chem.core.ions import Ions
from chem.core.substance import Kind, Substance
from chem.naming.namer import systematic_name

_HALOGEN = "(?:Cl|Br|F|I)"
_ALKYL = r"C[2-9]H(?:5|7|9|1[13579])"
_LINK = rf"(?:CH2|CH(?:{_HALOGEN}|\((?:OH|NH2|CH3)\))?|CO|C|O|NH)"
_GROUP = rf"(?:OH|SH|NH2|NO2|CN|CHO|COOH|CONH2|COCl|{_HALOGEN}|COO(?:CH3|{_ALKYL}))"
# A turned ester, or a chain's end in brackets.
_ODD = r"OOC(?<!COOC)|OCO|CHOO|\(CH3\)[^C]|\(CH3\)Cl"
# A chain from its carbon end to its group, with hydrogens after their atom.
_PLAIN_CHAIN = re.compile(
    rf"(?!.*(?:{_ODD}))(?:CH[23]?{_LINK}*(?:{_GROUP}|CH[23]?)|{_ALKYL}{_GROUP})"
)


def _plain_chains(substance: Substance) -> list[str]:
    texts = (*substance.spellings, *substance.condensed)
    is_molecule = substance.organic and substance.kind is Kind.MOLECULAR and not substance.charge
    return [text for text in texts if is_molecule and _PLAIN_CHAIN.fullmatch(text)]


def is_usual(formula: Formula, substance: Substance, ions: Ions) -> bool:
    """Says whether the order is the substance's own formula, its ions or its plain chain.

    So HOCl and CH3CH2OH are usual, while ClOH, HSH and HCClCH2 are not.
    """
    texts = (substance.formula, *_plain_chains(substance))
    if any(formula.word in grammar.layings(text) for text in texts):
        return True
    if substance.organic or substance.charge:
        return False
    whole = (text for text in substance.spellings if "·" not in text)
    is_attested = any(formula.word in grammar.layings(text) for text in whole)
    return is_attested and systematic_name(formula, ions) is not None


def usual_spelling(substance: Substance) -> str:
    """Returns the formula to teach: a plain chain, where the entry has only a Hill formula."""
    if substance.common or substance.formula != substance.hill:
        return substance.formula
    return max(_plain_chains(substance), key=lambda text: (len(text), text), default=substance.hill)
