"""The list of a formula's isomers as JSON."""

import itertools

from chem.core.formula import Formula, display
from chem.core.substance import Lexicon
from chem.verdicts.isomers import Isomer, isomers
from molscrabble.bodies.structures import structure_body
from molscrabble.bodies.verdicts import sketch_url
from molscrabble.schemas.ways import WayBody, WaysBody

_MOST_DRAWN = 750  # atoms in all the structures of one answer


def _way_body(way: Isomer, formula: Formula, organic: bool, root: str) -> WayBody:
    assert way.structure
    charge = formula.charge or 0
    sketch = root + sketch_url(formula, charge, way.species, organic, way.known)
    return {
        **structure_body(way.structure, sketch),
        "formula": way.written,
        "display": display(way.written, charge),
        "name": way.name,
        "species": way.species,
        "known": way.known,
    }


def ways_body(formula: Formula, organic: bool, limit: int, lexicon: Lexicon, root: str) -> WaysBody:
    """The ways in which the atoms can bond. A large formula gets fewer, to bound the work."""
    limit = min(limit, _MOST_DRAWN // formula.size)
    ways = itertools.islice(isomers(formula, organic, lexicon), limit)
    return {"items": [_way_body(way, formula, organic, root) for way in ways]}
