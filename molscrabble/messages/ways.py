"""The ways in which a formula's atoms can bond."""

from chem.bonding.portable import portable_smiles
from chem.core.formula import Formula, display
from chem.core.substance import Lexicon
from chem.verdicts.isomers import Isomer
from chem.verdicts.listing import Way, is_exhaustive, list_isomers
from molscrabble.messages.common import Message
from molscrabble.messages.sketch_urls import isomer_url
from molscrabble.messages.structures import StructureBody

_MOST_DRAWN = 750  # atoms in all the structures of one answer, unless the list can be complete


class StereoisomerBody(Message, frozen=True):
    """A known substance that differs from its parent only in how its atoms lie in space."""

    name: str
    """Its name."""
    species: str
    """Its id."""
    smiles: str
    """Its structure, with the stereo that the lexicon has for it."""
    sketch: str
    """The URL of its sketch."""


class WayBody(StructureBody, frozen=True):
    """One constitutional isomer, drawn and named without stereo."""

    formula: str
    """How this isomer is written."""
    display: str
    """`formula` with Unicode subscripts and its charge."""
    name: str | None
    """Its name, if it has one."""
    species: str
    """Its id."""
    known: bool
    """Whether it, or a stereoisomer of it, is a known substance. Any other is hypothetical."""
    stereoisomers: list[StereoisomerBody]
    """Those that the lexicon knows, such as cis and trans, or R and S. There may be others."""


class WaysBody(Message, frozen=True):
    items: list[WayBody]
    """What the text spells, then the known isomers, then the others by plausibility."""
    complete: bool
    """Whether these are all: the known isomers, and each structure at the lowest usual valencies
    that give any. False if `limit` or the bound on work cut the list, and for an ion or a network.
    """


def _way(way: Way, formula: Formula, organic: bool, root: str) -> WayBody:
    isomer, charge = way.isomer, formula.charge or 0

    def sketch(drawn: Isomer) -> str:
        return root + isomer_url(formula, charge, drawn.species, organic, drawn.known)

    def stereoisomer(drawn: Isomer) -> StereoisomerBody:
        assert drawn.name and drawn.structure
        smiles = portable_smiles(drawn.structure.smiles)
        return StereoisomerBody(
            name=drawn.name, species=drawn.species, smiles=smiles, sketch=sketch(drawn)
        )

    assert isomer.structure
    return WayBody(
        **dict(StructureBody.of(isomer.structure, sketch(isomer))),
        formula=isomer.written,
        display=display(isomer.written, charge),
        name=isomer.name,
        species=isomer.species,
        known=isomer.known,
        stereoisomers=list(map(stereoisomer, way.stereoisomers)),
    )


def list_ways(formula: Formula, organic: bool, limit: int, lexicon: Lexicon, root: str) -> WaysBody:
    """Returns the ways that the atoms can bond: fewer for a large formula, to bound the work."""
    if limit * formula.size > _MOST_DRAWN and not is_exhaustive(formula, lexicon):
        limit = _MOST_DRAWN // formula.size
    ways, complete = list_isomers(formula, organic, lexicon, limit)
    return WaysBody(items=[_way(way, formula, organic, root) for way in ways], complete=complete)
