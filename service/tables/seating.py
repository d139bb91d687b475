"""Tokens, and the ways to a seat: by the code, and by the host's new link."""

import base64
import hmac

from game.moves import Action, Join, Rename, Reseat
from game.state import GameKind, Phase
from service.problems import ProblemError, bad_field
from service.storage.games import Request, Table, digest, keyed
from service.storage.tokens import Holder
from service.tables.hosting import Hosting, check_repeats, key_reused, new_token
from service.tables.names import distinct_name


def token_for(place: str, key: str) -> str:
    """Derives a token from an Idempotency-Key, so that a retry gets it though it isn't stored."""
    mac = hmac.digest(key.encode(errors="replace"), place.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:24]).decode()


def removed() -> ProblemError:
    return ProblemError(403, "not_playing", "You no longer have a seat at this table.")


def give_seat(
    hosting: Hosting, table: Table, name: str, token: str, request: Request | None = None
) -> Table:
    """Gives a token the first open seat, unless it has one. A host stays the host."""
    game, holder = table.game, hosting.find_holder(table.id, token) or Holder(None)
    if holder.seat is not None:
        return table
    if not game.open_seats or game.phase is not Phase.WAITING:
        detail = "This table has no open seat. You can still watch."
        raise ProblemError(409, "table_full", detail)
    move = Join(game.open_seats[0], distinct_name(name, (s.sitter for s in game.seats)))
    rights = table.id, digest(token), holder._replace(seat=move.seat)
    return hosting.apply(table, move, request, also=lambda c: hosting.tokens.grant(c, *rights))


def join(
    hosting: Hosting, table: Table, name: str, key: str | None, held: str | None
) -> tuple[Table, str]:
    """Seats a player and returns their token. The same key or `held` token keeps a seat."""
    token = held or (token_for(f"{table.id} {table.code}", key) if key else new_token())
    request = None if held else keyed(key, "join", name)

    def take_seat(table: Table) -> Table:
        if held:
            hosting.holder(table.id, held)
        elif request and (first := hosting.store.answered(table.id, request.key)):
            holder = hosting.find_holder(table.id, token)
            if first[1] != request.digest or not holder or holder.seat is None:
                raise key_reused("another name, or for a seat that is no longer its own")
        return give_seat(hosting, table, name, token, request)

    return hosting.insist(table.id, take_seat), token


def reseat(hosting: Hosting, game_id: str, seat: int) -> str:
    """Returns a new token for a seat. All see it issued, since it opens that seat's rack."""
    token, move = new_token(), Reseat(seat)

    def issue(table: Table) -> Table:
        game = table.game
        if game.setup.kind is not GameKind.ONLINE or seat not in game.people:
            detail = "Only a person's seat at an online table has a token."
            raise bad_field("seat", "invalid_seat", detail)
        check_repeats(game, Action.RESEAT)
        return hosting.apply(
            table, move, also=lambda c: hosting.tokens.reissue(c, game_id, digest(token), seat)
        )

    hosting.insist(game_id, issue)
    return token


def rename(hosting: Hosting, game_id: str, token: str, name: str, seat: int | None) -> None:
    """Renames the token's own player, or on a shared device the one in `seat`."""

    def attempt(table: Table) -> Table:
        game, holder = table.game, hosting.holder(game_id, token)
        if game.setup.in_class:
            detail = "In a class the teacher knows you by the name that you joined with."
            raise ProblemError(409, "in_class", detail)
        own = seat if game.setup.kind is GameKind.PASS_AND_PLAY else holder.seat
        if own is None or own not in game.people or seat not in (None, own):
            raise bad_field("seat", "invalid_seat", "Only your own name can be changed.")
        if game.seats[own].gone:
            raise removed()
        new = distinct_name(name, (s.sitter for n, s in enumerate(game.seats) if n != own))
        if new == game.seats[own].sitter.name:
            return table
        check_repeats(game, Action.RENAME)
        return hosting.apply(table, Rename(own, new))

    hosting.insist(game_id, attempt)
