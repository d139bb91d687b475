"""Every refusal as an RFC 9457 problem, with a stable code and a detail that names the cause."""

import re
from http import HTTPStatus
from typing import Any, NotRequired

from pydantic import ValidationError
from typing_extensions import TypedDict

from chem.notation import FormulaError

MEDIA_TYPE = "application/problem+json"
_CODES = {  # by how the name of pydantic's fault ends; the first that fits
    "extra_forbidden": "unknown_field",
    "missing": "missing_field",
    "_type": "wrong_type",
    "_parsing": "wrong_type",
    "": "invalid_value",
}


class ProblemBody(TypedDict):
    """Codes are an open set: fall back on `detail`."""

    title: str
    status: int
    code: str
    detail: str
    field: NotRequired[str]
    position: NotRequired[int]
    suggestions: NotRequired[list[str]]
    cells: NotRequired[list[list[int]]]


class ProblemError(Exception):
    def __init__(self, status: int, code: str, detail: str, **more: Any) -> None:
        super().__init__(status, code, detail)
        self.status = status
        self.headers: dict[str, str] = more.pop("headers", {})
        self.body = ProblemBody(
            title=HTTPStatus(status).phrase, status=status, code=code, detail=detail
        )
        self.body.update({name: value for name, value in more.items() if value})  # type: ignore[typeddict-item]


def unreadable(error: FormulaError) -> ProblemError:
    suggestions = list(error.suggestions)
    return ProblemError(
        422, error.code, str(error), position=error.position, suggestions=suggestions
    )


def invalid(error: ValidationError, *within: str | int) -> ProblemError:
    """The first fault that pydantic found."""
    faults = error.errors(include_url=False, include_input=False)
    # A misspelt field also shows as a missing one, and the misspelling is the cause.
    fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
    kind, message = fault["type"], fault["msg"].removeprefix("Value error, ")
    if kind == "json_invalid":
        return ProblemError(400, "invalid_json", f"The body is not valid JSON: {message[14:]}.")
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
    return ProblemError(422, code, f"{field or 'The body'}: {message.rstrip('.')}.", field=field)
