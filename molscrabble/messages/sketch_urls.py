"""The URLs that draw a verdict's structure again."""

from urllib.parse import quote

from chem.core.formula import Formula, as_laid, with_charge
from chem.core.statement import SMILES_PREFIX, Bonding
from chem.core.substance import species_id
from chem.verdicts.judgement import Hypothetical, Judgement


def isomer_url(formula: Formula, charge: int, species: str, organic: bool, listed: bool) -> str:
    """Returns the URL of one isomer: by its id if it is listed, else by the order of its atoms."""
    plain = listed or species == species_id(formula.hill, charge)
    text = quote(with_charge(formula.hill if plain else as_laid(formula.word), charge), safe="")
    variants = "&variants=organic" if organic and not listed else ""
    return f"/v1/formulas/{text}/sketch.svg?mode=theory{variants}&species={species}"


def _typed_url(formula: Formula, written: str, charge: int) -> str:
    """Returns the URL of a stated structure, or of one with isotopes, which no id brings back."""
    if isinstance(formula.stated, Bonding) and (formula.labelled_smiles or not formula.isotopes):
        text = SMILES_PREFIX + (formula.labelled_smiles or formula.stated.smiles)
    else:
        text = with_charge(formula.labelled or written, charge)
    species = f"&species={formula.species}" if formula.species else ""
    return f"/v1/formulas/{quote(text, safe='')}/sketch.svg?mode=theory{species}"


def sketch_url(judgement: Judgement) -> str:
    formula, ruling = judgement.formula, judgement.ruling
    is_known = judgement.substance is not None
    if formula.stated or formula.isotopes:
        return _typed_url(formula, judgement.written, ruling.charge)
    if ruling.code == "on_list" and not is_known:  # Theory Mode alone might not draw it
        text = quote(judgement.written, safe="")
        return f"/v1/formulas/{text}/sketch.svg?word_list=school&allowed={text}"
    organic = isinstance(judgement, Hypothetical) and judgement.organic
    return isomer_url(formula, ruling.charge, judgement.species, organic, is_known)
