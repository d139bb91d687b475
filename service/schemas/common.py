"""Parts that many requests share."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from chem.elements import SymbolError, read_symbol
from chem.reading import MAX_CHARGE
from chem.ruleset import Mode, Ruleset, Variant


def refusal(code: str, message: str) -> PydanticCustomError:
    """For a validator to raise, so that the problem carries its own code."""
    return PydanticCustomError(code, "{message}", {"code": code, "message": message})


def checked_symbol(text: str) -> str:
    try:
        return read_symbol(text)
    except SymbolError as error:
        raise refusal(error.code, str(error)) from None


Symbol = Annotated[str, AfterValidator(checked_symbol), Field(examples=["H"])]
Points = Annotated[int, Field(ge=0, le=1000)]
Charge = Annotated[int, Field(ge=-MAX_CHARGE, le=MAX_CHARGE)]


class Strict(BaseModel):
    """Unknown fields and wrong types are refused, so a typo never changes a verdict silently."""

    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True
    )


class UnderRules(Strict):
    mode: Mode = Mode.STANDARD
    variants: Annotated[tuple[Variant, ...], Field(max_length=20)] = ()

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.mode, frozenset(self.variants))
