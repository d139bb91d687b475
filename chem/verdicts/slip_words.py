"""A pupil's slip with a salt, in the words that a teacher would use."""

from chem.core.elements import ELEMENTS
from chem.core.formula import display, signed
from chem.core.ions import Ion
from chem.naming.slips import Mistake, Slip


def _shown(ion: Ion) -> str:
    return display(ion.formula, ion.charge)


def right_forms(slip: Slip) -> str:
    """Returns the right formula, with one clause for each charge of the metal."""
    clauses = " and ".join(f"{salt.name} is {display(salt.formula)}" for salt in slip.meant)
    return f"{clauses[0].upper()}{clauses[1:]}."


def _ions(slip: Slip) -> str:
    cation, anion = slip.meant[0].cation, slip.meant[0].anion
    name = ELEMENTS[cation.formula].name if cation.formula in ELEMENTS else cation.name
    cations = sorted((salt.cation for salt in slip.meant), key=lambda ion: ion.charge)
    charged = " or ".join(map(_shown, cations))
    charged = f"usually {charged}" if slip.rare_state else charged
    return f"{name.capitalize()} is {charged}, and {anion.name} is {_shown(anion)}."


def ion_sum(slip: Slip) -> str:
    """Returns the sum of the charges of the ions as they were written."""
    cation, anion = slip.meant[0].cation, slip.meant[0].anion
    terms = f"{signed(slip.cations * cation.charge)} − {-slip.anions * anion.charge}"
    ions = f"{slip.cations} × {_shown(cation)} and {slip.anions} × {_shown(anion)}"
    return f"{ions} give {terms} = {signed(slip.total)}, so the charges don't cancel"


def explain_slip(slip: Slip) -> list[str]:
    salt = slip.meant[0]
    cations, anions = salt.ratio
    unknown = "and the lexicon has no such known compound"
    match slip.mistake:
        case Mistake.RATIO if slip.rare_state:
            why = f"This ratio would need the metal at {signed(slip.rare_state)}, {unknown}."
        case Mistake.RATIO if slip.rival:
            why = f"This ratio would be {slip.rival.name}, {unknown}."
        case Mistake.RATIO:
            why = f"Here {ion_sum(slip)}."
        case Mistake.UNSIMPLIFIED:
            ratios = f"{slip.cations} to {slip.anions} is {cations} to {anions}"
            why = f"The charges cancel, but a salt is written in its simplest ratio: {ratios}."
        case Mistake.BRACKETS:
            counted = ((salt.cation, cations), (salt.anion, anions))
            ion, count = next((i, n) for i, n in counted if n > 1 and i.formula not in ELEMENTS)
            why = f"It takes {count} whole {ion.name} ions, so they need brackets."
            why += " Without them, the number counts only the last atom."
    order = ["The positive ion is written first."] if slip.reversed else []
    return [_ions(slip), why, *order, right_forms(slip)]
