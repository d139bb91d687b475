"""Plays and hints as JSON."""

from collections.abc import Iterable

from game.board import Board, Cell, Tile
from game.placement import IllegalMoveError
from game.play import JudgementMemo, Play
from game.scoring import Bonus
from game.spelling import Laying
from molscrabble.bodies.verdicts import verdict_body
from molscrabble.schemas.plays import (
    BonusBody,
    FormulaBody,
    HintBody,
    LaidTile,
    PlayBody,
    PlayReason,
    TypingBody,
)


def cell_list(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in cells]


def laid(tiles: Iterable[tuple[Cell, Tile]]) -> list[LaidTile]:
    return [
        {"row": row, "col": col, "symbol": t.symbol, "wild": t.wild}
        for (row, col), t in sorted(tiles)
    ]


def bonus_body(bonus: Bonus) -> BonusBody:
    return {"name": bonus.name, "points": bonus.points, "formula": bonus.formula}


def _formulas(play: Play, verdicts: JudgementMemo, root: str) -> list[FormulaBody]:
    return [
        {
            "cells": cell_list(formed.cells),
            "score": formed.score,
            "arithmetic": formed.arithmetic,
            "verdict": verdict_body(verdicts.verdict(formed.symbols, formed.charge), root),
        }
        for formed in play.formulas
    ]


def _reason(fault: IllegalMoveError | None) -> PlayReason:
    if fault is None:
        return {"code": "valid_play", "message": "Every formula of this play counts.", "cells": []}
    return {"code": fault.code, "message": fault.message, "cells": cell_list(fault.cells)}


def illegal_play_body(fault: IllegalMoveError) -> PlayBody:
    return {"valid": False, "reason": _reason(fault), "score": None, "formulas": [], "bonuses": []}


def play_body(play: Play, verdicts: JudgementMemo, root: str) -> PlayBody:
    return {
        "valid": play.fault is None,
        "reason": _reason(play.fault),
        "score": play.score,
        "formulas": _formulas(play, verdicts, root),
        "bonuses": list(map(bonus_body, play.bonuses)),
    }


def typing_body(laying: Laying) -> TypingBody:
    body: TypingBody = {"placements": laid(laying.placed.items()), "fault": None}
    if laying.fault:
        code, message, unfinished = laying.fault
        body["fault"] = {"code": code, "message": message, "unfinished": unfinished}
    return body


def hint_body(placed: Board, play: Play, verdicts: JudgementMemo, root: str) -> HintBody:
    return {
        "placements": laid(placed.items()),
        "score": play.score,
        "formulas": _formulas(play, verdicts, root),
        "bonuses": list(map(bonus_body, play.bonuses)),
    }
