"""How atoms bond in known substances: counts of their environments, ring systems and ring sizes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Link = tuple[str, int]  # a neighbour's element, and the order of the bond to it


class Environment(NamedTuple):
    """An atom with its bonds, which add up to its valency. Every metal is written M."""

    element: str
    links: tuple[Link, ...]  # sorted


class RingSystem(NamedTuple):
    """Rings that share atoms, with the bonds that leave them. Every halogen is written X."""

    atoms: tuple[str, ...]
    bonds: tuple[tuple[int, int, int], ...]  # (atom, atom, order)
    sites: tuple[tuple[int, Link], ...]


@dataclass(frozen=True, eq=False)
class Habits:
    """Weighted counts. Two sets of habits are the same only if they are one object."""

    in_chains: Mapping[Environment, float]
    in_rings: Mapping[Environment, float]
    ring_systems: Mapping[RingSystem, float]
    ring_sizes: Mapping[int, float]  # of the smallest ring through each ring bond
