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
    change.make_everywhere(Pause(), lambda game: game.is_on and not game.paused)
    change.set_stage(Stage.PAUSED)


def resume(change: Change) -> None:
    change.make_everywhere(Resume(), lambda game: game.is_on and game.paused)
    if any(table.game.phase is not Phase.WAITING for table in change.tables):
        change.set_stage(Stage.PLAYING)


def last_round(change: Change) -> None:
    change.make_everywhere(LastRound(), lambda game: game.is_on and game.round != game.last_round)


def end(change: Change) -> None:
    change.make_everywhere(EndNow(), lambda game: game.phase is not Phase.OVER)
    change.set_stage(Stage.FINISHED)


def _amend(change: Change, setup: Setup) -> None:
    allowed, banned = tuple(sorted(setup.ruleset.allowed)), tuple(sorted(setup.ruleset.banned))
    if max(len(allowed), len(banned)) > LONGEST_LIST:
        detail = f"formula: A list holds at most {LONGEST_LIST} formulas."
        raise ProblemError(422, "list_full", detail, field="formula")
    if setup != change.school_class.setup:
        change.make_everywhere(Amend(allowed, banned, setup.preview), lambda game: not game.result)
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
