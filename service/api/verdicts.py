"""Verdicts on tiles."""

from flask import Response, request
from pydantic_core import to_json

from chem.formula import MAX_TILES
from chem.verdict import judge
from service.answers import item_json
from service.jobs import batch_job
from service.problems import ProblemError
from service.routing import JSON, Routes
from service.schemas.verdicts import (
    MAX_DRAWN_ITEMS,
    BatchBody,
    BatchRequest,
    VerdictBody,
    VerdictRequest,
    check_tile_total,
    verdict_body,
)
from service.services import Services

_QUICK_TILES = 150  # a larger batch goes to the thinking processes

routes = Routes("Verdicts")


@routes("POST", "/v1/verdicts", body=VerdictRequest, returns=VerdictBody)
def judge_tiles(services: Services, body: VerdictRequest) -> VerdictBody:
    """Rule on a sequence of tiles."""
    verdict = judge(body.formula, body.ruleset, services.lexicons.current())
    return verdict_body(verdict, request.script_root)


def _tiles_in(item: object) -> int:
    """Counted before the item is validated, so that too large a batch is refused at once."""
    tiles = item.get("tiles") if isinstance(item, dict) else None
    return len(tiles) if isinstance(tiles, list) and len(tiles) <= MAX_TILES else 1


@routes("POST", "/v1/verdicts/batch", body=BatchRequest, returns=BatchBody)
def judge_batch(services: Services, body: BatchRequest) -> Response:
    """Rule on many sequences at once.

    At most 1,000 items and 15,000 tiles; with structures, 100 items and 1,000 tiles. A malformed
    item gives an error in its place. Without structures, a hypothetical formula has no oxidation
    states.
    """
    if body.structures and len(body.items) > MAX_DRAWN_ITEMS:
        detail = f"items: A batch with structures takes at most {MAX_DRAWN_ITEMS} items."
        raise ProblemError(422, "too_many_items", detail, field="items")
    tiles = sum(map(_tiles_in, body.items))
    check_tile_total(tiles, body.structures)
    items = list(enumerate(map(to_json, body.items)))
    how = request.script_root, body.structures
    if tiles <= _QUICK_TILES:
        lexicon = services.lexicons.current()
        answers = [item_json(lexicon, *item, *how) for item in items]
    else:
        answers = []
        while rest := items[len(answers) :]:  # in spells, so that hints and bots get their turn
            answers += services.thinkers.think(batch_job, rest, *how)
    return Response(b'{"items":[%b]}' % b",".join(answers), content_type=JSON)
