"""Plays a recorded game again under the rules, to show that its scores are earned."""

from collections import Counter
from collections.abc import Iterable

from game.events import Asked, Dealt, Event, Played, Question
from game.placement import IllegalMoveError
from game.play import Formed, VerdictSummary
from game.progress import advance
from game.state import GameState, Setup, new_game
from game.turns import TurnInputs, decide


class ReplayError(Exception):
    pass


def _as_recorded(event: Event) -> TurnInputs:
    """Returns inputs that repeat the event's draws and verdicts, whatever today's lexicon says."""
    draws = [tiles for _, tiles in event.draws]
    verdicts = [f.verdict for f in event.play.formulas] if isinstance(event, Played) else []

    def summarise(_symbols: tuple[str, ...], _charge: int | None) -> VerdictSummary:
        if not verdicts:
            raise ReplayError("it forms more formulas than are recorded")
        return verdicts.pop(0)

    def ask(_formed: Formed) -> Question:
        if not isinstance(event, Asked):
            raise ReplayError("its question is missing")
        return event.question

    def pick(bag: list[str], count: int) -> list[str]:
        if not draws or len(draws[0]) != count or Counter(draws[0]) - Counter(bag):
            raise ReplayError("the bag can't have given its draw")
        return list(draws.pop(0))

    def shuffle(seats: list[int]) -> list[int]:
        if not isinstance(event, Dealt) or sorted(event.order) != seats:
            raise ReplayError("its order of play does not match the seats")
        return list(event.order)

    return TurnInputs(
        summarise, ask, pick, shuffle, event.date if isinstance(event, Dealt) else None
    )


def replay(setup: Setup, events: Iterable[Event]) -> GameState:
    game = new_game(setup)
    for number, event in enumerate(events, 1):
        try:
            if decide(game, event.move, _as_recorded(event), event.at) != event:
                raise ReplayError("its recorded score or outcome is not what the rules give")
        except (IllegalMoveError, ReplayError) as error:
            why = error.message if isinstance(error, IllegalMoveError) else f"{error}."
            raise ReplayError(f"Move {number} does not replay: {why}") from None
        game = advance(game, event)
    return game
