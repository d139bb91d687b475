"""A pupil on a new device asks for their seat, and the teacher gives it back or turns them down."""

from game.moves import Action, Reclaim, Reseat
from game.seats import room
from service.classes.changes import Change
from service.classes.places import Pupil, arrive, stay_of, table_for
from service.problems import bad_field
from service.storage.classes import Claim
from service.tables.hosting import check_repeats

_MOST_FOR_A_NAME = 3  # the oldest gives way, so that nobody can shut a pupil out by asking first


def _keep(change: Change, claims: list[Claim]) -> None:
    """Makes these the claims that wait."""
    change.also(lambda c: change.store.set_claims(c, change.school_class.id, claims))


def ask(change: Change, name: str, digest: str) -> None:
    change.check_open()
    waiting = change.store.claims(change.school_class.id)
    if (stay := stay_of(change.tables, name)) is None:
        raise bad_field("name", "unknown_pupil", "Nobody in this class has that name.", 404)
    # Numbered by the version, which never repeats, so that an old claim's button grants no other.
    claim = Claim(change.school_class.version + 1, stay.name, digest)
    dropped = [each for each in waiting if each.name == claim.name][: 1 - _MOST_FOR_A_NAME]
    _keep(change, [*(each for each in waiting if each not in dropped), claim])


def cancel(change: Change, digest: str) -> None:
    waiting = change.store.claims(change.school_class.id)
    _keep(change, [each for each in waiting if each.digest != digest])


def answer(change: Change, number: int, *, granted: bool) -> None:
    """Takes a claim off the list. Granting it also drops the others for the same pupil."""
    waiting = change.store.claims(change.school_class.id)
    if (claim := next((each for each in waiting if each.number == number), None)) is None:
        raise bad_field("claim", "unknown_claim", "That request has already been answered.", 409)
    if granted:
        _give_back(change, claim)
    _keep(change, [c for c in waiting if (c.name != claim.name if granted else c != claim)])


def _give_back(change: Change, claim: Claim) -> None:
    """Gives the seat to the claiming device, and stops any stand-in. Reseats a removed pupil."""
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
