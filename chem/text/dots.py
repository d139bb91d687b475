"""What a dot means where it joins no hydrate: a decimal point, or an unpaired electron."""

import re
from dataclasses import replace

from chem.core.elements import ELEMENTS
from chem.core.formula import Formula
from chem.core.grammar import FormulaError
from chem.core.statement import Misbonding
from chem.core.substance import Lexicon
from chem.spelling.matching import known_substance
from chem.text.parsing import DECIMAL_COUNT, readable
from chem.text.tidying import lowered


def refuse_decimal(body: str, formula: Formula, lexicon: Lexicon) -> None:
    """Raises FormulaError for a dot between digits, unless it joins substances: CuSO4.5H2O."""

    def is_known(part: str) -> bool:
        found = readable([(part.lstrip("0123456789"), None)])
        return bool(found and known_substance(found[0], lexicon))

    dots, parts = list(re.finditer("[.,·]", body)), formula.written.split("·")
    for dot, left, right in zip(dots, parts, parts[1:], strict=False):
        if re.fullmatch("[0-9][.,][0-9]", lowered(body[max(dot.start() - 1, 0) : dot.end() + 1])):
            # The brackets of (CuSO4.5H2O)2 belong to neither part.
            left = left.lstrip("([") if left.count("(") > left.count(")") else left
            right = re.sub(r"\)[0-9]*$", "", right) if ")" in right and "(" not in right else right
            has_water = re.fullmatch(r"[0-9]+\(?H2O\)?", right) and re.search("[A-Z].*[A-Z]", left)
            if not (has_water or (is_known(left) and is_known(right))):
                advice = "Write · if it joins two substances"
                raise FormulaError(f"{DECIMAL_COUNT}. {advice}", dot.start() + 1)


def without_radical_dot(text: str) -> tuple[str, int]:
    """Returns the text with a space for the dot of ·CH3 or Cl·, and that dot's position or 0."""
    if text.count("·") == 1 and "·" in (text.strip()[0], text[-1]):
        return text.replace("·", " ").rstrip(), text.index("·") + 1
    return text, 0


def as_radical(formula: Formula, position: int) -> Formula:
    """Returns the formula marked as a radical, so that its missing bond is not called a typo.

    Raises FormulaError if the atoms have an even number of electrons.
    """
    protons = sum(ELEMENTS[symbol].number * count for symbol, count in formula.composition)
    if (protons - (formula.charge or 0)) % 2 == 0:
        raise FormulaError("A dot marks an unpaired electron, but these atoms have none", position)
    wrong = formula.stated
    if isinstance(wrong, Misbonding) and wrong.made == wrong.wanted - 1:
        return formula._replace(stated=replace(wrong, meant=(), backwards=False, radical=True))
    return formula
