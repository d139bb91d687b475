"""A pupil on a new device asks for their seat, and the teacher gives it back or turns them down."""

from game.moves import Action, Reclaim, Reseat
from game.seats import room
from service.classes.changes import Change
from service.classes.places import Pupil, arrive, stay_of, table_for
from service.problems import ProblemError
from service.storage.classes import Claim
from service.tables.hosting import check_repeats

_MOST_FOR_A_NAME = 3  # the oldest gives way, so that nobody can shut a pupil out by asking first


def ask(change: Change, name: str, digest: str) -> None:
    waiting = change.store.claims(change.school_class.id)
    if (stay := stay_of(change.tables, name)) is None:
        detail = "name: Nobody in this class has that name."
        raise ProblemError(404, "unknown_pupil", detail, field="name")
    # Numbered by the version, which never repeats, so that an old claim's button grants no other.
    claim = Claim(change.school_class.version + 1, stay.name, digest)
    dropped = [each for each in waiting if each.name == claim.name][: 1 - _MOST_FOR_A_NAME]
    change.set_claims([*(each for each in waiting if each not in dropped), claim])


def cancel(change: Change, digest: str) -> None:
    waiting = change.store.claims(change.school_class.id)
    change.set_claims([each for each in waiting if each.digest != digest])


def _waiting(change: Change, number: int) -> tuple[Claim, list[Claim]]:
    waiting = change.store.claims(change.school_class.id)
    for claim in waiting:
        if claim.number == number:
            return claim, waiting
    detail = "claim: That request has already been answered."
    raise ProblemError(409, "unknown_claim", detail, field="claim")


def turn_down(change: Change, number: int) -> None:
    claim, waiting = _waiting(change, number)
    change.set_claims([each for each in waiting if each != claim])


def give_back(change: Change, number: int) -> None:
    """Gives the seat to the claiming device, and stops any stand-in. Reseats a removed pupil."""
    claim, waiting = _waiting(change, number)
    change.set_claims([each for each in waiting if each.name != claim.name])
    stay = stay_of(change.tables, claim.name)
    if stay is None or stay.gone:
        has_room = stay and room(change.tables[stay.table].game)
        place = stay.table if stay and has_room else table_for(change, 1)
        arrive(change, place, Pupil(claim.name, claim.digest))
        return
    table, seat = change.tables[stay.table], stay.seat
    check_repeats(table.game, Action.RESEAT)
    change.make(stay.table, Reseat(seat))
    if table.game.is_on and seat in table.game.active and table.game.seats[seat].stand_in:
        change.make(stay.table, Reclaim(seat))
    change.also(lambda connection: change.tokens.reissue(connection, table.id, claim.digest, seat))
