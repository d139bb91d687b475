"""From a verdict request's JSON to its answer's JSON, with short requests remembered."""

from collections.abc import Callable
from functools import lru_cache

from pydantic import ValidationError
from pydantic_core import to_json

from chem.substance import Lexicon
from chem.verdict import judge
from service.problems import invalid
from service.schemas.verdicts import BatchError, VerdictRequest, verdict_body

SHORT_REQUEST, _REMEMBERED = 200, 2048  # bytes and entries, which together bound the memo


def _answer(lexicon: Lexicon, data: bytes, root: str, structure: bool) -> bytes:
    asked = VerdictRequest.model_validate_json(data)
    return to_json(verdict_body(judge(asked.formula, asked.ruleset, lexicon, structure), root))


@lru_cache(maxsize=1)  # so a new version of the lexicon begins with an empty memo
def _memo(lexicon: Lexicon) -> Callable[[bytes, str, bool], bytes]:
    return lru_cache(maxsize=_REMEMBERED)(lambda *request: _answer(lexicon, *request))


def verdict_json(lexicon: Lexicon, data: bytes, root: str, structure: bool = True) -> bytes:
    """Raises ValidationError for a malformed request."""
    if len(data) <= SHORT_REQUEST:
        return _memo(lexicon)(data, root, structure)
    return _answer(lexicon, data, root, structure)


def item_json(lexicon: Lexicon, place: int, item: bytes, root: str, structure: bool) -> bytes:
    """A batch's answer to one item, which for a malformed one is an error."""
    try:
        return verdict_json(lexicon, item, root, structure)
    except ValidationError as error:
        return to_json(BatchError(error=invalid(error, "items", place).body))
