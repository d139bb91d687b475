"""Referees one play: its geometry, each formula that it forms, and its score."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from chem.core.formula import from_tiles
from chem.core.substance import Lexicon
from chem.verdicts.judgement import Judgement, judge
from chem.verdicts.ruleset import Ruleset, Variant
from chem.verdicts.ruling import Status
from chem.verdicts.wording import explain
from game.board import PLAIN, PREMIUMS, RACK_SIZE, Board, Cell, Direction
from game.placement import IllegalMoveError, Line, check_rack, lines_formed
from game.tile_set import Scoring


class StatedCharge(NamedTuple):
    """The charge of the formula that runs through a square."""

    cell: Cell
    direction: Direction
    charge: int


@dataclass(frozen=True, slots=True)
class VerdictSummary:
    """The part of a verdict that a game's history keeps."""

    status: Status
    display: str
    name: str | None
    species: str
    biological: bool
    message: str

    @classmethod
    def of(cls, verdict: Judgement) -> "VerdictSummary":
        status, name = verdict.ruling.status, verdict.name if verdict.ruling.valid else None
        return cls(
            status, verdict.display, name, verdict.species, verdict.biological, explain(verdict)
        )


@dataclass(frozen=True, slots=True)
class Formed:
    cells: tuple[Cell, ...]
    symbols: tuple[str, ...]
    charge: int | None  # as stated
    score: int
    arithmetic: str
    verdict: VerdictSummary

    @property
    def valid(self) -> bool:
        return self.verdict.status is not Status.REJECTED


class Bonus(NamedTuple):
    name: str
    points: int
    formula: int | None = None  # which of the play's formulas earned it


@dataclass(frozen=True)
class Play:
    formulas: tuple[Formed, ...]
    bonuses: tuple[Bonus, ...]

    @property
    def score(self) -> int:
        return sum(f.score for f in self.formulas) + sum(bonus.points for bonus in self.bonuses)

    @property
    def fault(self) -> IllegalMoveError | None:
        rejected = [formula for formula in self.formulas if not formula.valid]
        if not rejected:
            return None
        message = " ".join(f"{'·'.join(f.symbols)}: {f.verdict.message}" for f in rejected)
        return IllegalMoveError("invalid_formula", message, {c for f in rejected for c in f.cells})


Summarise = Callable[[tuple[str, ...], int | None], VerdictSummary]


class JudgementMemo:
    """A `Summarise` that asks the lexicon, and keeps the full verdicts for the caller to show."""

    def __init__(self, ruleset: Ruleset, lexicon: Lexicon, drawn: bool = True) -> None:
        @cache
        def verdict(symbols: tuple[str, ...], charge: int | None) -> Judgement:
            return judge(from_tiles(symbols, charge), ruleset, lexicon, drawn)

        self.verdict = verdict

    def __call__(self, symbols: tuple[str, ...], charge: int | None) -> VerdictSummary:
        return VerdictSummary.of(self.verdict(symbols, charge))


def _charges(lines: list[Line], stated: Iterable[StatedCharge]) -> Mapping[Line, int]:
    charges: dict[Line, int] = {}
    for cell, direction, charge in stated:
        line = next((x for x in lines if x.direction is direction and cell in x.cells), None)
        if line is None:
            message = f"A charge is stated where this play forms no formula {direction}."
            raise IllegalMoveError("stray_charge", message, [cell])
        if charges.setdefault(line, charge) != charge:
            raise IllegalMoveError("stray_charge", "One formula is given two charges.", line.cells)
    return charges


def score_formula(
    cells: tuple[Cell, ...], board: Board, placed: Board, scoring: Scoring
) -> tuple[int, str]:
    """Returns a formula's points and their sum as text. Premiums count only under new tiles."""
    total, terms, multipliers = 0, [], []
    for cell in cells:
        value = scoring.value_of([(placed.get(cell) or board[cell]).face])
        premium = PREMIUMS.get(cell, PLAIN) if cell in placed else PLAIN
        total += value * premium.tile
        terms.append(f"{value}×{premium.tile}" if premium.tile > 1 else str(value))
        if premium.formula > 1:
            multipliers.append(premium.formula)
    arithmetic = f"({' + '.join(terms)})" if multipliers else " + ".join(terms)
    for multiplier in multipliers:
        total *= multiplier
        arithmetic += f" × {multiplier}"
    return total, f"{arithmetic} = {total}"


def bonuses(tiles_laid: int, biological: list[int], scoring: Scoring) -> tuple[Bonus, ...]:
    """Returns a play's bonuses. `biological` indexes the formulas that earn the Biology Bonus."""
    earned = [Bonus("full_reaction", scoring.full_reaction)] if tiles_laid == RACK_SIZE else []
    earned += [Bonus("biology", scoring.biology, place) for place in biological]
    return tuple(bonus for bonus in earned if bonus.points)


def judge_play(
    board: Board,
    placed: Board,
    ruleset: Ruleset,
    scoring: Scoring,
    summarise: Summarise,
    *,
    rack: Iterable[str] | None = None,
    charges: Iterable[StatedCharge] = (),
) -> Play:
    """Raises IllegalMoveError for bad geometry. A rejected formula shows in `fault` instead."""
    lines = lines_formed(board, placed)
    if rack is not None:
        check_rack(rack, (tile.face for tile in placed.values()), placed)
    stated, formulas = _charges(lines, charges), []
    for line in lines:
        symbols = tuple((placed.get(cell) or board[cell]).symbol for cell in line.cells)
        score, arithmetic = score_formula(line.cells, board, placed, scoring)
        verdict = summarise(symbols, stated.get(line))
        formulas.append(Formed(line.cells, symbols, stated.get(line), score, arithmetic, verdict))
    biological = [
        place
        for place, formula in enumerate(formulas)
        if Variant.BIOLOGY in ruleset.variants and formula.valid and formula.verdict.biological
    ]
    return Play(tuple(formulas), bonuses(len(placed), biological, scoring))
