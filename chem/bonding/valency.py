"""Whether one connected, neutral structure can give every atom a usual valency."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chem.core.codes import Code
from chem.core.elements import VALENCIES
from chem.core.formula import Composition

MAX_BOND_ORDER = 3

# No valency is above 8, so from this many atoms on the inequalities in `is_realisable` always
# hold: 8 <= 11, 16 <= 6 + 10 and 24 <= 18 + 9. Only the sum is then left to decide.
_ROOMY = 12

# How unwillingly an atom leaves its lowest valency, for the choice among equal sums.
_RELUCTANCE = {"N": 9, "As": 4, "Se": 4, "P": 3, "S": 2}

# Each element's highest valency, and the least fall from it that changes a sum's parity.
_NO_DROP = 99
_REACH = {
    symbol: (top, min((top - v for v in valencies if (top - v) % 2), default=_NO_DROP))
    for symbol, valencies in VALENCIES.items()
    for top in [max(valencies, default=0)]
}

Choice = tuple[tuple[str, int], ...]  # (symbol, valency) for each atom


def is_realisable(valencies: Sequence[int], pieces: int = 1) -> bool:
    """Returns whether atoms with these valencies can bond, in at most so many pieces.

    Every bond has two ends, n atoms need n - 1 bonds to hang together, and no k atoms may want
    more bonds than they and the rest can give (Chungphaisan's theorem on multigraphs).
    """
    total, atoms = sum(valencies), len(valencies)
    if total % 2 or total < 2 * (atoms - pieces):
        return False
    falling = sorted(valencies, reverse=True)
    wanted = 0
    for k, valency in enumerate(falling[:3], 1):  # past k = 3 the first term alone is enough
        wanted += valency
        most = MAX_BOND_ORDER * k
        if wanted > most * (k - 1) + sum([v if v < most else most for v in falling[k:]]):
            return False
    return True


def can_bond(composition: Composition) -> bool:
    """Returns whether some choice of usual valencies has a structure.

    >>> can_bond((("C", 2), ("O", 2))), can_bond((("C", 2),))
    (True, False)
    """
    atoms = highest = widest = 0
    odd_drop = _NO_DROP
    for symbol, count in composition:
        top, drop = _REACH[symbol]
        if not top:
            return False
        atoms += count
        highest += top * count
        if top > widest:
            widest = top
        if drop < odd_drop:
            odd_drop = drop
    if highest % 2:
        if odd_drop == _NO_DROP:
            return False
        highest -= odd_drop
    if highest < 2 * (atoms - 1):
        return False
    # The same bounds as for _ROOMY, for this formula's own highest valency.
    if atoms >= _ROOMY or (widest < atoms and 2 * widest <= atoms + 4):
        return True
    # Most of what is left is settled by the two extreme choices, with no search.
    low = [VALENCIES[symbol][0] for symbol, count in composition for _ in range(count)]
    if is_realisable(low):
        return True
    high = [VALENCIES[symbol][-1] for symbol, count in composition for _ in range(count)]
    return high != low and (is_realisable(high) or lowest_valencies(composition) is not None)


class Shortage(Code):
    TOO_FEW_PARTNERS = "too_few_partners"
    TRIPLE_BOND_LIMIT = "triple_bond_limit"
    TOO_MANY_PARTNERS = "too_many_partners"
    TOO_FEW_BONDS = "too_few_bonds"
    ODD_SUM = "odd_sum"
    NO_ARRANGEMENT = "no_arrangement"


class ValencyFault(NamedTuple):
    shortage: Shortage
    hub: str  # the element that needs the most bonds
    offered: int  # the most bonds that the other atoms can make with one atom of it
    terms: tuple[tuple[str, int, int], ...]  # (symbol, count, highest valency)
    atoms: int
    ends: int  # the sum of the terms


def valency_fault(composition: Composition) -> ValencyFault:
    """Returns the simplest sum that shows why atoms which fail `can_bond` can't bond."""
    terms = tuple((symbol, count, VALENCIES[symbol][-1]) for symbol, count in composition)
    atoms, ends = sum(n for _, n, _ in terms), sum(n * most for _, n, most in terms)
    hub = max(composition, key=lambda term: VALENCIES[term[0]][0])[0]
    others = [(n - (s == hub), most) for s, n, most in terms if (s, n) != (hub, 1)]
    offered = sum(n * min(MAX_BOND_ORDER, most) for n, most in others)
    if offered < VALENCIES[hub][0]:
        capped = any(most > MAX_BOND_ORDER for _, most in others)
        shortage = Shortage.TRIPLE_BOND_LIMIT if capped else Shortage.TOO_FEW_PARTNERS
    elif VALENCIES[hub] != (1,) and all(most == 1 for _, most in others):
        shortage = Shortage.TOO_MANY_PARTNERS
    elif ends < 2 * (atoms - 1):
        shortage = Shortage.TOO_FEW_BONDS
    else:
        shortage = Shortage.ODD_SUM if ends % 2 else Shortage.NO_ARRANGEMENT
    return ValencyFault(shortage, hub, offered, terms, atoms, ends)


def lowest_valencies(composition: Composition) -> Choice | None:
    """Returns the valencies with the least sum that have a structure, or None."""
    symbols = [symbol for symbol, count in composition for _ in range(count)]
    fixed = [(symbol, VALENCIES[symbol][0]) for symbol in symbols if len(VALENCIES[symbol]) == 1]
    free = [symbol for symbol in symbols if len(VALENCIES[symbol]) != 1]
    settled = [valency for _, valency in fixed]
    cramped = len(symbols) < _ROOMY
    lowest = sum([min(VALENCIES[symbol], default=0) for symbol in symbols])
    needed = max(0, 2 * (len(symbols) - 1) - lowest)
    # The least rise nearly always does, and the search for it is far smaller.
    for spare in (lowest % 2, 4, 8 * len(free) if cramped else 10):
        for chosen in _choices(free, needed + spare, cramped):
            if is_realisable([*settled, *chosen]):
                return (*fixed, *zip(free, chosen, strict=True))
    return None


def valency_choices(composition: Composition) -> Iterator[Choice]:
    """Yields valencies that have a structure: the lowest, then higher ones for bonds to oxygen."""
    choice = lowest_valencies(composition)
    if choice is None:
        return
    yield choice
    room = dict(composition).get("O", 0)  # each rise of 2 makes one more double bond to oxygen
    raised = list(choice)
    choices: list[Choice] = []
    for place, (symbol, valency) in enumerate(choice):
        for higher in range(valency + 2, VALENCIES[symbol][-1] + 1, 2):
            trial = [*raised[:place], (symbol, higher), *raised[place + 1 :]]
            fits = symbol != "N" and higher in VALENCIES[symbol] and len(choices) < room
            if fits and is_realisable([bonds for _, bonds in trial]):
                choices.append(tuple(raised := trial))
    yield from reversed(choices)


def _choices(symbols: list[str], most_raised: int, cramped: bool) -> list[tuple[int, ...]]:
    """Returns valencies for these atoms, lowest sum first.

    Choices that agree on all that the test looks at are merged as they grow, so that the search
    stays small: that is their sum, or for a few atoms their sorted valencies.
    """
    best: dict[object, tuple[int, int, tuple[int, ...]]] = {(): (0, 0, ())}
    for symbol in symbols:
        grown: dict[object, tuple[int, int, tuple[int, ...]]] = {}
        for raised, cost, chosen in best.values():
            for valency in VALENCIES[symbol]:
                step = valency - VALENCIES[symbol][0]
                if raised + step > most_raised:
                    break
                price = cost + step * step * _RELUCTANCE.get(symbol, 1)
                option = (raised + step, price, (*chosen, valency))
                key = tuple(sorted(option[2])) if cramped else option[0]
                if key not in grown or option < grown[key]:
                    grown[key] = option
        best = grown
    return [chosen for _, _, chosen in sorted(best.values())]
