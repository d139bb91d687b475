"""Word lists as JSON."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from chem.core import grammar
from chem.core.formula import display, from_tiles, tiles_of
from chem.core.substance import Lexicon
from chem.verdicts.families import Section
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Ruleset, Variant, WordList
from chem.verdicts.ruling import Status
from chem.verdicts.word_lists import ListedItem, listed_items
from molscrabble.bodies.rules import ion_bodies
from molscrabble.errors import InputError
from molscrabble.lookup.systematic import systematic_name_of
from molscrabble.own_lists import Pasted
from molscrabble.schemas.word_lists import ListedBody, OwnListBody, TwoTilePlay, WordListBody

READABLE = (WordList.SCHOOL, WordList.SENIOR)


def readable_list(name: str) -> WordList:
    """The list of this name, if it can be read in full."""
    if name not in READABLE:
        fault = "`all` is the whole lexicon" if name == WordList.ALL else "There is no such list"
        detail = f"{fault}. The lists that can be read are `school` and `senior`."
        raise InputError("unknown_word_list", detail)
    return WordList(name)


def _item_body(item: ListedItem, lexicon: Lexicon) -> ListedBody:
    # An entry may be one stereoisomer, where the item is all of them.
    is_own = item.entry and (item.entry.name == item.name or item.section is Section.SALTS)
    systematic = systematic_name_of(item.entry, lexicon.ions) if item.entry and is_own else None
    return {
        "formula": item.formula,
        "display": display(item.formula),
        "name": item.name,
        "systematic_name": None if systematic == item.name else systematic,
        "group": item.group,
        "section": item.section,
        "status": Status.KNOWN if item.entry else Status.HYPOTHETICAL,
    }


def _two_tile_plays(
    formulas: Iterable[str], word_list: WordList, lexicon: Lexicon
) -> Iterator[TwoTilePlay]:
    """Each order of two listed atoms that the referee takes."""
    ruleset = Ruleset(variants=frozenset({Variant.IONS}), word_list=word_list)
    rows = (tiles_of(grammar.read(text).word) for text in formulas)
    for pair in sorted({tuple(row[::step]) for row in rows if len(row) == 2 for step in (1, -1)}):
        verdict = judge(from_tiles(pair), ruleset, lexicon, drawn=False)
        if verdict.ruling.valid:
            yield {
                "tiles": list(pair),
                "display": verdict.display,
                "name": verdict.name or verdict.display,
                "status": verdict.ruling.status,
                "needs_ion_rules": bool(verdict.ruling.charge),
            }


@lru_cache(maxsize=2)  # it takes a second or two
def word_list_body(word_list: WordList, lexicon: Lexicon) -> WordListBody:
    items, ions = listed_items(word_list, lexicon), ion_bodies(word_list, lexicon)
    formulas = [*(item.formula for item in items), *(ion["formula"] for ion in ions)]
    return {
        "name": word_list,
        "items": [_item_body(item, lexicon) for item in items],
        "ions": ions,
        "two_tile_plays": list(_two_tile_plays(formulas, word_list, lexicon)),
    }


def own_list_body(pieces: Iterable[Pasted]) -> OwnListBody:
    return {
        "items": [
            {
                "text": piece.text,
                "formula": piece.formula,
                "name": piece.name,
                "query": piece.query,
                "suggestions": list(piece.suggestions),
            }
            for piece in pieces
        ]
    }
