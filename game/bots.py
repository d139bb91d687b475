"""The bots. Each uses only what a player in its seat could see."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from chem.core import grammar
from chem.core.elements import NOBLE_GASES
from chem.core.formula import tiles_of
from game import moves
from game.board import RACK_SIZE, WILD, Board
from game.events import Outcome
from game.hints import find_hints
from game.hints.shortlist import FoundPlay, Worth
from game.hints.word_index import WordIndex
from game.leaves import leave_value
from game.moves import Action, Level, Move
from game.placement import symbols_formed
from game.state import Challenge, GameKind, GameState, Phase
from game.turns import allowed_actions, chance_for, check_playing


class Skill(NamedTuple):
    scholarly: bool  # knows more than the school list
    plans: bool  # weighs what it leaves on its rack, and on the board for the next player
    alertness: float  # how often it spots an invalid play, or answers a question rightly
    modest: bool = False  # lays short formulas, and does not hunt for points


SKILLS = {
    Level.BEGINNER: Skill(scholarly=False, plans=False, alertness=0.35, modest=True),
    Level.EASY: Skill(scholarly=False, plans=False, alertness=0.5),
    Level.MEDIUM: Skill(scholarly=True, plans=False, alertness=0.75),
    Level.HARD: Skill(scholarly=True, plans=True, alertness=1),
}
_CURIOSITY = 0.2  # how often a bot asks for an explanation under Teach & Challenge
_FRUITLESS_EXCHANGES = 2  # then it passes, so that a blocked game ends
_PLANNED_PLAYS, _PLAN_WIDTH = 60, 6  # the searches and branches spent on clearing the last rack
_CANDIDATES, _IMAGINED_RACKS = 5, 5
_SHORT_FORMULA = 5  # tiles
_MODEST_PLAYS = 24  # how many of the best a beginner chooses among. Fewer makes it stronger
_CARD_ODDS = 3  # how much likelier it is to see a formula from the reference card


def _left(rack: tuple[str, ...], used: tuple[str, ...]) -> tuple[str, ...]:
    return tuple((Counter(rack) - Counter(used)).elements())


def _faces(hint: FoundPlay) -> tuple[str, ...]:
    return tuple(tile.face for tile in hint.placed.values())


class _Turn:
    def __init__(
        self, game: GameState, skill: Skill, word_index: WordIndex, out_of_time: Callable[[], bool]
    ) -> None:
        self.game, self.skill, self.out_of_time = game, skill, out_of_time
        self.seat = check_playing(game, game.turn)
        self.rack, self.scoring = game.seats[self.seat].rack, game.setup.tile_set.scoring
        ruleset = game.setup.ruleset
        memo = word_index.rulings(ruleset if skill.scholarly else ruleset.at_school_level())
        self.find = partial(find_hints, rulings=memo, scoring=self.scoring, out_of_time=out_of_time)
        self.solitaire = game.setup.kind is GameKind.SOLITAIRE
        self.searches = 0

    def keep_value(self, kept: tuple[str, ...]) -> float:
        if self.game.bag:
            return leave_value(kept, self.game.setup.ruleset)
        return -2.0 * self.scoring.value_of(kept) - 5 * bool(kept)

    def search(
        self, laid: Board, rack: Sequence[str], limit: int, worth: Worth | None = None
    ) -> list[FoundPlay]:
        """Returns the best plays for a rack, with the tiles `laid` added to the board."""
        return self.find({**self.game.board, **laid}, rack, limit=limit, worth=worth).plays

    def worth(self, used: tuple[str, ...]) -> float:
        return self.keep_value(_left(self.rack, used))

    def modest_play(self) -> FoundPlay | None:
        """Returns any short play, with the reference card's favoured, or else the shortest."""
        listed = map(grammar.read_plain, self.game.setup.tile_set.reference_card)
        card = {tuple(tiles_of(formula.word)) for formula in listed if formula}

        def worth(used: tuple[str, ...]) -> float:
            """Keeps long plays from crowding the short ones out of the search."""
            return -1000 * max(0, len(used) - _SHORT_FORMULA)

        def length(hint: FoundPlay) -> int:
            return max(map(len, symbols_formed(self.game.board, hint.placed)))

        seen = self.search({}, self.rack, _MODEST_PLAYS, worth)
        short = [hint for hint in seen if length(hint) <= _SHORT_FORMULA]
        if not short:
            return min(seen, key=length, default=None)
        # Pairs fit almost anywhere, so at even odds it would lay little but H2 and O2.
        mains = [symbols_formed(self.game.board, hint.placed)[0] for hint in short]
        odds = [(len(main) - 1) * (_CARD_ODDS if main in card else 1) for main in mains]
        return chance_for(self.game, "modesty").choices(short, odds)[0]

    def best_play(self) -> FoundPlay | None:
        if self.skill.modest:
            return self.modest_play()
        if not self.skill.plans:
            return next(iter(self.search({}, self.rack, 1)), None)
        if not self.solitaire:
            return self.safest(self.search({}, self.rack, _CANDIDATES, self.worth))
        plan = None if self.game.bag else self.clear_rack({}, self.rack)
        return plan or next(iter(self.search({}, self.rack, 1, self.worth)), None)

    def safest(self, candidates: list[FoundPlay]) -> FoundPlay | None:
        """Returns the best play, allowing for the replies of random racks of unseen tiles."""
        others = (seat.rack for n, seat in enumerate(self.game.seats) if n != self.seat)
        unseen = sorted(tile for tile in itertools.chain(self.game.bag, *others) if tile != WILD)
        chance, size = chance_for(self.game, "replies"), min(RACK_SIZE, len(unseen))
        racks = {tuple(sorted(chance.sample(unseen, size))) for _ in range(_IMAGINED_RACKS)}

        def merit(hint: FoundPlay) -> float:
            used = _faces(hint)
            if not self.game.bag and len(used) == len(self.rack):  # it goes out, so nobody replies
                return hint.score + 2 * self.scoring.value_of(unseen)
            replies = sum(
                reply.score for rack in racks for reply in self.search(hint.placed, rack, 1)
            )
            return (
                hint.score + self.worth(used) - replies / len(racks) / (len(self.game.active) - 1)
            )

        best = max(candidates, key=merit, default=None)
        # Replies that were cut short would flatter the later candidates.
        return candidates[0] if candidates and self.out_of_time() else best

    def clear_rack(self, laid: Board, rack: tuple[str, ...]) -> FoundPlay | None:
        """Returns the first of a series of plays that lay the whole rack, awkward tiles first."""

        def worth(used: tuple[str, ...]) -> float:
            return 10 * (len(used) + leave_value(_left(rack, used), self.game.setup.ruleset))

        self.searches += 1
        for hint in self.search(laid, rack, _PLAN_WIDTH, worth):
            left = _left(rack, _faces(hint))
            if NOBLE_GASES.issuperset(left):
                return hint
            if self.searches < _PLANNED_PLAYS and self.clear_rack({**laid, **hint.placed}, left):
                return hint
        return None

    def may_exchange(self) -> bool:
        if self.solitaire:
            return True  # the swaps are few enough
        idle = itertools.takewhile(
            lambda e: e.outcome is not Outcome.STANDS, reversed(self.game.history)
        )
        exchanges = sum(
            isinstance(e.move, moves.Exchange) and e.move.seat == self.seat for e in idle
        )
        return exchanges < _FRUITLESS_EXCHANGES

    def worst_tiles(self) -> tuple[str, ...]:
        most = min(len(self.game.bag), len(self.rack))
        if not self.skill.plans:
            return tuple(sorted(self.rack, key=lambda face: face == WILD))[:most]
        sizes = range(min(3, most), most + 1)
        choices = (c for size in sizes for c in itertools.combinations(sorted(self.rack), size))
        return max(choices, key=lambda tiles: self.keep_value(_left(self.rack, tiles)))

    def move(self) -> Move:
        allowed = allowed_actions(self.game, self.seat)
        if Action.PLAY in allowed and (hint := self.best_play()):
            return moves.LayTiles(self.seat, tuple(hint.placed.items()))
        if Action.EXCHANGE in allowed and self.may_exchange():
            return moves.Exchange(self.seat, self.worst_tiles())
        return moves.EndSolitaire(self.seat) if self.solitaire else moves.Pass(self.seat)


def bot_move(
    game: GameState,
    level: Level,
    word_index: WordIndex,
    out_of_time: Callable[[], bool] = lambda: False,
) -> Move:
    """Returns a legal move for the seat whose turn it is. Raises IllegalMoveError if none has."""
    seat = check_playing(game, game.turn)
    skill, chance = SKILLS[level], chance_for(game, "bot")
    if game.phase is Phase.ANSWER and game.question:
        right, choices = game.question.right, range(len(game.question.choices))
        wrong = [choice for choice in choices if choice != right]
        knows = chance.random() < skill.alertness or not wrong
        return moves.AnswerQuestion(seat, right if knows else chance.choice(wrong))
    if game.phase is Phase.CHALLENGE and game.pending:
        # The bot is told whether the play is invalid, and notices only as often as it is alert.
        odds = skill.alertness if game.pending.play.fault else 0
        odds = _CURIOSITY if game.setup.challenge is Challenge.TEACH else odds
        return moves.ChallengePlay(seat) if chance.random() < odds else moves.AcceptPlay(seat)
    return _Turn(game, skill, word_index, out_of_time).move()
