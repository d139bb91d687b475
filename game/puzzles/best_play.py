"""The goal of finding the best play in a position."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from chem.core.formula import as_laid, display
from chem.verdicts.ruleset import Ruleset, WordList
from game.board import SIZE, Board
from game.hints import hints_for_player
from game.hints.shortlist import FoundPlays
from game.hints.word_index import WordIndex
from game.placement import IllegalMoveError
from game.play import Formed, JudgementMemo, Play, StatedCharge, judge_play
from game.puzzles.clues import counted
from game.puzzles.outcomes import Outcome
from game.tile_set import Scoring


def _shown(formed: Formed) -> str:
    # A rejected O·H·H has H₂O for its display, which would seem to reject water.
    return formed.verdict.display if formed.valid else display(as_laid("".join(formed.symbols)))


@dataclass(frozen=True)
class BestPlay:
    board: Board
    rack: tuple[str, ...]
    ruleset: Ruleset
    scoring: Scoring
    word_index: WordIndex
    out_of_time: Callable[[], bool] = lambda: False

    @cached_property
    def found(self) -> FoundPlays:
        """The first hint, which is the play to match. With none, the goal can't be reached."""
        rules = self.ruleset, self.word_index, self.scoring
        return hints_for_player(self.board, self.rack, *rules, 1, self.out_of_time)

    @property
    def solution(self) -> Board:
        return self.found.plays[0].placed

    @cached_property
    def verdicts(self) -> JudgementMemo:
        return JudgementMemo(self.ruleset, self.word_index.lexicon)

    @property
    def task(self) -> str:
        is_school = self.ruleset.list_in_force is WordList.SCHOOL
        return f"Find the {'school formula' if is_school else 'play'} that scores most."

    def play(self, placed: Board, charges: Iterable[StatedCharge] = ()) -> Play:
        """Returns a play with its verdicts and score. Raises IllegalMoveError."""
        rules = self.ruleset, self.scoring, self.verdicts
        return judge_play(self.board, placed, *rules, rack=self.rack, charges=charges)

    @cached_property
    def best(self) -> Play:
        return self.play(self.solution)

    @property
    def clue(self) -> str:
        main = self.best.formulas[0]
        lays = f"It lays {counted(len(self.solution), 'tile')}"
        if main.verdict.name is None:
            return f"{lays}, in a formula of {len(main.symbols)} atoms."
        return f"{lays}, and makes {main.verdict.name}."

    def told(self, play: Play | None = None) -> str:
        """Returns the sentence that gives a play and its score: by default the best."""
        play = play or self.best
        verdict, crossings = play.formulas[0].verdict, len(play.formulas) - 1
        named = f"{verdict.display} ({verdict.name})" if verdict.name else verdict.display
        crossed = f" with its crossing{'s' * (crossings > 1)}" if crossings else ""
        return f"{named} scores {counted(play.score, 'point')}{crossed}."

    def attempt(self, placed: Board, charges: Iterable[StatedCharge] = ()) -> Outcome:
        """Returns the outcome. Any valid play that scores as much as the solution solves it."""
        if any(col >= SIZE for _, col in placed):
            return Outcome(False, "A tile is off the board.")
        try:
            play = self.play(placed, charges)
        except IllegalMoveError as fault:
            return Outcome(False, fault.message)
        if fault_in := play.fault:
            rejected = next(formed for formed in play.formulas if not formed.valid)
            return Outcome(False, fault_in.message, _shown(rejected))
        shown = _shown(play.formulas[0])
        if play.score < self.best.score:
            better = f"There is a play that scores {self.best.score}."
            return Outcome(False, f"{self.told(play)} {better}", shown)
        praise = "Right" if self.found.complete else "Well played"  # another may score more
        return Outcome(True, f"{praise}. {self.told(play)}", shown)
