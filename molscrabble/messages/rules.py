"""The rules of one mode and its variants, as a client needs them."""

from collections.abc import Iterable
from typing import Self

from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import display, tiles_of
from chem.core.substance import Lexicon
from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from chem.verdicts.ruling import rule
from chem.verdicts.word_lists import listed_ions
from game.board import PREMIUMS, RACK_SIZE, SIZE, WILD
from game.moves import Level
from game.state import SOLITAIRE_SWAPS, TURN_SECONDS
from game.tile_set import Rank, TileSet, TileSetName
from molscrabble.messages.common import Message

_VARIANTS = {
    Variant.ORGANIC: ("Organic Chemistry", "Only organic formulas count. It has its own tile set."),
    Variant.IONS: ("Ion Rules", "Known ions count too, and a player may state a charge."),
    Variant.BIOLOGY: ("Biology Bonus", "Extra points for each formula found in the human body."),
    Variant.SPEED_LAB: (
        "Speed Lab",
        f"{TURN_SECONDS} seconds a turn; running out is a pass. Not in Solitaire.",
    ),
    Variant.JUNIOR: ("Junior Chemist", "The reference card and hints are offered at the table."),
}
_TILE_SETS = {
    TileSetName.STANDARD: ("Standard tiles", "For molecules of every kind."),
    TileSetName.SALTS: ("Salts tiles", "More metals and halogens, for ionic formulas."),
}


def variant_title(variant: Variant) -> str:
    return _VARIANTS[variant][0]


class TileBody(Message, frozen=True):
    symbol: str
    """The element's symbol, or "?" for the wild."""
    name: str
    """The element's name, or "wild isotope"."""
    points: int
    """Its value before premiums."""
    count: int
    """How many of it a full bag holds."""

    @classmethod
    def rows(cls, tile_set: TileSet) -> list[Self]:
        return [
            cls(
                symbol=face,
                name=ELEMENTS[face].name if face != WILD else "wild isotope",
                points=tile_set.scoring.value_of([face]),
                count=count,
            )
            for face, count in tile_set.counts.items()
        ]


class PremiumBody(Message, frozen=True):
    row: int
    """The row, from 0 at the top."""
    col: int
    """The column, from 0 at the left."""
    kind: str
    """`double_letter`, `triple_letter`, `double_word` or `triple_word`."""


class RankBody(Message, frozen=True):
    name: str
    """The title that the player earns."""
    min_score: int | None
    """The least final score that earns it. Null for the lowest rank."""

    @classmethod
    def rows(cls, ranks: Iterable[Rank]) -> list[Self]:
        return [cls(name=rank.name, min_score=rank.least) for rank in ranks]


class VariantBody(Message, frozen=True):
    name: Variant
    """The value to send in `variants`."""
    title: str
    """Its name for players."""
    description: str
    """What it changes, in English."""
    active: bool
    """Whether this request asked for it."""


class TileSetBody(Message, frozen=True):
    name: TileSetName
    """The value to send as `tile_set`."""
    title: str
    """Its name for players."""
    description: str
    """What it suits, in English."""


class CardEntry(Message, frozen=True):
    formula: str
    """Its spelling in plain text."""
    display: str
    """The same with subscripts."""
    name: str | None
    """The substance's name. Null if Standard Mode doesn't accept it."""
    tiles: list[str]
    """One symbol for each atom, in the order to lay them."""

    @classmethod
    def of(cls, text: str, lexicon: Lexicon) -> Self:
        formula = grammar.read(text)
        ruling = rule(formula, Ruleset(), lexicon)
        name = ruling.entry.name if ruling.valid and ruling.entry else None
        return cls(formula=text, display=display(text), name=name, tiles=tiles_of(formula.word))


class IonBody(Message, frozen=True):
    formula: str
    """Its atoms in plain text, without the charge."""
    charge: int
    """Its charge."""
    display: str
    """The formula with subscripts and its charge."""
    name: str
    """Its name, as in the name of a salt."""

    @classmethod
    def rows(cls, word_list: WordList, lexicon: Lexicon) -> list[Self]:
        return [
            cls(
                formula=ion.formula,
                charge=ion.charge,
                display=display(ion.formula, ion.charge),
                name=ion.name,
            )
            for ion in listed_ions(word_list, lexicon.ions)
        ]


class ElementBody(Message, frozen=True):
    number: int
    """Its atomic number."""
    symbol: str
    """Its symbol, as a tile shows it."""
    name: str
    """Its English name."""
    metal: bool
    """Whether the referee treats it as a metal."""


class Rules(Message, frozen=True):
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

    @classmethod
    def of(cls, ruleset: Ruleset, tile_set: TileSet, lexicon: Lexicon) -> Self:
        scoring = tile_set.scoring
        return cls(
            mode=ruleset.mode,
            board_size=SIZE,
            rack_size=RACK_SIZE,
            solitaire_swaps=SOLITAIRE_SWAPS,
            tiles=TileBody.rows(tile_set),
            tile_sets=[
                TileSetBody(name=name, title=title, description=text)
                for name, (title, text) in _TILE_SETS.items()
            ],
            premiums=[
                PremiumBody(row=row, col=col, kind=p.name) for (row, col), p in PREMIUMS.items()
            ],
            bonuses={
                "full_reaction": scoring.full_reaction,
                "biology": scoring.biology,
                "clean_bench": scoring.clean_bench,
            },
            ranks=RankBody.rows(tile_set.ranks),
            variants=[
                VariantBody(
                    name=name, title=title, description=text, active=name in ruleset.variants
                )
                for name, (title, text) in _VARIANTS.items()
            ],
            valencies={symbol: list(element.valencies) for symbol, element in ELEMENTS.items()},
            elements=[
                ElementBody(number=e.number, symbol=e.symbol, name=e.name, metal=e.symbol in METALS)
                for e in ELEMENTS.values()
            ],
            reference_card=[CardEntry.of(text, lexicon) for text in tile_set.reference_card],
            ions=IonBody.rows(ruleset.word_list, lexicon),
            bots=list(Level),
        )
