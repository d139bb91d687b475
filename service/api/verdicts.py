"""Verdicts on tiles, one at a time or in a batch."""

from functools import partial

from flask import Response, request
from pydantic_core import to_json

from molscrabble.answers import Answers
from molscrabble.messages.verdicts import Verdict, VerdictRequest
from service.api.routing import JSON, Routes, address
from service.pool.jobs import batch_job
from service.schemas.batches import BatchBody, BatchRequest, check_tile_total, length_of
from service.services import Services

QUICK_ATOMS = 60  # a larger formula goes to the pool, where it can't hold up this worker
_QUICK_TILES = 150  # a larger batch goes to the pool

routes = Routes("Verdicts")


@routes("POST", "/v1/verdicts")
def judge_tiles(services: Services, body: VerdictRequest) -> Verdict:
    """Rule on a sequence of tiles."""
    if len(body.tiles) > QUICK_ATOMS:
        return services.pool.run(address(), Answers.verdict, body, request.script_root)
    return services.answers.verdict(body, request.script_root)


@routes("POST", "/v1/verdicts/batch", returns=BatchBody)
def judge_batch(services: Services, body: BatchRequest) -> Response:
    """Rule on many formulas at once.

    At most 1,000 items and 15,000 tiles, where a character of text counts as a tile. With
    structures, at most 100 items and 1,000 atoms. A malformed item gives an error in its place.
    Without structures, a hypothetical formula has no oxidation states.
    """
    tiles, characters = (sum(length_of(i, f) for i in body.items) for f in ("tiles", "text"))
    check_tile_total(tiles, body.structures)
    check_tile_total(tiles + characters, structures=False)
    items = list(enumerate(map(to_json, body.items)))
    job = partial(
        batch_job, root=request.script_root, structures=body.structures, explain=body.explain
    )
    quick = tiles + len(items) <= _QUICK_TILES and not characters
    here = (job(services.answers, item) for item in items)
    done, drawn = [], 0
    for answer, atoms in here if quick else services.pool.each(address(), job, items):
        done.append(answer)
        check_tile_total(drawn := drawn + atoms, structures=True)
    return Response(b'{"items":[%b]}' % b",".join(done), content_type=JSON)
