"""A pupil on a new device asks for their seat, and the teacher gives it back or turns them down."""

from game.moves import Action, Reclaim, Reseat
from game.seats import room
from service.classes import enrolment
from service.classes.changes import AnyChange, Change, HomeworkChange
from service.classes.places import Pupil, Stay, arrive, stay_of, table_for
from service.problems import bad_field
from service.storage.classes import Claim
from service.storage.homework import Enrolled
from service.tables.hosting import check_repeats

_MOST_FOR_A_NAME = 3  # the oldest gives way, so that nobody can shut a pupil out by asking first


def ask(change: AnyChange, name: str, digest: str) -> None:
    change.check_open()
    waiting = change.claims()
    match change:
        case Change():
            owner: Stay | Enrolled | None = stay_of(change.tables, name)
        case HomeworkChange():
            owner = enrolment.named(change, name)
    if owner is None:
        raise bad_field("name", "unknown_pupil", "Nobody in this class has that name.", 404)
    claim = Claim(change.next_number, owner.name, digest)
    dropped = [each for each in waiting if each.name == claim.name][: 1 - _MOST_FOR_A_NAME]
    change.keep_claims([*(each for each in waiting if each not in dropped), claim])


def cancel(change: AnyChange, digest: str) -> None:
    change.keep_claims([each for each in change.claims() if each.digest != digest])


def answer(change: AnyChange, number: int, *, granted: bool) -> None:
    """Takes a claim off the list. Granting it also drops the others for the same pupil."""
    waiting = change.claims()
    if (claim := next((each for each in waiting if each.number == number), None)) is None:
        raise bad_field("claim", "unknown_claim", "That request has already been answered.", 409)
    match change:
        case Change() if granted:
            _give_back(change, claim)
        case HomeworkChange() if granted and (pupil := enrolment.named(change, claim.name)):
            enrolment.hand_over(change, pupil, claim.digest)
    change.keep_claims([c for c in waiting if (c.name != claim.name if granted else c != claim)])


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
