"""The error that refuses a request, and its body, which is an RFC 9457 problem."""

import logging
from http import HTTPStatus
from typing import Any, NotRequired

from molscrabble.errors import InputError
from molscrabble.messages.common import Body

MEDIA_TYPE = "application/problem+json"
_STATUSES = {
    "invalid_json": 400,
    "unknown_species": 404,
    "unknown_word_list": 404,
    "unknown_puzzle": 404,
}

_log = logging.getLogger(__name__)


class ProblemBody(Body):
    title: str
    """The HTTP status in words."""
    status: int
    """The HTTP status."""
    code: str
    """A stable code. The set is open, so fall back on `detail`."""
    detail: str
    """The cause, and the field at fault."""
    field: NotRequired[str]
    """The path to that field, such as `tiles[2]`."""
    position: NotRequired[int]
    """Where a typed formula stopped making sense, counted in characters from 1."""
    suggestions: NotRequired[list[str]]
    """Formulas that may have been meant."""
    cells: NotRequired[list[list[int]]]
    """The squares at fault, each as [row, col]."""


class ProblemError(Exception):
    def __init__(self, status: int, code: str, detail: str, **more: Any) -> None:
        super().__init__(status, code, detail)
        self.status = status
        self.headers: dict[str, str] = more.pop("headers", {})
        self.body = ProblemBody(
            title=HTTPStatus(status).phrase, status=status, code=code, detail=detail
        )
        self.body.update({name: value for name, value in more.items() if value})  # type: ignore[typeddict-item]

    def __str__(self) -> str:
        return self.body["detail"]


def bad_field(field: str, code: str, why: str, status: int = 422) -> ProblemError:
    """Returns the problem for one field of a request, whose detail starts with the field's name."""
    return ProblemError(status, code, f"{field}: {why}", field=field)


def internal_error(error: Exception) -> ProblemError:
    """Logs an unexpected error, and returns a 500 that tells the client nothing of it."""
    _log.error("A request failed", exc_info=error)
    return ProblemError(500, "internal_error", "The referee failed. Its log has the cause.")


def from_input(error: InputError) -> ProblemError:
    details = {"field": error.field, "position": error.position, "suggestions": error.suggestions}
    return ProblemError(_STATUSES.get(error.code, 422), error.code, error.message, **details)
