"""`Game`: a whole game in Python, with no server and no database."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from game.bots import bot_move
from game.events import Played
from game.live import make_move
from game.moves import EndSolitaire, Exchange, Level, Move, Pass, Resign, Start
from game.placement import IllegalMoveError
from game.state import MAX_SEATS, Challenge, GameKind, Setup, Sitter, new_game
from game.turns import check_playing
from molscrabble.board_picture import render_board
from molscrabble.errors import InputError
from molscrabble.messages.common import Strict, read_arguments
from molscrabble.messages.names import Name, Seed
from molscrabble.messages.plays import Charges, LaidTile, Placements, Rack, lay_tiles
from molscrabble.messages.reviews import Review, ReviewQuery
from molscrabble.notebook.model import Notebook
from molscrabble.notebook.of_game import notebook_of, verdicts_of
from molscrabble.quiet import quietly
from molscrabble.records.record import game_of, record_of
from molscrabble.referee import Placed, Referee, as_placements
from molscrabble.reviews import review_of, turns_to_review


class _Table(Strict):
    players: Annotated[list[Name], Field(min_length=1, max_length=MAX_SEATS)]
    seed: Seed | None = None


class _Play(Strict):
    placements: Placements
    charges: Charges = Field(default_factory=list)


class _Exchange(Strict):
    tiles: Rack


class _Bot(Strict):
    level: Level


class Game:
    """A game under a referee's rules. One player makes it Solitaire.

    Each move is made for the player whose turn it is. One that the rules refuse raises
    `InputError`, and changes nothing.
    """

    def __init__(
        self, referee: Referee, players: Iterable[str], *, seed: int | None = None
    ) -> None:
        table = read_arguments(_Table, players=players, seed=seed)
        if not isinstance(referee, Referee):
            raise InputError("wrong_type", "referee: Give a Referee.", "referee")
        setup = Setup(
            GameKind.SOLITAIRE if len(table.players) == 1 else GameKind.PASS_AND_PLAY,
            referee._rules.ruleset,
            Challenge.NONE,
            referee._tile_set,
            tuple(map(Sitter, table.players)),
            seed=secrets.token_hex(16) if seed is None else str(table.seed),
            seed_chosen=seed is not None,
        )
        dealt = make_move(new_game(setup), Start(), referee._answers.lexicon(), date=time.time())
        self._referee, self._state = referee, dealt.game

    def _standing(self) -> str:
        scores = (f"{seat.sitter.name} {seat.score}" for seat in self._state.seats)
        state = "finished" if self.turn is None else f"{self.players[self.turn]} to move"
        return f"{', '.join(scores)}: {state}"

    def __repr__(self) -> str:
        return f"<Game {self._standing()}>"

    @property
    def referee(self) -> Referee:
        """The referee with this game's rules and tiles."""
        return self._referee

    @property
    def players(self) -> list[str]:
        """The names, by seat. `turn`, `scores` and `winners` go by the same seats."""
        return [seat.sitter.name or "" for seat in self._state.seats]

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the game is finished. The seed decides who starts."""
        return self._state.turn

    @property
    def board(self) -> list[LaidTile]:
        """The tiles on the board, in reading order."""
        return LaidTile.rows(self._state.board.items())

    @property
    def rack(self) -> list[str]:
        """The tiles of the player to move, where "?" is a wild. Empty at the end."""
        return [] if self.turn is None else list(self._state.seats[self.turn].rack)

    @property
    def bag_size(self) -> int:
        """How many tiles are still to be drawn."""
        return len(self._state.bag)

    @property
    def scores(self) -> list[int]:
        """The points, by seat. At the end they allow for the tiles left over."""
        return [seat.score for seat in self._state.seats]

    @property
    def finished(self) -> bool:
        return self._state.result is not None

    @property
    def winners(self) -> list[int]:
        """The seats that won. Empty until the end."""
        return list(self._state.result.winners) if self._state.result else []

    @quietly()
    def _make(self, move_for: Callable[[int], Move]) -> int:
        """Makes a move for the seat whose turn it is, and returns its score."""
        try:
            move = move_for(check_playing(self._state, self.turn))
            self._state = make_move(self._state, move, self._referee._answers.lexicon()).game
        except IllegalMoveError as error:
            raise InputError(error.code, error.message) from None
        event = self._state.history[-1]
        return event.play.score if isinstance(event, Played) else 0

    def play(
        self, placements: Iterable[Placed], *, charges: Iterable[Mapping[str, Any]] | None = None
    ) -> int:
        """Lays tiles from the rack, and returns the play's score. A tile is (row, col, symbol)."""
        asked = read_arguments(_Play, placements=as_placements(placements), charges=charges)
        return self._make(lambda seat: lay_tiles(seat, asked.placements, asked.charges))

    def exchange(self, tiles: Iterable[str]) -> None:
        """Swaps these tiles of the rack for as many from the bag."""
        self._make(lambda seat: Exchange(seat, tuple(read_arguments(_Exchange, tiles=tiles).tiles)))

    def pass_turn(self) -> None:
        """Passes. Solitaire has no passes, so there it ends the game."""
        self._make(EndSolitaire if len(self.players) == 1 else Pass)

    def resign(self) -> None:
        """Takes the player to move out of the game, which ends Solitaire too."""
        self._make(EndSolitaire if len(self.players) == 1 else Resign)

    def bot_move(self, level: str = "medium") -> int:
        """Lets a bot make this turn's move, and returns its score: 0 for an exchange or a pass."""
        skill = read_arguments(_Bot, level=level).level
        return self._make(lambda _: bot_move(self._state, skill, self._referee._answers.word_index))

    @quietly()
    def notebook(self) -> Notebook:
        """Returns the lab notebook of every formula on the board."""
        return notebook_of(self._state, verdicts_of(self._state, self._referee._answers.lexicon()))

    @quietly()
    def review(self, seat: int | None = None) -> Review:
        """Returns each turn of the finished game beside its best play, or only one seat's turns."""
        game, answers = self._state, self._referee._answers
        seat = read_arguments(ReviewQuery, seat=seat).seat
        turns = turns_to_review(game, seat)
        hints = (answers.hint_at_table(turn.before, "", lambda: False) for turn in turns)
        return review_of(game, seat, turns, hints, answers.lexicon())

    def to_svg(self) -> str:
        """Returns a picture of the board."""
        return render_board(self._state.board, self._state.setup.tile_set.scoring)

    def _repr_html_(self) -> str:
        return f"<div>{self.to_svg()}<p>{escape(self._standing())}</p></div>"

    def to_json(self) -> str:
        """Returns the game's record, as the HTTP API exports it. It shows every rack."""
        return record_of(self._state).model_dump_json()

    @classmethod
    @quietly()
    def from_json(cls, record: str | bytes, *, data_dir: str | Path | None = None) -> Self:
        """Returns the game of a record, finished or not, under the record's own rules and tiles."""
        game = cls.__new__(cls)
        game._state = game_of(record)
        game._referee = Referee._of_game(game._state.setup, data_dir)
        return game

    def save(self, path: str | Path) -> None:
        """Writes the record to a file."""
        Path(path).write_text(self.to_json(), "utf-8")

    @classmethod
    def load(cls, path: str | Path, *, data_dir: str | Path | None = None) -> Self:
        """Returns the game whose record is in a file."""
        return cls.from_json(Path(path).read_text("utf-8-sig", errors="replace"), data_dir=data_dir)
