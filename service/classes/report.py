"""What each pupil of a class did, and the mistakes that the class made most."""

from collections.abc import Iterator, Mapping, Sequence

from chem.core.formula import as_laid, display
from chem.verdicts.ruling import Fault
from game.moves import Action, Outcome
from game.state import Game
from service.classes.departures import has_gone
from service.notebook.formats import write_csv
from service.schemas.classes import MistakeBody, PupilBody, RefusalBody, ReportBody
from service.storage.classes import Lesson, Refused
from service.storage.format import StoredVerdict
from service.storage.games import Table

_MOST_MISTAKES = 30

Verdicts = Mapping[int, list[StoredVerdict]]  # by version


def right_form(verdict: StoredVerdict) -> str | None:
    """Only a slip or a wrong order shows what was meant. Other suggestions are merely near."""
    facts = verdict.reason.facts
    if "slip" in facts:
        return next(iter(verdict.suggestions), None)
    entry = facts.get("entry") if verdict.reason.code == Fault.UNUSUAL_ORDER else None
    return str(entry["formula"]) if isinstance(entry, dict) else None


def _refusal(written: str, code: str, message: str, meant: str | None) -> RefusalBody:
    return {
        "formula": written,
        "display": display(written),
        "code": code,
        "message": message,
        "right_form": meant,
    }


def _add_moves(pupil: PupilBody, game: Game, seat: int, verdicts: Verdicts) -> None:
    outcomes, asked, is_away = game.outcomes(), None, False
    for version, event in enumerate(game.history, 1):
        asked = event.question or asked
        if event.move.seat == seat and event.move.action in (Action.REPLACE, Action.RECLAIM):
            is_away = event.move.action is Action.REPLACE
        if event.move.seat != seat or is_away:
            continue
        pupil["hints"] += event.move.action is Action.HINT
        if event.move.choice is not None and event.move.action is Action.ANSWER and asked:
            pupil["answers"].append(
                {
                    "question": asked.text,
                    "answer": asked.choices[event.move.choice],
                    "right_answer": asked.choices[asked.right],
                    "correct": event.move.choice == asked.right,
                }
            )
        if not event.play or version not in outcomes:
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
        for formed, stored in zip(event.play.formulas, verdicts[version], strict=True):
            if not formed.valid:
                reason, written = stored.reason, as_laid("".join(formed.symbols))
                meant = right_form(stored)
                pupil["refusals"].append(_refusal(written, reason.code, reason.message, meant))


def _pupils(
    tables: Sequence[tuple[Table, Verdicts]], refusals: Sequence[Refused]
) -> list[PupilBody]:
    """A pupil who was moved has a seat at two tables, and one name."""
    found: dict[str, PupilBody] = {}
    for number, (table, verdicts) in enumerate(tables):
        for seat, sitting in enumerate(table.game.seats):
            if not (name := sitting.sitter.name) or sitting.sitter.bot:
                continue
            blank: PupilBody = {
                "name": name,
                "table": number,
                "score": 0,
                "plays": [],
                "refusals": [],
                "hints": 0,
                "answers": [],
            }
            pupil = found.setdefault(name, blank)
            pupil["score"] += sitting.score
            pupil["table"] = pupil["table"] if has_gone(table.game, seat) else number
            own = (each for each in refusals if (each.game_id, each.seat) == (table.id, seat))
            pupil["refusals"] += [_refusal(r.written, r.code, r.message, r.meant) for r in own]
            _add_moves(pupil, table.game, seat, verdicts)
    return sorted(found.values(), key=lambda pupil: pupil["name"].casefold())


def _mistakes(pupils: Sequence[PupilBody]) -> list[MistakeBody]:
    found: dict[str, MistakeBody] = {}
    for pupil in pupils:
        for refusal in pupil["refusals"]:
            mistake = found.setdefault(refusal["formula"], {**refusal, "times": 0, "pupils": []})
            mistake["times"] += 1
            if pupil["name"] not in mistake["pupils"]:
                mistake["pupils"].append(pupil["name"])
    # Among equals, a slip with a right form teaches more than a jumble of tiles.
    commonest = sorted(
        found.values(),
        key=lambda m: (-len(m["pupils"]), -m["times"], not m["right_form"], m["formula"]),
    )
    return commonest[:_MOST_MISTAKES]


def report(
    lesson: Lesson, tables: Sequence[tuple[Table, Verdicts]], refusals: Sequence[Refused]
) -> ReportBody:
    pupils = _pupils(tables, refusals)
    return {"title": lesson.title, "pupils": pupils, "mistakes": _mistakes(pupils)}


def _rows(body: ReportBody) -> Iterator[tuple[object, ...]]:
    yield "pupil", "table", "kind", "formula", "number", "detail", "right"
    for pupil in body["pupils"]:
        who = pupil["name"], pupil["table"] + 1
        yield *who, "score", "", pupil["score"], "", ""
        yield *who, "hints", "", pupil["hints"], "", ""
        for play in pupil["plays"]:
            parts = zip(play["names"], play["statuses"], strict=True)
            names = (
                f"{name or ''} ({status})".lstrip() if status != "known" else name or ""
                for name, status in parts
            )
            yield *who, "play", ", ".join(play["formulas"]), play["score"], ", ".join(names), ""
        for each in pupil["refusals"]:
            yield *who, "refusal", each["formula"], "", each["message"], each["right_form"]
        for answer in pupil["answers"]:
            kind = "right answer" if answer["correct"] else "wrong answer"
            said = f"{answer['question']} Answered: {answer['answer']}"
            yield *who, kind, "", "", said, answer["right_answer"]
    for each in body["mistakes"]:
        yield (
            "",
            "",
            "class mistake",
            each["formula"],
            each["times"],
            each["message"],
            each["right_form"],
        )


def as_csv(body: ReportBody) -> str:
    return write_csv(_rows(body))
