"""Whole plays, hints and the rules. Nothing here is stored."""

from flask import Response, request

from chem import notation
from chem.elements import ELEMENTS, METALS
from chem.formula import display, tiles_of
from chem.ruleset import Ruleset, Variant
from chem.ruling import rule
from chem.substance import Lexicon
from game.board import PREMIUMS, RACK_SIZE, SIZE, WILD
from game.placement import IllegalMoveError
from game.play import Examiner, referee_play
from game.state import TURN_SECONDS, Level
from service.jobs import hints_job
from service.problems import ProblemError
from service.routing import JSON, Routes
from service.schemas.common import UnderRules
from service.schemas.plays import (
    CardEntry,
    HintsBody,
    HintsRequest,
    PlayBody,
    PlayReason,
    PlayRequest,
    RulesBody,
    as_tiles,
    bonus_body,
    cell_list,
    formula_body,
    tile_bodies,
)
from service.services import Services

routes = Routes("Plays")

_VARIANTS = {
    Variant.ORGANIC: ("Organic Chemistry", "Only organic formulas count. It has its own tile set."),
    Variant.IONS: ("Ion Rules", "Known ions count too, and a player may state a charge."),
    Variant.BIOLOGY: ("Biology Bonus", "Extra points for each formula found in the human body."),
    Variant.SPEED_LAB: (
        "Speed Lab",
        f"{TURN_SECONDS} seconds a turn; running out is a pass. Not in Solitaire.",
    ),
    Variant.JUNIOR: ("Junior Chemist", "The reference card and hints are offered at the table."),
}


def _reason(fault: IllegalMoveError | None) -> PlayReason:
    if fault is None:
        return {"code": "valid_play", "message": "Every formula of this play counts.", "cells": []}
    return {"code": fault.code, "message": fault.message, "cells": cell_list(fault.cells)}


def _check_wilds(services: Services, ruleset: Ruleset, rack: list[str]) -> None:
    if rack.count(WILD) > (wilds := services.boxes.box(ruleset).counts[WILD]):
        raise ProblemError(
            422, "impossible_rack", f"rack: The tile set has only {wilds} wilds.", field="rack"
        )


@routes("POST", "/v1/plays", body=PlayRequest, returns=PlayBody)
def judge_play(services: Services, body: PlayRequest) -> PlayBody:
    """Referee one play on a given board.

    Rows and columns count from 0, and the centre is (7, 7).
    """
    placed = as_tiles(body.placements)
    faces, rack = [tile.face for tile in placed.values()], body.rack or []
    _check_wilds(services, body.ruleset, rack)
    scoring = body.scoring(services.boxes.scoring(body.ruleset), placements=faces, rack=rack)
    examiner = Examiner(body.ruleset, services.lexicons.current())
    charges = [statement.stated for statement in body.charges]
    try:
        play = referee_play(
            body.tiles_on_board,
            placed,
            body.ruleset,
            scoring,
            examiner,
            rack=body.rack,
            charges=charges,
        )
    except IllegalMoveError as fault:
        if fault.code == "stray_charge":  # the request is at fault, not the play
            raise
        return {
            "valid": False,
            "reason": _reason(fault),
            "score": None,
            "formulas": [],
            "bonuses": [],
        }
    return {
        "valid": play.fault is None,
        "reason": _reason(play.fault),
        "score": play.score,
        "formulas": [
            formula_body(formed, examiner, request.script_root) for formed in play.formulas
        ],
        "bonuses": list(map(bonus_body, play.bonuses)),
    }


@routes("POST", "/v1/hints", body=HintsRequest, returns=HintsBody)
def find_best_plays(services: Services, body: HintsRequest) -> Response:
    """The top-scoring plays for a rack, best first.

    One choice of element stands for a wild's many equal ones. Verdicts come without structures.
    """
    _check_wilds(services, body.ruleset, body.rack)
    scoring = body.scoring(services.boxes.scoring(body.ruleset), rack=body.rack)
    return Response(
        services.thinkers.think(hints_job, body, scoring, request.script_root), content_type=JSON
    )


def card_entry(text: str, lexicon: Lexicon) -> CardEntry:
    formula = notation.read(text)
    ruling = rule(formula, Ruleset(), lexicon)
    name = ruling.substance.name if ruling and ruling.substance else None
    return {
        "formula": text,
        "display": display(text),
        "name": name,
        "tiles": tiles_of(formula.word),
    }


@routes("GET", "/v1/rules", query=UnderRules, returns=RulesBody, stateless=True)
def read_rules(services: Services, query: UnderRules) -> RulesBody:
    """The tiles, board, bonuses, ranks and reference card for a mode and its variants."""
    box, lexicon = services.boxes.box(query.ruleset), services.lexicons.current()
    scoring = box.scoring
    return {
        "mode": query.mode,
        "board_size": SIZE,
        "rack_size": RACK_SIZE,
        "tiles": tile_bodies(box.counts.items(), scoring),
        "premiums": [
            {"row": row, "col": col, "kind": p.name} for (row, col), p in PREMIUMS.items()
        ],
        "bonuses": {
            "full_reaction": scoring.full_reaction,
            "biology": scoring.biology,
            "clean_bench": scoring.clean_bench,
        },
        "ranks": [{"name": rank.name, "min_score": rank.least} for rank in box.ranks],
        "variants": [
            {"name": name, "title": title, "description": text, "active": name in query.variants}
            for name, (title, text) in _VARIANTS.items()
        ],
        "valencies": {symbol: list(element.valencies) for symbol, element in ELEMENTS.items()},
        "elements": [
            {"number": e.number, "symbol": e.symbol, "name": e.name, "metal": e.symbol in METALS}
            for e in ELEMENTS.values()
        ],
        "reference_card": [card_entry(text, lexicon) for text in box.reference_card],
        "bots": list(Level),
    }
