"""Sets of puzzles: on topics, or of a teacher's own substances."""

from collections.abc import Sequence
from functools import partial
from typing import NoReturn

from game.puzzles.ids import id_of
from game.puzzles.making import LONGEST_ROW, Make
from game.puzzles.positions import SCHOOL_RULES
from game.puzzles.sets import draw_set
from game.puzzles.topics import HEADINGS, MAX_PUZZLES, Topic
from molscrabble.answers import Answers
from molscrabble.deadlines import paste_deadline
from molscrabble.errors import InputError
from molscrabble.lookup.choice import choose
from molscrabble.messages.puzzles import (
    OwnPuzzle,
    OwnPuzzles,
    Puzzle,
    PuzzleSet,
    TopicBody,
    Topics,
)
from molscrabble.messages.verdicts import LookupRequest
from molscrabble.own_lists import NOT_LISTABLE, UNREAD, Pasted, read_pieces
from molscrabble.puzzles.goals import goal_of, making

_NO_PUZZLE = (
    "A puzzle needs the name of one neutral substance that the referee accepts, with 2 to "
    f"{LONGEST_ROW} atoms and no isotopes."
)


def topics() -> Topics:
    return Topics(items=[TopicBody(topic=t, **about._asdict()) for t, about in HEADINGS.items()])


def puzzle_set(answers: Answers, topics: Sequence[Topic], count: int, seed: str) -> PuzzleSet:
    """Returns different puzzles, shared evenly among the topics, the easiest first."""

    def refuse(most: int) -> NoReturn:
        detail = f"count: At most {most} different puzzles can be made on this."
        raise InputError("invalid_value", detail, "count")

    if count > (most := min(MAX_PUZZLES, sum(HEADINGS[topic].most for topic in set(topics)))):
        refuse(most)
    tile_set = answers.tile_sets.tile_set(SCHOOL_RULES)
    drawn = draw_set(topics, count, seed, tile_set, answers.word_index, partial(making, answers))
    if len(drawn) < count:  # a host's bans or tiles have left fewer
        refuse(len(drawn))
    return PuzzleSet(items=[Puzzle.of(id_of(held), goal) for held, goal in drawn])


def _own_goal(answers: Answers, piece: Pasted) -> Make | None:
    """Returns the goal for a pasted name, or for the name of a pasted formula."""
    if not choose(piece.text, answers.lexicon()).is_formula:
        return making(answers, piece.text)
    if piece.formula is None or piece.name is None:
        return None
    # As in the topics, CH3COOH is ethanoic acid. A name that needs locants, as aspirin's
    # does, would be harder than the everyday one.
    systematic = answers.check(LookupRequest(text=piece.formula), drawn=False).systematic_name
    is_plain = systematic and not any(map(str.isdigit, systematic))
    names = (systematic, piece.name) if systematic and is_plain else (piece.name,)
    goals = filter(None, (making(answers, name) for name in names))
    return next((goal for goal in goals if not goal.wanted.mistake_in(piece.formula)), None)


def own_puzzles(answers: Answers, text: str) -> OwnPuzzles:
    """Returns a puzzle for each substance of a teacher's list, or why there is none."""
    lexicon = answers.lexicon()
    out_of_time = paste_deadline(lexicon)
    once: dict[object, OwnPuzzle] = {}
    for piece in read_pieces(text, lexicon, out_of_time):
        goal = None if out_of_time() else _own_goal(answers, piece)
        query = None if piece.query == NOT_LISTABLE else piece.query
        why = query or (UNREAD if out_of_time() else _NO_PUZZLE)
        own = OwnPuzzle(
            text=piece.text,
            puzzle=Puzzle.of(id_of(goal.wanted.name), goal) if goal else None,
            answer=goal.formula.display if goal else None,
            why=None if goal else why,
        )
        once.setdefault(goal.wanted.species if goal else piece.text, own)
    return OwnPuzzles(items=list(once.values()))


def read_puzzle(answers: Answers, puzzle_id: str) -> Puzzle:
    return Puzzle.of(puzzle_id, goal_of(answers, puzzle_id))
