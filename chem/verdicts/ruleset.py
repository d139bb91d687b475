"""Everything that changes a ruling: the mode, the variants and the word list."""

from dataclasses import dataclass, replace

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
    def list_in_force(self) -> WordList:
        """The list that a known substance must be on."""
        if self.mode is Mode.THEORY:
            return WordList.ALL
        return WordList.SCHOOL if self.familiar else self.word_list

    @property
    def is_narrowed(self) -> bool:
        """Whether a known substance in a legal order may yet not count."""
        return self.list_in_force is not WordList.ALL or self.usual_spelling

    def usually_spelled(self) -> "Ruleset":
        """For plays that teach. Theory Mode takes all that Standard does."""
        return replace(self, mode=Mode.STANDARD, usual_spelling=True)

    def at_school_level(self) -> "Ruleset":
        """For the easy bot and a junior's first hints."""
        return replace(self.usually_spelled(), familiar=True)
