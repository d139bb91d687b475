"""The Lewis structure that homework asks for: one centre, with every other atom around it."""

from chem.bonding.electrons import OUTER_ELECTRONS, keeps_octet
from chem.bonding.shapes import shape_of
from chem.core.elements import BY_ELECTRONEGATIVITY, METALS, NOBLE_GASES
from chem.core.formula import Composition, hill_formula
from chem.core.structure import Atom, Bond, Free, Graph, Structure, write_smiles
from chem.core.substance import Kind

_HALIDES = ("F", "Cl", "Br", "I")
_METAL_CENTRES = ("Be", "Al", "Ga", "In", "Ge", "Sn", "Pb", "Sb", "Bi")
_CENTRES = {*_METAL_CENTRES, *BY_ELECTRONEGATIVITY} - {"H", "F", "He", "Ne", "Ar", "At", "Rn", "Og"}
# Solids that boil or sublime to these molecules: the halides with so many halogens, and others.
_VAPOUR_HALIDES = {"Be": 2, "Al": 3, "Ga": 3, "In": 3, "Ge": 2, "Sn": 2, "Pb": 2, "Sb": 3, "Bi": 3}
_OTHER_VAPOURS = ("F4Sn", "F5Sb", "BiF5", "Cl5P", "F4Te", "Cl4Te", "O2Se", "O2Te", "O3Se")
_MOST_ARMS = 7


def _centre_first(composition: Composition) -> list[str]:
    """Returns the atoms, those that pull least on electrons first, but hydrogen last."""

    def place(symbol: str) -> int:
        if symbol == "H":
            return 1
        return -99 if symbol in METALS else -BY_ELECTRONEGATIVITY.index(symbol)

    return sorted((symbol for symbol, count in composition for _ in range(count)), key=place)


def _is_one_centred(centre: str, arms: list[str], charge: int) -> bool:
    """Returns whether one centre can hold these arms: not in a salt, network, acid or chain."""
    others = set(arms)
    if centre not in _CENTRES or not others <= {"H", "O", "S", *_HALIDES}:
        return False
    if centre in others:  # I3⁺ and Cl3⁻
        return centre in _HALIDES and arms == [centre] * 2
    if "H" in others and (centre in _HALIDES or centre in NOBLE_GASES):
        return arms == ["H", "H"] and charge == 1 and centre in _HALIDES
    if others.isdisjoint(("O", "S")):
        return True
    makes_networks = centre in METALS or centre in ("B", "Si")
    return "H" not in others and centre != "O" and not makes_networks


def _bonded(centre: str, arms: list[str], charge: int) -> Graph | None:
    """Returns the Lewis structure, or None if the electrons don't fit.

    It fills the outer atoms' shells, then makes double bonds while they lower formal charges.
    """
    open_arms = [place for place, arm in enumerate(arms) if OUTER_ELECTRONS[arm] == 6]
    own = charge + len(open_arms)  # the centre's formal charge
    spare = OUTER_ELECTRONS[centre] - own - len(arms)
    shell = spare + 2 * len(arms)
    if spare < 0 or spare % 2 or (keeps_octet(centre) and shell > 8):
        return None
    wanted = (8 - shell) // 2 if keeps_octet(centre) else max(own, (8 - shell) // 2)
    doubled = open_arms[: max(wanted, 0)]
    # Only groups 2 to 14 go without an octet.
    lacks_octet = shell + 2 * len(doubled) < 8
    if lacks_octet and (OUTER_ELECTRONS[centre] > 4 or charge < 0):
        return None
    atoms, bonds = [Atom(centre, own - len(doubled))], []
    for place, arm in enumerate(arms):
        atoms.append(Atom(arm, -1 if place in open_arms[len(doubled) :] else 0))
        bonds.append(Bond(0, place + 1, 2 if place in doubled else 1))
    return Graph(tuple(atoms), tuple(bonds))


def _is_plausible(graph: Graph) -> bool:
    """Returns whether it could exist. The sums alone also allow PCl4³⁻, ICl7, SH6 and CO4⁴⁻."""
    (centre, own), *arms = graph.atoms
    outer, pairs = {arm.element for arm in arms}, graph.unshared_electrons(0) // 2
    domains = len(arms) + pairs
    if (domains > 4 and "H" in outer) or (domains > 6 and outer != {"F"}):
        return False
    if any(arm.charge for arm in arms):  # an oxoanion
        fits = domains < 5 or not outer.isdisjoint(_HALIDES)
        return fits and own in (0, 1) and graph.charge >= (-2 if keeps_octet(centre) else -3)
    if pairs and (OUTER_ELECTRONS[centre] < 4 or graph.composition == (("C", 1), ("H", 2))):
        return False  # CH2 has two odd electrons, not a pair
    lowest = -1 if domains != 6 else -3 if OUTER_ELECTRONS[centre] == 3 else -2
    return lowest <= own <= 1


def free_molecule(composition: Composition, charge: int, known: bool = False) -> Structure | None:
    """Returns the Lewis structure with one centre, or None where that would mislead.

    `known` says that the formula is a known substance's.
    """
    if not 2 < sum(count for _, count in composition) <= _MOST_ARMS + 1:
        return None
    centre, *arms = _centre_first(composition)
    graph = _bonded(centre, arms, charge) if _is_one_centred(centre, arms, charge) else None
    if graph is None or not _is_plausible(graph) or shape_of(graph) is None:
        return None
    is_halide = arms[0] in _HALIDES and arms == arms[:1] * _VAPOUR_HALIDES.get(centre, 0)
    if not charge and (is_halide or hill_formula(composition) in _OTHER_VAPOURS):
        return Structure(Kind.MOLECULAR, write_smiles(graph), real=True, free=Free.VAPOUR)
    return Structure(Kind.MOLECULAR, write_smiles(graph), real=known, free=Free.PAPER)
