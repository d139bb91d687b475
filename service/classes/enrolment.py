"""Homework's pupils: joining, coming back on another device, and what a teacher does about them."""

import hmac

from game.state import Sitter
from service.classes.changes import HomeworkChange
from service.classes.places import Pupil, name_taken
from service.problems import ProblemError, bad_field
from service.schemas.homework import MOST_PUPILS
from service.storage.homework import Enrolled
from service.tables.hosting import new_code
from service.tables.names import as_seen, distinct_name

_PASSCODE_LENGTH = 8


def _new_passcode(change: HomeworkChange) -> str:
    while True:
        passcode = (new_code() + new_code())[:_PASSCODE_LENGTH]
        if not with_passcode(change.pupils, passcode):
            return passcode


def with_passcode(pupils: list[Enrolled], passcode: str) -> Enrolled | None:
    return next((each for each in pupils if hmac.compare_digest(each.passcode, passcode)), None)


def named(change: HomeworkChange, name: str) -> Enrolled | None:
    return next((each for each in change.pupils if as_seen(each.name) == as_seen(name)), None)


def numbered(change: HomeworkChange, number: int | None) -> Enrolled:
    if pupil := next((each for each in change.pupils if each.number == number), None):
        return pupil
    raise bad_field("pupil", "unknown_pupil", "That pupil is no longer in this class.", 404)


def _put(change: HomeworkChange, pupil: Enrolled) -> None:
    change.also(lambda c: change.work.put(c, change.school_class.id, pupil))


def admit(change: HomeworkChange, pupil: Enrolled, digest: str) -> None:
    """Lets one more device open a pupil's work."""
    class_id, number = change.school_class.id, change.next_number
    change.also(lambda c: change.work.admit(c, class_id, pupil.number, digest, number))


def join(change: HomeworkChange, comer: Pupil, namesakes: bool) -> None:
    """Adds a pupil. A name that is taken needs `namesakes`, and never opens its owner's work."""
    change.check_open()
    if not namesakes and (namesake := named(change, comer.name)):
        raise name_taken("name", namesake.name)
    if len(change.pupils) >= MOST_PUPILS:
        raise ProblemError(409, "class_full", f"Homework takes at most {MOST_PUPILS} pupils.")
    name = distinct_name(comer.name, (Sitter(each.name) for each in change.pupils))
    _put(change, pupil := Enrolled(change.next_number, name, _new_passcode(change)))
    admit(change, pupil, comer.digest)


def hand_over(change: HomeworkChange, pupil: Enrolled, digest: str) -> None:
    """Gives a pupil's work to one device alone. Whoever knew the old passcode is shut out too."""
    change.also(lambda c: change.work.revoke(c, change.school_class.id, pupil.number))
    _put(change, pupil._replace(passcode=_new_passcode(change)))
    admit(change, pupil, digest)


def rename(change: HomeworkChange, pupil: Enrolled, name: str) -> None:
    if (namesake := named(change, name)) and namesake != pupil:
        raise name_taken("name", namesake.name)
    _put(change, pupil._replace(name=name))
    change.erase_name()
    waiting = change.claims()
    change.keep_claims([c._replace(name=name) if c.name == pupil.name else c for c in waiting])


def remove(change: HomeworkChange, pupil: Enrolled) -> None:
    """Deletes a pupil's name and work."""
    change.also(lambda c: change.work.remove(c, change.school_class.id, pupil.number))
    change.keep_claims([claim for claim in change.claims() if claim.name != pupil.name])
    change.erase_name()
