"""What a teacher does to a class. Each action is planned as one `Change`."""

from dataclasses import replace

from chem.core import grammar
from game.moves import Amend, EndNow, LastRound, Level, Pause, Resume, Start
from game.state import Phase, Setup
from molscrabble.messages.common import LONGEST_LIST
from service.classes import claims, enrolment, places
from service.classes.changes import AnyChange, Change, HomeworkChange
from service.problems import ProblemError, bad_field
from service.schemas.classes import ActionRequest
from service.storage.classes import Stage

_AFTER_THE_END = ("end", "remove", "allow", "ban", "unlist")  # which put the report right


def _start(change: Change) -> None:
    """Starts each table that has a pupil, with a bot for one who would sit alone.

    A class that is paused stays so, with its new tables too.
    """
    for number, table in enumerate(change.tables):
        game = table.game
        if game.phase is Phase.WAITING and game.people:
            if len(game.taken) == 1:
                places.seat_bot(change, number, Level.BEGINNER)
            change.make(number, Start(late=change.school_class.stage is not Stage.WAITING))
    if all(table.game.phase is Phase.WAITING for table in change.tables):
        raise ProblemError(422, "too_few_players", "No pupil has joined yet.")
    (_pause if change.school_class.stage is Stage.PAUSED else _resume)(change)


def _pause(change: Change) -> None:
    if change.school_class.stage is Stage.WAITING:
        raise ProblemError(422, "not_started", "The class has not started yet.")
    change.make_everywhere(Pause(), lambda game: game.is_on and not game.paused)
    change.set_stage(Stage.PAUSED)


def _resume(change: Change) -> None:
    change.make_everywhere(Resume(), lambda game: game.is_on and game.paused)
    if any(table.game.phase is not Phase.WAITING for table in change.tables):
        change.set_stage(Stage.PLAYING)


def _amend(change: Change, setup: Setup) -> None:
    allowed, banned = tuple(sorted(setup.ruleset.allowed)), tuple(sorted(setup.ruleset.banned))
    if max(len(allowed), len(banned)) > LONGEST_LIST:
        raise bad_field("formula", "list_full", f"A list holds at most {LONGEST_LIST} formulas.")
    if setup != change.school_class.setup:
        change.make_everywhere(Amend(allowed, banned, setup.preview), lambda game: not game.result)
    change.school_class = change.school_class._replace(setup=setup)


def _relist(change: Change, formulas: set[str], action: str) -> None:
    """Allows formulas, bans them, or takes their atoms off both lists."""
    setup, hills = change.school_class.setup, {grammar.read(text).hill for text in formulas}
    lists = setup.ruleset

    def others(texts: frozenset[str]) -> frozenset[str]:
        return frozenset(text for text in texts if grammar.read(text).hill not in hills)

    allowed = lists.allowed | formulas if action == "allow" else others(lists.allowed)
    banned = others(lists.banned) | (formulas if action == "ban" else set())
    _amend(change, replace(setup, ruleset=replace(lists, allowed=allowed, banned=banned)))


def _plan_homework(change: HomeworkChange, asked: ActionRequest) -> None:
    match asked.type:
        case "end":
            change.set_stage(Stage.FINISHED)
        case "resume":
            change.set_stage(Stage.PLAYING)
        case "remove" if asked.pupil is not None:
            enrolment.remove(change, enrolment.numbered(change, asked.pupil))
        case "rename":
            enrolment.rename(change, enrolment.numbered(change, asked.pupil), asked.name or "")
        case "give_back" | "turn_down":
            claims.answer(change, asked.claim or 0, granted=asked.type == "give_back")
        case _:
            detail = "Homework takes end, resume, give_back, turn_down, and a `pupil` to "
            raise bad_field("type", "invalid_value", detail + "remove or rename.")


def plan(change: AnyChange, asked: ActionRequest, formulas: set[str]) -> None:
    """Plans an action. `formulas` are those that it lists or takes off, as they are written."""
    if isinstance(change, HomeworkChange):
        _plan_homework(change, asked)
        return
    if asked.pupil is not None:
        raise bad_field("pupil", "invalid_value", "Only homework numbers its pupils.")
    if asked.type not in _AFTER_THE_END:
        change.check_open()
    table, seat, to = asked.table or 0, asked.seat or 0, asked.to or 0
    match asked.type:
        case "start":
            _start(change)
        case "pause":
            _pause(change)
        case "resume":
            _resume(change)
        case "last_round":
            change.make_everywhere(LastRound(), lambda g: g.is_on and g.round != g.last_round)
        case "end":
            change.make_everywhere(EndNow(), lambda game: game.phase is not Phase.OVER)
            change.set_stage(Stage.FINISHED)
        case "allow" | "ban" | "unlist":
            _relist(change, formulas, asked.type)
        case "preview":
            _amend(change, replace(change.school_class.setup, preview=bool(asked.preview)))
        case "move":
            places.move(change, table, seat, to, asked.name)
        case "swap":
            places.swap(change, table, seat, to, asked.to_seat or 0, asked.name)
        case "remove":
            places.remove(change, table, seat, asked.name)
        case "add_bot":
            places.add_bot(change, table, asked.bot or Level.BEGINNER)
        case "give_back" | "turn_down":
            claims.answer(change, asked.claim or 0, granted=asked.type == "give_back")
        case "add_table":
            change.add_table()
