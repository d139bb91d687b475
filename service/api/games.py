"""Hosted games."""

import io
from contextlib import suppress

import segno
from flask import Response, request

from game.moves import Start
from game.placement import IllegalMoveError
from game.state import GameKind
from game.turns import check_turn
from molscrabble.messages.plays import lay_tiles
from molscrabble.records.record import GameRecord, game_of, record_of
from service.api.routing import Routes, address, bearer_token, only_looks, site
from service.problems import ProblemError, bad_field
from service.schemas.games import (
    Admission,
    AttemptRequest,
    GameRequest,
    GameView,
    InterventionRequest,
    JoinRequest,
    MoveRequest,
    RematchRequest,
    RenameRequest,
    ResultBody,
    SeatLink,
    SeatQuery,
    SteppedHint,
    StepRequest,
    TokenRequest,
)
from service.services import Services
from service.storage.games import DamagedError, Table
from service.storage.tokens import Holder
from service.tables import rematches, seating
from service.tables.hints import take_hint
from service.tables.hosting import CODE_LENGTH, new_seed, not_host, tidy_code
from service.tables.views import game_view, invitation, qr_link, result_body, surroundings

routes = Routes("Games")


def _seated(services: Services, game_id: str, *, host: bool = False) -> tuple[Table, Holder]:
    table = services.hosting.open(game_id)
    holder = services.hosting.holder(game_id, bearer_token(), unseen=only_looks())
    if host and not holder.host:
        raise not_host()
    return table, holder


def _view(
    services: Services, table: Table, holder: Holder | None, seat: int | None, now: float = 0
) -> GameView:
    now, around = now or services.hosting.clock.now(), surroundings(table, services.hosting)
    return game_view(table, holder, seat, now, site(services), around)


def _admission(services: Services, table: Table, token: str | None) -> Admission:
    link = invitation(site(services), table.code) if table.code else None
    return {"id": table.id, "token": token, "code": table.code, "invitation": link}


@routes("POST", "/v1/games", status=201)
def create_game(services: Services, body: GameRequest) -> Admission:
    """Set up a table.

    The token is the host's: that of the first person's seat, or in pass-and-play the device's.
    """
    services.answers.check_own_lists(body)
    sitters = tuple(player.sitter for player in body.players)
    setup = body.setup(body.kind, sitters, services.answers.tile_sets, new_seed())
    return _admission(services, *services.hosting.create(setup, address()))


_JOIN_KEY = {
    "Idempotency-Key": "A retry with the same key and name gets the same seat and token, "
    "so make the key as hard to guess as a token."
}


@routes("POST", "/v1/games/join", headers=_JOIN_KEY)
def join_game(services: Services, body: JoinRequest) -> Admission:
    """Take an open seat by the table's code, or find the table to watch it.

    Play starts when no seat is open. A class's code works here too.
    """
    hosting, key = services.hosting, request.headers.get("Idempotency-Key")
    hosting.guesses.check(address())
    code = tidy_code(body.code)
    if (game_id := hosting.store.find_code(code)) is None:
        if (school_class := services.classes.store.by_code(code)) is None:
            raise hosting.wrong_code(address(), "table")
        if body.watch or not body.name:
            detail = "This is a class's code. A pupil joins it with a name."
            raise bad_field("code", "in_class", detail, 409)
        game_id, [token] = services.classes.join(school_class, [body.name], key)
        return _admission(services, hosting.open(game_id), token)
    table = hosting.open(game_id)
    if body.watch or not body.name:
        return _admission(services, table, None)
    return _admission(services, *seating.join(hosting, table, body.name, key, body.token))


@routes("GET", "/v1/games/<game_id>", token=True)
def view_game(services: Services, game_id: str, query: SeatQuery) -> GameView:
    """A seat's view of the game, or without a token a spectator's.

    In pass-and-play the rack is shown only when `seat` names the player to move. That ends the
    hand-over, so it starts any turn clock.
    """
    if "Authorization" not in request.headers:
        return _view(services, services.hosting.open(game_id), None, None)
    table, holder = _seated(services, game_id)
    seat = holder.seat
    if table.game.setup.kind is GameKind.PASS_AND_PLAY and query.seat is not None:
        if table.game.clock_is_held and not table.game.bot_to_move and not only_looks():
            table = services.hosting.reveal(game_id, query.seat)
        seat = query.seat if query.seat == table.game.turn and not table.game.bot_to_move else None
        if query.alone and table.game.people == (query.seat,):
            seat = query.seat
    view = _view(services, table, holder, seat)
    if table.game.setup.in_class and holder == Holder(None):
        school_class = services.classes.store.of_table(game_id)
        now_at = school_class and services.classes.store.seat_of(school_class, bearer_token())
        if now_at:
            view["moved_to"] = now_at
    return view


_KEY = {"Idempotency-Key": "A retry with the same key gets the first answer and is applied once."}


@routes("POST", "/v1/games/<game_id>/moves", token=True, headers=_KEY)
def make_a_move(services: Services, game_id: str, body: MoveRequest) -> GameView:
    """Make a move, and get the new view.

    A missing or wrong token is a 401 or 403, then a stale version a 409, then an illegal move a
    422. None of them changes anything.
    """
    table, holder = _seated(services, game_id)
    key = request.headers.get("Idempotency-Key")
    try:
        table = services.hosting.move(table, holder, body, key)
    except IllegalMoveError as refusal:
        if table.game.setup.in_class and refusal.code == "invalid_formula":
            seat = check_turn(table.game, holder.seat)
            services.classes.note_refusal(table, lay_tiles(seat, body.placements, body.charges))
        raise
    return _view(services, table, holder, holder.seat, table.game.history[-1].at)


@routes("POST", "/v1/games/<game_id>/attempts", status=204, token=True)
def note_attempt(services: Services, game_id: str, body: AttemptRequest) -> Response:
    """In a class, record the rejected formulas of a play that the pupil laid and took back.

    It is no move, and its answer says nothing of the verdict. A table keeps up to 1,000 refusals,
    for the class's report.
    """
    table, holder = _seated(services, game_id)
    if not table.game.setup.in_class:
        raise ProblemError(409, "not_in_class", "Only a class's table keeps attempts.")
    move = lay_tiles(check_turn(table.game, holder.seat), body.placements, body.charges)
    services.classes.note_refusal(table, move, taken_back=True)
    return Response(status=204)


@routes("POST", "/v1/games/<game_id>/name", token=True)
def rename_player(services: Services, game_id: str, body: RenameRequest) -> GameView:
    """Change your name, in the game and its notebook, even after the end. Not in a class."""
    seating.rename(services.hosting, game_id, bearer_token(), body.name, body.seat)
    table, holder = _seated(services, game_id)
    return _view(services, table, holder, holder.seat)


@routes("DELETE", "/v1/games/<game_id>", status=204, token=True)
def delete_game(services: Services, game_id: str) -> Response:
    """Remove a game, its rematches and their players' names for good. Only a host can."""
    with suppress(DamagedError):  # its names must still be removable
        services.hosting.open(game_id)
    if not services.hosting.holder(game_id, bearer_token()).host:
        raise not_host()
    if services.classes.store.place_of(game_id):
        raise ProblemError(409, "in_class", "This table is a class's. Delete the class.")
    services.hosting.store.remove(game_id)
    return Response(status=204)


@routes("POST", "/v1/games/<game_id>/hints", token=True)
def take_a_hint(services: Services, game_id: str, body: StepRequest) -> SteppedHint:
    """Under Junior Chemist, one step of a hint for the seat to move.

    Each new step is counted in the view, and raises the game's version. A step that the turn has
    already had is free.
    """
    _seated(services, game_id)
    return take_hint(
        services.hosting, services.pool, game_id, bearer_token(), body, request.script_root
    )


@routes("POST", "/v1/games/<game_id>/start", token=True)
def start_game(services: Services, game_id: str) -> GameView:
    """Start without waiting for the open seats. Only the host can."""
    _, holder = _seated(services, game_id, host=True)
    table = services.hosting.insist(game_id, lambda table: services.hosting.apply(table, Start()))
    return _view(services, table, holder, holder.seat)


@routes("POST", "/v1/games/<game_id>/tokens", token=True)
def issue_token(services: Services, game_id: str, body: TokenRequest) -> Admission:
    """Give a seat a new token, which revokes its old one. Only the host can, and all see it."""
    table, _ = _seated(services, game_id, host=True)
    return _admission(services, table, seating.reseat(services.hosting, game_id, body.seat))


@routes(
    "POST",
    "/v1/games/<game_id>/interventions",
    token=True,
    headers={"Idempotency-Key": "A retry with the same key is applied once."},
)
def intervene(services: Services, game_id: str, body: InterventionRequest) -> GameView:
    """Free a seat, get past a player who has gone, pause or end the game, and get the new view.

    These are the host's, but a player may `vacate` or `reclaim` their own seat, and become a
    `host` too once the host has been away for three minutes.
    """
    key = request.headers.get("Idempotency-Key")
    services.hosting.intervene(game_id, bearer_token(), body.move, body.version, key)
    table, holder = _seated(services, game_id)
    return _view(services, table, holder, holder.seat)


@routes("POST", "/v1/games/<game_id>/link", token=True)
def link_to_seat(services: Services, game_id: str) -> SeatLink:
    """A link and a QR code that carry this token to another device. Nothing changes."""
    _seated(services, game_id)
    return qr_link(f"{site(services)[:1000]}/#/seat/{game_id}/{bearer_token()}")


@routes("POST", "/v1/games/<game_id>/rematch/join", token=True)
def join_rematch(services: Services, game_id: str, body: RematchRequest) -> Admission:
    """Opt in to a new game with the same rules, which this token opens too.

    Online, it waits until each person has asked, or until a host starts it. It keeps the hosts,
    and has no seat for a player who was removed. All who ask get the same new game, unless it has
    been deleted, is over, or has stood still for three minutes without the asker.
    """
    table = rematches.ask(services.hosting, game_id, bearer_token(), address(), body.seats)
    return _admission(services, table, bearer_token())


@routes("GET", "/v1/games/<game_id>/events", media=("text/event-stream",))
def follow_game(services: Services, game_id: str) -> Response:
    """Server-Sent Events: the game's version at once, and again after each change.

    It needs no token. Quick changes may share one event, and the stream ends when the game is
    deleted.
    """
    events = services.streams.listen(game_id, services.hosting.open(game_id).game.version)
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@routes("GET", "/v1/games/<game_id>/record")
def export_game(services: Services, game_id: str) -> GameRecord:
    """A finished game as one record, with its seed and every draw."""
    table = services.hosting.open(game_id)
    if table.game.result is None:
        raise ProblemError(
            409, "not_finished", "A record holds the racks, so it waits for the game's end."
        )
    if surroundings(table, services.hosting).deal_is_live:
        detail = "Other tables have the same racks, so the record waits until the class is over."
        raise ProblemError(409, "not_finished", detail)
    return record_of(table.game)


@routes("POST", "/v1/records/replay")
def replay_game(services: Services, body: GameRecord) -> ResultBody:
    """Play a record again under the rules, and give the result that its moves earn.

    The tiles, draws and verdicts are the record's own, so it does not prove that the game was
    played.
    """
    game = game_of(body, finished=True)
    assert game.result
    return result_body(game, game.result)


@routes("GET", "/v1/invitations/<code>/qr.svg", media=("image/svg+xml",))
def invitation_qr(services: Services, code: str) -> Response:
    """The invitation link as a QR code. It does not tell whether a table has the code."""
    code = tidy_code(code)
    if len(code) != CODE_LENGTH:
        raise bad_field("code", "invalid_value", f"A code has {CODE_LENGTH} characters.")
    drawing = io.BytesIO()
    segno.make_qr(invitation(site(services), code)[:1000]).save(
        drawing, "svg", scale=6, light="white"
    )
    return Response(drawing.getvalue(), mimetype="image/svg+xml")
