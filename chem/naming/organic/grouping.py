"""Which prefixes belong together, where a name has no brackets to say so.

In 2-methylpropyl ethanoate the methyl is on the propyl, and in ethyl methyl ether it is not.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from chem.naming.organic.tree import (
    Group,
    Joined,
    Locants,
    ParsedName,
    Prefix,
    Skeleton,
    UnreadError,
)
from chem.naming.organic.vocabulary import CLASSES, LINKS

EVERYWHERE = 0  # the number of times that per- stands for
OXIRANE = Skeleton(2, implied=(Prefix("epoxy", Joined("O"), 1, ("1", "2")),), is_trivial=True)
HYDROGEN = "hydrogen"


def is_carbon_group(prefix: Prefix) -> bool:
    """Returns whether it is an alkyl, aryl or acyl group, which could be a word of its own."""
    group = prefix.group
    if isinstance(group, Joined):
        return prefix.word == "trifluoromethyl" or (group.smiles == "C(=O)" and bool(group.groups))
    return bool(group.ending and group.ending.lead in ("", "C", "C(=O)"))


def _numbers(prefix: Prefix) -> Locants:
    return tuple(locant for locant in prefix.locants if locant[0] != "n")


def with_front_locants(skeleton: Skeleton, front: Locants) -> Skeleton | None:
    """Returns the skeleton with the locants that stood before its stem, as in 3-buten-2-ol."""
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
    if suffix and not suffix.locants and (front[0].isdigit() or suffix.times == 2):
        return replace(skeleton, suffix=suffix._replace(locants=front))
    return None


def one_group(prefixes: Sequence[Prefix]) -> Group:
    """Returns the group of the last prefix, with the others as its side groups."""
    if not prefixes or prefixes[-1].times != 1:
        raise UnreadError
    *rest, last = prefixes
    group = last.group
    if last.word in LINKS and not last.is_closed and not last.locants:
        smiles, least, most = LINKS[last.word]
        if len(rest) > 1 and _is_on_ring_group(*rest[-2:]):
            most = 1
        return Joined(smiles, _groups(rest, least, most))
    if isinstance(group, Joined) or last.is_closed:
        if rest or _numbers(last):
            raise UnreadError
        return replace(group, descriptors=group.descriptors + last.descriptors)
    skeleton = with_front_locants(group, _numbers(last))
    if not skeleton:
        raise UnreadError
    descriptors = tuple(d for prefix in prefixes for d in prefix.descriptors)
    if skeleton.size == 1 and _is_chained(rest):
        inner = [Prefix(f"({rest[-1].word})", one_group(rest), is_closed=True)]
    else:
        inner = _linked(rest)
    if skeleton.size > 1:
        inner = _merged(inner, ("methyl", "methoxy"))
    return replace(skeleton, prefixes=tuple(inner), descriptors=descriptors)


def _is_chained(prefixes: Sequence[Prefix]) -> bool:
    """Returns whether each prefix is on the next, as in phenylmethoxy or 2-chloroethoxy."""
    if len(prefixes) < 2 or prefixes[-1].locants or prefixes[-1].is_closed:
        return False
    before, last = prefixes[-2:]
    if last.times != 1 or (isinstance(last.group, Joined) and last.word not in LINKS):
        return False
    is_alkoxy = last.word.endswith("oxy") and not before.is_parted
    return is_alkoxy or any(_numbers(prefix) for prefix in prefixes)


def _is_on_ring_group(before: Prefix, prefix: Prefix) -> bool:
    """Returns whether the two could be one group, such as phenylethyl or (4-chlorophenyl)methyl."""
    is_ring = isinstance(before.group, Skeleton) and bool(before.group.ring)
    is_bare = not (prefix.is_closed or prefix.locants or before.is_parted) and prefix.times == 1
    return is_ring and is_bare and before.word != "benzyl" and prefix.word in ("methyl", "ethyl")


def _ends_a_word(prefix: Prefix) -> bool:
    """Returns whether it can be the last of a group such as 2-chloroethyl or 2-butyl."""
    if not is_carbon_group(prefix):
        return False
    group, numbers = prefix.group, _numbers(prefix)
    if not numbers:
        return True
    if not prefix.is_spaced or not isinstance(group, Skeleton) or prefix.is_closed:
        return False
    if not numbers[0].isdigit():
        return bool(group.implied)
    if group.bonds:
        return any(not bond.locants and bond.times == len(numbers) for bond in group.bonds)
    is_inner = group.size > 2 and 2 * int(numbers[0]) <= group.size + 1
    return len(numbers) == 1 and is_inner


def _word(prefixes: Sequence[Prefix]) -> Prefix:
    """Returns the prefixes of one word as one prefix, which keeps its multiplier."""
    *rest, last = prefixes
    if (rest and last.times != 1) or last.locants.count("n") > last.times + 1:
        raise UnreadError
    return Prefix(last.word, one_group([*rest, replace(last, times=1)]), last.times)


def _words(prefixes: Sequence[Prefix]) -> list[Sequence[Prefix]]:
    """Returns the prefixes in runs, of which each makes one group such as 2-chloroethyl."""
    on_nitrogen = [p for p in prefixes[:-1] if p.locants and not _numbers(p) and is_carbon_group(p)]
    words: list[Sequence[Prefix]] = [[prefix] for prefix in on_nitrogen]
    rest, start = [prefix for prefix in prefixes if prefix not in on_nitrogen], 0
    for end, prefix in enumerate(rest, 1):
        if not prefix.locants and prefix.word.endswith(("ylidene", "methylene")):
            raise UnreadError  # an imine, perhaps
        if end == len(rest) or _is_break(prefix, rest[end]):
            words.append(rest[start:end])
            start = end
    return words


def _is_break(prefix: Prefix, following: Prefix) -> bool:
    goes_on = following.word in LINKS or _is_chained([prefix, following])
    return _ends_a_word(prefix) and (prefix.is_spaced or not goes_on)


def _groups(prefixes: Sequence[Prefix], least: int, most: int) -> tuple[Group, ...]:
    """Returns from `least` to `most` groups, made of these prefixes."""
    words = _words(prefixes)
    if sum(word[-1].times for word in words) > most:
        spaced = [end for end, prefix in enumerate(prefixes[:-1], 1) if prefix.is_spaced]
        cuts = [0, *(end for end in spaced if most > 1 and _ends_a_word(prefixes[end - 1])), None]
        words = [prefixes[a:b] for a, b in pairwise(cuts)]
    groups = tuple(word.group for word in map(_word, words) for _ in range(word.times))
    if not least <= len(groups) <= most:
        raise UnreadError
    return groups


def class_readings(prefixes: Sequence[Prefix], word: str) -> list[ParsedName]:
    """Returns the readings of a name such as ethyl methyl ketone."""
    if not prefixes or not is_carbon_group(prefixes[-1]):
        raise UnreadError
    least, most = CLASSES[word][1:]
    groups = _groups(prefixes, 1, most)
    ways = [groups]
    if len(groups) > 1 and any(prefix.times == EVERYWHERE for prefix in prefixes):
        raise UnreadError
    last = groups[-1]
    may_bear = len(groups) > least and len(prefixes) > 1 and _is_on_ring_group(*prefixes[-2:])
    if may_bear and isinstance(last, Skeleton) and not last.prefixes:
        borne = Prefix(prefixes[-2].word, groups[-2])
        ways.append((*groups[:-2], replace(last, prefixes=(borne,))))
    is_bare = [prefix.locants for prefix in prefixes] == [(), ()] and not prefixes[0].is_parted
    if word == "amine" and is_bare and (prefixes[1].word, prefixes[1].times) == ("phenyl", 1):
        ways.append((one_group(prefixes),))  # the methyl of methylphenylamine may be on the ring
    return [ParsedName(_joined(groups, word), is_loose=True) for groups in ways]


def _joined(groups: tuple[Group, ...], word: str) -> Joined:
    smiles, least, _ = CLASSES[word]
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
    """Returns an ester's alkyl groups, and the prefixes that are left for its acid."""
    alkyls: list[Prefix] = []
    while (room := acids - sum(alkyl.times for alkyl in alkyls)) > 0 and prefixes:
        if prefixes[0].word == HYDROGEN or (acids > 1 and _is_located_alkyl(prefixes[0])):
            alkyls.append(prefixes.pop(0))
            continue
        end = _alkyl_end(prefixes, needs_space=bool(alkyls) or is_anion)
        if not end or prefixes[end - 1].times > room or (is_anion and room == 1):
            break
        alkyls.append(_word(prefixes[:end]))
        prefixes = prefixes[end:]
    if not is_anion and _is_unclear_ester(alkyls, prefixes, acids):
        raise UnreadError
    return alkyls, prefixes


def _is_unclear_ester(alkyls: list[Prefix], rest: list[Prefix], acids: int) -> bool:
    if not alkyls:
        return any(p.is_spaced or (_ends_a_word(p) and p.word != "phenyl") for p in rest)
    # Books mean the diester by ethyl oxalate, and also the half ester.
    return acids > 1 and [alkyl.times for alkyl in alkyls] == [1] and alkyls[0].word != HYDROGEN


def _is_located_alkyl(prefix: Prefix) -> bool:
    """Returns whether it is an ester's group with its place, as in 1-ethyl 4-methyl."""
    return prefix.is_spaced and is_carbon_group(prefix) and len(_numbers(prefix)) == prefix.times


def _alkyl_end(prefixes: Sequence[Prefix], needs_space: bool) -> int:
    """Returns how many of the first prefixes make an ester's alkyl group, or 0."""
    ends = [end for end, prefix in enumerate(prefixes, 1) if _ends_a_word(prefix)]
    if spaced := [end for end in ends if prefixes[end - 1].is_spaced]:
        return spaced[0]
    # A missing space: ethylethanoate is an ester, but phenylethanoate an anion.
    return ends[0] if ends and not needs_space and _is_plain_alkyl(prefixes, ends[0]) else 0


def _is_plain_alkyl(prefixes: Sequence[Prefix], end: int) -> bool:
    if end < len(prefixes) and prefixes[end].word in LINKS and not prefixes[end].locants:
        return False
    return prefixes[end - 1].word != "phenyl" or end < len(prefixes)


def _linked(prefixes: Sequence[Prefix]) -> list[Prefix]:
    """Returns the prefixes, with methylamino, hexyloxy and the like made one."""
    done: list[Prefix] = []
    for prefix in prefixes:
        if prefix.word in LINKS and not prefix.is_closed:
            smiles, least, most = LINKS[prefix.word]
            joins = bool(done) and not prefix.locants and prefix.times == 1
            if joins and done[-1].word.endswith(("ylidene", "methylene", "hydroxyl", "hydroxy")):
                raise UnreadError
            if joins and (prefix.word == "carbonyl" or is_carbon_group(done[-1])):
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
    is_located = bool(before.locants) and len(before.locants) in (1, before.times)
    if not (unmarked and is_located and isinstance(prefix.group, Skeleton)):
        return False
    return before.word != "epoxy" and not (before.locants[0][0] == "n" and is_carbon_group(before))


def _merged(prefixes: Sequence[Prefix], only: tuple[str, ...] = ()) -> list[Prefix]:
    """Returns the prefixes, with 4-hydroxymethyl taken as 4-(hydroxymethyl)."""
    done: list[Prefix] = []
    for prefix in prefixes:
        if done and (not only or prefix.word in only) and _can_bear(prefix, done[-1]):
            assert isinstance(prefix.group, Skeleton)
            before = done.pop()
            times = len(before.locants)
            borne = replace(before, locants=(), times=before.times // times)
            group, word = replace(prefix.group, prefixes=(borne,)), f"({before.word}{prefix.word})"
            prefix = Prefix(word, group, times, before.locants, is_closed=True)
        done.append(prefix)
    return done


def readings(typed: Sequence[Prefix], parent: Skeleton) -> list[ParsedName]:
    """Returns the name as it was typed, and then with any brackets that may be missing."""
    descriptors = (*(d for prefix in typed for d in prefix.descriptors), *parent.descriptors)
    if _may_leave_carbon(typed, parent):
        raise UnreadError
    prefixes, is_oxirane = _linked(typed), parent.implied == OXIRANE.implied
    if is_oxirane and parent.size == 2:  # its oxygen is number 1
        prefixes = list(map(_on_oxirane, prefixes))
        descriptors = tuple(d._replace(locant=max(d.locant - 1, 0)) for d in descriptors)
    ways = [prefixes]
    if (merged := _merged(prefixes)) != prefixes:
        ways.append(merged)
    if len(prefixes) > 1 and not (prefixes[-1].locants or is_oxirane) and _may_be_one(typed):
        with suppress(UnreadError):
            inside = one_group([replace(prefix, descriptors=()) for prefix in typed])
            ways.append([Prefix(f"({typed[-1].word})", inside, is_closed=True)])
    groups = [replace(parent, prefixes=tuple(way), descriptors=descriptors) for way in ways]
    is_plain = _is_plain(replace(groups[0], prefixes=tuple(typed)))
    return [ParsedName(group, is_loose=group is not groups[0] or not is_plain) for group in groups]


def _may_leave_carbon(typed: Sequence[Prefix], parent: Skeleton) -> bool:
    """Returns whether a prefix may mean something other than a group on one of the carbons."""
    if typed and typed[-1].word == "thio" and (parent.suffix or parent.implied):
        return True  # in thioacetamide, sulfur takes the place of oxygen
    # As in acetylsalicylic acid, these may be on an oxygen or a nitrogen.
    unplaced = [prefix.word for prefix in typed if not prefix.locants]
    return parent.is_trivial and any(w == "acetyl" or w.endswith("ylidene") for w in unplaced)


def _on_oxirane(prefix: Prefix) -> Prefix:
    if not {*prefix.locants} <= {"2", "3"}:
        raise UnreadError
    return replace(prefix, locants=tuple(str(int(locant) - 1) for locant in prefix.locants))


def _may_be_one(typed: Sequence[Prefix]) -> bool:
    """Returns whether the last prefix may bear the others, as in chloromethylbenzene."""
    rest = typed[:-1]
    if any(locant[0] == "n" for prefix in rest for locant in prefix.locants):
        return False
    substitutes = any(prefix.locants or not is_carbon_group(prefix) for prefix in rest)
    return substitutes or _is_on_ring_group(*typed[-2:]) or _is_chained(typed)


def _is_plain(group: Group) -> bool:
    """Returns whether the name can be bracketed in only one way, so that an error is its own."""
    if isinstance(group, Joined):
        return not group.groups
    prefixes = group.prefixes
    if group.implied and not all(p.locants and p.locants[0].isdigit() for p in prefixes):
        return False
    if any(p.word in ("tolyl", "toluoyl", "methylene", "benzylidene") for p in prefixes):
        return False
    open_ended = (
        isinstance(p.group, Skeleton) or p.word in LINKS for p in prefixes[1:] if not p.locants
    )
    return not any(open_ended) and all(_is_plain(p.group) for p in (*prefixes, *group.alkyls))
