"""What a teacher does to every table of a class. Each action plans part of one `Change`."""

from dataclasses import replace

from chem.core import grammar
from game.moves import Amend, EndNow, LastRound, Level, Pause, Resume, Start
from game.state import Phase, Setup
from molscrabble.messages.common import LONGEST_LIST
from service.classes.changes import Change
from service.classes.places import seat_bot
from service.problems import ProblemError
from service.storage.classes import Stage


def _set_stage(change: Change, stage: Stage) -> None:
    change.school_class = change.school_class._replace(stage=stage)


def start(change: Change) -> None:
    """Starts each table that has a pupil, with a bot for one who would sit alone.

    A class that is paused stays so, with its new tables too.
    """
    for number, table in enumerate(change.tables):
        game = table.game
        if game.phase is Phase.WAITING and game.people:
            if len(game.taken) == 1:
                seat_bot(change, number, Level.EASY)
            change.make(number, Start(late=change.school_class.stage is not Stage.WAITING))
    if all(table.game.phase is Phase.WAITING for table in change.tables):
        raise ProblemError(422, "too_few_players", "No pupil has joined yet.")
    (pause if change.school_class.stage is Stage.PAUSED else resume)(change)


def pause(change: Change) -> None:
    if change.school_class.stage is Stage.WAITING:
        raise ProblemError(422, "not_started", "The class has not started yet.")
    for number, table in enumerate(change.tables):
        if table.game.is_on and not table.game.paused:
            change.make(number, Pause())
    _set_stage(change, Stage.PAUSED)


def resume(change: Change) -> None:
    for number, table in enumerate(change.tables):
        if table.game.is_on and table.game.paused:
            change.make(number, Resume())
    if any(table.game.phase is not Phase.WAITING for table in change.tables):
        _set_stage(change, Stage.PLAYING)


def last_round(change: Change) -> None:
    for number, table in enumerate(change.tables):
        if table.game.is_on and table.game.round != table.game.last_round:
            change.make(number, LastRound())


def end(change: Change) -> None:
    for number, table in enumerate(change.tables):
        if table.game.phase is not Phase.OVER:
            change.make(number, EndNow())
    _set_stage(change, Stage.FINISHED)


def _amend(change: Change, setup: Setup) -> None:
    allowed, banned = tuple(sorted(setup.ruleset.allowed)), tuple(sorted(setup.ruleset.banned))
    if max(len(allowed), len(banned)) > LONGEST_LIST:
        detail = f"formula: A list holds at most {LONGEST_LIST} formulas."
        raise ProblemError(422, "list_full", detail, field="formula")
    amendment = Amend(allowed, banned, setup.preview)
    for number, table in enumerate(change.tables if setup != change.school_class.setup else ()):
        if table.game.phase is not Phase.OVER:
            change.make(number, amendment)
    change.school_class = change.school_class._replace(setup=setup)


def set_preview(change: Change, shown: bool) -> None:
    _amend(change, replace(change.school_class.setup, preview=shown))


def set_listing(change: Change, formulas: tuple[str, ...], counts: bool | None) -> None:
    """Allows formulas, bans them, or with None takes their atoms off both lists."""
    setup, hills = change.school_class.setup, {grammar.read(text).hill for text in formulas}

    def others(texts: frozenset[str]) -> frozenset[str]:
        return frozenset(text for text in texts if grammar.read(text).hill not in hills)

    allowed = setup.ruleset.allowed | set(formulas) if counts else others(setup.ruleset.allowed)
    banned = others(setup.ruleset.banned) | (set(formulas) if counts is False else set())
    _amend(change, replace(setup, ruleset=replace(setup.ruleset, allowed=allowed, banned=banned)))
