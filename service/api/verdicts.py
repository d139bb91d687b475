"""Verdicts on tiles."""

from flask import Response, request
from pydantic import ValidationError
from pydantic_core import to_json

from chem.verdict import judge
from service.jobs import batch_job
from service.problems import ProblemError, invalid
from service.routing import JSON, Routes
from service.schemas.verdicts import (
    BatchBody,
    BatchError,
    BatchRequest,
    VerdictBody,
    VerdictRequest,
    batch_body,
    check_tile_total,
    verdict_body,
)
from service.services import Services

MAX_DRAWN_ITEMS = 100
_QUICK_TILES = 300  # a larger batch goes to the thinking processes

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
def judge_batch(services: Services, body: BatchRequest) -> BatchBody | Response:
    """Rule on many sequences at once.

    At most 1,000 items and 15,000 tiles; with structures, 100 items and 1,500 tiles. A malformed
    item gives an error in its place.
    """
    if body.structures and len(body.items) > MAX_DRAWN_ITEMS:
        detail = f"items: A batch with structures takes at most {MAX_DRAWN_ITEMS} items."
        raise ProblemError(422, "too_many_items", detail, field="items")
    items = [_read_item(place, item) for place, item in enumerate(body.items)]
    tiles = check_tile_total([i for i in items if isinstance(i, VerdictRequest)], body.structures)
    if tiles <= _QUICK_TILES:
        return batch_body(items, services.lexicons.current(), body.structures, request.script_root)
    answer = services.thinkers.think(batch_job, items, body.structures, request.script_root)
    return Response(answer, content_type=JSON)
