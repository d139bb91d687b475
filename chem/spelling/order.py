"""The order of elements in a formula for which no book gives a spelling."""

from chem.core.elements import BY_ELECTRONEGATIVITY, HALOGENS, METALS
from chem.core.formula import Composition, hill_formula, write
from chem.core.structure import Graph

_ACIDIC_HOSTS = HALOGENS - {"At"} | {"O", "S", "Se", "Te"}


def usual_order(composition: Composition, graph: Graph | None = None) -> str:
    """Writes a formula with its metals first, then the non-metals by rising electronegativity.

    A structure shows where the hydrogens go: first in an acid (H2SO4), and otherwise after the
    atom that holds them (SiH3Cl). Without one, a carbon compound takes its Hill formula.
    """
    counts = dict(composition)
    metals = sorted(counts.keys() & METALS)
    others = [symbol for symbol in reversed(BY_ELECTRONEGATIVITY) if symbol in counts]
    order = [*metals, *others]
    if graph is None and "C" in counts and not metals:
        return hill_formula(composition)
    if "H" in counts:
        hosts = graph.partners("H") if graph else counts.keys() & _ACIDIC_HOSTS or counts.keys()
        if not hosts <= _ACIDIC_HOSTS:
            order.remove("H")
            order.insert(max(map(order.index, hosts - {"O", "H"}), default=0) + 1, "H")
        elif graph and len(graph.pieces()) == 1:
            order.insert(0, "H")
        elif not graph and "C" in counts:
            order.insert(len(metals), "C")
    return write((symbol, counts[symbol]) for symbol in dict.fromkeys(order))
