"""What a teacher does to a class. Each action plans one `Change`, and repeating it is harmless."""

from dataclasses import replace

import sqlalchemy as sa

from chem.core import grammar
from game.moves import Action, Move
from game.state import Game, Level, Phase, Setup
from game.turns import open_seats
from molscrabble.schemas.common import LONGEST_LIST
from service.classes.changes import Change
from service.classes.departures import departure
from service.problems import ProblemError
from service.storage.classes import ClassStore, Stage
from service.storage.games import GameStore
from service.tables.names import distinct_name


def _is_on(game: Game) -> bool:
    return game.phase not in (Phase.WAITING, Phase.OVER)


def _set_stage(change: Change, stage: Stage) -> None:
    change.lesson = change.lesson._replace(stage=stage)


def _seat_for(change: Change, number: int, field: str) -> int:
    if not (seats := open_seats(change.table(number, field).game)):
        raise ProblemError(409, "table_full", f"{field}: That table has no seat.", field=field)
    return seats[0]


def add_bot(change: Change, number: int, level: Level) -> None:
    seat = _seat_for(change, number, "table")
    seated = (each.sitter for each in change.tables[number].game.seats)
    name = distinct_name(f"{level.capitalize()} bot", seated)
    change.make(number, Move(Action.JOIN, seat, text=name, bot=level.value))


def start(change: Change) -> None:
    """Starts each table that has a pupil, with a bot for one who would sit alone."""
    for number, table in enumerate(change.tables):
        game = table.game
        if game.phase is Phase.WAITING and any(not game.seats[n].bot for n in game.taken):
            if len(game.taken) == 1:
                add_bot(change, number, Level.EASY)
            change.make(number, Move(Action.START))
    if all(table.game.phase is Phase.WAITING for table in change.tables):
        raise ProblemError(422, "too_few_players", "No pupil has joined yet.")
    resume(change)


def pause(change: Change) -> None:
    if change.lesson.stage is Stage.WAITING:
        raise ProblemError(422, "not_started", "The class has not started yet.")
    for number, table in enumerate(change.tables):
        if _is_on(table.game) and not table.game.paused:
            change.make(number, Move(Action.PAUSE))
    _set_stage(change, Stage.PAUSED)


def resume(change: Change) -> None:
    for number, table in enumerate(change.tables):
        if _is_on(table.game) and table.game.paused:
            change.make(number, Move(Action.RESUME))
    if any(table.game.phase is not Phase.WAITING for table in change.tables):
        _set_stage(change, Stage.PLAYING)


def last_round(change: Change) -> None:
    for number, table in enumerate(change.tables):
        if _is_on(table.game) and table.game.round != table.game.last_round:
            change.make(number, Move(Action.LAST_ROUND))


def end(change: Change) -> None:
    for number, table in enumerate(change.tables):
        if table.game.phase is not Phase.OVER:
            change.make(number, Move(Action.END_NOW))
    _set_stage(change, Stage.FINISHED)


def remove(change: Change, number: int, seat: int, games: GameStore) -> None:
    change.make(number, departure(change.table(number).game, seat))
    game_id = change.tables[number].id
    change.also(lambda connection: games.unseat(connection, game_id, seat, revoke=True))


def move(change: Change, number: int, seat: int, to: int, store: ClassStore) -> None:
    """A pupil who leaves a game that is under way resigns there, and is dealt a new rack."""
    old, new = change.table(number), change.table(to, "to")
    if seat not in old.game.taken or old.game.seats[seat].sitter.bot or number == to:
        detail = "seat: Only a pupil can be moved, and only to another table."
        raise ProblemError(422, "invalid_seat", detail, field="seat")
    name, place = old.game.seats[seat].sitter.name, _seat_for(change, to, "to")
    change.make(number, departure(old.game, seat))
    change.make(to, Move(Action.JOIN, place, text=name or ""))

    def carry_token(connection: sa.Connection) -> None:
        if not store.move_token(connection, (old.id, seat), (new.id, place)):
            detail = "seat: That pupil has already left this table."
            raise ProblemError(422, "invalid_seat", detail, field="seat")

    change.also(carry_token)


def _amend(change: Change, setup: Setup) -> None:
    allowed, banned = tuple(sorted(setup.ruleset.allowed)), tuple(sorted(setup.ruleset.banned))
    if max(len(allowed), len(banned)) > LONGEST_LIST:
        detail = f"formula: A list holds at most {LONGEST_LIST} formulas."
        raise ProblemError(422, "list_full", detail, field="formula")
    amendment = Move(Action.AMEND, allowed=allowed, banned=banned, preview=setup.preview)
    for number, table in enumerate(change.tables if setup != change.lesson.setup else ()):
        if table.game.phase is not Phase.OVER:
            change.make(number, amendment)
    change.lesson = change.lesson._replace(setup=setup)


def set_preview(change: Change, shown: bool) -> None:
    _amend(change, replace(change.lesson.setup, preview=shown))


def set_listing(change: Change, formulas: tuple[str, ...], counts: bool | None) -> None:
    """Allows formulas, bans them, or with None takes their atoms off both lists."""
    setup, hills = change.lesson.setup, {grammar.read(text).hill for text in formulas}

    def others(texts: frozenset[str]) -> frozenset[str]:
        return frozenset(text for text in texts if grammar.read(text).hill not in hills)

    allowed = setup.ruleset.allowed | set(formulas) if counts else others(setup.ruleset.allowed)
    banned = others(setup.ruleset.banned) | (set(formulas) if counts is False else set())
    _amend(change, replace(setup, ruleset=replace(setup.ruleset, allowed=allowed, banned=banned)))
