"""Where a class's pupils sit: joining, moving, swapping and leaving."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.moves import Join, Level, Move, Remove, Reseat, Vacate, Withdraw
from game.seats import can_withdraw, room, seat_for
from game.state import Phase
from service.classes.changes import Change
from service.problems import ProblemError, bad_field
from service.storage.games import Table
from service.storage.tokens import Holder
from service.tables.names import as_seen, distinct_name


class Pupil(NamedTuple):
    """A pupil's name, which is unique in the class since the report goes by it, and token."""

    name: str
    digest: str  # of their token


class Stay(NamedTuple):
    name: str
    table: int
    seat: int
    gone: bool


def stay_of(tables: Iterable[Table], name: str) -> Stay | None:
    """Returns where the pupil with this name sits, or else sat before they left."""
    stays = [
        Stay(own, number, seat, table.game.seats[seat].gone)
        for number, table in enumerate(tables)
        for seat in table.game.people
        if as_seen(own := table.game.seats[seat].sitter.name or "") == as_seen(name)
    ]
    return min(stays, key=lambda stay: stay.gone, default=None)


def name_taken(field: str, name: str) -> ProblemError:
    return bad_field(field, "name_taken", f"{name} is already in this class.", 409)


def _no_seat(field: str) -> ProblemError:
    detail = "That table has no seat, or too few tiles left for another rack."
    return bad_field(field, "table_full", detail, 409)


def table_for(change: Change, count: int) -> int:
    """Returns the table for `count` newcomers: one in play first, then one that is part full."""
    games = [table.game for table in change.tables]
    if not (roomy := [n for n, game in enumerate(games) if room(game) >= count]):
        seats = "a free seat" if count == 1 else f"{count} free seats"
        detail = f"No table has {seats}. Ask the teacher to add a table."
        raise ProblemError(409, "class_full", detail)
    return min(roomy, key=lambda n: (not games[n].is_on, not games[n].taken))


def arrive(change: Change, number: int, pupil: Pupil, field: str = "table") -> None:
    table = change.tables[number]
    if (seat := seat_for(table.game, pupil.name)) is None:
        raise _no_seat(field)
    change.make(number, Join(seat, pupil.name, late=table.game.is_on))
    change.also(lambda c: change.tokens.unseat(c, table.id, seat, revoke=True))
    change.also(lambda c: change.tokens.grant(c, table.id, pupil.digest, Holder(seat)))


def join(change: Change, pupils: Sequence[Pupil], namesakes: bool) -> None:
    """Seats those who share a device at one table. A name that is taken needs `namesakes`."""
    change.check_open()
    for n, pupil in enumerate(pupils):
        if not namesakes and (stay := stay_of(change.tables, pupil.name)):
            raise name_taken(f"companions[{n - 1}]" if n else "name", stay.name)
    number = table_for(change, len(pupils))
    for name, digest in pupils:
        everyone = (seat.sitter for table in change.tables for seat in table.game.seats)
        arrive(change, number, Pupil(distinct_name(name, everyone), digest))


def seat_bot(change: Change, number: int, level: Level) -> None:
    game = change.tables[number].game
    name = distinct_name(f"{level.capitalize()} bot", (each.sitter for each in game.seats))
    if (seat := seat_for(game)) is None:
        raise _no_seat("table")
    change.make(number, Join(seat, name, level, late=game.is_on))


def add_bot(change: Change, number: int, level: Level) -> None:
    if not room(change.table(number).game):
        raise _no_seat("table")
    seat_bot(change, number, level)


def _leave(change: Change, number: int, seat: int, *, revoke: bool) -> None:
    """Takes a pupil out of a seat. A token that is not revoked can still ask where they went."""
    game_id, game = change.tables[number].id, change.tables[number].game
    refused = {(each.game_id, each.seat) for each in change.store.refusals(change.school_class)}
    if game.phase is Phase.WAITING:
        move: Move = Vacate(seat)
    elif can_withdraw(game, seat) and (game_id, seat) not in refused:
        move = Withdraw(seat)
    elif game.result or game.seats[seat].resigned:
        move = Reseat(seat, gone=True)
    else:
        move = Remove(seat)
    change.make(number, move)
    change.also(lambda c: change.tokens.unseat(c, game_id, seat, revoke=revoke))


def _sitter(change: Change, number: int, seat: int, expected: str | None, field: str) -> str:
    game = change.table(number, "table" if field == "seat" else "to").game
    is_there = seat in game.taken and not game.seats[seat].gone
    name = game.seats[seat].sitter.name if is_there else None
    if expected not in (None, name):
        detail = f"{expected} is no longer in that seat, so nothing was done."
        raise bad_field("name", "seat_changed", detail, 409)
    if name is None:
        raise bad_field(field, "invalid_seat", "Nobody has that seat.")
    return name


def _pupil(
    change: Change, number: int, seat: int, expected: str | None, field: str = "seat"
) -> Pupil:
    name = _sitter(change, number, seat, expected, field)
    if (digest := change.tokens.of_seat(change.tables[number].id, seat)) is None:
        raise bad_field(field, "invalid_seat", "Only a pupil can be moved.")
    return Pupil(name, digest)


def _check_other(number: int, to: int) -> None:
    if number == to:
        raise bad_field("to", "invalid_seat", "A pupil can only be moved to another table.")


def _take_place(change: Change, number: int, seat: int, pupil: Pupil, field: str) -> None:
    """Gives a leaver's place to a pupil. In mid-game they sit first, or a game of two would end."""
    if change.tables[number].game.phase is Phase.WAITING:
        _leave(change, number, seat, revoke=False)
        arrive(change, number, pupil, field)
    else:
        arrive(change, number, pupil, field)
        _leave(change, number, seat, revoke=False)


def remove(change: Change, number: int, seat: int, name: str | None) -> None:
    _sitter(change, number, seat, name, "seat")
    _leave(change, number, seat, revoke=True)


def move(change: Change, number: int, seat: int, to: int, name: str | None) -> None:
    """Moves a pupil to another table, without ending either game.

    A bot there gives way, and a bot joins a pupil who would be left alone. Moving back undoes it.
    """
    pupil, new = _pupil(change, number, seat, name), change.table(to, "to").game
    _check_other(number, to)
    bots = [n for n in new.active or new.taken if n not in new.people]
    if room(new):
        arrive(change, to, pupil, "to")
    elif bots:
        _take_place(change, to, bots[-1], pupil, "to")
    else:
        raise _no_seat("to")
    old = change.tables[number].game
    others = [n for n in old.active if n != seat]
    if old.is_on and len(others) == 1 and others[0] in old.people and seat_for(old) is not None:
        seat_bot(change, number, Level.BEGINNER)
    _leave(change, number, seat, revoke=False)


def swap(change: Change, number: int, seat: int, to: int, to_seat: int, name: str | None) -> None:
    one, other = _pupil(change, number, seat, name), _pupil(change, to, to_seat, None, "to_seat")
    _check_other(number, to)
    for place, leaver, comer, field in ((number, seat, other, "table"), (to, to_seat, one, "to")):
        game = change.tables[place].game
        if game.seats[leaver].resigned and not room(game):  # their chair has been taken since
            raise _no_seat(field)
        _take_place(change, place, leaver, comer, field)
