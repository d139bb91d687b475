"""The list of a formula's isomers as JSON."""

from chem.bonding.portable import portable_smiles
from chem.core.formula import Formula, display
from chem.core.substance import Lexicon
from chem.verdicts.isomers import Isomer
from chem.verdicts.listing import Way, is_exhaustive, list_isomers
from molscrabble.bodies.structures import structure_body
from molscrabble.bodies.verdicts import sketch_url
from molscrabble.schemas.ways import StereoisomerBody, WayBody, WaysBody

_MOST_DRAWN = 750  # atoms in all the structures of one answer, unless the list can be complete


def _way_body(way: Way, formula: Formula, organic: bool, root: str) -> WayBody:
    isomer, charge = way.isomer, formula.charge or 0

    def sketch(drawn: Isomer) -> str:
        return root + sketch_url(formula, charge, drawn.species, organic, drawn.known)

    def stereoisomer(drawn: Isomer) -> StereoisomerBody:
        assert drawn.name and drawn.structure
        smiles = portable_smiles(drawn.structure.smiles)
        return {
            "name": drawn.name,
            "species": drawn.species,
            "smiles": smiles,
            "sketch": sketch(drawn),
        }

    assert isomer.structure
    return {
        **structure_body(isomer.structure, sketch(isomer)),
        "formula": isomer.written,
        "display": display(isomer.written, charge),
        "name": isomer.name,
        "species": isomer.species,
        "known": isomer.known,
        "stereoisomers": list(map(stereoisomer, way.stereoisomers)),
    }


def ways_body(formula: Formula, organic: bool, limit: int, lexicon: Lexicon, root: str) -> WaysBody:
    """The ways in which the atoms can bond. A large formula gets fewer, to bound the work."""
    if limit * formula.size > _MOST_DRAWN and not is_exhaustive(formula, lexicon):
        limit = _MOST_DRAWN // formula.size
    ways, complete = list_isomers(formula, organic, lexicon, limit)
    items = [_way_body(way, formula, organic, root) for way in ways]
    return {"items": items, "complete": complete}
