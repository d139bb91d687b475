"""The working of a molar mass, as JSON."""

from chem.core.masses import Weighing
from molscrabble.schemas.composition import ShareBody


def composition_body(weighing: Weighing) -> list[ShareBody]:
    rows = []
    for element, mass_number, atoms, atomic_mass, subtotal, percent in weighing.shares:
        row: ShareBody = {
            "element": element,
            "count": atoms,
            "mass_percent": percent,
            "atomic_mass": atomic_mass,
            "subtotal": subtotal,
        }
        if mass_number:
            row["mass_number"] = mass_number
        rows.append(row)
    return rows
