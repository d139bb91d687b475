"""Builds a structure for any valencies that have one, at any size and with any rings.

Bonds are laid greedily, skeleton first, and then swapped in pairs while that lowers a strain score.
The score is a rule of thumb. `invention` falls back on this where the learned search finds nothing.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cache

from chem.bonding.organic import CARBON_PARTNERS, is_organic
from chem.bonding.topology import ring_size
from chem.bonding.valency import MAX_BOND_ORDER, Choice
from chem.core.elements import HALOGENS, METALS
from chem.core.structure import Atom, Bond, Graph

_SKELETON_ORDER = {"C": 0, "Si": 1, "B": 2, "P": 2, "N": 3, "S": 5, "Se": 5, "O": 6}
_RING_STRAIN = {3: 2.5, 4: 1.5, 5: 0.3, 6: 0.2}  # for each bond of the ring; larger rings 0.4
_CAGE_STRAIN = 4.0  # for each pair of rings, so that cages are a last resort
_EASY_SHAPE = 3.0  # a plain five- or six-membered ring stays below this
_MOST_POLISHED = 20  # atoms
_TRIAL_BONDS = 130  # over all the swaps that are tried out in full before one is made
_POLISHING = 700  # the effort allowed; each swap costs the square of the bonds
_ELECTRON_RICH = HALOGENS | {"O", "N", "S", "Se"}


def _bond_strain(a: str, b: str, order: int) -> float:
    pair = {a, b}
    metals = (a in METALS) + (b in METALS)
    if metals == 2:
        strain = 4.0
    elif metals:
        strain = -2.0 if pair & (HALOGENS | {"O"}) else -1.0 if pair & _ELECTRON_RICH else 2.0
    elif pair == {"C"}:
        strain = -2.0
    elif pair == {"O"}:
        strain = 8.0
    elif pair <= HALOGENS | {"O", "N"}:
        strain = 3.0
    elif pair <= _ELECTRON_RICH:
        strain = 0.5
    elif "H" in pair:
        strain = -0.5 if pair & {"O", "N", "C"} else 0.5
    else:
        strain = 0.0 if pair & _ELECTRON_RICH else 1.0
    if order == 1:
        return strain
    # Multiple bonds are at ease between second-row atoms, and to an oxygen.
    ease = 0.0 if "O" in pair else 0.8 if pair <= {"C", "N"} else 1.5 if "S" in pair else 3.0
    return strain + (order - 1) * (ease + metals) + (order == 3) * 0.2


@cache
def _strains(a: str, b: str) -> tuple[float, ...]:
    """Returns the strain of a bond by its order: 0 for none, and infinite above a triple bond."""
    possible = (_bond_strain(a, b, order) for order in range(1, MAX_BOND_ORDER + 1))
    return 0, *possible, *[math.inf] * MAX_BOND_ORDER


class _Frame:
    """Atoms and the bonds laid so far."""

    def __init__(self, choice: Choice) -> None:
        ranked = sorted(
            choice, key=lambda a: (a[1] == 1, _SKELETON_ORDER.get(a[0], 4), a[0], -a[1])
        )
        self.symbols = [symbol for symbol, _ in ranked]
        self.free = [valency for _, valency in ranked]
        self.skeleton = sum(valency > 1 for valency in self.free)
        self.orders: list[dict[int, int]] = [{} for _ in ranked]
        rows = {a: [_strains(a, b) for b in self.symbols] for a in set(self.symbols)}
        self.strains = [rows[symbol] for symbol in self.symbols]

    def join(self, a: int, b: int, change: int = 1) -> None:
        order = self.orders[a].get(b, 0) + change
        for here, there in ((a, b), (b, a)):
            self.free[here] -= change
            if order:
                self.orders[here][there] = order
            else:
                del self.orders[here][there]

    def swap(self, a: int, b: int, c: int, d: int, times: int = 1) -> None:
        """Turns a-b and c-d into a-c and b-d, which keeps every valency."""
        for one, other, change in ((a, b, -times), (c, d, -times), (a, c, times), (b, d, times)):
            self.join(one, other, change)

    def price(self, a: int, b: int, change: int = 1) -> float:
        order, strains = self.orders[a].get(b, 0), self.strains[a][b]
        return strains[order + change] - strains[order]

    def pairs(self) -> list[tuple[int, int]]:
        return [(a, b) for a, around in enumerate(self.orders) for b in sorted(around) if a < b]

    def distances(self, start: int, most: int | None = None) -> dict[int, int]:
        """Returns how many bonds away each atom is. The search goes on from `most` atoms only."""
        found, queue = {start: 0}, [start]
        for atom in itertools.islice(queue, most):
            for other in self.orders[atom]:
                if other not in found:
                    found[other] = found[atom] + 1
                    queue.append(other)
        return found

    def graph(self) -> Graph:
        bonds = (Bond(a, b, self.orders[a][b]) for a, b in self.pairs())
        return Graph(tuple(map(Atom, self.symbols)), tuple(bonds))

    def multiple_bonds(self, atom: int) -> int:
        """Returns a carbon's bonds beyond single ones, or 0.

        Two make it linear, which strains a ring.
        """
        orders = self.orders[atom]
        return sum(orders.values()) - len(orders) if self.symbols[atom] == "C" else 0

    def shape_strain(self) -> float:
        linear = {atom for atom in range(self.skeleton) if self.multiple_bonds(atom) == 2}
        strain = sum(1.0 for atom in linear if 3 not in self.orders[atom].values())
        pairs = self.pairs()
        rings = len(pairs) - len(self.symbols) + 1
        strain += _CAGE_STRAIN * math.comb(rings, 2)
        for a, b in pairs if rings else ():
            if b < self.skeleton and (size := ring_size(self.orders, a, b)):
                strain += _RING_STRAIN.get(size, 0.4) * self.orders[a][b]
                strain += 2 * ((a in linear) + (b in linear))
        return strain

    def strain(self) -> float:
        bonds = (self.strains[a][b][self.orders[a][b]] for a, b in self.pairs())
        return sum(bonds) + self.shape_strain()


def _lay_greedily(frame: _Frame, rings_last: bool) -> bool:
    """Bonds the atoms, and returns whether that worked.

    It makes a tree of the atoms with several bonds, then adds multiple bonds and rings, and then
    the atoms with one bond.
    """
    atoms, skeleton, free = len(frame.symbols), frame.skeleton, frame.free
    spare_bonds = sum(free) // 2 - (atoms - 1)
    if not skeleton:
        return False
    for new in range(1, skeleton):
        # Carbon grows as a chain; other atoms spread out along it.
        chain, strains = frame.symbols[new] == "C", frame.strains[new]
        hosts = [(strains[h][1], 0 if chain else -free[h], -h) for h in range(new) if free[h]]
        frame.join(-min(hosts)[2], new)
    # From the tips inward, a tree takes as many multiple bonds as it possibly can.
    for tip in reversed(range(1, skeleton)) if rings_last else ():
        host = min(frame.orders[tip])
        more = min(spare_bonds, MAX_BOND_ORDER - 1, free[tip], free[host])
        frame.join(tip, host, more)
        spare_bonds -= more
    rings = 0
    for _ in range(spare_bonds):
        if options := list(_further_bonds(frame, rings)):
            _, a, b = min(options)
            rings += b not in frame.orders[a]
            frame.join(a, b)
        elif not _splice(frame):
            return False
    for new in sorted(range(skeleton, atoms), key=lambda atom: frame.symbols[atom] == "H"):
        strains = frame.strains[new]
        frame.join(min([(strains[h][1], h) for h in range(skeleton) if free[h]])[1], new)
    return True


def _further_bonds(frame: _Frame, rings: int) -> Iterator[tuple[float, int, int]]:
    open_atoms = [atom for atom in range(frame.skeleton) if frame.free[atom]]
    # Only a few atoms are tried, and rings from fewer still, to keep large inputs quick.
    for place, a in enumerate(open_atoms[:5] + open_atoms[5:][-5:]):
        reach = frame.distances(a, most=24) if place < 3 else dict.fromkeys(frame.orders[a], 1)
        if not any(frame.free[b] and frame.orders[a].get(b) != 3 for b in reach if b != a):
            reach = frame.distances(a) if place == 0 else reach
        for b, distance in reach.items():
            if a != b and b < frame.skeleton and frame.free[b] and frame.orders[a].get(b) != 3:
                if distance > 1:
                    awkward = _RING_STRAIN.get(distance + 1, 0.4) * (distance + 1) + 2
                    awkward += _CAGE_STRAIN * rings
                else:
                    awkward = 0.9 * (frame.multiple_bonds(a) + frame.multiple_bonds(b))
                yield frame.price(a, b) + awkward, a, b


def _splice(frame: _Frame) -> bool:
    """Puts two atoms that lack bonds into a bond of others, and returns whether it could."""
    lacking = [atom for atom in range(frame.skeleton) for _ in range(frame.free[atom])]
    a, b = lacking[0], lacking[-1]
    options = [
        (frame.price(c, d, -1) + frame.price(a, c) + frame.price(b, d), c, d)
        for c in frame.distances(a, most=24)
        for d in frame.orders[c]
        if {a, b}.isdisjoint((c, d)) and (a == b or b in frame.orders[a])
    ]
    price, c, d = min(options, default=(math.inf, a, b))
    if price < math.inf:
        for one, other, change in ((c, d, -1), (a, c, 1), (b, d, 1)):
            frame.join(one, other, change)
    return price < math.inf


def _lay_exactly(frame: _Frame) -> None:
    """Bonds the atoms by Havel and Hakimi's method, which can't fail, and joins the pieces."""
    atoms, free = range(len(frame.symbols)), frame.free
    while free[hub := max(atoms, key=free.__getitem__)]:
        while free[hub]:
            partners = (a for a in atoms if a != hub and frame.orders[hub].get(a) != 3)
            frame.join(hub, max(partners, key=free.__getitem__))
    while len(frame.distances(0)) < len(atoms):
        pairs = frame.pairs()
        a, b = next(
            (a, b) for a, b in pairs if frame.orders[a][b] > 1 or ring_size(frame.orders, a, b)
        )
        piece = frame.distances(a)
        frame.swap(a, b, *next(pair for pair in pairs if pair[0] not in piece))


def _improve(frame: _Frame) -> bool:
    """Makes the swap that lowers the strain most, and returns whether there was one."""
    shape = frame.shape_strain()
    # One-bond atoms of an element on the same host are alike, so one stands for all.
    kinds = {(a, b if b < frame.skeleton else frame.symbols[b]): (a, b) for a, b in frame.pairs()}
    swaps = []
    for times in range(1, MAX_BOND_ORDER + 1):
        pairs = [(a, b) for a, b in kinds.values() if frame.orders[a][b] >= times]
        cuts = [(a, b, frame.price(a, b, -times)) for a, b in pairs]
        for (a, b, one), (e, f, other) in itertools.combinations(cuts, 2):
            for c, d in ((e, f), (f, e)) if e != a != f and e != b != f else ():
                change = one + other + frame.price(a, c, times) + frame.price(b, d, times)
                if change < shape - 1e-9:
                    swaps.append((change, a, b, c, d, times))
    best, best_change = None, -1e-9
    for change, a, b, c, d, times in sorted(swaps)[: _TRIAL_BONDS // len(kinds)]:
        if change - shape >= best_change:
            break
        frame.swap(a, b, c, d, times)
        if len(frame.distances(0)) == len(frame.symbols):
            total = change + frame.shape_strain() - shape
            if total < best_change:
                best, best_change = (a, b, c, d, times), total
        frame.swap(a, c, b, d, times)
    if best:
        frame.swap(*best)
    return best is not None


def _build(choice: Choice, rings_last: bool) -> _Frame:
    frame = _Frame(choice)
    if not _lay_greedily(frame, rings_last):
        frame = _Frame(choice)
        _lay_exactly(frame)
    return frame


def _make_organic(frame: _Frame) -> None:
    """Swaps two bonds so that a carbon gains a bond to carbon, hydrogen or a halogen."""
    partners = [atom for atom, symbol in enumerate(frame.symbols) if symbol in CARBON_PARTNERS]
    for carbon, partner in itertools.permutations(partners, 2):
        ends = itertools.product(list(frame.orders[carbon]), list(frame.orders[partner]))
        for a, b in ends if frame.symbols[carbon] == "C" else ():
            is_free = frame.orders[a].get(b) != 3 and frame.orders[carbon].get(partner) != 3
            if is_free and len({carbon, partner, a, b}) == 4:
                frame.swap(carbon, a, partner, b)
                if len(frame.distances(0)) == len(frame.symbols) and is_organic(frame.graph()):
                    return
                frame.swap(carbon, partner, a, b)


def construct(choice: Choice, organic: bool = False) -> Graph:
    """Returns a structure with these valencies, which must pass `is_realisable`."""
    large = len(choice) > _MOST_POLISHED
    frame = _build(choice, rings_last=large)
    if not large:
        if frame.shape_strain() > _EASY_SHAPE:  # no one swap turns a bad ring into a chain
            frame = min(frame, _build(choice, rings_last=True), key=_Frame.strain)
        for _ in range(_POLISHING // len(frame.pairs()) ** 2):
            if not _improve(frame):
                break
    if organic and not is_organic(frame.graph()):
        _make_organic(frame)
    return frame.graph()
