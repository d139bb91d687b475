"""Builds the structures of a parsed name, trying each place for whatever has no locant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, islice, product
from typing import NamedTuple

from chem.naming.counting import MULTIPLIERS
from chem.naming.organic.grouping import EVERYWHERE, HYDROGEN, is_carbon_group
from chem.naming.organic.tree import (
    Descriptor,
    Group,
    Joined,
    Locants,
    OrganicNameError,
    Prefix,
    Skeleton,
    UnreadError,
)
from chem.naming.organic.words import MOST_ATOMS, Family

# In a SMILES from here, a skeleton's carbons have as their mass its serial number times this, plus
# their locant. The whole name's parent has serial number 0.
LOCANTS = 100
# Limits on the search where locants are missing
_MOST_STEPS = 4000
_MOST_COMPARED = 16_000  # locants, in choosing the lowest
_MOST_WAYS = 60  # of building a skeleton's side groups
_RING_PLACES = {"o": "2", "m": "3", "p": "4"}
_GREEK_PLACES = {"α": "2", "β": "3", "γ": "4"}  # counted from a group at the end of a chain

Places = tuple[int, ...]  # locants; below zero, the nitrogen of the first, second… suffix


class Arrangement(NamedTuple):
    """The places of a skeleton's multiple bonds, suffixes and prefixes."""

    bonds: tuple[Places, ...]
    suffix: Places
    prefixes: tuple[Places, ...]  # the implied ones first


class _Item(NamedTuple):
    """A bond, suffix or prefix to be placed."""

    uses: int  # of a carbon's four bonds
    spans: bool  # whether it uses the next carbon's too
    times: int
    places: Places | None
    choices: Sequence[int]


class Builder:
    """Builds one reading. Raises OrganicNameError or UnreadError."""

    def __init__(self) -> None:
        self.descriptors: dict[int, tuple[Descriptor, ...]] = {}  # by serial number
        self.is_complete = True  # whether every way was tried
        self._steps = 0
        self._serial = 0

    def build(self, group: Group) -> list[tuple[str, Arrangement | None]]:
        if atom_count(group) > MOST_ATOMS:
            raise UnreadError
        if isinstance(group, Joined):
            return [(smiles, None) for smiles in self._side_group(group, 0)]
        return list(self._skeleton(group, 0, 0))

    def _side_group(self, group: Group, depth: int) -> list[str]:
        if isinstance(group, Skeleton):
            self._serial += 1
            return [smiles for smiles, _ in self._skeleton(group, self._serial, depth)]
        if group.descriptors:
            raise UnreadError
        ways = self._some(product(*(self._side_group(each, depth) for each in group.groups)))
        head = f"[NH{4 - len(group.groups)}+]" if group.smiles == "[N+]" else group.smiles
        return [head + "".join(f"({smiles})" for smiles in way) for way in ways]

    def _some(self, ways: Iterator[tuple[str, ...]]) -> list[tuple[str, ...]]:
        some = list(islice(ways, _MOST_WAYS + 1))
        self.is_complete &= len(some) <= _MOST_WAYS
        return some

    def _skeleton(
        self, skeleton: Skeleton, serial: int, depth: int
    ) -> Iterator[tuple[str, Arrangement]]:
        if skeleton.descriptors:
            self.descriptors[serial] = skeleton.descriptors
        prefixes = skeleton.all_prefixes
        if any(prefix.word == HYDROGEN for prefix in prefixes) or depth > 8:
            raise UnreadError
        has_carbon_groups = any(isinstance(prefix.group, Skeleton) for prefix in prefixes)
        if has_carbon_groups and any(prefix.times == EVERYWHERE for prefix in prefixes):
            raise UnreadError  # perfluoro may or may not reach into them
        arrangements = self._arrangements(skeleton)
        groups = (self._side_group(p.group, depth + 1) for p in (*prefixes, *skeleton.alkyls))
        ways = self._some(product(*groups))
        for count, (arrangement, way) in enumerate(product(arrangements, ways)):
            if count == _MOST_WAYS * 4:
                self.is_complete = False
                return
            yield _smiles(skeleton, arrangement, way, serial, depth), arrangement

    def _arrangements(self, skeleton: Skeleton) -> list[Arrangement]:
        items, room = _items(skeleton), _room(skeleton)
        for item in items:
            for place in item.places or ():
                _use(room, item, place, skeleton, 1)
        if full := [place for place, left in room.items() if left < 0]:
            raise OrganicNameError(_overfull(skeleton, full[0], room[full[0]]))
        first = len(skeleton.bonds)
        placed = self._place(items, room, skeleton)
        arrangements = (Arrangement(p[:first], p[first], p[first + 1 :]) for p in placed)
        numberings = 2 * skeleton.size if skeleton.ring else 2
        most = 1 + _MOST_COMPARED // (numberings * sum(1 + item.times for item in items))
        found = list(islice(filter(_has_distinct_bonds, arrangements), most + 1))
        self.is_complete &= len(found) <= most
        if not found:
            if not self.is_complete:
                raise UnreadError
            raise OrganicNameError(
                "There is no room for all that the name lists: a carbon atom makes only four bonds."
            )
        is_side_group = skeleton.ending and skeleton.ending.lead is not None
        is_unlikely = _lengthens if is_side_group else misnumbering
        likely = [each for each in found if len(found) == 1 or not is_unlikely(skeleton, each)]
        return likely or found

    def _place(
        self, items: Sequence[_Item], room: dict[int, int], skeleton: Skeleton
    ) -> Iterator[tuple[Places, ...]]:
        if not items:
            yield ()
            return
        item = items[0]
        if item.places is not None:
            yield from ((item.places, *rest) for rest in self._place(items[1:], room, skeleton))
            return
        free = [place for place in item.choices if room[place] >= item.uses]
        slots = [place for place in free for _ in range(room[place] // item.uses)]
        if item.times in (EVERYWHERE, len(slots)) and not item.spans:
            options: Iterator[Places] = iter([tuple(slots)])
        else:
            options = combinations_with_replacement(free, item.times)
        for places in options:
            self._steps += 1 + len(places) // 4 + (skeleton.size if skeleton.ring else 1) // 2
            if self._steps > _MOST_STEPS:
                self.is_complete = False
                return
            for place in places:
                _use(room, item, place, skeleton, 1)
            if min(room.values()) >= 0:
                yield from ((places, *rest) for rest in self._place(items[1:], room, skeleton))
            for place in places:
                _use(room, item, place, skeleton, -1)


def atom_count(group: Group) -> int:
    """Returns roughly how many atoms there are besides hydrogen."""
    if isinstance(group, Joined):
        return 1 + sum(map(atom_count, group.groups))
    prefixes = (*group.all_prefixes, *group.alkyls)
    return group.size + sum((p.times or 2 * group.size) * atom_count(p.group) for p in prefixes)


def _use(room: dict[int, int], item: _Item, place: int, skeleton: Skeleton, sign: int) -> None:
    room[place] -= sign * item.uses
    if item.spans:
        room[place % skeleton.size + 1] -= sign * item.uses


def _nitrogens(skeleton: Skeleton) -> int:
    ending, suffix = skeleton.ending, skeleton.suffix
    has_some = ending and "N" in ending.smiles + (ending.lead or "") and "#" not in ending.smiles
    return suffix.times if suffix and has_some else 0


def _room(skeleton: Skeleton) -> dict[int, int]:
    """Returns how many more bonds each atom can make."""
    size = skeleton.size
    if skeleton.ring:
        room = dict.fromkeys(range(1, size + 1), 1 if skeleton.ring == "benzene" else 2)
    else:
        room = {place: 2 + (place == 1) + (place == size) for place in range(1, size + 1)}
    word = skeleton.suffix.word if skeleton.suffix else ""
    on_nitrogen = 3 if word == "aminium" else 1 if word.endswith("amido") else 2
    return room | {-1 - index: on_nitrogen for index in range(_nitrogens(skeleton))}


def _overfull(skeleton: Skeleton, place: int, room: int) -> str:
    if place < 0:
        return "The name puts more groups on a nitrogen atom than it has bonds for."
    which = f"Carbon {place}" if skeleton.size > 1 else "The carbon atom"
    return f"{which} would have {4 - room} bonds, and a carbon atom makes only four."


def _has_distinct_bonds(arrangement: Arrangement) -> bool:
    places = [place for bond in arrangement.bonds for place in bond]
    return len(places) == len(set(places))


def _is_alkyl(prefix: Prefix) -> bool:
    return is_carbon_group(prefix) and isinstance(prefix.group, Skeleton) and not prefix.group.ring


def _lengthens(skeleton: Skeleton, arrangement: Arrangement) -> bool:
    """Returns whether an alkyl group is on the far end of a side chain, which nobody would mean."""
    typed = arrangement.prefixes[len(skeleton.implied) :]
    return not skeleton.ring and any(
        _is_alkyl(prefix) and not prefix.locants and skeleton.size in places
        for prefix, places in zip(skeleton.prefixes, typed, strict=True)
    )


def _checked(locants: Locants, times: int, word: str, skeleton: Skeleton) -> Places:
    """Returns the carbons that these locants mean."""
    if locants[0] in _RING_PLACES:
        if skeleton.ring != "benzene" or times > 2:
            raise UnreadError
        locants = ("1", _RING_PLACES[locants[0]])[-times:]
    if any(locant in _GREEK_PLACES for locant in locants):
        ending = skeleton.ending
        if not ending or not ending.at_end or len(locants) != times:
            raise UnreadError
        locants = tuple(_GREEK_PLACES.get(locant, locant) for locant in locants)
    if len(locants) != times:
        raise OrganicNameError(_miscounted(locants, times, word))
    numbers = tuple(int(locant) for locant in locants if locant.isdigit())
    for number in numbers:
        if not 0 < number <= skeleton.size:
            what = "ring" if skeleton.ring else "chain"
            atoms = f"{skeleton.size} carbon atom{'s' * (skeleton.size > 1)}"
            raise OrganicNameError(f"The {what} has {atoms}, so there is no carbon {number}.")
    return numbers


def _miscounted(locants: Locants, times: int, word: str) -> str:
    if times == EVERYWHERE or len(locants) >= len(MULTIPLIERS):
        raise UnreadError
    word = {"en": "ene", "yn": "yne"}.get(word, word).replace("acid", " acid")
    typed, given = MULTIPLIERS[times] + word, ",".join(locants).upper()
    if len(locants) < times:
        return (
            f"“{typed}” needs {times} numbers, one for each, but it has only “{given}”. "
            "A number is repeated where two are on the same atom."
        )
    return (
        f"The name gives {len(locants)} numbers ({given}), but “{typed}” is for {times}. "
        f"For {len(locants)}, write “{MULTIPLIERS[len(locants)]}{word}”."
    )


def _items(skeleton: Skeleton) -> list[_Item]:
    size, is_ring = skeleton.size, bool(skeleton.ring)
    if is_ring and size < 3:
        raise OrganicNameError("A ring needs at least three carbon atoms.")
    bonds = range(1, size + is_ring)
    items = []
    for word, times, locants in skeleton.bonds:
        what = "double" if word == "en" else "triple"
        if size == 1 and skeleton.suffix and skeleton.suffix.word == "amine":
            raise UnreadError  # methenamine is a medicine
        if size == 1:
            raise OrganicNameError(f"A {what} bond needs two carbon atoms, and meth- means one.")
        places = _checked(locants, times, word, skeleton) if locants else None
        if places and max(places) not in bonds:
            raise OrganicNameError(
                f"Carbon {size} is the last of the chain, so no {what} bond can start there. "
                "A bond takes the lower number of its two carbon atoms."
            )
        if not places and is_ring and times == len(skeleton.bonds) == 1 and not skeleton.suffix:
            places = (1,)
        items.append(_Item(1 if word == "en" else 2, True, times, places, bonds))
    suffix = _suffix_item(skeleton)
    items += [suffix, *(_prefix_item(p, skeleton, suffix) for p in skeleton.all_prefixes)]
    if takes_first_place(skeleton):
        items = [item if item.places is not None else item._replace(places=(1,)) for item in items]
    return items


def takes_first_place(skeleton: Skeleton) -> bool:
    """Returns whether a ring's one prefix without a locant is at 1, as in 2-chloromethylbenzene."""
    if not skeleton.ring or skeleton.suffix or skeleton.bonds:
        return False
    prefixes = skeleton.all_prefixes
    if any("1" in p.locants or p.word == "epoxy" for p in prefixes):
        return False
    ortho_pair = any(p.times == 2 and len(p.locants) == 1 for p in prefixes)
    return not ortho_pair and [p.times for p in prefixes if not p.locants] == [1]


def _suffix_item(skeleton: Skeleton) -> _Item:
    suffix, ending, size = skeleton.suffix, skeleton.ending, skeleton.size
    if not suffix or not ending:
        return _Item(0, False, 0, (), ())
    word, times, locants = suffix
    places = _checked(locants, times, word, skeleton) if locants else None
    if ending.at_end:
        shown = word.replace("acid", " acid").replace("oyl", "oyl ").strip()
        if skeleton.ring:
            raise OrganicNameError(
                f"The ending -{shown} is for the end of a chain, and a ring has no end."
            )
        if times > 2 or not {*(places or ())} <= {1, size}:
            raise OrganicNameError(
                f"The ending -{shown} is for a group that can only be at an end of the chain."
            )
        places = places or (1, size)[:times]
    elif not places and times == 1 and (skeleton.ring or ending.lead is not None):
        places = (1,)
    return _Item(ending.bonds, False, times, places, range(1, size + 1))


def _prefix_item(prefix: Prefix, skeleton: Skeleton, suffix: _Item) -> _Item:
    size, group, locants = skeleton.size, prefix.group, prefix.locants
    if prefix.word == "epoxy":
        return _epoxy_item(prefix, skeleton)
    lead = group.smiles if isinstance(group, Joined) else group.ending and group.ending.lead
    uses = 2 if lead and lead[0] == "=" else 1
    nitrogens = _nitrogens(skeleton)
    if locants[-1:] == ("n",) and (not nitrogens or len(locants) == prefix.times + 1):
        is_straight = isinstance(group, Skeleton) and group.size > 2 and not group.ring
        if not is_straight or prefix.is_closed:
            raise UnreadError
        locants = locants[:-1]  # n for normal
    if not locants:
        on_nitrogen = range(-nitrogens, 0) if is_carbon_group(prefix) else ()
        return _Item(uses, False, prefix.times, None, [*on_nitrogen, *range(1, size + 1)])
    places = _checked(locants, prefix.times, prefix.word.strip("()"), skeleton)
    for locant in locants:
        if locant[0] == "n":
            index = locant.count("'")
            if locant[1:].isdigit():
                located = suffix.places or ()
                if located.count(int(locant[1:])) != 1:
                    raise UnreadError  # that carbon has no nitrogen, or two
                index = located.index(int(locant[1:]))
            if index >= nitrogens:
                raise UnreadError
            places += (-1 - index,)
    return _Item(uses, False, prefix.times, places, ())


def _epoxy_item(prefix: Prefix, skeleton: Skeleton) -> _Item:
    """Returns the item for an oxygen across a bond, placed at the first of its two carbons."""
    size, places = skeleton.size, None
    if prefix.locants:
        if len(prefix.locants) != 2 * prefix.times or not all(map(str.isdigit, prefix.locants)):
            raise UnreadError
        numbers = _checked(prefix.locants, 2 * prefix.times, "epoxy", skeleton)
        pairs = [sorted(numbers[at : at + 2]) for at in range(0, len(numbers), 2)]
        if any(b - a != 1 and not (skeleton.ring and b - a == size - 1) for a, b in pairs):
            raise UnreadError
        places = tuple(a if b - a == 1 else b for a, b in pairs)
    if skeleton.ring == "benzene" or prefix.times > 4:
        raise UnreadError
    return _Item(1, True, prefix.times, places, range(1, size + bool(skeleton.ring)))


def _smiles(
    skeleton: Skeleton, arrangement: Arrangement, groups: Sequence[str], serial: int, depth: int
) -> str:
    size, ending = skeleton.size, skeleton.ending
    prefixes = skeleton.all_prefixes
    on = dict.fromkeys(_room(skeleton), "")
    closures = iter(range(100 + 40 * depth, 999))
    for prefix, places, smiles in zip(prefixes, arrangement.prefixes, groups, strict=False):
        for place in places:
            if prefix.word == "epoxy":
                closure = f"%({next(closures)})"
                on[place] += f"(O{closure})"
                on[place % size + 1] = closure + on[place % size + 1]
            else:
                on[place] += f"({smiles})"
    lead = ""
    if ending:
        if ending.family is Family.ESTER:
            fillings = _ester_oxygens(skeleton, arrangement, groups[len(prefixes) :])
        else:
            fillings = [on.get(-1 - index, "") for index in range(len(arrangement.suffix))]
        for index, (place, filling) in enumerate(zip(arrangement.suffix, fillings, strict=True)):
            hydrogens = 3 - sum(places.count(-1 - index) for places in arrangement.prefixes)
            on[place] += ending.smiles.replace("[N+]", f"[NH{hydrogens}+]").format(filling)
        lead = (ending.lead or "").format(fillings[0])
    after = dict.fromkeys((1, 3, 5) if skeleton.ring == "benzene" else (), "=")
    for bond, places in zip(skeleton.bonds, arrangement.bonds, strict=True):
        after |= dict.fromkeys(places, "=" if bond.word == "en" else "#")

    def atom(place: int, closure: str = "") -> str:
        return f"[{serial * LOCANTS + place}C]{closure}{on[place]}"

    start = arrangement.suffix[0] if ending and ending.lead is not None else 1
    if skeleton.ring:
        closure = f"%({next(closures)})"
        *middle, last = [(start + step - 1) % size + 1 for step in range(1, size)]
        body = "".join(atom(place) + after.get(place, "") for place in middle)
        first = atom(start, closure) + after.get(start, "")
        return lead + first + body + atom(last, after.get(last, "") + closure)
    back = "".join(after.get(place, "") + atom(place) for place in range(start - 1, 0, -1))
    onward = "".join(after.get(place - 1, "") + atom(place) for place in range(start + 1, size + 1))
    return lead + atom(start) + (f"({back})" if back else "") + onward


def _ester_oxygens(
    skeleton: Skeleton, arrangement: Arrangement, groups: Sequence[str]
) -> list[str]:
    """Returns what is on each acid group: an alkyl, hydrogen, or a charge."""
    places = arrangement.suffix
    oxygens = ["[O-]"] * len(places)
    for alkyl, smiles in zip(skeleton.alkyls, groups, strict=True):
        for locant in alkyl.locants or [""] * alkyl.times:
            free = [i for i, on in enumerate(oxygens) if on == "[O-]"]
            if not (fitting := [i for i in free if locant in ("", str(places[i]))]):
                raise UnreadError
            oxygens[fitting[0]] = "O" + smiles.removeprefix("[H]")
    is_open = len(set(oxygens)) > 1 and not any(alkyl.locants for alkyl in skeleton.alkyls)
    if is_open and (len(places) > 2 or not _is_symmetrical(skeleton, arrangement)):
        raise UnreadError  # the name doesn't say which end has which
    return oxygens


def _is_symmetrical(skeleton: Skeleton, arrangement: Arrangement) -> bool:
    if skeleton.ring:
        return not arrangement.prefixes and not arrangement.bonds
    mirror = [(p, skeleton.size + 1) for p in arrangement.prefixes]
    mirror += [(p, skeleton.size) for p in arrangement.bonds]
    return all(Counter(places) == Counter(end - p for p in places) for places, end in mirror)


def misnumbering(skeleton: Skeleton, arrangement: Arrangement) -> str:
    """Returns what another numbering would number lower: suffix, bond, prefix, first or ''."""
    size, prefixes = skeleton.size, skeleton.all_prefixes
    by_letters = sorted(range(len(prefixes)), key=lambda index: prefixes[index].word)
    is_plain = not any(p.word[0] == "(" or p.is_closed or p.word == "epoxy" for p in prefixes)
    implied = len(skeleton.implied)

    def locants(start: int, step: int) -> list[list[object]]:
        def new(place: int) -> int:
            return (place - start) * step % size + 1

        def bond(place: int) -> int:
            return new(place if step == 1 else place % size + 1)

        each = [
            sorted(
                number
                for place in places
                if place > 0
                for number in (new(place), new(place % size + 1))[: 1 + (prefix.word == "epoxy")]
            )
            for prefix, places in zip(prefixes, arrangement.prefixes, strict=True)
        ]
        bonds = [sorted(map(bond, places)) for places in arrangement.bonds]
        return [
            [sorted(map(new, arrangement.suffix)), each[:implied]],
            [sorted(number for places in bonds for number in places), bonds[:1]],
            [sorted(number for places in each for number in places)],
            [each[index] for index in by_letters if is_plain],
        ]

    others = [*product(range(1, size + 1), (1, -1))] if skeleton.ring else [(1, 1), (size, -1)]
    typed, best = locants(1, 1), min(locants(start, step) for start, step in others)
    reasons = ("suffix", "bond", "prefix", "first")
    return next((why for why, a, b in zip(reasons, typed, best, strict=True) if a != b), "")
