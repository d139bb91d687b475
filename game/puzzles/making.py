"""The goal of making a named substance, in one row of tiles."""

from collections.abc import Callable
from dataclasses import dataclass

from chem.core import grammar
from chem.core.formula import Formula, as_laid, display, from_tiles, tiles_of
from chem.core.substance import Lexicon
from chem.naming.namer import named_salt
from chem.naming.salts import Salt
from chem.naming.slips import Mistake, find_slip
from chem.verdicts.ruleset import Mode, Ruleset, WordList
from chem.verdicts.ruling import MIN_TILES, Acceptance, rule
from game.board import CENTRE, Board, Tile
from game.placement import IllegalMoveError, check_rack
from game.puzzles.clues import clue_to
from game.puzzles.outcomes import Outcome
from game.puzzles.racks import generous_rack

LONGEST_ROW = 48  # a teacher's own substance may be longer than the board is wide

_MISORDERED = "The atoms are right, but tiles are not laid in this order."
_NARROWEST_FIRST = (
    *(Ruleset(word_list=each) for each in (WordList.SCHOOL, WordList.SENIOR, WordList.ALL)),
    Ruleset(Mode.THEORY),
)


@dataclass(frozen=True)
class Wanted:
    """The substance that a name stands for, as the marker understands it."""

    name: str
    forms: tuple[str, ...]  # the ways to write it, the one to teach first
    species: frozenset[str]
    salt: Salt | None
    mistake_in: Callable[[str], str]  # words a formula's mistake, or returns "" if it is right


@dataclass(frozen=True)
class Make:
    wanted: Wanted
    ruleset: Ruleset
    lexicon: Lexicon

    @property
    def formula(self) -> Formula:
        written = self.wanted.forms[0]
        return grammar.read(written)._replace(typed=written)

    @property
    def task(self) -> str:
        is_element = len(self.formula.composition) == 1
        return f"Make {'a molecule of ' * is_element}{self.wanted.name}."

    @property
    def rack(self) -> tuple[str, ...]:
        return generous_rack(self.formula, self.wanted.salt)

    @property
    def clue(self) -> str:
        return clue_to(self.wanted.name, self.formula, self.wanted.salt, self.lexicon.ions)

    @property
    def solution(self) -> Board:
        """The tiles, over the centre if they fit on the board."""
        tiles = tiles_of(self.formula.word)
        first = max(0, CENTRE[1] - len(tiles) // 2)
        return {(CENTRE[0], first + place): Tile(symbol) for place, symbol in enumerate(tiles)}

    def told(self) -> str:
        """Returns the sentence that gives its formula."""
        return f"The formula of {self.wanted.name} is {self.formula.display}."

    def _mistake(self, laid: Formula, written: str) -> str:
        rulings = (rule(laid, rules, self.lexicon) for rules in (self.ruleset, Ruleset()))
        accepted = next((ruling for ruling in rulings if ruling.valid), None)
        if accepted and accepted.entry and accepted.entry.species in self.wanted.species:
            return ""  # such as H·O·H, which the marker would not take as text
        is_legal = accepted or written in self.wanted.forms
        return self.wanted.mistake_in(written) or ("" if is_legal else _MISORDERED)

    def attempt(self, placed: Board) -> Outcome:
        """Returns the outcome. The referee rules on the order, and the marker on the substance."""
        try:
            laid = from_tiles(_row(placed, self.rack))
        except IllegalMoveError as fault:
            return Outcome(False, fault.message)
        written = _as_written(laid, self.wanted.forms, self.lexicon)
        shown = display(written)
        if mistake := self._mistake(laid, written):
            return Outcome(False, f"Your tiles spell {shown}. {mistake}", shown)
        also = "" if shown == self.formula.display else f" Your {shown} counts too."
        return Outcome(True, f"Right. {self.told()}{also}", shown)


def _row(placed: Board, rack: tuple[str, ...]) -> list[str]:
    """Returns the symbols from left to right. Raises IllegalMoveError."""
    check_rack(rack, (tile.face for tile in placed.values()))
    (row, first), *_ = cells = sorted(placed)
    if cells != [(row, first + step) for step in range(len(cells))]:
        raise IllegalMoveError("not_in_line", "Lay the tiles in one row, with no gaps.")
    return [placed[cell].symbol for cell in cells]


def _as_written(laid: Formula, forms: tuple[str, ...], lexicon: Lexicon) -> str:
    """Returns the tiles as a pupil would write them, with whole ions in brackets."""
    if isinstance(ruling := rule(laid, Ruleset(), lexicon), Acceptance):
        return ruling.written
    if texts := [form for form in forms if laid.word in grammar.layings(form, multiplied=False)]:
        return texts[0]
    if (slip := find_slip(laid, lexicon.ions)) and slip.mistake is not Mistake.BRACKETS:
        counts = (slip.meant[0].cation, slip.cations), (slip.meant[0].anion, slip.anions)
        sides = [grammar.repeat(ion.formula, count) for ion, count in counts]
        texts.append("".join(sides[::-1] if slip.reversed else sides))
    if salt := named_salt(laid, lexicon.ions):
        texts.append(salt.formula)
    return next((t for t in texts if laid.word in grammar.layings(t)), as_laid(laid.word))


def make(wanted: Wanted, lexicon: Lexicon) -> Make | None:
    """Returns the goal under the narrowest rules that take it. None if it has no solution."""
    formula = grammar.read(wanted.forms[0])
    if not MIN_TILES <= formula.size <= LONGEST_ROW:
        return None
    laid = from_tiles(tiles_of(formula.word))
    ruleset = next((rules for rules in _NARROWEST_FIRST if rule(laid, rules, lexicon).valid), None)
    goal = Make(wanted, ruleset, lexicon) if ruleset else None
    return goal if goal and goal.attempt(goal.solution).solved else None
