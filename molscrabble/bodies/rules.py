"""The rules as JSON."""

from collections.abc import Iterable

from chem.core import grammar
from chem.core.elements import ELEMENTS, METALS
from chem.core.formula import display, tiles_of
from chem.core.substance import Lexicon
from chem.verdicts.ruleset import Ruleset, Variant, WordList
from chem.verdicts.ruling import rule
from chem.verdicts.word_lists import listed_ions
from game.board import PREMIUMS, RACK_SIZE, SIZE, WILD
from game.moves import Level
from game.state import SOLITAIRE_SWAPS, TURN_SECONDS
from game.tile_set import Rank, TileSet, TileSetName
from molscrabble.schemas.rules import CardEntry, IonBody, RankBody, RulesBody, TileBody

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


def tile_bodies(tile_set: TileSet) -> list[TileBody]:
    return [
        {
            "symbol": face,
            "name": ELEMENTS[face].name if face != WILD else "wild isotope",
            "points": tile_set.scoring.value_of([face]),
            "count": count,
        }
        for face, count in tile_set.counts.items()
    ]


def rank_bodies(ranks: Iterable[Rank]) -> list[RankBody]:
    return [{"name": rank.name, "min_score": rank.least} for rank in ranks]


def _card_entry(text: str, lexicon: Lexicon) -> CardEntry:
    formula = grammar.read(text)
    ruling = rule(formula, Ruleset(), lexicon)
    name = ruling.entry.name if ruling.valid and ruling.entry else None
    return {
        "formula": text,
        "display": display(text),
        "name": name,
        "tiles": tiles_of(formula.word),
    }


def ion_bodies(word_list: WordList, lexicon: Lexicon) -> list[IonBody]:
    return [
        {
            "formula": ion.formula,
            "charge": ion.charge,
            "display": display(ion.formula, ion.charge),
            "name": ion.name,
        }
        for ion in listed_ions(word_list, lexicon.ions)
    ]


def rules_body(ruleset: Ruleset, tile_set: TileSet, lexicon: Lexicon) -> RulesBody:
    scoring = tile_set.scoring
    return {
        "mode": ruleset.mode,
        "board_size": SIZE,
        "rack_size": RACK_SIZE,
        "solitaire_swaps": SOLITAIRE_SWAPS,
        "tiles": tile_bodies(tile_set),
        "tile_sets": [
            {"name": name, "title": title, "description": text}
            for name, (title, text) in _TILE_SETS.items()
        ],
        "premiums": [
            {"row": row, "col": col, "kind": p.name} for (row, col), p in PREMIUMS.items()
        ],
        "bonuses": {
            "full_reaction": scoring.full_reaction,
            "biology": scoring.biology,
            "clean_bench": scoring.clean_bench,
        },
        "ranks": rank_bodies(tile_set.ranks),
        "variants": [
            {"name": name, "title": title, "description": text, "active": name in ruleset.variants}
            for name, (title, text) in _VARIANTS.items()
        ],
        "valencies": {symbol: list(element.valencies) for symbol, element in ELEMENTS.items()},
        "elements": [
            {"number": e.number, "symbol": e.symbol, "name": e.name, "metal": e.symbol in METALS}
            for e in ELEMENTS.values()
        ],
        "reference_card": [_card_entry(text, lexicon) for text in tile_set.reference_card],
        "ions": ion_bodies(ruleset.word_list, lexicon),
        "bots": list(Level),
    }
