"""Reads a typed condensed formula by its brackets, counts and bond signs.

Each atom bonds to the latest one that still lacks a bond. A group that is written before its
atom, as in (CH3)3C, H2N and HOOC, waits for that atom. Where several readings fit, the one with
the most ordinary bonds is taken.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from chem.bonding.ionic import ION_METALS
from chem.bonding.valency import MAX_BOND_ORDER
from chem.core.elements import HALOGENS, METALS, VALENCIES
from chem.core.grammar import Term
from chem.core.structure import Bond

_BEAM, _WIDE_BEAM = 48, 300  # readings kept at each step; a short formula can afford more
_MOST_STEPS = 12_000  # readings tried in all, after which the text counts as unread
_SHORT = 5  # terms
# What makes a reading less likely. Each bond above an atom's lowest valency costs 1 too.
_WAITING, _UNBRACKETED, _ODD_BOND, _MISBONDED = 1, 3, 4, 20
DOUBTFUL = _UNBRACKETED  # from this cost on, a reading yields to what the lexicon lists
_DOUBT = 1  # a reading that costs only so much more than the best is as likely
_PULLING = HALOGENS | {"N", "O"}  # a single bond between two of these is odd, but for N–N
_WITH_CARBON = ION_METALS | {"Be", "Zn", "Cd", "Hg", "Al", "Ga", "In", "Ge", "Sn", "Pb", "Sb"}
# The bonds that an atom makes when it bears a charge.
_CHARGED = {
    **{("C", 1): 3, ("N", 1): 4, ("O", 1): 3, ("S", 1): 3, ("P", 1): 4},
    **{("C", -1): 3, ("N", -1): 2, ("O", -1): 1, ("S", -1): 1, ("B", -1): 4},
}
RADICALS = {"C2H3": "C=C", "C6H11": "C1CCCCC1"}  # unsaturated groups that have one usual meaning
_MOST_IN_A_ROW = {"C": 1, "N": 3}  # more are a ring or a sum, whose bonds are not given
_LEAVES = HALOGENS | {"H"}
_SHARING = HALOGENS | {"O"}  # with a count, each of these is bonded to the same atom
_ENDS = _SHARING | {"H"}
_END = Term("", 1)  # stands in where there is no term before or after


class LineSite(NamedTuple):
    """One atom, or a summed group such as C2H5."""

    term: Term
    symbol: str  # empty for a summed group
    valency: int
    charge: int = 0
    summed: tuple[Term, Term] | None = None  # its carbons, and their hydrogens or fluorines
    in_branch: bool = False

    @property
    def is_usual(self) -> bool:
        return bool(self.summed or self.charge) or self.valency in VALENCIES[self.symbol]

    @property
    def is_raised(self) -> bool:
        """Whether it is a non-metal in one of its higher valencies."""
        higher = VALENCIES.get(self.symbol, ())[1:]
        return self.valency in higher and self.symbol not in METALS


_Open = tuple[tuple[int, int], ...]  # (site, bonds that it still lacks), the latest last


class LineReading(NamedTuple):
    """A reading of the terms so far."""

    cost: int = 0
    sites: tuple[LineSite, ...] = ()
    bonds: tuple[Bond, ...] = ()
    lacking: _Open = ()
    waiting: _Open = ()
    sign: int = 0  # the order of a typed bond that has no second atom yet
    charges: tuple[int, ...] = ()  # those that no atom has taken yet
    pinned: bool = False  # a typed bond holds the last atom, so the next one starts from it too
    signed: tuple[Bond, ...] = ()  # the bonds that were typed


def _terms(bracket: Term) -> tuple[Term, ...]:
    """Returns the terms in a bracket, which must have no dots."""
    part = bracket.body[0]
    assert isinstance(part, Term) and isinstance(part.body, tuple)
    return part.body


def _summed_valencies(carbons: int, ends: Term) -> set[int]:
    as_chain, as_ring = 2 * carbons + 2 - ends.times, 6 - ends.times if carbons == 6 else 0
    listed = int(f"C{carbons}{ends.body}{ends.times}" in RADICALS)
    return {valency for valency in (as_chain, as_ring, listed) if 0 < valency <= 4}


def _with_groups(terms: Sequence[Term]) -> Iterator[tuple[Term, tuple[Term, Term] | None]]:
    """Yields each term, and with it the summed group that it starts: C2H5, or an opening H5C2."""
    summed = None
    for at, (this, after) in enumerate(itertools.pairwise([*terms, _END])):
        if summed:  # this is the group's second half
            summed = None
            continue
        if this.body == "C" and this.times > 1 and after.body in ("H", "F") and not after.bond:
            summed = this, after
        elif (at, this.body, after.body) == (0, "H", "C") and not after.bond:
            summed = (after, this) if this.times > 2 and after.times > 1 else None
        yield this, summed


@cache
def _price(first: str, second: str, order: int, is_raised: bool) -> int | None:
    """Returns how odd a bond is, or None if no formula means it. A summed group has no symbol."""
    one, other = sorted((first, second), key=lambda symbol: symbol not in METALS)
    if one in METALS:
        is_organic = one in _WITH_CARBON and other in ("C", "", "N")
        return 0 if order == 1 and (is_organic or other in HALOGENS | {"O", "S"}) else None
    pair = {one, other}
    if order == 1:
        return _ODD_BOND * (pair <= _PULLING and pair != {"N"})
    if "O" in pair or pair == {"P", "S"}:
        return None if "" in pair else 0
    if "" in pair or (is_raised and pair != {"N"}):
        return None
    return 0 if (pair, order) in (({"C", "N"}, 3), ({"C", "S"}, 2)) else order - 1


def _bond_price(first: LineSite, second: LineSite, order: int, is_typed: bool) -> int | None:
    """Returns the `_price` of a bond, but a typed sign may say what no order of atoms would."""
    is_raised = order > 1 and (first.is_raised or second.is_raised)
    price = _price(first.symbol, second.symbol, order, is_raised)
    return _ODD_BOND if price is None and is_typed and first.symbol and second.symbol else price


def _jumps(sites: Sequence[LineSite], holder: int, site: int) -> int:
    """Counts what a bond goes back over without brackets: carbons, or the N of an opening CN."""
    is_isocyanide = (holder, site) == (0, 2) and (sites[0].symbol, sites[1].symbol) == ("C", "N")
    passed = sites[holder + 1 : site]
    return sum(each.symbol == "C" and not each.in_branch for each in passed) + is_isocyanide


def _takes_stray_oxygen(line: LineReading, site: int) -> bool:
    """Says whether a lone O waits for an atom that is no carbon. CH3OOCCH3 may, but not CH3ONO."""
    waiters = (line.sites[waiter] for waiter, _ in line.waiting)
    is_lone = (s.symbol == "O" and s.term.times == 1 and not s.in_branch for s in waiters)
    return line.sites[site].symbol != "C" and any(is_lone)


def _joined(
    line: LineReading, site: int, free: int, host: int | None, order: int
) -> LineReading | None:
    """Bonds a site to what waits for it, and by this order to the host, a place in `lacking`.

    `free` is what the site has left once it has made those bonds.
    """
    cost, sites, made, lacking, waiting, sign, charges, pinned, signed = line
    bonds = [Bond(waiter, site, wanted) for waiter, wanted in waiting] if waiting else []
    if host is not None:
        if waiting and _takes_stray_oxygen(line, site):
            return None
        holder, spare = lacking[host]
        bonds.append(Bond(holder, site, order))
        left = ((holder, spare - order),) if spare > order else ()
        lacking = lacking[:host] + left + lacking[host + 1 :]
        signed += (bonds[-1],) if sign else ()
        cost += _UNBRACKETED * _jumps(sites, holder, site) if site - holder > 1 else 0
    for bond in bonds:
        if (price := _bond_price(sites[bond.a], sites[bond.b], bond.order, bond in signed)) is None:
            return None
        cost += price
    lacking += ((site, free),) if free else ()
    return LineReading(cost, sites, (*made, *bonds), lacking, (), 0, charges, pinned, signed)


def _attached(line: LineReading, site: int, free: int, holder: int | None) -> Iterator[LineReading]:
    """Yields each way to bond a site to this holder. With none, the site opens the line."""
    for _, wanted in line.waiting:
        free -= wanted
    if holder is None and free >= 0 and (way := _joined(line, site, free, None, 0)):
        yield way
    for place, (atom, spare) in enumerate(line.lacking):
        if atom == holder:
            for order in (line.sign,) if line.sign else (1, 2, 3):
                if order <= free and order <= spare:
                    yield from filter(None, [_joined(line, site, free - order, place, order)])


def _holder(line: LineReading) -> int | None:
    return line.lacking[-1][0] if line.lacking else None


def _takes(line: LineReading, sign: int) -> bool:
    """Says whether a bond sign can follow. It can't reach back past the last: CH3-CH-CH3-CH3."""
    if line.waiting:  # (CH3)2-CH
        return not (line.lacking or line.sign) and all(free == sign for _, free in line.waiting)
    return bool(line.lacking) and not (
        line.pinned and line.signed and line.lacking[-1][0] < line.signed[-1].b
    )


def _is_closed(line: LineReading) -> bool:
    return bool(line.bonds) and not line.lacking and not line.waiting


def _opens(line: LineReading, term: Term, after: Term) -> bool:
    """Says whether a term stands where a group may be written before its atom."""
    opens = bool(line.lacking) == bool(line.sign)
    if term.body != "O":
        return opens
    holder = _holder(line)  # O2N, HOOC and OHC, but not the first oxygen of OCOCH3
    is_turned = holder is not None and line.sites[holder].symbol in _PULLING and not line.sign
    return term.times > 1 or is_turned or (opens and after.body == "H")


def _hydrogens_first(line: LineReading, term: Term, after: Term) -> list[LineReading]:
    """Returns the line with these hydrogens waiting, if it opened so too: HOH2C-CH3, H3CH2COH."""
    if not (term.body == "H" and after.body == "C" and line.sites and line.sites[0].symbol == "H"):
        return []
    waiting = line.waiting + tuple((len(line.sites) + n, 1) for n in range(term.times))
    sites = line.sites + (LineSite(term, "H", 1),) * term.times
    return [line._replace(cost=line.cost + 2 * _WAITING, sites=sites, waiting=waiting)]


def _alibi(line: LineReading, term: Term, after: Term) -> int | None:
    """Returns the cost of blaming this atom for a wrong bond, or None if it can't be blamed."""
    symbol = term.body
    has_hydrogens = (after.body == "H" or bool(line.waiting)) and symbol in ("C", "N", "O")
    if has_hydrogens or term.bond or after.bond or (symbol, after.body) == ("O", ""):
        return 0 if symbol == "C" else _UNBRACKETED - 1
    return 2 * _ODD_BOND if symbol == "C" else None


def _sites(term: Term, charges: tuple[int, ...], alibi: int | None) -> list[tuple[LineSite, int]]:
    """Returns each valency and charge that an atom may have, with its cost."""
    symbol = str(term.body)
    usual = VALENCIES[symbol]
    sites = [(LineSite(term, symbol, n), 0 if symbol in METALS else n - usual[0]) for n in usual]
    for charge in set(charges):
        if valency := _CHARGED.get((symbol, charge)):
            sites.append((LineSite(term, symbol, valency, charge), symbol == "C"))
    if alibi is not None and usual:
        for valency in range(max(1, usual[0] - 3), usual[0] + 3):
            if valency not in usual:
                blame = alibi if valency > usual[0] or symbol != "C" else 0
                cost = _MISBONDED * abs(valency - usual[0]) + blame
                sites.append((LineSite(term, symbol, valency), cost))
    return sites


class _Reader:
    """A beam search for readings. A `lenient` one allows wrong valencies, to find the fault."""

    def __init__(self, lenient: bool, beam: int, steps: int) -> None:
        self._lenient, self._beam, self._steps = lenient, beam, steps

    def _best(self, lines: Iterable[LineReading]) -> list[LineReading]:
        """Returns the cheapest lines, counting the cost of going back to atoms that lack bonds."""
        ranked = sorted(lines, key=lambda line: line.cost + _UNBRACKETED * len(line.lacking))
        self._steps -= len(ranked) + 1
        return ranked[: self._beam] if self._steps > 0 else []

    def _atom(
        self, line: LineReading, site: LineSite, cost: int, holder: int | None, may_wait: bool
    ) -> Iterator[LineReading]:
        index, line = len(line.sites), LineReading(line.cost + cost, (*line.sites, site), *line[2:])
        if site.charge:
            charges = list(line.charges)
            charges.remove(site.charge)
            line = line._replace(charges=tuple(charges))
        if may_wait and site.valency == (2 if site.symbol == "O" else 1):
            waiting = (*line.waiting, (index, site.valency))
            yield line._replace(waiting=waiting, cost=line.cost + _WAITING * (site.symbol == "O"))
        if line.waiting and site.symbol in _LEAVES:
            return
        is_oxo = line.sign == 2 and site.symbol == "O"
        pinned = not is_oxo if line.sign else line.pinned and site.symbol == "H"
        if pinned != line.pinned:
            line = line._replace(pinned=pinned)
        yield from _attached(line, index, site.valency, holder)

    def _atoms(self, line: LineReading, term: Term, before: Term, after: Term) -> list[LineReading]:
        """Returns each way to go on with a term's atoms."""
        symbol, first, opens = str(term.body), _holder(line), _opens(line, term, after)
        follows_holder = isinstance(before.body, str) and before.body not in _LEAVES
        is_held = symbol == "H" and not line.sign and before is not _END and follows_holder
        alibi = _alibi(line, term, after) if self._lenient else None
        may_wait = symbol in _ENDS and opens
        lines, shares_holder = [line], symbol in _SHARING and first is not None
        for _ in range(term.times):
            grown: list[LineReading] = []
            for each in lines:
                holder = first if shares_holder else _holder(each)
                is_stray = is_held and holder is not None and each.sites[holder].term is not before
                if not (is_stray or _is_closed(each)):
                    for site, cost in _sites(term, each.charges, alibi):
                        grown += self._atom(each, site, cost, holder, may_wait)
            lines = self._best(grown)
        return lines if opens else lines + _hydrogens_first(line, term, after)

    def _branched(
        self, line: LineReading, branch: LineReading, times: int, sign: int
    ) -> Iterator[LineReading]:
        """Yields the line with copies of a branch, on the atom before or waiting for the next."""
        [(end, free)] = branch.lacking
        sites = tuple(site._replace(in_branch=True) for site in branch.sites)
        shifts = [len(line.sites) + copy * len(sites) for copy in range(times)]

        def copied(bonds: tuple[Bond, ...]) -> tuple[Bond, ...]:
            return tuple(Bond(a + n, b + n, order) for n in shifts for a, b, order in bonds)

        line = line._replace(
            cost=line.cost + times * branch.cost,
            sites=line.sites + sites * times,
            bonds=line.bonds + copied(branch.bonds),
            signed=line.signed + copied(branch.signed),
        )
        if not sign:
            waiting = (*line.waiting, *((end + shift, free) for shift in shifts))
            is_last = all(site.symbol in _ENDS for site in sites[end + 1 :])
            cost = _WAITING * (3 * bool(line.lacking) + (not is_last))
            yield line._replace(cost=line.cost + cost, waiting=waiting)
        if not line.lacking or line.waiting or (line.sign or sign or free) != free:
            return
        holder, held = _holder(line), [line._replace(cost=line.cost + 2 * _WAITING * (end > 0))]
        for shift in shifts:
            signed = (each._replace(sign=each.sign or sign) for each in held)
            ways = (way for each in signed for way in _attached(each, end + shift, free, holder))
            held = [way for way in ways if way.bonds[-1].order == free]
        yield from (way._replace(pinned=False) for way in held)

    def _bracket(self, lines: list[LineReading], term: Term) -> list[LineReading]:
        inside = _terms(term)
        ways = self.read([LineReading()], (inside[0]._replace(bond=0), *inside[1:]))
        # A branch lacks just the one bond that will hold it.
        ways = [way for way in ways if len(way.lacking) == 1 and not way.waiting]
        ways = [way for way in ways if way.lacking[0][1] <= MAX_BOND_ORDER]
        branches = sorted(ways, key=lambda branch: _priced(branch).cost)[:6]
        sign = inside[0].bond
        found = [
            way
            for line in lines
            for branch in (() if _is_closed(line) else branches)
            for way in self._branched(line, branch, term.times, sign)
        ]
        if any(branch.lacking[0][1] == 1 and _priced(branch).cost < 2 for branch in branches):
            return self._best(found)
        lines = [line._replace(cost=line.cost + _WAITING) for line in lines]
        for _ in range(term.times):  # a part of the chain, as in CH3(CH2)4CH3
            lines = self.read(lines, inside)
        return self._best((*found, *lines))

    def read(self, lines: list[LineReading], terms: Sequence[Term]) -> list[LineReading]:
        before = _END
        steps = [*_with_groups(terms), (_END, None)]
        for (term, summed), (after, _) in itertools.pairwise(steps):
            if not lines or self._steps <= 0:
                return []
            if term.bond:
                lines = [line._replace(sign=term.bond) for line in lines if _takes(line, term.bond)]
            if summed:
                valencies = _summed_valencies(summed[0].times, summed[1])
                sites = [LineSite(term, "", valency, 0, summed) for valency in valencies]
                lines = self._best(
                    way
                    for line, site in itertools.product(lines, sites)
                    if not _is_closed(line)
                    for way in self._atom(line, site, 0, _holder(line), False)
                )
            elif isinstance(term.body, tuple):
                lines = self._bracket(lines, term)
            elif term.times > _MOST_IN_A_ROW.get(term.body, term.times):
                return []
            else:
                lines = self._best(
                    way for line in lines for way in self._atoms(line, term, before, after)
                )
            before = _END if summed else term
        return lines


def _priced(line: LineReading) -> LineReading:
    """Returns the line with its cost lowered where a high valency is meant: SO, SO2, PO, NO2."""
    cost, sites = line.cost, line.sites
    for index, site in enumerate(sites):
        if site.is_raised:
            double = (sites[a + b - index] for a, b, n in line.bonds if n == 2 and index in (a, b))
            partners = ("O", "S") if site.symbol == "P" else ("O",)
            oxo = [end for end in double if end.symbol in partners]
            # An amine oxide is rare, and the oxygens of ONOOH are not written as a nitro group's.
            is_nitro = len(oxo) == 2 and (oxo[0].term.times > 1 or any(o.in_branch for o in oxo))
            cost += _ODD_BOND * len(oxo) * (1 if site.symbol == "N" and not is_nitro else -1)
    return line._replace(cost=cost)


def _finished(line: LineReading, may_be_ring: bool) -> LineReading | None:
    """Returns the whole molecule, if any. It joins the halves of (COOH)2 and the ends of (CH2)6."""
    ends = line.waiting or line.lacking
    if line.charges or line.sign or (line.waiting and line.lacking):
        return None
    if not ends:
        return line
    is_ring = may_be_ring and ends[0] == (0, 1) and not line.sites[0].in_branch
    if len(ends) != 2 or ends[0][1] != ends[1][1] or not (line.waiting or is_ring):
        return None
    (a, order), (b, _) = ends
    if order > 2 or any({a, b} == {bond.a, bond.b} for bond in line.bonds):
        return None
    return line._replace(bonds=(*line.bonds, Bond(a, b, order)), cost=line.cost + _WAITING)


def read_lines(
    whole: Term, charges: tuple[int, ...] = (), lenient: bool = False, steps: int = _MOST_STEPS
) -> list[LineReading]:
    """Returns the likeliest reading of a formula that has no dots, and any that are as likely.

    `charges` go to the atoms whose bonds show them. A `lenient` reading may have atoms that
    are not `is_usual`.
    """
    terms = _terms(whole)
    may_be_ring = isinstance(terms[0].body, tuple) and terms[0].times > 1 and not lenient
    is_short = len(terms) <= _SHORT and all(isinstance(t.body, str) and t.times < 5 for t in terms)
    reader = _Reader(lenient, _WIDE_BEAM if is_short else _BEAM, steps)
    lines = reader.read([LineReading(charges=charges)], terms)
    finished = filter(None, (_finished(line, may_be_ring) for line in lines))
    done = sorted(map(_priced, finished), key=lambda line: line.cost)
    return [line for line in done if line.cost <= done[0].cost + _DOUBT]
