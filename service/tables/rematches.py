"""The next game of a table. It keeps the hosts, and has no seat for a player who was removed."""

from collections.abc import Collection
from dataclasses import replace

import sqlalchemy as sa

from game.moves import Action, Rematch
from game.state import GameKind, GameState, Sitter
from game.turns import check_move
from service.problems import ProblemError, bad_field
from service.storage.games import DamagedError, Table
from service.storage.tokens import AWAY_SECONDS
from service.tables.hosting import Hosting, check_repeats, new_seed
from service.tables.names import told_apart
from service.tables.seating import give_seat, removed


def _staying(game: GameState, named: Collection[int] | None) -> list[int]:
    """Returns the old seats that play again. Only a shared device may choose them, by `named`."""
    seats = [seat for seat in game.taken if not game.seats[seat].gone]
    if named and game.setup.kind is GameKind.ONLINE:
        detail = "At an online table, each player asks for their own seat."
        raise bad_field("seats", "invalid_seat", detail)
    if not set(named or ()) <= set(seats):
        raise bad_field("seats", "invalid_seat", "Nobody has that seat, or its player was removed.")
    return [seat for seat in seats if not named or seat in named]


def _standing(hosting: Hosting, game: GameState, token: str) -> Table | None:
    """Returns the rematch, unless it is deleted, over, or idle without this token in it."""
    try:
        table = hosting.store.load(game.rematch) if game.rematch else None
    except DamagedError:
        return None
    if table is None or table.game.result:
        return None
    holder = hosting.find_holder(table.id, token)
    is_in = holder and (holder.host if holder.seat is None else holder.seat in table.game.active)
    if is_in or not table.game.is_on:
        return table
    idle = hosting.clock.now() - table.game.history[-1].at
    return None if idle > AWAY_SECONDS else table


def _lay(hosting: Hosting, old: Table, staying: list[int], address: str) -> Table:
    game = old.game
    sitters = [game.seats[seat].sitter for seat in staying]
    waits = game.setup.kind is GameKind.ONLINE
    if waits:  # for each person to ask
        sitters = [sitter if sitter.bot else Sitter() for sitter in sitters]
        sitters += [Sitter()] * (2 - len(sitters))  # for a newcomer, if only one is left
    setup = replace(game.setup, sitters=told_apart(sitters), seed=new_seed(), seed_chosen=False)
    new = hosting.lay_table(setup)
    seats = {seat: None if waits else place for place, seat in enumerate(staying)}

    def create(connection: sa.Connection) -> None:
        hosting.new_tables.count(connection, address)
        hosting.store.insert(connection, new, hosting.clock.now())
        hosting.tokens.carry_over(connection, old.id, new.id, seats)

    hosting.apply(old, Rematch(new.id), also=create)
    return new


def ask(
    hosting: Hosting, game_id: str, token: str, address: str, seats: Collection[int] | None
) -> Table:
    """Returns the rematch, with a seat for the asker. The first to ask makes it."""
    old = hosting.open(game_id).game
    holder = hosting.holder(game_id, token)
    if old.setup.in_class:
        raise ProblemError(409, "in_class", "A class's table has no rematch.")
    own = None if holder.seat is None else old.seats[holder.seat]
    name = own.sitter.name if own and not own.gone else None
    if not (name or holder.host):
        raise removed()

    def arrange(table: Table) -> Table:
        if new := _standing(hosting, table.game, token):
            return new
        check_move(table.game, Rematch(game_id))
        check_repeats(table.game, Action.REMATCH)
        hosting.new_tables.check(address)
        return _lay(hosting, table, _staying(table.game, seats), address)

    new = hosting.insist(game_id, arrange)
    if not name:  # a shared device, or a host who does not play
        return new
    return hosting.insist(new.id, lambda table: give_seat(hosting, table, name, token))
