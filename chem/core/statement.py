"""What typed text says of how its atoms are bonded. Tiles and molecular formulas say nothing."""

from dataclasses import dataclass

SMILES_PREFIX = "SMILES:"  # makes text SMILES, even where it could be a formula


@dataclass(frozen=True, slots=True)
class Bonding:
    """The one structure that the text states."""

    smiles: str  # a Kekulé form with the stereo that was stated, and without isotopes
    by_order: bool = False  # only the order of the atoms tells it, as it would with tiles
    partial: bool = False  # a summed group such as C3H7 fits other structures too
    name: str = ""  # a ring's cis or trans name, which unlike the SMILES fits either hand


@dataclass(frozen=True, slots=True)
class Misbonding:
    """A structure in which an atom has too many bonds, or too few."""

    element: str
    place: int  # among the atoms of that element, from 1; 0 if it is the only one
    hydrogens: int
    made: int  # its bonds, those to hydrogen included
    wanted: int
    bond: int = 0  # the order of a typed bond that it takes part in
    meant: tuple[str, ...] = ()  # texts that mend it, the likeliest first
    backwards: bool = False  # the cause is an end group that is written the wrong way round
    radical: bool = False  # a dot was typed for the electron that makes no bond


@dataclass(frozen=True, slots=True)
class Mixture:
    """Separate molecules, which are not the ions and water of a salt."""


@dataclass(frozen=True, slots=True)
class Unclear:
    """An organic formula that is written in groups, but spells no one structure."""


Statement = Bonding | Misbonding | Mixture | Unclear
