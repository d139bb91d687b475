"""What each pupil of a class did, and the mistakes that the class made most."""

from collections.abc import Mapping, Sequence
from functools import cache

from chem.core import grammar
from chem.core.formula import as_laid, display
from chem.verdicts.ruling import Fault, rule
from game.events import Asked, Outcome, Played
from game.moves import AnswerQuestion, TakeHint
from game.seats import has_played, turns_taken
from game.state import GameState
from molscrabble.messages.verdicts import Verdict
from service.classes.changes import open_tables
from service.classes.homework_report import homework_report
from service.schemas.classes import MistakeBody, PupilBody, RefusalBody, ReportBody
from service.storage.classes import AnyClass, Homework, SchoolClass
from service.tables.hosting import Hosting
from service.tables.names import in_register_order

_MOST_MISTAKES = 30

Verdicts = Mapping[int, list[Verdict]]  # by version


def right_form(verdict: Verdict) -> str | None:
    """Returns the formula that was meant, which only a slip or a wrong order makes clear."""
    facts = verdict.reason.facts
    if facts.slip:
        return next(iter(verdict.suggestions), None)
    is_misordered = verdict.reason.code == Fault.UNUSUAL_ORDER
    return facts.entry.formula if facts.entry and is_misordered else None


def _refusal(
    written: str, code: str, message: str, meant: str | None, taken_back: bool = False
) -> RefusalBody:
    return {
        "formula": written,
        "display": display(written),
        "code": code,
        "message": message,
        "right_form": meant,
        "taken_back": taken_back,
        "since_allowed": False,
    }


def _add_moves(pupil: PupilBody, game: GameState, seat: int, verdicts: Verdicts) -> None:
    outcomes = game.outcomes()
    for version, event in game.own_events(seat):
        pupil["hints"] += isinstance(event.move, TakeHint)
        if isinstance(event.move, AnswerQuestion):
            asked = next(
                e.question for e in reversed(game.history[:version]) if isinstance(e, Asked)
            )
            pupil["answers"].append(
                {
                    "question": asked.text,
                    "answer": asked.choices[event.move.choice],
                    "right_answer": asked.choices[asked.right],
                    "correct": event.move.choice == asked.right,
                }
            )
        if not isinstance(event, Played) or version not in outcomes:
            continue
        if outcomes[version] is Outcome.STANDS:
            formulas = [formed.verdict for formed in event.play.formulas]
            pupil["plays"].append(
                {
                    "formulas": [formula.display for formula in formulas],
                    "names": [formula.name for formula in formulas],
                    "statuses": [formula.status for formula in formulas],
                    "score": event.play.score,
                }
            )
        # Under the classic challenge rules a wrong play lands unchecked, and is a mistake too.
        for place, formed in enumerate(event.play.formulas):
            if not formed.valid:
                stored = verdicts[version][place]
                reason, written = stored.reason, as_laid("".join(formed.symbols))
                meant = right_form(stored)
                pupil["refusals"].append(_refusal(written, reason.code, reason.message, meant))


def _add_points(pupil: PupilBody, game: GameState, seat: int) -> None:
    """Adds a seat's score, split into the pupil's plays, a stand-in's and the end's adjustment."""
    sitting, played = game.seats[seat], game.own_points(seat)
    leftover = 0
    if game.result:
        sums = game.result.reckonings[seat]
        leftover = sums.collected * (not sitting.stand_in) - sums.leftover
    pupil["played"] += played
    pupil["leftover"] += leftover
    pupil["score"] += played + leftover
    pupil["stand_in"] += sitting.score - played - leftover
    pupil["turns"] += turns_taken(game, seat)


def _blank(name: str, table: int) -> PupilBody:
    return {
        "name": name,
        "table": table,
        "played": 0,
        "leftover": 0,
        "score": 0,
        "stand_in": 0,
        "turns": 0,
        "plays": [],
        "refusals": [],
        "hints": 0,
        "answers": [],
    }


def _pupils(school_class: SchoolClass, hosting: Hosting) -> list[PupilBody]:
    """Returns each pupil's part of the report. One who was moved has the sum of their seats."""
    found: dict[str, PupilBody] = {}
    refusals = hosting.classes.refusals(school_class)
    for number, table in enumerate(open_tables(school_class, hosting)):
        game = table.game
        has_fault = any(isinstance(event, Played) and event.play.fault for event in game.history)
        verdicts = hosting.store.verdicts(table.id) if has_fault else {}  # slow to open
        for seat in game.people:
            own = [each for each in refusals if (each.game_id, each.seat) == (table.id, seat)]
            is_gone, name = game.seats[seat].gone, game.seats[seat].sitter.name or ""
            if is_gone and not (own or has_played(game, seat)):
                continue
            pupil = found.setdefault(name, _blank(name, number))
            pupil["table"] = pupil["table"] if is_gone else number
            pupil["refusals"] += [
                _refusal(r.written, r.code, r.message, r.meant, r.taken_back) for r in own
            ]
            _add_points(pupil, game, seat)
            _add_moves(pupil, game, seat, verdicts)
    return sorted(found.values(), key=lambda pupil: in_register_order(pupil["name"]))


def _mistakes(pupils: Sequence[PupilBody]) -> list[MistakeBody]:
    found: dict[str, MistakeBody] = {}
    for pupil in pupils:
        for refusal in (each for each in pupil["refusals"] if not each["since_allowed"]):
            mistake = found.setdefault(refusal["formula"], {**refusal, "times": 0, "pupils": []})
            mistake["taken_back"] &= refusal["taken_back"]
            mistake["times"] += 1
            if pupil["name"] not in mistake["pupils"]:
                mistake["pupils"].append(pupil["name"])
    # Among equals, a slip with a right form teaches more than a jumble of tiles.
    commonest = sorted(
        found.values(),
        key=lambda m: (-len(m["pupils"]), -m["times"], not m["right_form"], m["formula"]),
    )
    return commonest[:_MOST_MISTAKES]


def report(school_class: AnyClass, hosting: Hosting) -> ReportBody:
    if isinstance(school_class, Homework):
        work = homework_report(school_class, hosting.homework)
        return {"title": school_class.title, "pupils": [], "mistakes": [], "homework": work}
    pupils = _pupils(school_class, hosting)
    ruleset, lexicon = school_class.setup.ruleset, hosting.lexicons.current()
    hills = {grammar.read(text).hill for text in ruleset.allowed}

    @cache
    def is_allowed(written: str) -> bool:  # by the class's own list, and in the order laid
        formula = grammar.read(written)
        return formula.hill in hills and rule(formula, ruleset, lexicon).valid

    for refusal in (refusal for pupil in pupils for refusal in pupil["refusals"]):
        refusal["since_allowed"] = bool(hills) and is_allowed(refusal["formula"])
    mistakes = _mistakes(pupils)
    return {"title": school_class.title, "pupils": pupils, "mistakes": mistakes, "homework": None}
