"""What each seat may see of a game. Nothing else turns a game into JSON before its end."""

from collections import Counter
from collections.abc import Iterator

import segno

from chem.verdicts.ruleset import Variant
from game.events import Asked, Outcome, Played
from game.moves import Amend, AnswerQuestion, Exchange, Rematch, Reveal, TakeHint, is_timeout
from game.ranks import ranks_of
from game.state import (
    SOLITAIRE_SWAPS,
    TEACH_CHALLENGES,
    Challenge,
    GameKind,
    GameResult,
    GameState,
    Seat,
    Setup,
)
from game.turns import allowed_actions
from molscrabble.messages.plays import BonusBody, ChargeBody, LaidTile, cell_list
from molscrabble.messages.rules import RankBody, TileBody
from service.schemas import games as schemas
from service.storage.classes import Place
from service.storage.games import Table
from service.storage.tokens import Holder
from service.tables.questions import question_body
from service.tables.rights import open_interventions
from service.tables.surroundings import Surroundings

_HIDDEN = "Hidden until the question is answered."


def _play(event: Played, outcome: Outcome | None, body: schemas.MoveBody) -> None:
    body["placements"] = LaidTile.rows(event.move.placed)
    body["lines"] = [list(formed.symbols) for formed in event.play.formulas]
    body["charges"] = [
        ChargeBody(row=row, col=col, direction=direction, charge=charge)
        for (row, col), direction, charge in event.move.charges
    ]
    body["outcome"] = outcome or "pending"
    if outcome:  # until then even the score is withheld: a bonus would tell
        body["score"] = event.play.score if outcome is Outcome.STANDS else 0
        body["bonuses"] = list(map(BonusBody.of, event.play.bonuses))
        body["formulas"] = [
            {
                "cells": cell_list(formed.cells),
                "score": formed.score,
                "arithmetic": formed.arithmetic,
                "status": formed.verdict.status,
                "display": formed.verdict.display,
                "name": formed.verdict.name,
                "message": formed.verdict.message,
            }
            for formed in event.play.formulas
        ]


def _moves(game: GameState) -> Iterator[schemas.MoveBody]:
    outcomes, asked = game.outcomes(), None
    for version, event in enumerate(game.history, 1):
        move, asked = event.move, event.question if isinstance(event, Asked) else asked
        is_withdrawn = move.seat is not None and version < game.seats[move.seat].since
        if is_withdrawn or isinstance(move, Reveal | Rematch | TakeHint):
            continue
        body: schemas.MoveBody = {"version": version, "seat": move.seat, "type": move.action}
        if is_timeout(move):
            body["timed_out"] = True
        if isinstance(event, Played):
            _play(event, outcomes.get(version), body)
        elif event.outcome:
            body["outcome"] = event.outcome
        match move:
            case Exchange(tiles=tiles):
                body["count"] = len(tiles)
            case Amend(allowed, banned, preview):
                body["amendment"] = {"allowed": [*allowed], "banned": [*banned], "preview": preview}
            case AnswerQuestion(choice=choice) if asked:
                body["question"], body["choice"] = question_body(asked, settled=True), choice
        yield body


def _without_giveaways(game: GameState, moves: list[schemas.MoveBody]) -> list[schemas.MoveBody]:
    """Strips what earlier moves say of the formula that an open question asks about."""
    is_asked = False
    for move in moves if game.question else ():
        if lines := move.get("lines"):
            is_asked = game.is_in_question(tuple(lines[0]))
            for line, formed in zip(lines, move.get("formulas", ()), strict=False):
                if game.is_in_question(tuple(line)):
                    formed["name"], formed["message"] = None, _HIDDEN
        elif is_asked and "question" in move:
            del move["question"], move["choice"]
    return moves


def seat_state(seat: Seat) -> schemas.SeatState:
    return {
        "bot": seat.bot,
        "stand_in": bool(seat.stand_in),
        "score": seat.score,
        "resigned": seat.resigned,
        "gone": seat.gone,
    }


def _players(game: GameState) -> Iterator[schemas.PlayerBody]:
    solitaire = game.setup.kind is GameKind.SOLITAIRE
    teach = game.setup.challenge is Challenge.TEACH
    for seat in game.seats:
        yield {
            "name": seat.sitter.name,
            **seat_state(seat),
            "open": seat.sitter.name is None,
            "tiles": len(seat.rack),
            "hints": seat.hints,
            "swaps_left": SOLITAIRE_SWAPS - seat.exchanges if solitaire else None,
            "challenges_left": TEACH_CHALLENGES - seat.challenges if teach else None,
        }


def result_body(
    game: GameState, result: GameResult, *, withheld: bool = False
) -> schemas.ResultBody:
    return {
        "ending": result.ending,
        "winners": list(result.winners),
        "rank": result.rank,
        "scores": [
            {
                "played": sums.played,
                "stand_in": sums.played - game.own_points(number),
                "leftover": sums.leftover,
                "collected": sums.collected,
                "bonus": sums.bonus,
                "total": sums.total,
                "rack": [] if withheld else list(seat.rack),
            }
            for number, (seat, sums) in enumerate(zip(game.seats, result.reckonings, strict=True))
        ],
        "withheld": withheld,
    }


def _clock(game: GameState, now: float) -> schemas.ClockBody | None:
    whole = game.setup.turn_seconds
    if not whole or game.turn is None:
        return None
    left = whole if game.turn_left is None else game.turn_left
    left = max(0, left if game.turn_ends is None else game.turn_ends - game.played_by(now))
    return {"running": game.deadline is not None, "seconds_left": round(left, 2)}


def shared_rules(setup: Setup) -> schemas.SharedRules:
    return {
        "mode": setup.ruleset.mode,
        "word_list": setup.ruleset.word_list,
        "allowed": sorted(setup.ruleset.allowed),
        "banned": sorted(setup.ruleset.banned),
        "rounds": setup.timing.rounds,
        "minutes": setup.timing.minutes,
    }


def _rules(setup: Setup) -> schemas.TableRules:
    return {
        **shared_rules(setup),
        "variants": sorted(setup.ruleset.variants),
        "challenge": setup.challenge,
        "turn_seconds": setup.turn_seconds,
        "tile_set": setup.tile_set.name,
        "tiles": TileBody.rows(setup.tile_set),
        "tile_values": dict(setup.tile_set.scoring.tile_values),
        "full_reaction_bonus": setup.tile_set.scoring.full_reaction,
        "biology_bonus": setup.tile_set.scoring.biology,
        "hints": Variant.JUNIOR in setup.ruleset.variants,
        "preview": setup.challenge is Challenge.NONE and setup.preview,
    }


def _class_place(place: Place, is_teacher: bool) -> schemas.ClassroomBody:
    return {
        "title": place.title,
        "table": place.number,
        "id": place.class_id if is_teacher else None,
    }


def table_state(game: GameState, now: float) -> schemas.TableState:
    pending = game.pending.move.placed if game.pending else ()
    return {
        "version": game.version,
        "status": "finished" if game.result else "playing" if game.is_on else "waiting",
        "paused": game.paused,
        "turn": game.turn,
        "round": min(game.round, game.last_round or game.round),
        "last_round": game.is_last_round(now),
        "board": LaidTile.rows((*game.board.items(), *pending)),
    }


def game_view(
    table: Table,
    holder: Holder | None,
    seat: int | None,
    now: float,
    site: str,
    around: Surroundings,
) -> schemas.GameView:
    """Returns the game as a token's holder may see it, with the rack of `seat`."""
    game, result = table.game, table.game.result
    is_host = bool(holder and holder.host)
    hidden = (tile for n, other in enumerate(game.seats) if n != seat for tile in other.rack)
    code, seconds_left = table.code if holder else None, game.seconds_left(now)
    return {
        "id": table.id,
        "kind": game.setup.kind,
        # mypy allows for a `moved_to` of another type among these keys.
        **table_state(game, now),  # type: ignore[typeddict-item]
        "phase": game.phase,
        "seat": seat,
        "host": is_host,
        "order": list(game.order),
        "seconds_left": None if seconds_left is None else round(seconds_left, 2),
        "hint_step": game.hint_step,
        "ranks": RankBody.rows(ranks_of(game)) if game.setup.kind is GameKind.SOLITAIRE else [],
        "actions": [] if seat is None or game.seats[seat].bot else allowed_actions(game, seat),
        "interventions": [
            {"type": move.action, "seat": move.seat} for move in open_interventions(game, holder)
        ],
        "rack": None if seat is None else list(game.seats[seat].rack),
        "players": list(_players(game)),
        "bag": {
            "size": len(game.bag),
            "unseen": dict(sorted(Counter((*game.bag, *hidden)).items())),
        },
        "moves": _without_giveaways(game, list(_moves(game))),
        "question": question_body(game.question, settled=False) if game.question else None,
        "clock": _clock(game, now),
        "rules": _rules(game.setup),
        "seed_chosen": game.setup.seed_chosen,
        "code": code,
        "invitation": invitation(site, code) if code else None,
        "in_class": game.setup.in_class,
        "classroom": _class_place(around.place, is_host) if around.place else None,
        "rematch": around.rematch,
        "result": result_body(game, result, withheld=around.deal_is_live) if result else None,
    }


def invitation(site: str, code: str) -> str:
    return f"{site}/#/join/{code}"


def qr_link(link: str) -> schemas.SeatLink:
    rows = segno.make_qr(link).matrix_iter()
    return {"link": link, "qr": ["".join(map(str, row)) for row in rows]}
