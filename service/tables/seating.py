"""Tokens, and the ways to a seat: by the code, by the host's new link, and by a rematch."""

import base64
import hmac
from collections.abc import Collection
from dataclasses import replace

import sqlalchemy as sa

from game.moves import Action, Move
from game.placement import IllegalMoveError
from game.state import Game, GameKind, Phase, Sitter
from service.problems import ProblemError
from service.storage.games import Holder, Request, Table, digest
from service.tables.hosting import Hosting, key_reused, new_seed, new_token
from service.tables.names import distinct_name, told_apart

_MOST_NEW_TOKENS = 50


def token_for(place: str, key: str) -> str:
    """Only a token's hash is kept, so a retry can get the same one only if its key yields it."""
    mac = hmac.digest(key.encode(errors="replace"), place.encode(), "sha256")
    return base64.urlsafe_b64encode(mac[:24]).decode()


def _opting_in(game: Game, seats: Collection[int] | None) -> tuple[Sitter, ...]:
    """A rematch's seats. Online they wait for their people; a shared device names who stays."""
    if game.setup.kind is GameKind.ONLINE:
        if seats is not None:
            detail = "seats: At an online table, each player asks for their own seat."
            raise ProblemError(422, "invalid_seat", detail, field="seats")
        sitters = (game.seats[seat].sitter for seat in game.taken)
        return tuple(sitter if sitter.bot else Sitter() for sitter in sitters)
    if not set(seats or ()) <= set(game.taken):
        raise ProblemError(422, "invalid_seat", "seats: Nobody has that seat.", field="seats")
    return tuple(game.seats[seat].sitter for seat in game.taken if not seats or seat in seats)


class Seating:
    def __init__(self, hosting: Hosting) -> None:
        self._hosting, self._store = hosting, hosting.store

    def _seat(self, table: Table, name: str, token: str, request: Request | None = None) -> Table:
        """Gives a token the first open seat, unless it has one. A host stays the host."""
        game, holder = table.game, self._store.holder(table.id, token) or Holder(None)
        if holder.seat is not None:
            return table
        seat = next((n for n in range(len(game.seats)) if n not in game.taken), None)
        if seat is None or game.phase is not Phase.WAITING:
            detail = "This table has no open seat. You can still watch."
            raise ProblemError(409, "table_full", detail)
        move = Move(Action.JOIN, seat, text=distinct_name(name, (s.sitter for s in game.seats)))
        seated = holder._replace(seat=seat)
        return self._hosting.apply(
            table, move, request, also=lambda c: self._store.grant(c, table.id, token, seated)
        )

    def join(self, table: Table, name: str, key: str | None, held: str | None) -> tuple[Table, str]:
        """A retry gets the same seat, if it has the same key or a token `held` at this table."""
        token = held or (token_for(f"{table.id} {table.code}", key) if key else new_token())
        request = Request(digest(f"join {key}"), digest(name)) if key and not held else None

        def take_seat(table: Table) -> Table:
            if held:
                self._hosting.holder(table.id, held)
            elif request and (first := self._store.answered(table.id, request.key)):
                holder = self._store.holder(table.id, token)
                if first[1] != request.digest or not holder or holder.seat is None:
                    raise key_reused("another name, or for a seat that is no longer its own")
            return self._seat(table, name, token, request)

        return self._hosting.insist(table.id, take_seat), token

    def reseat(self, game_id: str, seat: int) -> str:
        """A new token for a seat. Everyone sees that it was issued, since it opens that rack."""
        token, move = new_token(), Move(Action.RESEAT, seat)

        def issue(table: Table) -> Table:
            game = table.game
            is_person = seat in game.taken and not game.seats[seat].sitter.bot
            if game.setup.kind is not GameKind.ONLINE or not is_person:
                detail = "seat: Only a person's seat at an online table has a token."
                raise ProblemError(422, "invalid_seat", detail, field="seat")
            if sum(e.move.action is Action.RESEAT for e in game.history) >= _MOST_NEW_TOKENS:
                message = f"This table has had its {_MOST_NEW_TOKENS} new tokens."
                raise IllegalMoveError("too_many_tokens", message)
            return self._hosting.apply(
                table, move, also=lambda c: self._store.reissue(c, game_id, token, seat)
            )

        self._hosting.insist(game_id, issue)
        return token

    def rematch(
        self,
        game_id: str,
        token: str,
        address: str,
        *,
        opt_in: bool = False,
        seats: Collection[int] | None = None,
    ) -> Table:
        """One new game, whoever asks, which the old tokens open. The asker gets a seat in it."""
        old = self._hosting.open(game_id).game
        holder = self._hosting.holder(game_id, token)
        if old.setup.in_class:
            raise ProblemError(409, "in_class", "A class's table has no rematch.")
        waits = opt_in and old.setup.kind is GameKind.ONLINE

        def arrange(table: Table) -> Table:
            game = table.game
            if game.rematch:
                return self._hosting.open(game.rematch)
            if game.phase is not Phase.OVER:
                message = "A rematch must wait until the game is over."
                raise IllegalMoveError("not_finished", message)
            self._hosting.new_tables.check(address)
            sitters = _opting_in(game, seats) if opt_in else (seat.sitter for seat in game.seats)
            setup = replace(
                game.setup, sitters=told_apart(sitters), seed=new_seed(), seed_chosen=False
            )
            full = all(sitter.name for sitter in setup.sitters)
            new = self._hosting.lay_table(setup, start=full or not waits)

            def create(connection: sa.Connection) -> None:
                self._hosting.new_tables.count(connection, address)
                self._store.insert(connection, new, self._hosting.clock.now())
                self._store.copy_tokens(connection, game_id, new.id, seated=not waits)
                if waits:  # the old host may have gone, and someone must be able to start it
                    self._store.grant(connection, new.id, token, Holder(None, host=True))

            self._hosting.apply(table, Move(Action.REMATCH, text=new.id), also=create)
            return new

        new = self._hosting.insist(game_id, arrange)
        name = None if holder.seat is None else old.seats[holder.seat].sitter.name
        if not name:  # a shared device, or a host who does not play
            return new
        return self._hosting.insist(new.id, lambda table: self._seat(table, name, token))
