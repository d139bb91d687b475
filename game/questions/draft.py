"""A question before its choices are picked and shuffled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Draft:
    text: str
    right: str
    wrong: Sequence[str]  # the nearest misses first
    why: str
    structures: Mapping[str, str] = field(default_factory=dict)  # SMILES, where choices are drawn

    @property
    def misses(self) -> list[str]:
        return [choice for choice in dict.fromkeys(self.wrong) if choice != self.right]
