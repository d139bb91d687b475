"""The list of a formula's constitutional isomers, each once, with its known stereoisomers."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from chem.bonding.enumeration import enumerate_isomers
from chem.bonding.topology import exceeds_octet
from chem.bonding.valency import can_bond
from chem.core.formula import MAX_TILES, Formula
from chem.core.substance import Kind, Lexicon
from chem.spelling.identity import constitution
from chem.spelling.stereo_names import is_stereoisomer
from chem.verdicts.isomers import Isomer, has_isomers, isomers, named, parent, shape


class Way(NamedTuple):
    isomer: Isomer  # without stereo
    stereoisomers: tuple[Isomer, ...] = ()


class Listing(NamedTuple):
    ways: tuple[Way, ...]
    complete: bool


def _key(isomer: Isomer) -> str:
    """Returns a key that stereoisomers share. Solids without drawn bonds go by their ids."""
    assert isomer.structure
    is_drawn = isomer.structure.kind in (Kind.MOLECULAR, Kind.IONIC)
    return shape(isomer.structure.smiles) if is_drawn else isomer.species


def _family(formula: Formula, known: list[Isomer]) -> Way:
    """Groups known substances of one constitution under a form without stereo."""
    members = {isomer.species: isomer for isomer in known if isomer.name}.values()
    stereo = tuple(i for i in members if i.entry and is_stereoisomer(i.entry))
    if plain := next((isomer for isomer in members if isomer not in stereo), None):
        return Way(plain, stereo)
    assert stereo[0].entry
    return Way(parent(formula, stereo[0].entry), stereo)


def _ways(formula: Formula, organic: bool, lexicon: Lexicon) -> Iterator[Way | None]:
    """Yields each constitution once, with None in place of one that is left out."""
    every = isomers(formula._replace(species=None), organic, lexicon)
    early = list(itertools.islice(every, 1))
    for isomer in every:  # the known ones come together, after at most one other
        early.append(isomer)
        if not isomer.known:
            break
    known: dict[str, list[Isomer]] = {}
    for isomer in (isomer for isomer in early if isomer.known):
        known.setdefault(_key(isomer), []).append(isomer)
    seen, salts = set[str](), set[str]()
    for isomer in itertools.chain(early, every):
        assert isomer.structure
        key, smiles = _key(isomer), isomer.structure.smiles
        if key in seen or (salts and not isomer.is_salt and constitution(smiles) in salts):
            continue
        seen.add(key)
        salts.update([key] if isomer.is_salt else [])
        if key in known:
            yield _family(formula, known[key])
        elif (known or salts) and exceeds_octet(isomer.structure.graph):
            yield None  # beside NH4⁺ Cl⁻, a nitrogen with five bonds would only mislead
        else:
            yield Way(isomer)


def is_exhaustive(formula: Formula, lexicon: Lexicon) -> bool:
    """Says whether the search can find every structure of these atoms."""
    if formula.size > MAX_TILES or not has_isomers(formula, lexicon):
        return False
    composition = formula.composition
    return not can_bond(composition) or enumerate_isomers(composition, lexicon.habits).complete


def list_isomers(formula: Formula, organic: bool, lexicon: Lexicon, limit: int) -> Listing:
    """Lists up to `limit` isomers: the one spelled, the known ones, then the most plausible."""
    ways, complete = list[Way](), True
    for way in _ways(formula, organic, lexicon):
        if way is None or len(ways) == limit:
            complete = False
        if way and len(ways) < limit:
            ways.append(way._replace(isomer=named(way.isomer)))
        if len(ways) == limit and not complete:
            break
    return Listing(tuple(ways), complete and is_exhaustive(formula, lexicon))
