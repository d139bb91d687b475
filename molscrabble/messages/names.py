"""What people choose when they set up a game: names, a title and a seed."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from molscrabble.messages.common import refusal

LONGEST_NAME = 40
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Letters, marks and symbols that are drawn as nothing: fillers, joiners, selectors, empty braille.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufffc\U00013441\U00013442\U0001d159\U000e0000-\U000e0fff]"
)


def is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or bool(_BLANK.match(char))


def _tidy_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if any(unicodedata.category(char) == "Cc" or char in _REORDERING for char in name):
        raise refusal("invalid_name", "A name can't hold control characters")
    if all(is_invisible(char) or unicodedata.category(char)[0] in "MZ" for char in name):
        raise refusal("invalid_name", "Type a name that others can read")
    return name


Name = Annotated[
    str,
    Field(max_length=LONGEST_NAME, json_schema_extra={"minLength": 1}),
    AfterValidator(_tidy_name),
]
Title = Annotated[
    str, Field(max_length=100, json_schema_extra={"minLength": 1}), AfterValidator(_tidy_name)
]
Seed = Annotated[int, Field(ge=-(2**63), lt=2**64)]
