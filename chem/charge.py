"""Oxidation states and the charge-balance test. It explains; it never vetoes a known substance."""

import itertools
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from chem.elements import BY_ELECTRONEGATIVITY, ELEMENTS, HALOGENS, METALS, VALENCIES
from chem.formula import MAX_TILES, Composition
from chem.structure import Graph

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
# Anions of one element, by the state that each of their atoms has on average.
_CLUSTERS = {
    ("O", Fraction(-1)): (2, "peroxide"),
    ("O", Fraction(-1, 2)): (2, "superoxide"),
    ("O", Fraction(-1, 3)): (3, "ozonide"),
    ("S", Fraction(-1)): (2, "disulfide"),
    ("N", Fraction(-1, 3)): (3, "azide"),
    ("C", Fraction(-1)): (2, "carbide"),
    ("I", Fraction(-1, 3)): (3, "triiodide"),
    ("Br", Fraction(-1, 3)): (3, "tribromide"),
}
_PULL = {symbol: -rank for rank, symbol in enumerate(BY_ELECTRONEGATIVITY)}
_METAL_PULL = -len(_PULL)


class State(NamedTuple):
    element: str
    state: Fraction | int
    atoms: int


class ChargeBalance(NamedTuple):
    balanced: bool | None  # None where oxidation states don't describe the substance
    states: tuple[State, ...]
    explanation: str


UNDRAWN = ChargeBalance(
    True, (), "A neutral structure exists, so the charges cancel. Oxidation states come with it."
)


def signed(number: Fraction | int) -> str:
    return f"+{number}" if number > 0 else f"−{-number}" if number else "0"


def _pull(symbol: str) -> int:
    return _PULL.get(symbol, _METAL_PULL)


@lru_cache(maxsize=1024)
def _describe(state: State, has_metal: bool, two_roles: bool) -> str:
    name = ELEMENTS[state.element].name
    one = f"one {name} atom" if two_roles else name
    who = one if state.atoms == 1 else f"each of {state.atoms} {name} atoms"
    cluster = _CLUSTERS.get((state.element, Fraction(state.state)))
    role = ""
    if cluster and state.atoms % cluster[0] == 0 and (has_metal or cluster[1] == "peroxide"):
        role = f" (as {cluster[1]})" * (state.element != "C")
    elif state.element == "H" and state.state == -1:
        role = " (as hydride)"
    average = " on average" * (state.state.denominator > 1)
    return f"{who} counts {signed(state.state)}{average}{role}"


def _balance(states: list[State], charge: int) -> ChargeBalance:
    states.sort(key=lambda state: (state.state < 0, _pull(state.element), state))
    totals = [state.state * state.atoms for state in states]
    elements = [state.element for state in states]
    has_metal = not METALS.isdisjoint(elements)
    roles = ", ".join([_describe(s, has_metal, elements.count(s.element) > 1) for s in states])
    terms = [signed(totals[0]), *(f"{'−' if t < 0 else '+'} {abs(t)}" for t in totals[1:])]
    total = sum(totals)
    if total == charge:
        outcome = "which is the ion's charge" if charge else "so the charges cancel"
    else:
        outcome = f"not {signed(charge)}" if charge else "so the charges don't cancel"
    arithmetic = " ".join(terms) + f" = {signed(total)}" * (len(terms) > 1)
    explanation = f"{roles[0].upper()}{roles[1:]}: {arithmetic}, {outcome}."
    return ChargeBalance(total == charge, tuple(states), explanation)


def _of_element(symbol: str, count: int) -> ChargeBalance:
    explanation = f"In an element on its own, every {ELEMENTS[symbol].name} atom counts 0."
    return ChargeBalance(True, (State(symbol, 0, count),), explanation)


def unexplained() -> ChargeBalance:
    return ChargeBalance(None, (), "Simple oxidation states don't describe this formula.")


def balance_structure(graph: Graph) -> ChargeBalance:
    """Each bond's electrons go to the atom that pulls harder; like atoms share theirs."""
    atoms = graph.atoms
    if len(graph.composition) == 1 and not graph.charge:
        return _of_element(*graph.composition[0])

    def is_bridge(index: int) -> bool:  # the middle atoms of B2H6 and Al2Cl6
        element, charge = atoms[index]
        one_bond = element == "H" or element in HALOGENS
        return one_bond and not charge and list(graph.neighbours[index].values()) == [1, 1]

    def is_lent(metal: int, ligand: int) -> bool:  # a whole pair from NH3, CO or an anion
        element, charge = atoms[ligand]
        usual = {"N": 3 + charge, "O": 2 + charge, "C": 4 - abs(charge)}.get(element, 8)
        if charge < 0 and element not in METALS:
            usual = VALENCIES[element][0] + charge
        around = graph.neighbours[ligand]
        others = [atoms[other].element for other in around if atoms[other].element not in METALS]
        bridging_carbonyl = element == "C" and others == ["O"] and len(around) > 2
        return atoms[metal].element in METALS and (
            bridging_carbonyl or sum(around.values()) > usual
        )

    halves = [2 * atom.charge for atom in atoms]
    for a, b, order in graph.bonds:
        giver, taker = sorted((a, b), key=lambda index: _pull(atoms[index].element))
        if _pull(atoms[giver].element) != _pull(atoms[taker].element) and not is_lent(giver, taker):
            moved = order if is_bridge(taker) else 2 * order
            halves[giver] += moved
            halves[taker] -= moved
    alike = tuple(bond for bond in graph.bonds if atoms[bond.a].element == atoms[bond.b].element)
    counts: Counter[tuple[str, Fraction | int]] = Counter()
    for run in graph.pieces(alike):
        total, share = sum(halves[index] for index in run), 2 * len(run)
        state = Fraction(total, share) if total % share else total // share
        counts[atoms[run[0]].element, state] += len(run)
    return _balance([State(*key, count) for key, count in counts.items()], graph.charge)


def _options(
    symbol: str, count: int, outpulled: bool, among_metals: bool
) -> Iterator[tuple[int, list[State]]]:
    """The states that an element's atoms could take, each way with how unlikely it is."""
    if symbol == "H":
        yield 0, [State("H", 1 if outpulled else -1, count)]
    elif symbol in METALS:
        for state in VALENCIES[symbol]:
            yield abs(state - 2), [State(symbol, state, count)]
        for low, high in itertools.pairwise(VALENCIES[symbol] if count <= 12 else ()):
            for some in range(1, count):  # mixed valence, as in Fe3O4
                yield 20, [State(symbol, low, some), State(symbol, high, count - some)]
    else:
        for rank, state in enumerate(_NON_METAL_STATES.get(symbol, (0,))):
            if state < 0 or outpulled or symbol not in _NON_METAL_STATES:
                yield rank, [State(symbol, state, count)]
        for (element, average), (size, _) in _CLUSTERS.items():
            if element == symbol and count % size == 0 and among_metals:
                yield 10, [State(symbol, average, count)]


@lru_cache(maxsize=512)
def _steps(
    symbol: str, count: int, outpulled: bool, among_metals: bool
) -> list[tuple[int, int, list[State]]]:
    """Each option with the charge that it adds."""
    return [
        (int(sum(state.state * state.atoms for state in states)), price, states)
        for price, states in _options(symbol, count, outpulled, among_metals)
    ]


@lru_cache(maxsize=64)  # a rejection asks twice
def balance_composition(composition: Composition, charge: int) -> ChargeBalance:
    """The likeliest usual states that add up to the charge, or else those that come nearest."""
    if len(composition) == 1 and not charge:
        return _of_element(*composition[0])
    elements = {symbol for symbol, _ in composition}
    if (elements <= METALS and not charge) or sum(n for _, n in composition) > MAX_TILES:
        return unexplained()
    best: dict[int, tuple[int, list[State]]] = {0: (0, [])}
    strongest, non_metals = max(map(_pull, elements)), elements - METALS
    for symbol, count in composition:
        grown: dict[int, tuple[int, list[State]]] = {}
        setting = _pull(symbol) < strongest, non_metals == {symbol}
        for step, price, states in _steps(symbol, count, *setting):
            for total, (cost, chosen) in best.items():
                if total + step not in grown or cost + price < grown[total + step][0]:
                    grown[total + step] = cost + price, chosen + states
        best = grown
    # A sum that fails is shown with ordinary states, not with the oddest that come close.
    nearest = charge
    if charge not in best:
        nearest = min(best, key=lambda t: (best[t][0] >= 10, abs(t - charge), best[t][0]))
    return _balance(best[nearest][1], charge)
