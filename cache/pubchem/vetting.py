"""Makes entries of the records that reach a host, from live PubChem or its bulk files.

They pass the build's checks. The build also has OPSIN and the curated files to catch a record that
is drawn wrongly, so stricter checks stand in for those here.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from cache.pubchem.admission import faults, has_no_usual_spelling, usable_names
from cache.pubchem.records import entry_for, sound_structure
from cache.shipped.salts import ion_table
from chem.bonding.acid_base import neutralised
from chem.core import grammar
from chem.core.formula import Composition, hill_formula
from chem.core.structure import Graph, read_graph
from chem.core.substance import Evidence, Substance
from chem.naming.reader import read_name

_LONGEST_SMILES = 2000
_LONGEST_NAME = 200
_HYDROHALIDE = re.compile(r"(?:di|tri|tetra)?hydro(?:fluor|chlor|brom|iod)ide")


def _worded(names: Iterable[str]) -> Iterator[str]:
    """Yields the names, with PubChem's "hydrazine;nitric acid" reworded as a salt's name."""
    for name in names:
        parts = [part.strip() for part in name[:_LONGEST_NAME].split(";")]
        base, acid = sorted(parts, key=_is_acid) if len(parts) == 2 else ("", "")
        if not _is_acid(acid) or _is_acid(base) > 1:
            yield name[:_LONGEST_NAME]
        elif _HYDROHALIDE.fullmatch(acid):
            yield f"{base} {acid}"
        else:
            yield f"{acid} salt of {'ammonia' if base == 'azane' else base}"


def _is_acid(name: str) -> int:
    """Returns 2 for an acid, 1 for an amino acid, which may be the base, and else 0."""
    if not name.endswith(" acid"):
        return 2 * bool(_HYDROHALIDE.fullmatch(name))
    return 1 if "amino" in name else 2


def _proportions(composition: Composition) -> Composition:
    shared = math.gcd(*(count for _, count in composition))
    return tuple((symbol, count // shared) for symbol, count in composition)


def _names_another_formula(name: str, graph: Graph) -> bool:
    """Tells whether the name means other atoms. Solids are often drawn with wrong ones."""
    meant = [grammar.read(named.formula).composition for named in read_name(name, ion_table())]
    return bool(meant) and _proportions(graph.composition) not in map(_proportions, meant)


def _is_multiplied(graph: Graph) -> bool:
    """Tells whether several formula units are drawn, with no water that they share."""
    return math.gcd(*Counter(part.composition for part in graph.parts).values()) > 1


def vet(hill: str, recorded: str, names: Iterable[str], cid: int) -> Substance | None:
    """Returns the record's entry, as `recorded`, or None if it fails a check.

    The first name is the record's title. An entry with no usable name is named by its formula.
    """
    if len(recorded) > _LONGEST_SMILES:
        return None
    smiles = sound_structure(recorded) or sound_structure(neutralised(recorded) or "")
    if not smiles:
        return None
    graph = read_graph(smiles)
    if hill_formula(graph.composition) != hill or _is_multiplied(graph):
        return None
    names = list(_worded(names))
    name = next(iter(usable_names(names, smiles)), "")
    entry = entry_for(smiles, name, Evidence.RECORDED, cid)
    # Titles of salts are loose about water and acidic hydrogens, and a salt is named by rule.
    if len(graph.parts) == 1 and any(_names_another_formula(text, graph) for text in names[:1]):
        return None
    return None if has_no_usual_spelling(entry) or any(faults(entry)) else entry
