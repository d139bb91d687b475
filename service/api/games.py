"""Hosted games."""

import io
import time

import segno
from flask import Response, request

from game.state import GameKind, Setup
from service.problems import ProblemError
from service.routing import Routes
from service.schemas.games import (
    Admission,
    GameRequest,
    GameView,
    JoinRequest,
    MoveRequest,
    ResultBody,
    SeatQuery,
    TokenRequest,
)
from service.schemas.records import GameRecord
from service.services import Services
from service.storage.games import Holder, Table
from service.tables.hosting import CODE_LENGTH, new_seed, tidy_code
from service.tables.views import game_view, invitation, result_body

routes = Routes("Games")


def _site(services: Services) -> str:
    return services.settings.public_url or request.url_root.rstrip("/")


def _address() -> str:
    return request.remote_addr or ""


def _token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        detail = "Send a seat's token in the header 'Authorization: Bearer TOKEN'."
        raise ProblemError(401, "missing_token", detail, headers={"WWW-Authenticate": "Bearer"})
    return token.strip()


def _seated(services: Services, game_id: str, *, host: bool = False) -> tuple[Table, Holder]:
    table = services.hosting.open(game_id)
    holder = services.hosting.store.holder(game_id, _token())
    if holder is None:
        raise ProblemError(
            403, "wrong_token", "This token opens no seat here. It may have been replaced."
        )
    if host and not holder.host:
        raise ProblemError(403, "not_host", "Only the table's host can do this.")
    return table, holder


def _admission(services: Services, table: Table, token: str | None) -> Admission:
    link = invitation(_site(services), table.code) if table.code else None
    return {"id": table.id, "token": token, "code": table.code, "invitation": link}


@routes("POST", "/v1/games", body=GameRequest, returns=Admission, status=201)
def create_game(services: Services, body: GameRequest) -> Admission:
    """Set up a table.

    The token is the host's: that of the first person's seat, or in pass-and-play the device's.
    """
    chosen = body.seed is not None
    setup = Setup(
        body.kind,
        body.ruleset,
        body.challenge,
        services.boxes.box(body.ruleset),
        tuple(player.sitter for player in body.players),
        str(body.seed) if chosen else new_seed(),
        chosen,
    )
    return _admission(services, *services.hosting.create(setup, _address()))


@routes("POST", "/v1/games/join", body=JoinRequest, returns=Admission)
def join_game(services: Services, body: JoinRequest) -> Admission:
    """Take an open seat by the table's code, or find the table to watch it."""
    game_id = services.hosting.find(body.code, _address())
    if body.watch or not body.name:
        return _admission(services, services.hosting.open(game_id), None)
    return _admission(services, *services.hosting.join(game_id, body.name))


@routes("GET", "/v1/games/<game_id>", query=SeatQuery, returns=GameView, token=True)
def view_game(services: Services, game_id: str, query: SeatQuery) -> GameView:
    """A seat's view of the game, or without a token a spectator's.

    In pass-and-play the rack is shown only when `seat` names the player to move. That ends the
    hand-over, so under Speed Lab it starts the clock.
    """
    if "Authorization" not in request.headers:
        return game_view(services.hosting.open(game_id), None, None, time.time(), _site(services))
    table, holder = _seated(services, game_id)
    seat = holder.seat
    if table.game.setup.kind is GameKind.PASS_AND_PLAY and query.seat is not None:
        if table.game.clock_is_held and not table.game.bot_to_move:
            table = services.hosting.reveal(game_id, query.seat)
        seat = query.seat if query.seat == table.game.turn and not table.game.bot_to_move else None
    return game_view(table, holder, seat, time.time(), _site(services))


_KEY = {"Idempotency-Key": "A retry with the same key gets the first answer and is applied once."}


@routes(
    "POST",
    "/v1/games/<game_id>/moves",
    body=MoveRequest,
    returns=GameView,
    token=True,
    headers=_KEY,
)
def make_a_move(services: Services, game_id: str, body: MoveRequest) -> GameView:
    """Make a move, and get the new view.

    A missing or wrong token is a 401 or 403, then a stale version a 409, then an illegal move a
    422. None of them changes anything.
    """
    table, holder = _seated(services, game_id)
    key = request.headers.get("Idempotency-Key")
    table = services.hosting.move(table, holder, body.version, body.move, key)
    return game_view(table, holder, holder.seat, table.game.history[-1].at, _site(services))


@routes("POST", "/v1/games/<game_id>/start", returns=GameView, token=True)
def start_game(services: Services, game_id: str) -> GameView:
    """Start without waiting for the open seats. Only the host can."""
    _, holder = _seated(services, game_id, host=True)
    return game_view(
        services.hosting.start(game_id), holder, holder.seat, time.time(), _site(services)
    )


@routes("POST", "/v1/games/<game_id>/tokens", body=TokenRequest, returns=Admission, token=True)
def issue_token(services: Services, game_id: str, body: TokenRequest) -> Admission:
    """Give a seat a new token, which revokes its old one. Only the host can, and all see it."""
    table, holder = _seated(services, game_id, host=True)
    sitter = table.game.seats[body.seat].sitter if body.seat < len(table.game.seats) else None
    if table.game.setup.kind is not GameKind.ONLINE or not sitter or not sitter.name or sitter.bot:
        detail = "seat: Only a person's seat at an online table has a token."
        raise ProblemError(422, "invalid_seat", detail, field="seat")
    token = services.hosting.reseat(game_id, Holder(body.seat, host=body.seat == holder.seat))
    return _admission(services, table, token)


@routes("POST", "/v1/games/<game_id>/rematch", returns=Admission, token=True)
def ask_for_rematch(services: Services, game_id: str) -> Admission:
    """A new game with the same seats and rules. Every seat's token opens it too."""
    _seated(services, game_id)
    return _admission(services, services.hosting.rematch(game_id, _address()), _token())


@routes("GET", "/v1/games/<game_id>/events", media=("text/event-stream",))
def follow_game(services: Services, game_id: str) -> Response:
    """Server-Sent Events: the game's version at once, and again after each change."""
    events = services.streams.listen(game_id, services.hosting.open(game_id).game.version)
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@routes("GET", "/v1/games/<game_id>/record", returns=GameRecord)
def export_game(services: Services, game_id: str) -> GameRecord:
    """A finished game as one record, with its seed and every draw."""
    game = services.hosting.open(game_id).game
    if game.result is None:
        raise ProblemError(
            409, "not_finished", "A record holds the racks, so it waits for the game's end."
        )
    return GameRecord.of(game)


@routes("POST", "/v1/records/replay", body=GameRecord, returns=ResultBody)
def replay_game(services: Services, body: GameRecord) -> ResultBody:
    """Play a record again under the rules, and give the result that its moves earn."""
    game = body.replayed()
    assert game.result
    return result_body(game, game.result)


@routes("GET", "/v1/invitations/<code>/qr.svg", media=("image/svg+xml",))
def invitation_qr(services: Services, code: str) -> Response:
    """The invitation link as a QR code. It does not tell whether a table has the code."""
    code = tidy_code(code)
    if len(code) != CODE_LENGTH or not code.isascii():
        raise ProblemError(
            422, "invalid_value", f"code: A code has {CODE_LENGTH} characters.", field="code"
        )
    drawing = io.BytesIO()
    segno.make_qr(invitation(_site(services), code)[:1000]).save(
        drawing, "svg", scale=6, light="white"
    )
    return Response(drawing.getvalue(), mimetype="image/svg+xml")
