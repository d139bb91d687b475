"""What the teacher's page shows of a class. It holds no rack, so it can go on a projector."""

from collections.abc import Sequence

from game.moves import Amend, Join, LastRound, Pause, Reseat, TakeHint
from game.seats import room
from game.state import GameState
from molscrabble.messages.plays import LaidTile
from service.classes.places import stay_of
from service.schemas.classes import ClaimBody, ClassTableBody, ClassView, SeatBody
from service.storage.classes import Claim, Refused, SchoolClass, Stage
from service.storage.games import Table
from service.tables.views import invitation, status_of

STUCK_SECONDS, STUCK_REFUSALS = 90, 2
_Aside = TakeHint | Join | Amend | Reseat | LastRound | Pause


def _turn_began(game: GameState) -> int:
    """Returns the version since which the table has waited for the same player."""
    version = game.version
    while version and isinstance(game.history[version - 1].move, _Aside):
        version -= 1
    return version


def _seats(game: GameState, refused: Sequence[Refused]) -> list[SeatBody]:
    return [
        {
            "seat": number,
            "name": seat.sitter.name,
            "bot": seat.bot,
            "stand_in": bool(seat.stand_in),
            "score": seat.score,
            "resigned": seat.resigned,
            "gone": seat.gone,
            "refusals": sum(each.seat == number for each in refused),
        }
        for number, seat in enumerate(game.seats)
        if seat.sitter.name
    ]


def _table(table: Table, refusals: Sequence[Refused], now: float) -> ClassTableBody:
    game, began = table.game, _turn_began(table.game)
    refused = [each for each in refusals if each.game_id == table.id and not each.taken_back]
    in_turn = [each for each in refused if each.seat == game.turn and each.version >= began]
    is_thinking = game.turn is not None and not game.paused and not game.bot_to_move
    thinking = max(0, round(now - game.history[began - 1].at)) if is_thinking else None
    left = game.seconds_left(now)
    return {
        "id": table.id,
        "version": game.version,
        "status": status_of(game),
        "players": _seats(game, refused),
        "open_seats": room(game),
        "board": LaidTile.rows(
            (*game.board.items(), *(game.pending.move.placed if game.pending else ()))
        ),
        "turn": game.turn,
        "round": min(game.round, game.last_round or game.round),
        "last_round": game.is_last_round(now),
        "seconds_left": None if left is None else round(left),
        "paused": bool(game.paused),
        "thinking_seconds": thinking,
        "refused": [each.written for each in in_turn],
        "stuck": thinking is not None
        and (thinking >= STUCK_SECONDS or len(in_turn) >= STUCK_REFUSALS),
        "winners": list(game.result.winners) if game.result else [],
    }


def _claim(claim: Claim, tables: Sequence[Table]) -> ClaimBody:
    stay = stay_of(tables, claim.name)
    table = stay.table if stay and not stay.gone else None
    return {"number": claim.number, "name": claim.name, "table": table}


def class_view(
    school_class: SchoolClass,
    version: int,
    tables: Sequence[Table],
    refusals: Sequence[Refused],
    claims: Sequence[Claim],
    now: float,
    site: str,
    days: int,
) -> ClassView:
    ruleset = school_class.setup.ruleset
    return {
        "id": school_class.id,
        "title": school_class.title,
        "version": version,
        "status": school_class.stage,
        "code": school_class.code,
        "invitation": invitation(site, school_class.code),
        "mode": ruleset.mode,
        "word_list": ruleset.word_list,
        "rounds": school_class.setup.timing.rounds,
        "minutes": school_class.setup.timing.minutes,
        "allowed": sorted(ruleset.allowed),
        "banned": sorted(ruleset.banned),
        "preview": school_class.setup.preview,
        "same_racks": school_class.same_racks,
        "kept_days": days,
        "claims": [
            _claim(claim, tables) for claim in claims if school_class.stage is not Stage.FINISHED
        ],
        "tables": [_table(table, refusals, now) for table in tables],
    }
