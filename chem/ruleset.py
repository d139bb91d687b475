"""The mode and variants under which a formula is judged."""

from dataclasses import dataclass
from enum import StrEnum


class Mode(StrEnum):
    STANDARD = "standard"
    THEORY = "theory"


class Variant(StrEnum):
    ORGANIC = "organic"
    IONS = "ions"
    BIOLOGY = "biology"
    SPEED_LAB = "speed_lab"
    JUNIOR = "junior"


@dataclass(frozen=True, slots=True)
class Ruleset:
    mode: Mode = Mode.STANDARD
    variants: frozenset[Variant] = frozenset()
