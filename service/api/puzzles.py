"""Puzzles. Nothing is stored, since an id holds all that is needed to make its puzzle again."""

from flask import request

from molscrabble import puzzles
from molscrabble.messages.puzzles import (
    AttemptResult,
    OwnPuzzles,
    OwnPuzzlesRequest,
    PositionAttempt,
    Puzzle,
    PuzzleAttempt,
    PuzzleQuery,
    PuzzleSet,
    Solution,
    Topics,
)
from service.api.routing import Routes, address
from service.services import Services

routes = Routes("Puzzles")


@routes("GET", "/v1/puzzle-topics", stateless=True)
def list_topics(services: Services) -> Topics:
    """The topics of puzzles, with their titles."""
    return puzzles.topics()


@routes("GET", "/v1/puzzles", stateless=True)
def make_puzzles(services: Services, query: PuzzleQuery) -> PuzzleSet:
    """A set of puzzles on one topic, which grow harder. The same seed gives the same set."""
    return services.pool.run(address(), puzzles.puzzle_set, [query.topic], query.count, query.seed)


@routes("POST", "/v1/puzzles")
def make_own_puzzles(services: Services, body: OwnPuzzlesRequest) -> OwnPuzzles:
    """Make a puzzle of each substance in a pasted list, or say why there is none."""
    return services.pool.run(address(), puzzles.own_puzzles, body.text)


@routes("GET", "/v1/puzzles/<puzzle_id>", stateless=True)
def read_puzzle(services: Services, puzzle_id: str) -> Puzzle:
    """One puzzle, made again from its id."""
    return services.pool.run(address(), puzzles.read_puzzle, puzzle_id)


@routes("POST", "/v1/puzzles/<puzzle_id>/attempts")
def attempt_puzzle(services: Services, puzzle_id: str, body: PuzzleAttempt) -> AttemptResult:
    """Judge an attempt.

    The first miss gets an explanation, the second a clue too, and the third the solution.
    """
    return services.pool.run(address(), puzzles.attempt, puzzle_id, body, request.script_root)


@routes("GET", "/v1/puzzles/<puzzle_id>/solution", stateless=True)
def read_solution(services: Services, puzzle_id: str) -> Solution:
    """A puzzle's solution. Others may be as good."""
    return services.pool.run(address(), puzzles.solution, puzzle_id, request.script_root)


@routes("POST", "/v1/puzzles/attempts")
def attempt_position(services: Services, body: PositionAttempt) -> AttemptResult:
    """Judge an attempt at the best play in any position, such as a turn of a review."""
    return services.pool.run(address(), puzzles.attempt_position, body, request.script_root)
