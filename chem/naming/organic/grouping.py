"""Which prefixes belong together, where a name has no brackets to say so.

In 2-methylpropyl ethanoate the methyl is on the propyl, and in ethyl methyl ether it is not.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from chem.naming.organic.tree import (
    Group,
    Joined,
    Locants,
    Prefix,
    Reading,
    Skeleton,
    UnreadError,
)
from chem.naming.organic.vocabulary import CLASSES, LINKS
from chem.naming.organic.words import Family

EVERYWHERE = 0  # the number of times that per- stands for
OXIRANE = Skeleton(2, implied=(Prefix("epoxy", Joined("O"), 1, ("1", "2")),), is_trivial=True)
HYDROGEN = "hydrogen"


def is_carbon_group(prefix: Prefix) -> bool:
    """Whether it is an alkyl, aryl or acyl group, which could be a word of its own."""
    group = prefix.group
    if isinstance(group, Joined):
        return prefix.word == "trifluoromethyl"
    return bool(group.ending and group.ending.lead in ("", "C", "C(=O)"))


def _numbers(prefix: Prefix) -> Locants:
    return tuple(locant for locant in prefix.locants if locant[0] != "n")


def with_front_locants(skeleton: Skeleton, front: Locants) -> Skeleton | None:
    """The skeleton with the locants that stood before its stem, as in 3-buten-2-ol."""
    suffix, ending = skeleton.suffix, skeleton.ending
    if front == ("n",) and not skeleton.ring:  # normal
        if suffix and ending and not suffix.locants and suffix.times == 1 and ending.bonds == 1:
            return replace(skeleton, suffix=suffix._replace(locants=("1",)))
        return skeleton
    if not front:
        return skeleton
    if any(locant[0] == "n" for locant in front):
        return None
    for place, bond in enumerate(skeleton.bonds):
        if not bond.locants:
            bonds = list(skeleton.bonds)
            bonds[place] = bond._replace(locants=front)
            return replace(skeleton, bonds=tuple(bonds))
    if len(skeleton.implied) == 1 and not skeleton.implied[0].locants:
        return replace(skeleton, implied=(replace(skeleton.implied[0], locants=front),))
    if suffix and not suffix.locants:
        return replace(skeleton, suffix=suffix._replace(locants=front))
    return None


def one_group(prefixes: Sequence[Prefix]) -> Group:
    """The last of these, bearing the others."""
    if not prefixes or prefixes[-1].times != 1:
        raise UnreadError
    *rest, last = prefixes
    group = last.group
    if last.word in LINKS and not last.is_closed and not last.locants:
        smiles, least, most = LINKS[last.word]
        return Joined(smiles, _groups(rest, least, most))
    if isinstance(group, Joined) or last.is_closed:
        if rest or _numbers(last):
            raise UnreadError
        return replace(group, descriptors=group.descriptors + last.descriptors)
    skeleton = with_front_locants(group, _numbers(last))
    if not skeleton:
        raise UnreadError
    descriptors = tuple(d for prefix in prefixes for d in prefix.descriptors)
    inner = _linked(rest)
    if skeleton.size > 1:
        inner = _merged(inner, ("methyl", "methoxy"))
    return replace(skeleton, prefixes=tuple(inner), descriptors=descriptors)


def _ends_a_word(prefix: Prefix) -> bool:
    """Whether it can be the last of a group such as 2-chloroethyl or 2-butyl."""
    if not is_carbon_group(prefix):
        return False
    group, numbers = prefix.group, _numbers(prefix)
    if not numbers:
        return True
    if not prefix.is_spaced or len(numbers) > 1 or not isinstance(group, Skeleton):
        return False
    if not numbers[0].isdigit():
        return bool(group.implied)
    return bool(group.bonds) or (group.size > 2 and 2 * int(numbers[0]) <= group.size + 1)


def _word(prefixes: Sequence[Prefix]) -> Prefix:
    """One word's group, and how many times it is there."""
    *rest, last = prefixes
    if not is_carbon_group(last) and not (last.word in LINKS or isinstance(last.group, Skeleton)):
        if rest or last.times != 1:
            raise UnreadError
    if rest and last.times != 1:
        raise UnreadError
    return Prefix(last.word, one_group([*rest, replace(last, times=1)]), last.times)


def _groups(prefixes: Sequence[Prefix], least: int, most: int) -> tuple[Group, ...]:
    """From `least` to `most` groups, made of these prefixes."""
    words, start = [], 0
    for end, prefix in enumerate(prefixes, 1):
        follows_link = end < len(prefixes) and prefixes[end].word in LINKS
        bears_more = prefix.is_closed and bool(_numbers(prefix))
        if end == len(prefixes) or (_ends_a_word(prefix) and not follows_link and not bears_more):
            words.append(prefixes[start:end])
            start = end
    if sum(word[-1].times for word in words) > most:
        spaced = [end for end, prefix in enumerate(prefixes[:-1], 1) if prefix.is_spaced]
        cuts = [0, *(end for end in spaced if most > 1 and _ends_a_word(prefixes[end - 1])), None]
        words = [prefixes[a:b] for a, b in pairwise(cuts)]
    groups = tuple(word.group for word in map(_word, words) for _ in range(word.times))
    if not least <= len(groups) <= most:
        raise UnreadError
    return groups


def class_name(prefixes: Sequence[Prefix], word: str) -> Joined:
    """The structure of a name such as ethyl methyl ketone."""
    smiles, least, most = CLASSES[word]
    if not prefixes or not is_carbon_group(prefixes[-1]):
        raise UnreadError
    groups = _groups(prefixes, 1, most)
    for group in groups:
        suffix = group.suffix.word if isinstance(group, Skeleton) and group.suffix else "yl"
        if (word == "anhydride") != (suffix in ("oic", "carboxylic")):
            raise UnreadError
    if len(groups) < least:  # ethyl ether is diethyl ether
        if word == "ketone" and isinstance(groups[0], Skeleton) and groups[0].size == 1:
            raise UnreadError  # a family, not propanone
        groups *= 2
    return Joined(smiles, groups)


def split_ester(
    prefixes: list[Prefix], acids: int, is_anion: bool
) -> tuple[list[Prefix], list[Prefix]]:
    """An ester's alkyl groups, and the prefixes that are left for its acid."""
    alkyls: list[Prefix] = []
    while (room := acids - sum(alkyl.times for alkyl in alkyls)) > 0 and prefixes:
        first = prefixes[0]
        if first.word == HYDROGEN:
            alkyls.append(prefixes.pop(0))
            continue
        if acids > 1 and first.is_spaced and is_carbon_group(first) and _is_located(prefixes):
            alkyls.append(prefixes.pop(0))
            continue
        ends = [end for end, prefix in enumerate(prefixes, 1) if _ends_a_word(prefix)]
        spaced = [end for end in ends if prefixes[end - 1].is_spaced]
        if not spaced and not alkyls and not is_anion:
            # A missing space: ethylethanoate is an ester, but phenylethanoate an anion.
            spaced = [end for end in ends[:1] if _is_plain_alkyl(prefixes, end)]
        if not spaced or prefixes[spaced[0] - 1].times > room or (is_anion and room == 1):
            break
        alkyls.append(_word(prefixes[: spaced[0]]))
        prefixes = prefixes[spaced[0] :]
    if acids > 1 and not is_anion and [alkyl.times for alkyl in alkyls] == [1]:
        if alkyls[0].word != HYDROGEN:  # ethyl oxalate is the diester
            if alkyls[0].locants:
                raise UnreadError
            alkyls = [replace(alkyls[0], times=acids)]
    return alkyls, prefixes


def _is_located(prefixes: Sequence[Prefix]) -> bool:
    """Whether the first is an ester's group with its place, as in 1-ethyl 4-methyl."""
    return len(_numbers(prefixes[0])) == prefixes[0].times


def _is_plain_alkyl(prefixes: Sequence[Prefix], end: int) -> bool:
    group = prefixes[end - 1].group
    if end < len(prefixes) and prefixes[end].word in LINKS and not prefixes[end].locants:
        return False
    return isinstance(group, Skeleton) and (not group.ring or end < len(prefixes))


def _linked(prefixes: Sequence[Prefix]) -> list[Prefix]:
    """The prefixes, with methylamino, hexyloxy and the like made one."""
    done: list[Prefix] = []
    for prefix in prefixes:
        if prefix.word in LINKS and not prefix.is_closed:
            smiles, least, most = LINKS[prefix.word]
            joins = bool(done) and not prefix.locants and prefix.times == 1
            if joins and (least or is_carbon_group(done[-1])):
                before = done.pop()
                locants = _numbers(before) if prefix.word == "amino" else before.locants
                times = before.times if most == 1 or len(locants) == before.times > 1 else 1
                if before.times // times > most:
                    raise UnreadError
                group = Joined(smiles, (before.group,) * (before.times // times))
                word = f"({before.word}{prefix.word})"
                prefix = Prefix(word, group, times, locants, before.descriptors, is_closed=True)
            elif least:
                raise UnreadError
        done.append(prefix)
    return done


def _can_bear(prefix: Prefix, before: Prefix) -> bool:
    unmarked = not prefix.locants and prefix.times == 1 and not prefix.is_closed
    return unmarked and isinstance(prefix.group, Skeleton) and before.word != "epoxy"


def _bearing(prefix: Prefix, borne: Sequence[Prefix], locants: Locants = ()) -> Prefix:
    assert isinstance(prefix.group, Skeleton)
    word = f"({''.join(each.word for each in borne)}{prefix.word})"
    return Prefix(word, replace(prefix.group, prefixes=tuple(borne)), 1, locants, is_closed=True)


def _merged(prefixes: Sequence[Prefix], only: tuple[str, ...] = ()) -> list[Prefix]:
    """The prefixes, with 4-hydroxymethyl taken as 4-(hydroxymethyl)."""
    done: list[Prefix] = []
    for prefix in prefixes:
        fits = done and len(done[-1].locants) == 1 and (not only or prefix.word in only)
        if fits and _can_bear(prefix, done[-1]) and done[-1].locants[0][0] != "n":
            before = done.pop()
            prefix = _bearing(prefix, [replace(before, locants=())], before.locants)
        done.append(prefix)
    return done


def readings(typed: Sequence[Prefix], parent: Skeleton) -> list[Reading]:
    """The parent with these prefixes as they stand, then with any brackets that may be missing."""
    descriptors = (*(d for prefix in typed for d in prefix.descriptors), *parent.descriptors)
    prefixes = _linked(typed)
    if parent.implied == OXIRANE.implied and parent.size == 2:  # its oxygen is number 1
        if any(locant not in ("2", "3") for prefix in prefixes for locant in prefix.locants):
            raise UnreadError
        shift = {"2": "1", "3": "2"}
        prefixes = [replace(p, locants=tuple(shift[n] for n in p.locants)) for p in prefixes]
    ways = [prefixes]
    if (merged := _merged(prefixes)) != prefixes:
        ways.append(merged)
    if len(prefixes) > 1 and _can_bear(prefixes[-1], prefixes[-2]):
        *rest, last = prefixes
        family = parent.ending.family if parent.ending else None
        on_nitrogen = rest[0].locants[:1] == ("n",) and family in (Family.AMINE, Family.AMIDE)
        substitutes = any(prefix.locants or not is_carbon_group(prefix) for prefix in rest)
        if substitutes and not on_nitrogen and (parent.ring or any(p.locants for p in rest)):
            ways.append([_bearing(last, rest)])
    return [
        Reading(replace(parent, prefixes=tuple(way), descriptors=descriptors), is_loose=place > 0)
        for place, way in enumerate(ways)
    ]
