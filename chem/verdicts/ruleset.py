"""Everything that changes a ruling: the mode, the variants and the word list."""

from dataclasses import dataclass, replace
from functools import cached_property

from chem.core.codes import Code


class Mode(Code):
    STANDARD = "standard"
    THEORY = "theory"


class Variant(Code):
    ORGANIC = "organic"
    IONS = "ions"
    BIOLOGY = "biology"
    SPEED_LAB = "speed_lab"
    JUNIOR = "junior"


class WordList(Code):
    ALL = "all"
    SCHOOL = "school"  # salts of the ions taught at 14 to 16, and common molecules
    SENIOR = "senior"  # all that, and the ions and families taught at 16 to 18


@dataclass(frozen=True)
class Ruleset:
    mode: Mode = Mode.STANDARD
    variants: frozenset[Variant] = frozenset()
    word_list: WordList = WordList.ALL  # Standard Mode only
    allowed: frozenset[str] = frozenset()  # a teacher's own formulas, as they are written
    banned: frozenset[str] = frozenset()
    familiar: bool = False  # of what would count, only what is on the school list
    usual_spelling: bool = False  # of what would count, only what is spelled as in a textbook

    # `rule` reads these for every formula that a hint tries, so each is worked out once.
    @cached_property
    def is_theory(self) -> bool:
        return self.mode is Mode.THEORY

    @cached_property
    def organic_only(self) -> bool:
        return Variant.ORGANIC in self.variants

    @cached_property
    def has_ion_rules(self) -> bool:
        return Variant.IONS in self.variants

    @property
    def list_in_force(self) -> WordList:
        """The list that a known substance must be on."""
        if self.is_theory:
            return WordList.ALL
        return WordList.SCHOOL if self.familiar else self.word_list

    @cached_property
    def is_narrowed(self) -> bool:
        """Whether a known substance in a legal order may yet not count."""
        return self.list_in_force is not WordList.ALL or self.usual_spelling

    def usually_spelled(self) -> "Ruleset":
        """Returns the rules narrowed to textbook spellings, which count in either mode."""
        return replace(self, mode=Mode.STANDARD, usual_spelling=True)

    def at_school_level(self) -> "Ruleset":
        """Returns the rules narrowed to the school list, for the easy bot and a junior's hints."""
        return replace(self.usually_spelled(), familiar=True)
