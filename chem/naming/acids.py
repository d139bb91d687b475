"""Inorganic acids, named after their anions."""

import re
from collections.abc import Iterator

from chem.core.formula import hill_terms, write
from chem.core.ions import Ion, Ions

_OXOANIONS = (
    *("NO3-1", "NO2-1", "N2O2-2", "CO3-2", "OCN-1", "SCN-1", "BO3-3", "BO2-1", "SiO3-2", "SiO4-4"),
    *("SO4-2", "SO3-2", "S2O3-2", "S2O4-2", "S2O6-2", "S2O7-2", "SeO4-2", "SeO3-2", "TeO3-2"),
    *("PO4-3", "PO3-3", "PO3-1", "H2PO2-1", "P2O7-4", "P2O6-4", "P3O10-5", "AsO4-3", "AsO3-3"),
    *("CrO4-2", "Cr2O7-2", "MnO4-1", "MnO4-2", "MoO4-2", "WO4-2", "TcO4-1", "ReO4-1"),
    *(f"{halogen}O{count}-1" for halogen in ("Cl", "Br", "I") for count in ("", 2, 3, 4)),
)
_ENDING = re.compile(r"(ate|ite)(\([IV]+\))?$")
_STEMS = {"sulf": "sulfur", "phosph": "phosphor"}

# The pure compound's name, and then its acid's.
HYDRIDES = {
    "HF": ("hydrogen fluoride", "hydrofluoric acid"),
    "HCl": ("hydrogen chloride", "hydrochloric acid"),
    "HBr": ("hydrogen bromide", "hydrobromic acid"),
    "HI": ("hydrogen iodide", "hydroiodic acid", "hydriodic acid"),
    "HAt": ("hydrogen astatide",),
    "H2S": ("hydrogen sulfide", "hydrosulfuric acid"),
    "H2Se": ("hydrogen selenide", "hydroselenic acid"),
    "H2Te": ("hydrogen telluride", "hydrotelluric acid"),
    "HCN": ("hydrogen cyanide", "hydrocyanic acid"),
    "HN3": ("hydrogen azide", "hydrazoic acid"),
    "H2O": ("water",),
    "H2O2": ("hydrogen peroxide",),
    "NH3": ("ammonia",),
    "PH3": ("phosphine",),
    "AsH3": ("arsine",),
    "SiH4": ("silane",),
}


def acid_name(anion: str) -> str:
    """Returns the name of an oxoanion's acid.

    >>> acid_name("hypochlorite"), acid_name("sulfate(VI)")
    ('hypochlorous acid', 'sulfuric(VI) acid')
    """
    stem, ending, numeral, _ = _ENDING.split(anion)
    stem = next((stem.removesuffix(a) + b for a, b in _STEMS.items() if stem.endswith(a)), stem)
    return f"{stem}{'ic' if ending == 'ate' else 'ous'}{numeral or ''} acid"


def oxoacids(ions: Ions) -> Iterator[tuple[Ion, list[str]]]:
    """Yields each anion with the formulas of its acid, the usual one first."""
    for anion in (ions.listed[reference] for reference in _OXOANIONS if reference in ions.listed):
        # HNCO is not HOCN: where there is carbon, another order is another acid.
        others = () if "C" in dict(anion.composition) else anion.spellings
        yield anion, [_with_hydrogens(text, -anion.charge) for text in (anion.formula, *others)]


def _with_hydrogens(anion: str, added: int) -> str:
    """Returns the acid's formula, with the added hydrogens and any leading ones in one count."""
    (first, count), *rest = terms = hill_terms(anion)
    return write([("H", added + count), *rest] if first == "H" else [("H", added), *terms])
