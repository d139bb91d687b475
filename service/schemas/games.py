"""Requests to a hosted table, and its views."""

from typing import Annotated, Literal, NotRequired, Self

from pydantic import ConfigDict, Field, model_validator

from chem.verdicts.ruleset import Mode, Variant, WordList
from chem.verdicts.ruling import Status
from game import moves
from game.events import Outcome
from game.moves import Action, Level, Move
from game.state import (
    HINT_STEPS,
    MAX_SEATS,
    MOST_STAYS,
    Challenge,
    Ending,
    GameKind,
    Phase,
    Setup,
    Sitter,
    Timing,
)
from game.tile_set import TileSetName
from molscrabble.messages.common import Body, Strict, WithTileSet, refusal
from molscrabble.messages.names import Name, Seed
from molscrabble.messages.plays import (
    BonusBody,
    ChargeBody,
    Charges,
    Hint,
    LaidTile,
    Placements,
    Rack,
    lay_tiles,
)
from molscrabble.messages.rules import RankBody, TileBody
from molscrabble.tile_sets import TileSets

_FIELDS = {"play": ("placements", "charges"), "exchange": ("tiles",), "answer": ("choice",)}
SeatNumber = Annotated[int, Field(ge=0, lt=MOST_STAYS)]
Token = Annotated[str, Field(min_length=1, max_length=100)]


class PlayerRequest(Strict):
    """A person by name, a bot by level, or an open seat."""

    name: Name | None = None
    """A person's name. A bot without one is named after its level."""
    bot: Level | None = None
    """Seats a bot of this level."""
    open: bool = False
    """Leaves the seat for someone to join online. It then takes no `name` or `bot`."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.open == bool(self.name or self.bot):
            raise refusal("invalid_seat", "A seat has a name or a bot, or else is open")
        return self

    @property
    def sitter(self) -> Sitter:
        return Sitter(self.name or (f"{self.bot.capitalize()} bot" if self.bot else None), self.bot)


class TableOptions(WithTileSet):
    """What a game and a class both choose."""

    challenge: Challenge = Challenge.NONE
    """How plays are challenged. Under `none` the referee refuses an invalid play at once."""
    seed: Seed | None = None
    """Makes the draws repeatable. Every view then says that the seed was chosen."""
    rounds: Annotated[int, Field(ge=1, le=100)] | None = None
    """Ends the game after so many turns each. In Solitaire a swap is a turn too."""
    minutes: Annotated[int, Field(ge=1, le=600)] | None = None
    """Ends the game with the round in which so many minutes are up. Pauses don't count."""
    turn_seconds: Annotated[int, Field(ge=5, le=3600)] | None = None
    """A clock for each turn, in any kind of game. It replaces Speed Lab's 60 seconds."""

    def setup(
        self, kind: GameKind, sitters: tuple[Sitter, ...], tile_sets: TileSets, seed: str
    ) -> Setup:
        """Returns the game's setup. `seed` is used unless the request has its own."""
        chosen, tile_set = self.seed is not None, tile_sets.tile_set(self.ruleset, self.tile_set)
        seed = str(self.seed) if chosen else seed
        timing = Timing(self.rounds, self.minutes, self.turn_seconds)
        return Setup(
            kind, self.ruleset, self.challenge, tile_set, sitters, seed, chosen, timing=timing
        )


class GameRequest(TableOptions):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"kind": "solitaire", "players": [{"name": "Player 1"}]}]}
    )

    kind: GameKind
    """Pass-and-play shares one device and token. Online, each person has a token."""
    players: Annotated[list[PlayerRequest], Field(min_length=1, max_length=MAX_SEATS)]
    """The seats, numbered from 0: one in Solitaire, otherwise two to four."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        solitaire = self.kind is GameKind.SOLITAIRE
        if solitaire != (len(self.players) == 1):
            fault = "players: Solitaire has one player, and other games two to four"
        elif self.kind is not GameKind.ONLINE and any(player.open for player in self.players):
            fault = "players: Only an online table has open seats"
        elif solitaire and Variant.SPEED_LAB in self.variants:
            fault = "variants: Speed Lab is not for Solitaire. Choose a turn clock instead"
        elif solitaire and self.challenge is not Challenge.NONE:
            fault = "challenge: Solitaire has nobody to challenge"
        else:
            return self
        raise refusal("invalid_table", fault)


class JoinRequest(Strict):
    code: Annotated[str, Field(max_length=40)]
    """The table's code, or a class's. Case, spaces and punctuation are ignored."""
    name: Name | None = None
    """The name to show at the table. Needed unless `watch` is true."""
    watch: bool = False
    """Takes no seat, and so needs no name and gets no token."""
    token: Token | None = None
    """A token already held at this table. It keeps its seat or gains one, and no other is made."""

    @model_validator(mode="after")
    def _has_a_name(self) -> Self:
        if not self.name and not self.watch:
            raise refusal("missing_field", "name: A player needs a name")
        return self


class MoveRequest(Strict):
    version: int
    """The version of the view that the move answers."""
    type: Literal["play", "exchange", "pass", "end", "resign", "accept", "challenge", "answer"]
    """One of the view's `actions`. `play`, `exchange` and `pass` belong to the phase `play`;
    `accept` and `challenge` to `challenge`; `answer` to `answer`. `resign` needs no turn.
    Solitaire has `end` in place of `pass` and `resign`."""
    placements: Placements | None = None
    """For `play`, the tiles to lay."""
    charges: Charges | None = None
    """For `play`, any charges that the player states."""
    tiles: Rack | None = None
    """For `exchange`, the tiles to give back. "?" is a wild."""
    choice: Annotated[int, Field(ge=0, le=99)] | None = None
    """For `answer`, an index in the question's `choices`."""

    @model_validator(mode="after")
    def _has_its_own_fields(self) -> Self:
        own = _FIELDS.get(self.type, ())
        for field in (field for fields in _FIELDS.values() for field in fields):
            if field not in own and getattr(self, field) not in (None, []):
                raise refusal(
                    "unknown_field", f"{field}: A move of type {self.type} has no such field"
                )
        if own and getattr(self, own[0]) is None:
            raise refusal("missing_field", f"{own[0]}: A move of type {self.type} needs this field")
        return self

    def move(self, seat: int) -> Move:
        if self.type == "play":
            return lay_tiles(seat, self.placements, self.charges)
        if self.type == "exchange":
            return moves.Exchange(seat, tuple(self.tiles or ()))
        if self.choice is not None:
            return moves.AnswerQuestion(seat, self.choice)
        return moves.SEAT_MOVES[Action(self.type)](seat)


class AttemptRequest(Strict):
    placements: Placements
    """The tiles that lay on the board before the pupil took them back."""
    charges: Charges | None = None
    """Any charges that the pupil had stated."""


class StepRequest(Strict):
    step: Annotated[int, Field(ge=1, le=HINT_STEPS)] | None = None
    """By default the next. Name it, so that a retry does not take another."""
    version: int | None = None
    """If given, a new step is refused once the game has moved on from this version."""


class SteppedHint(Body):
    step: int
    """How much this tells: 1 that a play exists, 2 its name and a square, 3 the play."""
    version: int
    """The game's version now. A new step raises it."""
    exists: bool
    """Whether the rack has a play. If not, `step` stays at 1."""
    name: str | None
    """From step 2, the name of the play's main formula, if it has one."""
    square: list[int] | None
    """From step 2, the [row, col] of the first tile to lay."""
    play: Hint | None
    """At step 3, the play."""


class RenameRequest(Strict):
    name: Name
    """The new name. One that the table already has gains a number."""
    seat: SeatNumber | None = None
    """In pass-and-play, whose name it is. Elsewhere it is always the token's own seat."""


class InterventionRequest(Strict):
    type: Literal[
        "vacate", "skip", "replace", "reclaim", "remove", "host",
        "last_round", "end_now", "pause", "resume",
    ]  # fmt: skip
    """The type of one of the view's `interventions`. `vacate` opens a seat again before the start,
    and revokes its token unless it is your own. `skip` passes for the seat in `turn`; send
    `version` with it. `replace` lets a bot stand in, and `reclaim` ends that. `remove` resigns for
    a player. `host` makes you a host too, and is offered with no new version. `last_round` ends
    the game after this round, and `end_now` at once. `pause` stops moves, bots and clocks until
    `resume`."""
    seat: SeatNumber | None = None
    """The seat that it concerns. `last_round`, `end_now`, `pause` and `resume` take none."""
    bot: Level | None = None
    """For `replace`, the level of the bot that stands in. By default `easy`."""
    version: int | None = None
    """If given, the request is refused once the game has moved on from this version."""

    @model_validator(mode="after")
    def _has_its_own_fields(self) -> Self:
        if self.type in moves.SEAT_MOVES and self.seat is None:
            raise refusal("missing_field", f"seat: The type {self.type} needs this field")
        if self.type in moves.TABLE_MOVES and self.seat is not None:
            raise refusal("unknown_field", f"seat: The type {self.type} has no such field")
        if self.type != "replace" and self.bot:
            raise refusal("unknown_field", f"bot: The type {self.type} has no such field")
        return self

    @property
    def move(self) -> Move:
        if self.seat is None:
            return moves.TABLE_MOVES[Action(self.type)]()
        if self.bot:
            return moves.Replace(self.seat, self.bot)
        return moves.SEAT_MOVES[Action(self.type)](self.seat)


class RematchRequest(Strict):
    seats: Annotated[list[SeatNumber], Field(min_length=1, max_length=MAX_SEATS)] | None = None
    """In pass-and-play, the seats that play again. By default all of them."""


class SeatQuery(Strict):
    seat: SeatNumber | None = None
    """In pass-and-play, the player to move, whose rack is then shown."""
    alone: bool = False
    """Shows that rack during the bots' turns too, if `seat` is the only person at the table."""


class TokenRequest(Strict):
    seat: SeatNumber
    """A person's seat at an online table."""


class Admission(Body):
    id: str
    """The `game_id` for later requests."""
    token: str | None
    """The bearer token that opens the seat. Null for a spectator."""
    code: str | None
    """What others type to join or watch. Null unless the table is online."""
    invitation: str | None
    """A link to the browser client that carries the code. Null without a code."""


class SeatLink(Body):
    link: str
    """Opens the browser client with the token, so it is as secret as the token."""
    qr: list[str]
    """The link's QR code with its margin: a string for each row, with 1 for a dark square."""


class SeatState(Body):
    bot: Level | None
    """The level of the bot that plays the seat. Null for a person or an open seat."""
    stand_in: bool
    """Whether that bot only stands in for the person named."""
    score: int
    """The points so far, or the final score once the game is over."""
    resigned: bool
    """Whether the player has left this game, or was moved or removed from it."""
    gone: bool
    """Whether the player was removed by a host or a teacher, or moved to another table."""


class PlayerBody(SeatState):
    name: str | None
    """Null while the seat is open. A name that the table already has gains a number."""
    open: bool
    """Whether nobody has taken the seat."""
    tiles: int
    """How many tiles are on the rack."""
    hints: int
    """How many hints the seat has taken. Each step counts as one."""
    swaps_left: int | None
    """The exchanges still allowed. Null outside Solitaire."""
    challenges_left: int | None
    """The challenges still allowed. Null unless the challenge rule is `teach`."""


class BagBody(Body):
    size: int
    """How many tiles are left to draw."""
    unseen: dict[str, int]
    """The tiles in the bag and on the hidden racks together, counted by symbol."""


class FormedBody(Body):
    cells: list[list[int]]
    """Its squares as [row, col], in reading order."""
    score: int
    """Its points, with premiums and without bonuses."""
    arithmetic: str
    """The sum behind the score, such as (1 + 3×2) × 2 = 14."""
    status: Status
    """The verdict's status when the play was made."""
    display: str
    """The formula with subscripts and its charge."""
    species: str
    """The verdict's `species`."""
    name: str | None
    """Its name, if it is valid and has one, and no open question asks about it."""
    message: str
    """The verdict's reason in English."""


class QuestionBody(Body):
    text: str
    """The question in English."""
    choices: list[str]
    """The answers to choose from."""
    sketches: list[str]
    """While a question on sketches is open, an SVG document for each choice. Otherwise empty."""
    right_sketch: str | None
    """Once a question on sketches is answered, the right one as an SVG document. Otherwise null."""
    right: int | None
    """The index of the right choice. Null until the question is answered."""
    explanation: str | None
    """The right answer, and why. Null until the question is answered."""


class AmendmentBody(Body):
    allowed: list[str]
    """The teacher's own formulas that count, from this move on."""
    banned: list[str]
    """Those that don't count."""
    preview: bool
    """Whether a client should show verdicts before a play is made."""


class MoveBody(Body):
    version: int
    """The game's version just after this move."""
    seat: int | None
    """The seat that moved, or that the move concerns. Null if it concerns the whole table."""
    type: Action
    """A player's move, an intervention, or the table's own doing, such as `join` or `amend`."""
    timed_out: NotRequired[bool]
    """True if the clock ran out and made this move."""
    outcome: NotRequired[Outcome | Literal["pending"]]
    """What became of this play, or of the play that this move settled."""
    placements: NotRequired[list[LaidTile]]
    """For a play, the tiles laid."""
    lines: NotRequired[list[list[str]]]
    """For a play, settled or not, the symbols of each formula that it forms, the main one first."""
    charges: NotRequired[list[ChargeBody]]
    """For a play, the charges stated."""
    score: NotRequired[int]
    """For a settled play, its points: 0 if it was taken back."""
    formulas: NotRequired[list[FormedBody]]
    """For a settled play, the main formula and then its crossings."""
    bonuses: NotRequired[list[BonusBody]]
    """For a settled play, its bonuses. They score only if it stands."""
    count: NotRequired[int]
    """For an exchange, how many tiles went back."""
    question: NotRequired[QuestionBody]
    """For an answer, the question with its solution. Left out while its formula is asked about
    again."""
    choice: NotRequired[int]
    """For an answer, the index that the player chose. It comes only with `question`."""
    amendment: NotRequired[AmendmentBody]
    """For `amend`, the class's lists and preview in full."""


class InterventionBody(Body):
    type: Action
    """What can be done."""
    seat: int | None
    """To which seat. Null if it concerns the whole table."""


class ClockBody(Body):
    running: bool
    """False while the clock waits, for a pause, a hand-over or the answer to a question."""
    seconds_left: float
    """The time that `turn` had left when this view was made."""


class SharedRules(Body):
    mode: Mode
    """The mode that rules on every formula."""
    word_list: WordList
    """The list of what counts in Standard Mode."""
    allowed: list[str]
    """The teacher's own formulas that count too."""
    banned: list[str]
    """The teacher's own formulas that don't count."""
    rounds: int | None
    """The limit in rounds, if there is one."""
    minutes: int | None
    """The limit in minutes, if there is one."""


class TableRules(SharedRules):
    variants: list[Variant]
    """The variants in play."""
    challenge: Challenge
    """How plays are challenged."""
    turn_seconds: int | None
    """The length of a turn, if there is a clock."""
    tile_set: TileSetName
    """The name of the tile set that was chosen."""
    tiles: list[TileBody]
    """The tile set that the game began with."""
    tile_values: dict[str, int]
    """Points by symbol, to send in `rules` with a play or a request for hints."""
    full_reaction_bonus: int
    """The points for laying seven tiles."""
    biology_bonus: int
    """The points for each formula that earns the Biology Bonus, if it is in play."""
    hints: bool
    """Whether a client should offer hints."""
    preview: bool
    """Whether a client should show verdicts before a play is made."""


class ReckoningBody(Body):
    played: int
    """The score before the end's adjustments."""
    stand_in: int
    """The part of `played` that a bot made while the player was away."""
    leftover: int
    """The points taken off for tiles left on the rack."""
    collected: int
    """The points gained from the others' racks by going out."""
    bonus: int
    """Solitaire's Clean Bench bonus, or 0."""
    total: int
    """played - leftover + collected + bonus."""
    rack: list[str]
    """The tiles left at the end. Empty while the result is `withheld`."""


class ResultBody(Body):
    ending: Ending
    """What ended the game."""
    winners: list[int]
    """The seats with the top score, among those that did not resign."""
    rank: str | None
    """The rank earned. Null outside Solitaire."""
    scores: list[ReckoningBody]
    """How each final score came about, by seat."""
    withheld: bool
    """Whether the racks and the record wait, since other tables of the class have the same deal."""


class ClassroomBody(Body):
    title: str
    """The class's name."""
    table: int
    """The table's index in the class."""
    id: str | None
    """The `class_id`. Null for all but the teacher."""


class TableState(Body):
    version: int
    """Rises with every change. A move must quote it."""
    status: Literal["waiting", "playing", "finished"]
    """The game's phase in brief: `playing` covers `play`, `challenge` and `answer`."""
    paused: bool
    """Whether the game is paused. Nobody can then move, and its clocks stand still."""
    turn: int | None
    """The seat that must act next. Null before the start and after the end."""
    round: int
    """The round in progress, from 1."""
    last_round: bool
    """Whether the game ends with the round in progress."""
    board: list[LaidTile]
    """Every tile laid, including those of a play that is not yet settled."""


class GameView(TableState):
    id: str
    """The `game_id` in this game's URLs."""
    kind: GameKind
    """The kind of table, as it was set up."""
    phase: Phase
    """What the game waits for. In `challenge`, `turn` accepts or challenges the last play."""
    seat: int | None
    """The seat whose rack is shown. Null for a spectator, or during a hand-over."""
    host: bool
    """Whether the token is a host's."""
    order: list[int]
    """The seats in their order of play. Empty before the start."""
    seconds_left: float | None
    """What was left of the limit in minutes when this view was made, or null without one. At 0,
    `last_round` becomes true, with no new version."""
    hint_step: int
    """How many steps of a hint the player to move has taken in this turn."""
    ranks: list[RankBody]
    """Solitaire's ranks, lowest first, scaled to any limit. Empty in other games."""
    actions: list[Action]
    """The types of move open to `seat` now."""
    interventions: list[InterventionBody]
    """What this token may now do out of turn."""
    rack: list[str] | None
    """The tiles of `seat`, or null without one. "?" is a wild."""
    players: list[PlayerBody]
    """One for each seat, in the order of their numbers. In a class, a pupil who left after taking
    part stays here as `gone`, and their successor gets a further seat, up to 16."""
    bag: BagBody
    """What can be known of the tiles out of sight."""
    moves: list[MoveBody]
    """The history, oldest first."""
    question: QuestionBody | None
    """In the `answer` phase, what the challenged player must answer."""
    clock: ClockBody | None
    """The turn clock. Null unless a game with one is under way."""
    rules: TableRules
    """The rules and scoring. Only a class's lists and preview change after the set-up."""
    seed_chosen: bool
    """Whether the host chose the seed, and so could know the draws."""
    daily: str | None
    """The date whose deal this game is, as YYYY-MM-DD. Null for any other game."""
    code: str | None
    """What others type to join or watch. Shown only with a token, at an online table."""
    invitation: str | None
    """A link to the browser client that carries the code. Null without a code."""
    in_class: bool
    """Whether the table is a class's, which only the teacher starts and which has no rematch."""
    classroom: ClassroomBody | None
    """The class that the table is part of."""
    moved_to: NotRequired[str]
    """If the teacher has moved this token's pupil, the id of their new table."""
    rematch: str | None
    """The id of the next game, once a player has asked for one, until it is deleted."""
    result: ResultBody | None
    """Null until the game is over."""
