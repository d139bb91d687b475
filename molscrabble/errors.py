"""The one exception for input that can't be read, and how other faults become it."""

import re
from collections.abc import Iterable

from pydantic import ValidationError

from chem.core.grammar import FormulaError

_CODES = {  # by how the name of pydantic's fault ends; the first that fits
    "extra_forbidden": "unknown_field",
    "missing": "missing_field",
    "_type": "wrong_type",
    "_parsing": "wrong_type",
    "": "invalid_value",
}


class InputError(ValueError):
    """Input that can't be read. A formula or play that is only rejected raises nothing."""

    def __init__(
        self,
        code: str,
        message: str,
        field: str | None = None,
        position: int | None = None,
        suggestions: Iterable[str] = (),
    ) -> None:
        self.code, self.message, self.field = code, message, field
        self.position, self.suggestions = position, list(suggestions)
        super().__init__(code, message, field, position, self.suggestions)

    def __str__(self) -> str:
        return self.message

    def within(self, field: str) -> "InputError":
        """Returns the same error, naming the field that it was found in."""
        return InputError(self.code, f"{field}: {self}", field, self.position, self.suggestions)


def unreadable(error: FormulaError) -> InputError:
    return InputError(error.code, str(error), None, error.position, error.suggestions)


def invalid(error: ValidationError, *within: str | int, whole: str = "The body") -> InputError:
    """Returns the first fault that pydantic found in `whole`. `within` is the path to its part."""
    faults = error.errors(include_url=False, include_input=False)
    # A misspelt field also shows as a missing one, and the misspelling is the cause.
    fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
    kind, message = fault["type"], fault["msg"].removeprefix("Value error, ")
    if kind == "json_invalid":
        return InputError("invalid_json", f"{whole} is not valid JSON: {message[14:]}.")
    # Steps in angle brackets are the tags of a union, which a client never wrote.
    steps = [
        step for step in (*within, *fault["loc"]) if not re.fullmatch(r"<\w+>|\[key\]", str(step))
    ]
    field = "".join(f"[{s}]" if isinstance(s, int) else f".{s[:40]}" for s in steps).lstrip(".")
    code = next(code for ending, code in _CODES.items() if kind.endswith(ending))
    if kind == "extra_forbidden":
        message = "There is no such field"
    elif kind == "too_long":
        message = f"At most {fault['ctx']['max_length']:,} are allowed"
        code = f"too_many_{[step for step in steps if isinstance(step, str)][-1]}"
    elif "code" in fault.get("ctx", ()):  # a validator's own refusal
        code = kind
        if named := re.match(r"(\w+): (.*)", message):  # a rule across fields
            field, message = f"{field}.{named[1]}".lstrip("."), named[2]
    return InputError(code, f"{field or whole}: {message.rstrip('.')}.", field)
