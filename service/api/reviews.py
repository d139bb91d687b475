"""Reviews of finished games, hosted or saved."""

from collections.abc import Iterator, Sequence
from functools import partial

from flask import request

from game.review import Turn
from molscrabble.messages.plays import HintsBody
from molscrabble.messages.reviews import Review, ReviewQuery
from molscrabble.records.record import GameRecord, game_of
from molscrabble.reviews import review_of, turns_to_review
from service.api.routing import Routes, address, bearer_token, only_looks
from service.pool.jobs import HINT_SECONDS, table_hint_job
from service.problems import ProblemError
from service.services import Services
from service.tables.views import surroundings

routes = Routes("Reviews")

_MOST_SECONDS = 60  # that the searches of one review can take, however many turns it has


def _hints(services: Services, sharer: str, turns: Sequence[Turn]) -> Iterator[HintsBody]:
    seconds = min(HINT_SECONDS, _MOST_SECONDS / max(1, len(turns)))
    job = partial(table_hint_job, seconds=seconds, root=request.script_root)
    return services.pool.each(sharer, job, [turn.before for turn in turns], gives_way=True)


def _own_seat(services: Services, game_id: str, asked: int | None) -> int:
    """Returns the token's seat, whose racks it has seen already. Raises a 409 for any other."""
    seat = None
    if "Authorization" in request.headers:
        seat = services.hosting.holder(game_id, bearer_token(), unseen=only_looks()).seat
    if seat is None or asked not in (None, seat):
        detail = (
            "Other tables have the same racks, so until the class is over only its own player "
            "can review a turn."
        )
        raise ProblemError(409, "not_finished", detail)
    return seat


@routes("GET", "/v1/games/<game_id>/review", token=True)
def review_game(services: Services, game_id: str, query: ReviewQuery) -> Review:
    """Each turn of a finished game, beside the best play under the game's own rules.

    It shows racks, as the record does, and needs no token. But while other tables of a class are
    playing with the same racks, it needs a seat's token and gives only that seat's turns.
    """
    table = services.hosting.open(game_id)
    if table.game.result is None:
        detail = "A review holds the racks, so it waits for the game's end."
        raise ProblemError(409, "not_finished", detail)
    withheld = surroundings(table, services.hosting).deal_is_live
    seat = _own_seat(services, game_id, query.seat) if withheld else query.seat
    turns = turns_to_review(table.game, seat)
    plays = services.hosting.store.verdicts(game_id).values()
    played_with = {verdict.lexicon for verdicts in plays for verdict in verdicts}
    hints, lexicon = _hints(services, game_id, turns), services.lexicons.current()
    return review_of(table.game, seat, turns, hints, lexicon, played_with, withheld)


@routes("POST", "/v1/records/review")
def review_record(services: Services, body: GameRecord, query: ReviewQuery) -> Review:
    """The review of a saved record, from here or from anywhere else. Nothing is stored."""
    game = game_of(body, finished=True)
    turns = turns_to_review(game, query.seat)
    hints = _hints(services, address(), turns)
    return review_of(game, query.seat, turns, hints, services.lexicons.current())
