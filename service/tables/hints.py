"""Hints at a table, a step at a time. The game counts each step that a seat takes."""

from game.moves import Reveal, TakeHint
from game.placement import IllegalMoveError
from game.state import GameKind
from game.turns import check_hint
from molscrabble.messages.plays import Hint
from service.pool.jobs import table_hint_job
from service.pool.processes import Pool
from service.problems import ProblemError
from service.schemas.games import SteppedHint, StepRequest
from service.storage.games import Table
from service.tables.hosting import Hosting, stale


def _told(play: Hint | None, step: int, version: int) -> SteppedHint:
    clue = play if step >= 2 else None
    return {
        "step": step,
        "version": version,
        "exists": play is not None,
        "name": clue.formulas[0].verdict.name if clue else None,
        "square": [clue.placements[0].row, clue.placements[0].col] if clue else None,
        "play": play if step >= 3 else None,
    }


def take_hint(
    hosting: Hosting, pool: Pool, game_id: str, token: str, asked: StepRequest, root: str
) -> SteppedHint:
    """Returns one step of a hint, and counts it unless this turn has already had it."""

    def attempt(table: Table) -> SteppedHint:
        game, holder = table.game, hosting.holder(game_id, token)
        seat = game.turn if game.setup.kind is GameKind.PASS_AND_PLAY else holder.seat
        step = asked.step or game.next_hint_step
        if step > game.hint_step and asked.version not in (None, game.version):
            raise stale(table)
        seat = check_hint(game, seat, step)
        if game.bot_to_move:
            raise IllegalMoveError("not_your_turn", "A bot is playing this seat.")
        found = pool.run(game_id, table_hint_job, game, root)
        if not found.plays and not found.complete:
            detail = "The search for a hint ran out of time. Ask again."
            raise ProblemError(503, "busy", detail, headers={"Retry-After": "1"})
        play = next(iter(found.plays), None)
        step = step if play else 1  # there is no more to tell
        if step > game.hint_step:
            if game.clock_is_held:  # a hint tells of the rack, so it ends a hand-over
                table = hosting.apply(table, Reveal(seat))
            table = hosting.apply(table, TakeHint(seat))
        return _told(play, step, table.game.version)

    return hosting.insist(game_id, attempt)
