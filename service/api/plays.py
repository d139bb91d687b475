"""Whole plays, hints and the rules. Nothing here is stored."""

from flask import Response, request

from game.board import WILD
from molscrabble.messages.common import WithTileSet
from molscrabble.messages.plays import (
    HintsBody,
    HintsRequest,
    PlayRequest,
    PlayRuling,
    TypingBody,
    TypingRequest,
)
from molscrabble.messages.rules import Rules
from service.api.routing import JSON, Routes, address
from service.pool.jobs import hints_job
from service.services import Services

routes = Routes("Plays")


@routes("POST", "/v1/plays")
def judge_play(services: Services, body: PlayRequest) -> PlayRuling:
    """Referee one play on a given board.

    Rows and columns count from 0, and the centre is (7, 7).
    """
    return services.answers.play(body, request.script_root)


@routes("POST", "/v1/plays/typed")
def lay_typed_formula(services: Services, body: TypingRequest) -> TypingBody:
    """Turn a typed formula into placements, without judging it.

    A tile on the way is used if it is the next one typed, and is otherwise stepped over. A "?"
    that is typed after a tile which the rack lacks takes that tile's place.
    """
    return TypingBody.of(body.typing.lay(body.text, body.wilds))


@routes("POST", "/v1/hints", returns=HintsBody)
def find_best_plays(services: Services, body: HintsRequest) -> Response:
    """The top-scoring plays for a rack, best first.

    One choice of element stands for a wild's many equal ones. Verdicts come without structures.
    Under `junior`, school formulas come first.
    """
    # A class often has one address, so its quick searches get a share apart from its slow ones.
    is_slow = body.rack.count(WILD) > 1
    hints = services.pool.think(f"{address()} {is_slow}", hints_job, 0, body, request.script_root)
    return Response(hints, content_type=JSON)


@routes("GET", "/v1/rules", stateless=True)
def read_rules(services: Services, query: WithTileSet) -> Rules:
    """The tiles, board, bonuses, ranks and reference card for a mode, variants and tile set."""
    return services.answers.rules(query)
