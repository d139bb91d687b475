"""Referees one play: its geometry, each formula that it forms, and its score."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from chem.formula import from_tiles
from chem.ruleset import Ruleset, Variant
from chem.ruling import Status
from chem.substance import Lexicon
from chem.verdict import Verdict, judge
from game.board import Board, Cell, Direction
from game.placement import IllegalMoveError, Line, check_rack, lines_formed
from game.scoring import Bonus, bonuses, score_formula
from game.tileset import Scoring


class StatedCharge(NamedTuple):
    """The charge of the formula that runs through a square."""

    cell: Cell
    direction: Direction
    charge: int


@dataclass(frozen=True)
class Finding:
    """What a game needs, and keeps, of a verdict."""

    status: Status
    display: str
    name: str | None
    species: str
    biological: bool
    message: str

    @classmethod
    def of(cls, verdict: Verdict) -> "Finding":
        known = verdict.substance if verdict.status is Status.KNOWN else None
        name, message = known.name if known else None, verdict.reason.message
        return cls(
            verdict.status, verdict.display, name, verdict.species, verdict.biological, message
        )


@dataclass(frozen=True)
class Formed:
    cells: tuple[Cell, ...]
    symbols: tuple[str, ...]
    charge: int | None  # as stated
    score: int
    arithmetic: str
    finding: Finding

    @property
    def valid(self) -> bool:
        return self.finding.status is not Status.REJECTED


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
        message = " ".join(f"{'·'.join(f.symbols)}: {f.finding.message}" for f in rejected)
        return IllegalMoveError("invalid_formula", message, {c for f in rejected for c in f.cells})


Examine = Callable[[tuple[str, ...], int | None], Finding]


class Examiner:
    """An `Examine` that asks the lexicon, and keeps the full verdicts for whoever shows them."""

    def __init__(self, ruleset: Ruleset, lexicon: Lexicon, drawn: bool = True) -> None:
        self._ruleset, self._lexicon, self._drawn = ruleset, lexicon, drawn
        self._verdicts: dict[tuple[tuple[str, ...], int | None], Verdict] = {}

    def verdict(self, symbols: tuple[str, ...], charge: int | None) -> Verdict:
        if (symbols, charge) not in self._verdicts:
            formula = from_tiles(symbols, charge)
            self._verdicts[symbols, charge] = judge(
                formula, self._ruleset, self._lexicon, self._drawn
            )
        return self._verdicts[symbols, charge]

    def __call__(self, symbols: tuple[str, ...], charge: int | None) -> Finding:
        return Finding.of(self.verdict(symbols, charge))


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


def referee_play(
    board: Board,
    placed: Board,
    ruleset: Ruleset,
    scoring: Scoring,
    examine: Examine,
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
        finding = examine(symbols, stated.get(line))
        formulas.append(Formed(line.cells, symbols, stated.get(line), score, arithmetic, finding))
    biological = [
        place
        for place, formula in enumerate(formulas)
        if Variant.BIOLOGY in ruleset.variants and formula.valid and formula.finding.biological
    ]
    return Play(tuple(formulas), bonuses(len(placed), biological, scoring))
