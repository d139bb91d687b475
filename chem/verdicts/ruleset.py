"""Everything that changes a ruling: the mode, the variants and the word list."""

from dataclasses import dataclass, replace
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


class WordList(StrEnum):
    ALL = "all"
    SCHOOL = "school"  # salts of the ions taught at 14 to 16, and common molecules


@dataclass(frozen=True, slots=True)
class Ruleset:
    mode: Mode = Mode.STANDARD
    variants: frozenset[Variant] = frozenset()
    word_list: WordList = WordList.ALL  # Standard Mode only
    allowed: frozenset[str] = frozenset()  # a teacher's own formulas, as they are written
    banned: frozenset[str] = frozenset()
    familiar: bool = False  # of what would count, only what is on the school list
    usual_spelling: bool = False  # of what would count, only what is spelled as in a textbook

    @property
    def is_school_level(self) -> bool:
        """Whether a known substance must also be on the school list."""
        return (self.familiar or self.word_list is WordList.SCHOOL) and self.mode is Mode.STANDARD

    @property
    def is_narrowed(self) -> bool:
        """Whether a known substance in a legal order may yet not count."""
        return self.is_school_level or self.usual_spelling

    def usually_spelled(self) -> "Ruleset":
        """For plays that teach. Theory Mode takes all that Standard does."""
        return replace(self, mode=Mode.STANDARD, usual_spelling=True)

    def at_school_level(self) -> "Ruleset":
        """For the easy bot and a junior's first hints."""
        return replace(self.usually_spelled(), familiar=True)
