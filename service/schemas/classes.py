"""Requests about a class, the teacher's view of it, and its report."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from chem.verdicts.ruling import Status
from game.moves import Level
from game.state import MAX_SEATS
from molscrabble.messages.common import LONGEST_FORMULA, Body, OwnList, Strict, refusal
from molscrabble.messages.names import Name, Title
from service.schemas.games import (
    Admission,
    SeatNumber,
    SeatState,
    SharedRules,
    TableOptions,
    TableState,
    Token,
)
from service.schemas.homework import HomeworkBody, HomeworkReport
from service.storage.classes import ClassKind, Stage

MOST_TABLES = 16

TableNumber = Annotated[int, Field(ge=0, lt=MOST_TABLES)]
# The fields that each type of action needs. It takes no others, but for the optional ones.
_FIELDS = {
    "move": ("table", "seat", "to"),
    "swap": ("table", "seat", "to", "to_seat"),
    "remove": ("table", "seat"),
    "rename": ("pupil", "name"),
    "add_bot": ("table",),
    "preview": ("preview",),
    **dict.fromkeys(("allow", "ban", "unlist"), ("formula",)),
    **dict.fromkeys(("give_back", "turn_down"), ("claim",)),
}
_OPTIONAL = {"add_bot": "bot", "move": "name", "swap": "name", "remove": "name"}


class ClassRequest(TableOptions):
    model_config = ConfigDict(json_schema_extra={"examples": [{"title": "9B", "tables": 7}]})

    title: Title
    """The class's name, which pupils see."""
    tables: Annotated[int, Field(ge=1, le=MOST_TABLES)] = 8
    """How many tables to lay. More can be added."""
    seats: Annotated[int, Field(ge=2, le=MAX_SEATS)] = MAX_SEATS
    """The seats at each table."""
    same_racks: bool = False
    """Deals every table the same first racks, in the order of play."""
    preview: bool = True
    """Whether pupils see a play's verdict before they commit to it."""


class _WithCode(Strict):
    code: Annotated[str, Field(max_length=40)]
    """The class's code. Case, spaces and punctuation are ignored."""


class ClassJoinRequest(_WithCode):
    name: Name
    """The pupil's first name. One that the class already has gains a number."""
    companions: Annotated[tuple[Name, ...], Field(max_length=MAX_SEATS - 1)] = ()
    """Others who share this device. All are seated at one table."""
    namesakes: bool = True
    """If false, a name that the class has is refused as `name_taken`, to ask whose it is."""


class ClaimRequest(_WithCode):
    name: Name
    """The name under which the pupil joined."""


class CancelClaimRequest(_WithCode):
    token: Token
    """The claim's token."""


class ClaimTicket(Body):
    token: str
    """Opens the seat once the teacher has given it back. `find` tells when."""
    number: int
    """The number to show the pupil, which the teacher sees too. 0 if a retry finds it answered."""


class OwnClaimBody(ClaimTicket):
    name: str
    """The pupil whose seat it asks for."""


class ClaimBody(Body):
    number: int
    """What the asking device shows, and what `give_back` and `turn_down` take."""
    name: str
    """The pupil whose seat is asked for."""
    table: int | None
    """The index of their table. Null in homework, or if they were removed and would be reseated."""


class ClassAdmission(Admission):
    companions: list[str]
    """A token for each of the request's `companions`, in order."""


class ClassFindRequest(_WithCode):
    tokens: Annotated[tuple[Token, ...], Field(max_length=40)] = ()
    """Pupils' tokens that this device holds, from any class."""


class HeldSeatBody(Body):
    id: str
    """The `game_id` of the table at which the pupil now sits, or the `homework_id`."""
    token: str
    """The token that opens the seat."""


class FoundClass(Body):
    kind: ClassKind
    """A `lesson` plays at tables. In `homework` the `id` of a seat is the `homework_id`."""
    title: str
    """The class's name."""
    code: str
    """Its code, tidied."""
    status: Stage
    """What the teacher last did, or `finished` once every table with pupils has."""
    seats: int
    """The seats at each table, and so the most pupils who can share a device."""
    held: list[HeldSeatBody]
    """Those of the request's `tokens` that have a seat in this class, in the same order."""
    claims: list[OwnClaimBody]
    """Those of them that wait for the teacher to give a seat back."""


class ActionRequest(Strict):
    type: Literal[
        "start", "pause", "resume", "last_round", "end",
        "move", "swap", "remove", "rename", "give_back", "turn_down", "add_bot", "add_table",
        "allow", "ban", "unlist", "preview",
    ]  # fmt: skip
    """What to do. `start`, `pause`, `resume`, `last_round` and `end` (at once) work on every table.
    `move` and `swap` reseat pupils, whose old view then has `moved_to`. `remove` frees or resigns
    a seat, and revokes its token. `give_back` answers a claim, and revokes the old token;
    `turn_down` refuses it. `add_bot` fills a seat, and `add_table` adds a table, up to 16. `allow`,
    `ban` and `unlist` change the class's lists from the next play on. `preview` sets
    `rules.preview`. A finished class takes only `end`, `remove` and the three for lists.
    Homework takes `end` to close it, `resume` to open it again, the two for claims, `rename`, and
    `remove`, which deletes a pupil's name and work."""
    pupil: int | None = None
    """For `remove` and `rename` in homework, the `number` of one of its pupils."""
    table: TableNumber | None = None
    """For `move`, `swap`, `remove` and `add_bot`, an index in the view's `tables`."""
    seat: SeatNumber | None = None
    """For `move`, `swap` and `remove`, the pupil's seat at that table."""
    name: Name | None = None
    """If given with `seat`, the action is refused unless the seat is still this pupil's. For
    `rename`, the new name."""
    to: TableNumber | None = None
    """For `move` and `swap`, the new table."""
    to_seat: SeatNumber | None = None
    """For `swap`, the other pupil's seat at that table."""
    claim: int | None = None
    """For `give_back` and `turn_down`, the number of one of the view's `claims`."""
    bot: Level | None = None
    """For `add_bot`, its level. By default `beginner`."""
    formula: Annotated[str, Field(max_length=LONGEST_FORMULA)] | None = None
    """For `allow`, `ban` and `unlist`, a neutral formula as people type it."""
    formulas: OwnList | None = None
    """In place of `formula`, several at once, written as in `allowed`."""
    preview: bool | None = None
    """For `preview`, whether pupils see a play's verdict before they commit to it."""

    @model_validator(mode="after")
    def _has_its_own_fields(self) -> Self:
        own = _FIELDS.get(self.type, ())
        if own == ("formula",) and self.formulas is not None and self.formula is None:
            own = ("formulas",)
        if self.type == "remove" and self.pupil is not None:
            own = ("pupil",)
        for field in (name for name in type(self).model_fields if name != "type"):
            is_given = getattr(self, field) is not None
            if field in own and not is_given:
                raise refusal("missing_field", f"{field}: The type {self.type} needs this field")
            if is_given and field not in own and field != _OPTIONAL.get(self.type):
                raise refusal("unknown_field", f"{field}: The type {self.type} has no such field")
        return self


class ReportQuery(Strict):
    format: Literal["json", "csv"] = "json"
    """`csv` gives a spreadsheet."""
    rows: Literal["details", "pupils"] = "details"
    """The spreadsheet has a row for each thing that a pupil did, or one for each pupil."""


class SeatBody(SeatState):
    seat: int
    """The seat's number at its table."""
    name: str
    """The pupil's or the bot's name."""
    refusals: int
    """How many of their formulas the referee has refused."""


class ClassTableBody(TableState):
    id: str
    """The table's `game_id`. The teacher's token is its host's."""
    players: list[SeatBody]
    """The seats that are taken."""
    open_seats: int
    """How many more can be seated now."""
    seconds_left: int | None
    """What is left of the limit in minutes, counted from this table's start. Null without one."""
    thinking_seconds: int | None
    """How long the table has waited for a pupil. Null while it waits for none."""
    refused: list[str]
    """The formulas that this pupil has been refused in this turn. They hint at their rack."""
    stuck: bool
    """Whether the turn has taken 90 seconds or met two refusals."""
    winners: list[int]
    """The seats that won, once the game is over."""


class ClassView(SharedRules):
    id: str
    """The `class_id`."""
    title: str
    """The class's name."""
    version: int
    """Rises with every change to the class or to one of its tables."""
    status: Stage
    """What the teacher last did, or `finished` once every table with pupils has."""
    code: str
    """What pupils type to join."""
    invitation: str
    """A link to the browser client that carries the code."""
    preview: bool
    """Whether pupils see a play's verdict before they commit to it."""
    same_racks: bool
    """Whether every table is dealt the same first racks."""
    kept_days: int
    """The days after its last use at which the class is deleted. 0 means never."""
    claims: list[ClaimBody]
    """Pupils on new devices who ask for their seats, the oldest first."""
    tables: list[ClassTableBody]
    """Every table, and never a rack."""
    homework: HomeworkBody | None
    """Null for a lesson. Homework has this, and no tables for the rules above to apply to."""


class PupilPlayBody(Body):
    formulas: list[str]
    """The main formula and then its crossings, with subscripts."""
    names: list[str | None]
    """The name of each."""
    statuses: list[Status]
    """The status of each."""
    score: int
    """The play's points."""


class RefusalBody(Body):
    formula: str
    """The formula as it was laid."""
    display: str
    """The same with subscripts."""
    code: str
    """The reason's code."""
    message: str
    """The reason in English."""
    right_form: str | None
    """The formula that was meant, where that is clear."""
    taken_back: bool
    """Whether it was only laid and taken back, and never played."""
    since_allowed: bool
    """Whether the teacher has allowed it since, so that it is no longer a mistake."""


class AnswerBody(Body):
    question: str
    """The referee's question."""
    answer: str
    """The pupil's choice."""
    right_answer: str
    """The right choice."""
    correct: bool
    """Whether the two are the same."""


class PupilBody(Body):
    name: str
    """The pupil's name."""
    table: int
    """The index of the pupil's table."""
    played: int
    """The sum of the pupil's own plays, at every table that they sat at."""
    leftover: int
    """The end's adjustment: minus their leftover tiles, or plus the others' for going out."""
    score: int
    """played + leftover."""
    stand_in: int
    """The points that a bot made in their seat. They are no part of `score`."""
    turns: int
    """The plays, exchanges and passes that they made, without turns that ran out."""
    plays: list[PupilPlayBody]
    """The plays that stood."""
    refusals: list[RefusalBody]
    """Each formula that was refused or taken back, or that landed unchecked and was wrong."""
    hints: int
    """How many steps of hints the pupil took."""
    answers: list[AnswerBody]
    """The pupil's answers under Teach & Challenge."""


class MistakeBody(RefusalBody):
    times: int
    """How often it was laid."""
    pupils: list[str]
    """Who laid it."""


class ReportBody(Body):
    title: str
    """The class's name."""
    pupils: list[PupilBody]
    """Every pupil, by name."""
    mistakes: list[MistakeBody]
    """Up to 30 wrong formulas, those that most pupils laid first."""
    homework: HomeworkReport | None
    """Null for a lesson. Homework has this, and the two lists above are empty."""
