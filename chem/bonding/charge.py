"""Oxidation states of a formula, and whether they add up. No known substance is refused."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from chem.bonding.electrons import OUTER_ELECTRONS
from chem.bonding.oxidation import pull, states_and_blur
from chem.core.elements import HALOGENS, METALS, NOBLE_GASES
from chem.core.formula import MAX_TILES, Composition
from chem.core.states import OXOANION, STATES, Anion, state_in
from chem.core.structure import Graph

# Anions of one element, by the state that each of their atoms has on average: (atoms, name).
CLUSTERS: dict[tuple[str, Fraction | int], tuple[int, str]] = {
    (symbol, state_in(anion, symbol)): (anion.composition[0][1], anion.name)
    for symbol, row in STATES.items()
    for anion in row.anions
    if len(anion.composition) == 1
}
_RARE, _CLUSTER, _REDUCED, _MIXED = 12, 20, 30, 40  # how unlikely each unusual state is
_MOST_MIXED = 12  # atoms of one element that are tried in two states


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
    """Returns the states of the atoms as they are bonded. Those of one element may differ."""
    if len(graph.composition) == 1 and not graph.charge:
        return _of_element(*graph.composition[0])
    found = list(zip((atom.element for atom in graph.atoms), states_and_blur(graph), strict=True))
    counts = Counter((element, state) for element, (state, _) in found)
    blurred = {(element, state) for element, (state, is_mean) in found if is_mean}
    states = [State(*key, count) for key, count in counts.items()]
    return _balance(states, graph.charge, [state for state in states if state[:2] in blurred])


class _Setting(NamedTuple):
    """One element of a formula, with what decides the states that it may take."""

    symbol: str
    atoms: int
    outpulled: bool  # whether another element is more electronegative
    partners: tuple[str, ...]  # the non-metals, and `OXOANION` for metals that share an oxide
    anions: tuple[Anion, ...]  # those of its row that the non-metals make up


@lru_cache(maxsize=4096)
def _rarer_states(symbol: str, partners: tuple[str, ...]) -> tuple[int, ...]:
    """Returns the states that a metal has beside these partners, besides its usual ones."""
    row = STATES[symbol]
    rarer = set(row.rare_and_high if len(partners) > 1 else ())
    for company in [[partner] for partner in partners] if OXOANION in partners else [[*partners]]:
        rarer.update(row.rarer_beside(company) if company else ())
    return tuple(sorted(rarer))


def _metal_options(
    symbol: str, count: int, rarer: tuple[int, ...], only_partner: str = ""
) -> Iterator[tuple[int, list[State]]]:
    row = STATES[symbol]
    for state in row.usual:
        is_reduced = row.is_reduced_by(state, only_partner)
        yield _REDUCED if is_reduced else abs(state - row.usual[0]), [State(symbol, state, count)]
    for state in rarer:
        yield _RARE, [State(symbol, state, count)]
    for state in row.paired if count % 2 == 0 else ():
        yield 1, [State(symbol, state, count)]
    yield from _mixed(symbol, count, itertools.pairwise(sorted(row.usual + row.paired)))


def _mixed(
    symbol: str, count: int, pairs: Iterable[tuple[int, int]]
) -> Iterator[tuple[int, list[State]]]:
    """Yields each way to share the atoms between two states, as in Fe3O4 and NH4NO3."""
    for low, high in pairs if count <= _MOST_MIXED else ():
        for some in range(1, count):
            yield _MIXED, [State(symbol, low, some), State(symbol, high, count - some)]


def _non_metal_options(setting: _Setting) -> Iterator[tuple[int, Fraction | int]]:
    symbol, count, outpulled, partners, anions = setting
    if symbol == "H":
        yield 0, 1 if outpulled else -1
        return
    usual = STATES[symbol].usual
    for rank, state in enumerate(usual):
        if state < 0 or outpulled or symbol in NOBLE_GASES:
            # A halogen or nitrogen takes electrons sooner than V or P does.
            is_robbed = state > 0 and (symbol == "N" or symbol in HALOGENS)
            yield rank + (3 if is_robbed else 0), state
    if symbol in NOBLE_GASES and outpulled:
        yield from ((_RARE, state) for state in STATES[symbol].rarer)
    for anion in anions:
        yield _CLUSTER if anion.name else _RARE, state_in(anion, symbol)
    if symbol == "C" and "H" in partners:  # the carbons of any skeleton add up to an even sum
        yield from ((_MIXED, Fraction(total, count)) for total in range(-4 * count, 4 * count, 2))


def _options(setting: _Setting) -> Iterator[tuple[int, list[State]]]:
    """Yields the states that an element's atoms could take, each way with how unlikely it is."""
    if setting.symbol in METALS:
        symbol, count, _, partners, _ = setting
        only = partners[0] if len(partners) == 1 else ""
        yield from _metal_options(symbol, count, _rarer_states(symbol, partners), only)
        return
    for price, state in _non_metal_options(setting):
        whole = int(state) if state.denominator == 1 else state
        yield price, [State(setting.symbol, whole, setting.atoms)]
    if setting.symbol == "N" and {"H", "O"}.issubset(setting.partners):
        lowest, *higher = sorted(STATES["N"].usual)
        yield from _mixed("N", setting.atoms, ((lowest, high) for high in higher))


_Step = tuple[int, int, list[State]]  # the charge that an option adds, its price and its states


def _steps(options: Iterable[tuple[int, list[State]]]) -> list[_Step]:
    return [
        (int(sum(state.state * state.atoms for state in states)), price, states)
        for price, states in options
    ]


@lru_cache(maxsize=512)
def _priced(setting: _Setting) -> list[_Step]:
    return _steps(_options(setting))


def _is_made_of(non_metals: Composition, anion: Anion) -> bool:
    """Returns whether these atoms are a whole number of the anion, with any water beside it."""
    left, unit = dict(non_metals), dict(anion.composition)
    centre = next((symbol for symbol in unit if symbol not in ("H", "O")), "O")
    times = left.get(centre, 0) // unit[centre]
    if centre == "O":
        times = (left.get("O", 0) - left.get("H", 0) // 2) // unit["O"]
    for symbol, count in unit.items():
        left[symbol] = left.get(symbol, 0) - times * count
    hydrogens, oxygens = left.pop("H", 0), left.pop("O", 0)
    return times > 0 and hydrogens == 2 * oxygens >= 0 and not any(left.values())


def _anions_by_elements() -> dict[frozenset[str], dict[str, list[Anion]]]:
    """Returns the table's anions by their elements with H and O, and then by their row."""
    found: dict[frozenset[str], dict[str, list[Anion]]] = {}
    for symbol, row in STATES.items():
        for anion in row.anions:
            elements = frozenset((*dict(anion.composition), "H", "O"))
            found.setdefault(elements, {}).setdefault(symbol, []).append(anion)
    return found


_ANIONS_OF = _anions_by_elements()


@lru_cache(maxsize=4096)
def _among(partners: tuple[str, ...]) -> tuple[str | None, tuple[str, ...], dict[str, list[Anion]]]:
    """Returns the facts about these non-metals that don't depend on their counts.

    That is the one that pulls hardest, the only partners that matter to another non-metal, and
    the anions of each one's row that have just these elements, leaving water aside.
    """
    elements = frozenset((*partners, "H", "O"))
    telling = tuple([symbol for symbol in partners if symbol in ("H", "O")])
    return max(partners, key=pull, default=None), telling, _ANIONS_OF.get(elements, {})


def _non_metal_settings(non_metals: Composition, partners: tuple[str, ...]) -> Iterator[_Setting]:
    strongest, telling, possible = _among(partners)
    for symbol, count in non_metals:
        anions = (
            tuple([anion for anion in possible[symbol] if _is_made_of(non_metals, anion)])
            if symbol in possible
            else ()
        )
        yield _Setting(symbol, count, symbol != strongest, telling, anions)


def _parted(composition: Composition) -> tuple[Composition, Composition, bool]:
    """Returns the metals, the non-metals, and whether several metals share an oxide."""
    metals = tuple([term for term in composition if term[0] in METALS])
    non_metals = tuple([term for term in composition if term[0] not in METALS])
    return metals, non_metals, len(metals) > 1 and len(non_metals) == 1 and non_metals[0][0] == "O"


def _settings(composition: Composition) -> list[_Setting]:
    metals, non_metals, shares_oxide = _parted(composition)
    partners = tuple([symbol for symbol, _ in non_metals])
    company = (*partners, OXOANION) if shares_oxide else partners
    settings = [_Setting(symbol, count, True, company, ()) for symbol, count in metals]
    return [*settings, *_non_metal_settings(non_metals, partners)]


def can_balance(composition: Composition) -> bool:
    """Returns whether any oxidation states add up to zero. It lists none, so it is quick."""
    metals, non_metals, shares_oxide = _parted(composition)
    partners, sums, zero = _non_metal_sums(non_metals)
    company = (*partners, OXOANION) if shares_oxide else partners
    for symbol, count in metals:
        rarer = _rarer_states(symbol, company) if STATES[symbol].rarer else ()
        lowest, rises = _metal_rises(symbol, count, rarer)
        sums, zero = _raised(sums, rises), zero - lowest
    return zero >= 0 and bool(sums >> zero & 1)


def _raised(sums: int, rises: set[int]) -> int:
    raised = 0
    for rise in rises:
        raised |= sums << rise
    return raised


@lru_cache(maxsize=4096)
def _non_metal_sums(non_metals: Composition) -> tuple[tuple[str, ...], int, int]:
    """Returns their symbols, a bit for each charge that they can sum to, and 0's bit number."""
    partners, sums, zero = tuple([symbol for symbol, _ in non_metals]), 1, 0
    for setting in _non_metal_settings(non_metals, partners):
        lowest, rises = _non_metal_rises(setting)
        sums, zero = _raised(sums, rises), zero - lowest
    return partners, sums, zero


@lru_cache(maxsize=2048)
def _metal_rises(symbol: str, count: int, rarer: tuple[int, ...]) -> tuple[int, set[int]]:
    return _rises(_steps(_metal_options(symbol, count, rarer)))


@lru_cache(maxsize=2048)
def _non_metal_rises(setting: _Setting) -> tuple[int, set[int]]:
    return _rises(_priced(setting))


def _rises(steps: list[_Step]) -> tuple[int, set[int]]:
    """Returns the lowest charge that the options add, and how far above it each one is."""
    lowest = min(step for step, _, _ in steps)
    return lowest, {step - lowest for step, _, _ in steps}


def balance_composition(composition: Composition, charge: int) -> ChargeBalance:
    """Returns the likeliest states that add up to the charge, or else the nearest sum.

    An ion that no usual states explain gets none: those that miss its charge are not its own.
    """
    balance = _likeliest(composition, charge)
    return UNEXPLAINED if charge and not balance.balanced else balance


@lru_cache(maxsize=64)  # a refusal and its verdict both ask
def _likeliest(composition: Composition, charge: int) -> ChargeBalance:
    """Returns the likeliest usual states that add up to the charge, or else come nearest."""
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
    """Returns whether the sum works only by chance, as with osmium(VIII) in OsSi2."""
    states = {state.element: state.state for state in balance.states}
    if any(states.get(symbol) == 0 for symbol in NOBLE_GASES) and not METALS.isdisjoint(states):
        return True
    if all(OUTER_ELECTRONS.get(symbol, 3) < 3 for symbol in METALS.intersection(states)):
        return False
    is_carbonyl = "O" in states and states.keys().isdisjoint("HN") and states.get("C", 4) < 3
    is_alloy = min(states.get("Si", 0), states.get("B", 0)) < 0
    has_cluster = any(state[:2] in CLUSTERS and state.element != "C" for state in balance.states)
    metals = [(STATES[symbol], states[symbol]) for symbol in METALS.intersection(states)]
    is_lowered = has_cluster and any(state == 2 < row.usual[0] for row, state in metals)
    is_reduced = len(states) == 2 and any(
        row.is_reduced_by(state, other) for row, state in metals for other in states
    )
    return is_carbonyl or is_alloy or is_lowered or is_reduced


def _by_difference(composition: Composition, charge: int) -> ChargeBalance:
    """Returns the states of an oxide or halide such as MoCl5, whose metal makes up the sum."""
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
    return _balance([*states, own], charge, [own] if mean in STATES[symbol].means else [])


def balance_known(composition: Composition, charge: int) -> ChargeBalance:
    """Returns the states of a known substance that has no structure.

    If no states add up, it is called unexplained, and never unbalanced.
    """
    balance = _likeliest(composition, charge)
    if balance.balanced is False:
        return _by_difference(composition, charge)
    return UNEXPLAINED if _is_accident(balance) else balance
