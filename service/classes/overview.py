"""What the teacher's page shows of a class. It holds no rack, so it can go on a projector."""

from collections import Counter
from collections.abc import Sequence

from chem.verdicts.ruleset import Mode, WordList
from game.moves import Amend, Join, LastRound, Pause, Reseat, TakeHint
from game.seats import room
from game.state import GameState
from service.classes.changes import open_tables
from service.classes.homework_report import progress
from service.classes.places import stay_of
from service.schemas.classes import ClaimBody, ClassTableBody, ClassView
from service.schemas.games import SharedRules
from service.storage.classes import AnyClass, Claim, Homework, Refused, SchoolClass, Stage
from service.storage.games import Table
from service.tables.hosting import Hosting
from service.tables.views import invitation, seat_state, shared_rules, table_state

STUCK_SECONDS, STUCK_REFUSALS = 90, 2
# What the view of homework has where a lesson has its rules.
_NO_RULES = SharedRules(
    mode=Mode.STANDARD, word_list=WordList.ALL, allowed=[], banned=[], rounds=None, minutes=None
)
_Aside = TakeHint | Join | Amend | Reseat | LastRound | Pause


def _turn_began(game: GameState) -> int:
    """Returns the version since which the table has waited for the same player."""
    version = game.version
    while version and isinstance(game.history[version - 1].move, _Aside):
        version -= 1
    return version


def _table(table: Table, refusals: Sequence[Refused], now: float) -> ClassTableBody:
    game, began = table.game, _turn_began(table.game)
    refused = [each for each in refusals if each.game_id == table.id and not each.taken_back]
    in_turn = [each for each in refused if each.seat == game.turn and each.version >= began]
    is_thinking = game.turn is not None and not game.paused and not game.bot_to_move
    thinking = max(0, round(now - game.history[began - 1].at)) if is_thinking else None
    left, by_seat = game.seconds_left(now), Counter(each.seat for each in refused)
    return {
        "id": table.id,
        **table_state(game, now),
        "players": [
            {"seat": n, "name": seat.sitter.name, **seat_state(seat), "refusals": by_seat[n]}
            for n, seat in enumerate(game.seats)
            if seat.sitter.name
        ],
        "open_seats": room(game),
        "seconds_left": None if left is None else round(left),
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
    hosting: Hosting, school_class: AnyClass, version: int, site: str, days: int
) -> ClassView:
    match school_class:
        case SchoolClass():
            tables, homework = open_tables(school_class, hosting), None
            refusals, rules = (
                hosting.classes.refusals(school_class),
                shared_rules(school_class.setup),
            )
            preview, same_racks = school_class.setup.preview, school_class.same_racks
        case Homework():
            tables, homework = [], progress(school_class, hosting.homework)
            refusals, rules, preview, same_racks = [], _NO_RULES, False, False
    now = hosting.clock.now()
    claims = [] if school_class.stage is Stage.FINISHED else hosting.classes.claims(school_class.id)
    return {
        "id": school_class.id,
        "title": school_class.title,
        "version": version,
        "status": school_class.stage,
        "code": school_class.code,
        "invitation": invitation(site, school_class.code),
        **rules,
        "preview": preview,
        "same_racks": same_racks,
        "kept_days": days,
        "claims": [_claim(claim, tables) for claim in claims],
        "tables": [_table(table, refusals, now) for table in tables],
        "homework": homework,
    }
