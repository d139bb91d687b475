"""What each seat may see of a game. Nothing else turns a game into JSON before its end."""

from collections import Counter
from collections.abc import Iterator

from chem.ruleset import Variant
from game.moves import Action, Event, Outcome, Question
from game.state import (
    SOLITAIRE_SWAPS,
    TEACH_CHALLENGES,
    TURN_SECONDS,
    Challenge,
    Game,
    GameKind,
    Phase,
    Result,
)
from game.turns import allowed_actions
from service.schemas.games import (
    ClockBody,
    GameView,
    MoveBody,
    PlayerBody,
    QuestionBody,
    ResultBody,
    TableRules,
)
from service.schemas.plays import bonus_body, cell_list, laid, tile_bodies
from service.storage.games import Holder, Table


def _question(question: Question, settled: bool) -> QuestionBody:
    return {
        "text": question.text,
        "choices": list(question.choices),
        "right": question.right if settled else None,
        "explanation": question.explanation if settled else None,
    }


def _play(event: Event, outcome: Outcome | None, body: MoveBody) -> None:
    body["placements"] = laid(event.move.placed)
    body["charges"] = [
        {"row": row, "col": col, "direction": direction, "charge": charge}
        for (row, col), direction, charge in event.move.charges
    ]
    body["outcome"] = outcome or "pending"
    if outcome and event.play:  # until then even the score is withheld: a bonus would tell
        body["score"] = event.play.score if outcome is Outcome.STANDS else 0
        body["bonuses"] = list(map(bonus_body, event.play.bonuses))
        body["formulas"] = [
            {
                "cells": cell_list(formed.cells),
                "score": formed.score,
                "arithmetic": formed.arithmetic,
                "status": formed.finding.status,
                "display": formed.finding.display,
                "name": formed.finding.name,
                "message": formed.finding.message,
            }
            for formed in event.play.formulas
        ]


def _moves(game: Game) -> Iterator[MoveBody]:
    outcomes, asked = game.outcomes(), None
    for version, event in enumerate(game.history, 1):
        move, asked = event.move, event.question or asked
        if move.action in (Action.REVEAL, Action.REMATCH):
            continue
        body: MoveBody = {"version": version, "seat": move.seat, "type": move.action}
        if move.timed_out:
            body["timed_out"] = True
        if move.action is Action.PLAY:
            _play(event, outcomes.get(version), body)
        elif event.outcome:
            body["outcome"] = event.outcome
        if move.action is Action.EXCHANGE:
            body["count"] = len(move.tiles)
        if move.choice is not None and asked:
            body["question"], body["choice"] = _question(asked, settled=True), move.choice
        yield body


def _players(game: Game) -> Iterator[PlayerBody]:
    solitaire = game.setup.kind is GameKind.SOLITAIRE
    teach = game.setup.challenge is Challenge.TEACH
    for seat in game.seats:
        yield {
            "name": seat.sitter.name,
            "bot": seat.sitter.bot,
            "open": seat.sitter.name is None,
            "score": seat.score,
            "tiles": len(seat.rack),
            "resigned": seat.resigned,
            "swaps_left": SOLITAIRE_SWAPS - seat.exchanges if solitaire else None,
            "challenges_left": TEACH_CHALLENGES - seat.challenges if teach else None,
        }


def result_body(game: Game, result: Result) -> ResultBody:
    return {
        "ending": result.ending,
        "winners": list(result.winners),
        "rank": result.rank,
        "scores": [
            {
                "played": sums.played,
                "leftover": sums.leftover,
                "collected": sums.collected,
                "bonus": sums.bonus,
                "total": sums.total,
                "rack": list(seat.rack),
            }
            for seat, sums in zip(game.seats, result.reckonings, strict=True)
        ],
    }


def _clock(game: Game, now: float) -> ClockBody | None:
    if Variant.SPEED_LAB not in game.setup.ruleset.variants or game.turn is None:
        return None
    left = TURN_SECONDS if game.deadline is None else max(0.0, game.deadline - now)
    return {"running": game.deadline is not None, "seconds_left": round(left, 2)}


def _rules(game: Game) -> TableRules:
    setup = game.setup
    return {
        "mode": setup.ruleset.mode,
        "variants": sorted(setup.ruleset.variants),
        "challenge": setup.challenge,
        "tiles": tile_bodies(setup.box.counts.items(), setup.box.scoring),
        "tile_values": dict(setup.box.scoring.tile_values),
        "full_reaction_bonus": setup.box.scoring.full_reaction,
        "biology_bonus": setup.box.scoring.biology,
        "hints": Variant.JUNIOR in setup.ruleset.variants,
        "preview": setup.challenge is Challenge.NONE,
    }


def game_view(
    table: Table, holder: Holder | None, seat: int | None, now: float, site: str
) -> GameView:
    """`seat` is the one whose rack is shown."""
    game = table.game
    pending = game.pending.move.placed if game.pending else ()
    hidden = (tile for n, other in enumerate(game.seats) if n != seat for tile in other.rack)
    code = table.code if holder else None
    is_over, is_waiting = game.phase is Phase.OVER, game.phase is Phase.WAITING
    return {
        "id": table.id,
        "kind": game.setup.kind,
        "version": game.version,
        "status": "finished" if is_over else "waiting" if is_waiting else "playing",
        "phase": game.phase,
        "seat": seat,
        "host": bool(holder and holder.host),
        "turn": game.turn,
        "order": list(game.order),
        "actions": allowed_actions(game, seat),
        "board": laid((*game.board.items(), *pending)),
        "rack": None if seat is None else list(game.seats[seat].rack),
        "players": list(_players(game)),
        "bag": {
            "size": len(game.bag),
            "unseen": dict(sorted(Counter((*game.bag, *hidden)).items())),
        },
        "moves": list(_moves(game)),
        "question": _question(game.question, settled=False) if game.question else None,
        "clock": _clock(game, now),
        "rules": _rules(game),
        "seed_chosen": game.setup.seed_chosen,
        "code": code,
        "invitation": invitation(site, code) if code else None,
        "rematch": game.rematch,
        "result": result_body(game, game.result) if game.result else None,
    }


def invitation(site: str, code: str) -> str:
    return f"{site}/#/join/{code}"
