"""What each seat may see of a game. Nothing else turns a game into JSON before its end."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import segno

from chem.core.structure import Structure
from chem.core.substance import Kind
from chem.drawing.sketch import render_svg
from chem.verdicts.ruleset import Variant
from game.events import Asked, Outcome, Played, Question
from game.interventions import possible_interventions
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
from service.storage.classes import Place, Stage
from service.storage.games import Table
from service.storage.tokens import Holder
from service.tables.hosting import Hosting, may_intervene

_HIDDEN = "Hidden until the question is answered."


class Surroundings(NamedTuple):
    """What a table's view depends on beyond its own game: its class, and its rematch."""

    place: Place | None = None
    deal_is_live: bool = False  # its racks and its seed would show those of another table
    rematch: str | None = None


def surroundings(table: Table, hosting: Hosting) -> Surroundings:
    game = table.game
    if not game.setup.in_class:
        is_there = game.rematch and hosting.store.versions([game.rematch])
        return Surroundings(rematch=game.rematch if is_there else None)
    place = hosting.classes.place_of(table.id)
    if place and not (game.result and place.same_racks):
        return Surroundings(place)
    school_class = place and hosting.classes.load(place.class_id)
    return Surroundings(
        place, deal_is_live=not school_class or school_class.stage is not Stage.FINISHED
    )


@lru_cache(maxsize=256)
def _choice_sketch(smiles: str) -> str:
    """Draws a choice without its caption, which would tell the right one from the others."""
    return render_svg(Structure(Kind.MOLECULAR, smiles, real=True), "A sketch to choose")


def _question(question: Question, settled: bool) -> schemas.QuestionBody:
    """Returns a question for a view. A settled one has only the right sketch, to save space."""
    drawn = question.structures
    return {
        "text": question.text,
        "choices": list(question.choices),
        "sketches": [] if settled else list(map(_choice_sketch, drawn)),
        "right_sketch": _choice_sketch(drawn[question.right]) if settled and drawn else None,
        "right": question.right if settled else None,
        "explanation": question.explanation if settled else None,
    }


def _play(game: GameState, event: Played, outcome: Outcome | None, body: schemas.MoveBody) -> None:
    body["placements"] = LaidTile.rows(event.move.placed)
    body["lines"] = [list(formed.symbols) for formed in event.play.formulas]
    body["charges"] = ChargeBody.rows(event.move.charges)
    body["outcome"] = outcome or "pending"
    if outcome:  # until then even the score is withheld: a bonus would tell
        body["score"] = event.play.score if outcome is Outcome.STANDS else 0
        body["bonuses"] = list(map(BonusBody.of, event.play.bonuses))
        body["formulas"] = []
        for formed in event.play.formulas:
            is_hidden = game.is_in_question(formed.symbols)
            body["formulas"].append(
                {
                    "cells": cell_list(formed.cells),
                    "score": formed.score,
                    "arithmetic": formed.arithmetic,
                    "status": formed.verdict.status,
                    "display": formed.verdict.display,
                    "species": formed.verdict.species,
                    "name": None if is_hidden else formed.verdict.name,
                    "message": _HIDDEN if is_hidden else formed.verdict.message,
                }
            )


def _moves(game: GameState) -> Iterator[schemas.MoveBody]:
    """Yields the history, but for what it says of a formula that an open question asks about."""
    outcomes, asked, is_asked_again = game.outcomes(), None, False
    for version, event in enumerate(game.history, 1):
        move, asked = event.move, event.question if isinstance(event, Asked) else asked
        is_withdrawn = move.seat is not None and version < game.seats[move.seat].since
        if is_withdrawn or isinstance(move, Reveal | Rematch | TakeHint):
            continue
        body: schemas.MoveBody = {"version": version, "seat": move.seat, "type": move.action}
        if is_timeout(move):
            body["timed_out"] = True
        if isinstance(event, Played):
            _play(game, event, outcomes.get(version), body)
            is_asked_again = game.is_in_question(event.play.formulas[0].symbols)
        elif event.outcome:
            body["outcome"] = event.outcome
        match move:
            case Exchange(tiles=tiles):
                body["count"] = len(tiles)
            case Amend(allowed, banned, preview):
                body["amendment"] = {"allowed": [*allowed], "banned": [*banned], "preview": preview}
            case AnswerQuestion(choice=choice) if asked and not is_asked_again:
                body["question"], body["choice"] = _question(asked, settled=True), choice
        yield body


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
    class_id = place.class_id if is_teacher else None
    return {"title": place.title, "table": place.number, "id": class_id}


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
            {"type": move.action, "seat": move.seat}
            for move in possible_interventions(game)
            if holder and may_intervene(holder, move)
        ],
        "rack": None if seat is None else list(game.seats[seat].rack),
        "players": list(_players(game)),
        "bag": {
            "size": len(game.bag),
            "unseen": dict(sorted(Counter((*game.bag, *hidden)).items())),
        },
        "moves": list(_moves(game)),
        "question": _question(game.question, settled=False) if game.question else None,
        "clock": _clock(game, now),
        "rules": _rules(game.setup),
        "seed_chosen": game.setup.seed_chosen,
        "daily": game.setup.daily,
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
