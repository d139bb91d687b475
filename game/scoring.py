"""Points, with the arithmetic that a player would say aloud."""

from typing import NamedTuple

from game.board import PLAIN, PREMIUMS, RACK_SIZE, Board, Cell
from game.tile_set import Scoring


class Bonus(NamedTuple):
    name: str
    points: int
    formula: int | None = None  # which of the play's formulas earned it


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
