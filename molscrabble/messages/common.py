"""The bases of requests and answers, and the fields that many of them share."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Integral
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
    with_config,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import PydanticCustomError, PydanticSerializationError, to_json
from typing_extensions import TypedDict

from chem.core import grammar
from chem.core.elements import SymbolError, read_symbol
from chem.core.formula import MAX_TILES
from chem.text.charges import MAX_CHARGE
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from game.tile_set import TileSetName
from molscrabble.errors import InputError, invalid

LONGEST_FORMULA, LONGEST_LIST = 60, 100  # of a teacher's own: characters, and formulas


def refusal(code: str, message: str) -> PydanticCustomError:
    """Returns the error for a validator to raise, so that the problem carries its own code."""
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

_T = TypeVar("_T")
# A field that is None in Python where it doesn't apply, and is then left out of the JSON.
Omissible = Annotated[_T | SkipJsonSchema[None], Field(exclude_if=lambda value: value is None)]


class Strict(BaseModel):
    # The base of every request. Unknown fields and wrong types are refused, so that a typo never
    # changes a verdict silently.

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True
    )


_Request = TypeVar("_Request", bound=Strict)


def _plain(value: object) -> object:
    """Returns the JSON form of what only Python can pass, such as a set or a NumPy integer."""
    if isinstance(value, Iterable):
        return dict(value) if isinstance(value, Mapping) else list(value)
    if isinstance(value, Integral):
        return int(value)
    raise TypeError(f"{type(value).__name__} is not text, a number or a list")


def read_arguments(model: type[_Request], **arguments: object) -> _Request:
    """Returns a Python caller's arguments as a request, or raises InputError.

    They are validated as JSON, so that Python and HTTP accept and refuse the same input.
    """
    fields = []
    for name, value in arguments.items():
        try:
            if value is not None:
                fields.append(b'"%b":%b' % (name.encode(), to_json(value, fallback=_plain)))
        except (PydanticSerializationError, TypeError, UnicodeError):
            detail = f"{name}: This {type(value).__name__} is not plain text, a number or a list."
            raise InputError("wrong_type", detail, name) from None
    try:
        return model.model_validate_json(b"{%b}" % b",".join(fields))
    except ValidationError as error:
        raise invalid(error) from None


class Message(BaseModel, frozen=True):
    # The base of every answer that Python users get too.
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __str__(self) -> str:
        return repr(self)

    def to_json(self) -> str:
        """Returns the text that the HTTP API would send."""
        return self.model_dump_json()

    def to_dict(self) -> dict[str, Any]:
        """Returns the same as dicts and lists."""
        return self.model_dump(mode="json")


@with_config(ConfigDict(use_attribute_docstrings=True))
class Body(TypedDict):
    pass  # the base of the answers that only HTTP has; their docstrings reach the OpenAPI document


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
