"""The rules of one mode and its variants, as a client needs them."""

from chem.verdicts.ruleset import Mode, Variant
from game.tile_set import TileSetName
from molscrabble.schemas.common import Body


class TileBody(Body):
    symbol: str
    """The element's symbol, or "?" for the wild."""
    name: str
    """The element's name, or "wild isotope"."""
    points: int
    """Its value before premiums."""
    count: int
    """How many of it a full bag holds."""


class PremiumBody(Body):
    row: int
    """The row, from 0 at the top."""
    col: int
    """The column, from 0 at the left."""
    kind: str
    """`double_letter`, `triple_letter`, `double_word` or `triple_word`."""


class RankBody(Body):
    name: str
    """The title that the player earns."""
    min_score: int | None
    """The least final score that earns it. Null for the lowest rank."""


class VariantBody(Body):
    name: Variant
    """The value to send in `variants`."""
    title: str
    """Its name for players."""
    description: str
    """What it changes, in English."""
    active: bool
    """Whether this request asked for it."""


class TileSetBody(Body):
    name: TileSetName
    """The value to send as `tile_set`."""
    title: str
    """Its name for players."""
    description: str
    """What it suits, in English."""


class CardEntry(Body):
    formula: str
    """Its spelling in plain text."""
    display: str
    """The same with subscripts."""
    name: str | None
    """The substance's name. Null if Standard Mode doesn't accept it."""
    tiles: list[str]
    """One symbol for each atom, in the order to lay them."""


class IonBody(Body):
    formula: str
    """Its atoms in plain text, without the charge."""
    charge: int
    """Its charge."""
    display: str
    """The formula with subscripts and its charge."""
    name: str
    """Its name, as in the name of a salt."""


class ElementBody(Body):
    number: int
    """Its atomic number."""
    symbol: str
    """Its symbol, as a tile shows it."""
    name: str
    """Its English name."""
    metal: bool
    """Whether the referee treats it as a metal."""


class RulesBody(Body):
    mode: Mode
    """The mode that these rules are for."""
    board_size: int
    """The squares along each side."""
    rack_size: int
    """The tiles on a full rack."""
    solitaire_swaps: int
    """The exchanges that a game of Solitaire allows."""
    tiles: list[TileBody]
    """The tile set that was asked for, or that a variant brings."""
    tile_sets: list[TileSetBody]
    """Every tile set that can be asked for."""
    premiums: list[PremiumBody]
    """The premium squares. Each counts only under a tile just laid."""
    bonuses: dict[str, int]
    """The points for `full_reaction`, `biology` and `clean_bench`."""
    ranks: list[RankBody]
    """Solitaire's ranks, lowest first."""
    variants: list[VariantBody]
    """Every variant, whether asked for or not."""
    valencies: dict[str, list[int]]
    """Each element's usual valencies, by symbol."""
    elements: list[ElementBody]
    """The whole periodic table, including elements without a tile."""
    reference_card: list[CardEntry]
    """Common formulas to show a beginner."""
    ions: list[IonBody]
    """The word list's ions for the reference card, positive first. For `all`, the school ones."""
    bots: list[str]
    """The levels that a seat's `bot` can take, easiest first."""
