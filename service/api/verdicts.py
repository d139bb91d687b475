"""Verdicts on tiles."""

from flask import request
from pydantic import ValidationError
from pydantic_core import to_json

from chem.verdict import judge
from service.problems import ProblemError, invalid
from service.routing import Routes
from service.schemas.verdicts import (
    BatchBody,
    BatchError,
    BatchRequest,
    VerdictBody,
    VerdictRequest,
    verdict_body,
)
from service.services import Services

MAX_BATCH_TILES = 15_000
MAX_DRAWN_ITEMS, MAX_DRAWN_TILES = 100, 1_500

routes = Routes("Verdicts")


@routes("POST", "/v1/verdicts", body=VerdictRequest, returns=VerdictBody, stateless=True)
def judge_tiles(services: Services, body: VerdictRequest) -> VerdictBody:
    """Rule on a sequence of tiles."""
    verdict = judge(body.formula, body.ruleset, services.lexicons.current())
    return verdict_body(verdict, request.script_root)


def _read_item(place: int, item: object) -> VerdictRequest | BatchError:
    try:
        return VerdictRequest.model_validate_json(to_json(item))
    except ValidationError as error:
        return {"error": invalid(error, "items", place).body}


@routes("POST", "/v1/verdicts/batch", body=BatchRequest, returns=BatchBody)
def judge_batch(services: Services, body: BatchRequest) -> BatchBody:
    """Rule on many sequences at once.

    At most 1,000 items and 15,000 tiles; with structures, 100 items and 1,500 tiles. A malformed
    item gives an error in its place.
    """
    items = [_read_item(place, item) for place, item in enumerate(body.items)]
    tiles = sum(len(item.tiles) for item in items if isinstance(item, VerdictRequest))
    which = "A batch with structures" if body.structures else "A batch"
    if body.structures and len(items) > MAX_DRAWN_ITEMS:
        detail = f"items: {which} takes at most {MAX_DRAWN_ITEMS} items."
        raise ProblemError(422, "too_many_items", detail, field="items")
    if tiles > (most := MAX_DRAWN_TILES if body.structures else MAX_BATCH_TILES):
        detail = f"items: {which} takes at most {most:,} tiles, not {tiles:,}."
        raise ProblemError(422, "too_many_tiles", detail, field="items")
    lexicon = services.lexicons.current()
    return {
        "items": [
            verdict_body(
                judge(item.formula, item.ruleset, lexicon), request.script_root, body.structures
            )
            if isinstance(item, VerdictRequest)
            else item
            for item in items
        ]
    }
