"""Parts that many schemas share."""

from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator, with_config
from pydantic_core import PydanticCustomError
from typing_extensions import TypedDict

from chem.core import grammar
from chem.core.elements import SymbolError, read_symbol
from chem.core.formula import MAX_TILES
from chem.text.charges import MAX_CHARGE
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from game.tile_set import TileSetName

LONGEST_FORMULA, LONGEST_LIST = 60, 100  # of a teacher's own: characters, and formulas


def refusal(code: str, message: str) -> PydanticCustomError:
    """For a validator to raise, so that the problem carries its own code."""
    return PydanticCustomError(code, "{message}", {"code": code, "message": message})


@lru_cache(maxsize=512)
def checked_symbol(text: str) -> str:
    try:
        return read_symbol(text)
    except SymbolError as error:
        raise refusal(error.code, str(error)) from None


def _checked_formula(text: str) -> str:
    try:
        formula = grammar.read(text, MAX_TILES)
    except grammar.FormulaError as error:
        raise refusal(error.code, str(error)) from None
    if formula.isotopes:
        raise refusal("unreadable_formula", "A word list is about tiles, which know no isotopes")
    return text


WrittenFormula = Annotated[
    str, Field(max_length=LONGEST_FORMULA, examples=["AgOH"]), AfterValidator(_checked_formula)
]
OwnList = Annotated[tuple[WrittenFormula, ...], Field(max_length=LONGEST_LIST)]
Symbol = Annotated[str, AfterValidator(checked_symbol), Field(examples=["H"])]
Points = Annotated[int, Field(ge=0, le=1000)]
Charge = Annotated[int, Field(ge=-MAX_CHARGE, le=MAX_CHARGE)]


class Strict(BaseModel):
    """Unknown fields and wrong types are refused, so a typo never changes a verdict silently."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True
    )


@with_config(ConfigDict(use_attribute_docstrings=True))
class Body(TypedDict):
    pass  # the base of every answer, so that its fields' docstrings reach the OpenAPI document


@lru_cache(maxsize=16)  # the items of a batch mostly share their rules
def _ruleset(
    mode: Mode,
    variants: tuple[Variant, ...],
    word_list: WordList,
    allowed: tuple[str, ...],
    banned: tuple[str, ...],
) -> Ruleset:
    return Ruleset(mode, frozenset(variants), word_list, frozenset(allowed), frozenset(banned))


class UnderRules(Strict):
    mode: Mode = Mode.STANDARD
    """Standard Mode takes known substances. Theory Mode also takes what can bond on paper."""
    variants: Annotated[tuple[Variant, ...], Field(max_length=20)] = ()
    """The variants in play. They combine with each other and with either mode."""
    word_list: WordList = WordList.ALL
    """In Standard Mode, `school` takes what is taught at ages 14 to 16, and `senior` up to 18."""
    allowed: OwnList = ()
    """A teacher's own formulas that count too, such as `Fe(OH)3`."""
    banned: OwnList = ()
    """A teacher's own formulas whose atoms don't count, in any order. A ban outweighs all else."""

    @property
    def ruleset(self) -> Ruleset:
        return _ruleset(self.mode, self.variants, self.word_list, self.allowed, self.banned)


class WithTileSet(UnderRules):
    tile_set: TileSetName = TileSetName.STANDARD
    """`salts` has more metals, for the school list. The variant `organic` has its own tiles."""

    @model_validator(mode="after")
    def _has_one_tile_set(self) -> Self:
        if self.tile_set is not TileSetName.STANDARD and Variant.ORGANIC in self.variants:
            raise refusal("invalid_value", "tile_set: Organic Chemistry has a tile set of its own")
        return self
