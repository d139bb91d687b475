"""Oxidation states and the charge-balance test. It explains; it never vetoes a known substance."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from chem.bonding.electrons import OUTER_ELECTRONS
from chem.bonding.oxidation import pull, states_and_blur
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.formula import MAX_TILES, Composition
from chem.core.structure import Graph

# Usual states of the non-metals, likeliest first. A metal's are its valencies.
_NON_METAL_STATES = {
    "B": (3, -3),
    "C": (4, -4, 2, -2, 0, 3, -3, 1, -1),
    "Si": (4, -4),
    "O": (-2,),
    "F": (-1,),
    **dict.fromkeys(("N", "P", "As"), (-3, 5, 3)),
    **dict.fromkeys(("S", "Se", "Te"), (-2, 6, 4, 2)),
    **dict.fromkeys(("Cl", "Br", "I", "At"), (-1, 1, 3, 5, 7)),
}
# Anions of one element, by the state that each of their atoms has on average: (atoms, name).
CLUSTERS: dict[tuple[str, Fraction | int], tuple[int, str]] = {
    ("O", Fraction(-1)): (2, "peroxide"),
    ("O", Fraction(-1, 2)): (2, "superoxide"),
    ("O", Fraction(-1, 3)): (3, "ozonide"),
    ("S", Fraction(-1)): (2, "disulfide"),
    ("N", Fraction(-1, 3)): (3, "azide"),
    ("C", Fraction(-1)): (2, "carbide"),
    ("I", Fraction(-1, 3)): (3, "triiodide"),
    ("Br", Fraction(-1, 3)): (3, "tribromide"),
}
# A metal's likeliest state, where that is not +2.
_LIKELIEST = {"Cr": 3, "Sn": 4, "Ge": 4, "Ti": 4, "V": 5, "Nb": 5, "Mo": 6, "W": 6, "U": 6, "Re": 7}
# States that a metal has only in its oxides and their salts, as in Ba3(MnO4)2.
_OXIDE_STATES = {"Cr": (4, 5), "Mn": (5,), "Re": (5,), "Cu": (3,)}
# States that are really the mean of two: AgO has silver(I) and silver(III).
_MEANS = {("Ag", 2), ("Au", 2), ("Ga", 2), ("In", 2), ("Pd", 3), ("Pt", 3)}
_RARE, _CLUSTER, _MIXED = 12, 20, 40  # the prices of unusual states


class State(NamedTuple):
    element: str
    state: Fraction | int
    atoms: int


class ChargeBalance(NamedTuple):
    balanced: bool | None  # None where oxidation states don't describe the substance
    states: tuple[State, ...]
    charge: int = 0  # what the states should add up to
    means: frozenset[State] = frozenset()  # states that are only the mean of their atoms'


UNDRAWN = ChargeBalance(True, ())  # a structure exists, but none was asked for
UNEXPLAINED = ChargeBalance(None, ())


def _balance(states: list[State], charge: int, means: Iterable[State] = ()) -> ChargeBalance:
    states.sort(key=lambda state: (state.state < 0, pull(state.element), state))
    total = sum(state.state * state.atoms for state in states)
    return ChargeBalance(total == charge, tuple(states), charge, frozenset(means))


def _of_element(symbol: str, count: int) -> ChargeBalance:
    return ChargeBalance(True, (State(symbol, 0, count),))


def balance_structure(graph: Graph) -> ChargeBalance:
    """The states of the atoms as they are bonded. Those of one element may differ."""
    if len(graph.composition) == 1 and not graph.charge:
        return _of_element(*graph.composition[0])
    found = list(zip((atom.element for atom in graph.atoms), states_and_blur(graph), strict=True))
    counts = Counter((element, state) for element, (state, _) in found)
    blurred = {(element, state) for element, (state, is_mean) in found if is_mean}
    states = [State(*key, count) for key, count in counts.items()]
    return _balance(states, graph.charge, [state for state in states if state[:2] in blurred])


class _Setting(NamedTuple):
    """An element's atoms, in the company of the others."""

    symbol: str
    atoms: int
    outpulled: bool
    among_metals: bool
    rare: tuple[int, ...]


def _options(setting: _Setting) -> Iterator[tuple[int, list[State]]]:
    """The states that an element's atoms could take, each way with how unlikely it is."""
    symbol, count, outpulled, among_metals, rare = setting
    for state in rare:
        yield _RARE, [State(symbol, state, count)]
    if symbol == "H":
        yield 0, [State("H", 1 if outpulled else -1, count)]
    elif symbol in METALS:
        for state in VALENCIES[symbol]:
            yield abs(state - _LIKELIEST.get(symbol, 2)), [State(symbol, state, count)]
        for low, high in itertools.pairwise(VALENCIES[symbol] if count <= 12 else ()):
            for some in range(1, count):  # mixed valence, as in Fe3O4
                yield _MIXED, [State(symbol, low, some), State(symbol, high, count - some)]
    else:
        for rank, state in enumerate(_NON_METAL_STATES.get(symbol, (0,))):
            if state < 0 or outpulled or symbol not in _NON_METAL_STATES:
                # A halogen or nitrogen takes electrons sooner than V or P does.
                is_robbed = state > 0 and (symbol == "N" or symbol in HALOGENS)
                yield rank + (3 if is_robbed else 0), [State(symbol, state, count)]
        for (element, average), (size, _) in CLUSTERS.items():
            if element == symbol and count % size == 0 and among_metals:
                yield _CLUSTER, [State(symbol, average, count)]


_Step = tuple[int, int, list[State]]  # the charge that an option adds, its price and its states


@lru_cache(maxsize=512)
def _priced(setting: _Setting) -> list[_Step]:
    return [
        (int(sum(state.state * state.atoms for state in states)), price, states)
        for price, states in _options(setting)
    ]


def _settings(composition: Composition) -> list[_Setting]:
    non_metals = {symbol: count for symbol, count in composition if symbol not in METALS}
    strongest = max(non_metals, key=pull, default=None)
    alone = len(non_metals) == 1
    rare: dict[str, tuple[int, ...]] = _OXIDE_STATES if alone and strongest == "O" else {}
    if (sulfur := non_metals.get("S", 1)) % 2 == 0 and non_metals.get("O") == 2 * sulfur:
        rare = {"S": (3,)}  # dithionite
    return [
        _Setting(s, n, strongest not in (None, s), alone and s == strongest, rare.get(s, ()))
        for s, n in composition
    ]


def can_balance(composition: Composition) -> bool:
    """Whether any usual states cancel. It makes no list of them, so `rule` can afford it."""
    sums, zero = 1, 0  # a bit for each sum that can be reached, and the place of the bit for 0
    for setting in _settings(composition):
        lowest, rises = _rises(setting)
        before, sums, zero = sums, 0, zero - lowest
        for rise in rises:
            sums |= before << rise
    return zero >= 0 and bool(sums >> zero & 1)


@lru_cache(maxsize=512)
def _rises(setting: _Setting) -> tuple[int, set[int]]:
    """The lowest charge that an element's atoms can add, and how far above it each option is."""
    steps = [step for step, _, _ in _priced(setting)]
    return min(steps), {step - min(steps) for step in steps}


@lru_cache(maxsize=64)  # a refusal and its verdict both ask
def balance_composition(composition: Composition, charge: int) -> ChargeBalance:
    """The likeliest usual states that add up to the charge, or else those that come nearest."""
    if len(composition) == 1 and not charge:
        return _of_element(*composition[0])
    only_metals = all(symbol in METALS for symbol, _ in composition)
    if (only_metals and not charge) or sum(count for _, count in composition) > MAX_TILES:
        return UNEXPLAINED
    best: dict[int, tuple[int, list[State]]] = {0: (0, [])}
    for setting in _settings(composition):
        grown: dict[int, tuple[int, list[State]]] = {}
        for step, price, states in _priced(setting):
            for total, (cost, chosen) in best.items():
                if total + step not in grown or cost + price < grown[total + step][0]:
                    grown[total + step] = cost + price, chosen + states
        best = grown
    # A sum that fails is shown with ordinary states, not with the oddest that come close.
    nearest = charge
    if charge not in best:
        nearest = min(best, key=lambda t: (best[t][0] >= _RARE, abs(t - charge), best[t][0]))
    return _balance(best[nearest][1], charge)


def _is_accident(balance: ChargeBalance) -> bool:
    """Whether the sum works only by chance: OsSi2 has no osmium(VIII), nor SmS2 samarium(II)."""
    states = {state.element: state.state for state in balance.states}
    if all(OUTER_ELECTRONS.get(symbol, 3) < 3 for symbol in METALS.intersection(states)):
        return False
    is_carbonyl = "O" in states and states.keys().isdisjoint("HN") and states.get("C", 4) < 3
    is_alloy = min(states.get("Si", 0), states.get("B", 0)) < 0
    return is_carbonyl or is_alloy or (states.get("Sm"), states.get("S")) == (2, -1)


def _by_difference(composition: Composition, charge: int) -> ChargeBalance:
    """In an oxide or a halide, such as MoCl5, the one metal of doubtful state takes the rest."""
    sure = {"O": -2, **dict.fromkeys(HALOGENS, -1)}
    sure |= {s: n for s, n in OUTER_ELECTRONS.items() if n < 3 and s in METALS}
    states = [State(symbol, sure[symbol], n) for symbol, n in composition if symbol in sure]
    others = [(symbol, count) for symbol, count in composition if symbol not in sure]
    if len(others) != 1 or others[0][0] not in METALS:
        return UNEXPLAINED
    symbol, count = others[0]
    mean = Fraction(charge - sum(state.state * state.atoms for state in states), count)
    if not 0 < mean <= OUTER_ELECTRONS.get(symbol, 7):
        return UNEXPLAINED
    own = State(symbol, int(mean) if mean.denominator == 1 else mean, count)
    return _balance([*states, own], charge, [own] if own[:2] in _MEANS else [])


def balance_known(composition: Composition, charge: int) -> ChargeBalance:
    """For a known substance that has no structure. It is never unbalanced, only unexplained."""
    balance = balance_composition(composition, charge)
    if balance.balanced is False:
        return _by_difference(composition, charge)
    return UNEXPLAINED if _is_accident(balance) else balance
