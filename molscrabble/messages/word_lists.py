"""A word list in full, and a teacher's own as it is pasted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Annotated, Self

from pydantic import Field

from chem.core import grammar
from chem.core.formula import display, from_tiles, tiles_of
from chem.core.substance import Lexicon
from chem.naming.folding import respelled
from chem.verdicts.families import Section
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Ruleset, Variant, WordList
from chem.verdicts.ruling import Status
from chem.verdicts.word_lists import ListedItem, listed_items
from game.board import SIZE
from molscrabble.errors import InputError
from molscrabble.lookup.systematic import systematic_name_of
from molscrabble.messages.common import Message, Omissible, Strict
from molscrabble.messages.rules import IonBody
from molscrabble.own_lists import Pasted

READABLE = (WordList.SCHOOL, WordList.SENIOR)


def readable_list(name: str) -> WordList:
    """Returns the list of this name, or raises InputError if it can't be read in full."""
    if name not in READABLE:
        fault = "`all` is the whole lexicon" if name == WordList.ALL else "There is no such list"
        detail = f"{fault}. The lists that can be read are `school` and `senior`."
        raise InputError("unknown_word_list", detail)
    return WordList(name)


class ListedBody(Message, frozen=True):
    formula: str
    """Its spelling in plain text. Rings and sugars may share theirs with an isomer."""
    display: str
    """The same with subscripts."""
    name: str
    """Its name."""
    systematic_name: str | None
    """Its name by the rules, where that is another."""
    group: str
    """Its family, in English. The items of a group come together."""
    section: Section
    """The part of the list that holds its group."""
    status: Status
    """`hypothetical` for a salt that is right on paper, but is not a known substance."""
    species: str
    """The `species` of a verdict on it."""
    playable: bool
    """Whether a play can make it: it has 2 to 15 atoms, and its tiles don't stand for an isomer."""

    @classmethod
    def of(cls, item: ListedItem, word_list: WordList, lexicon: Lexicon) -> Self:
        formula = grammar.read(item.formula)
        spelled = partial(judge, formula, Ruleset(word_list=word_list), lexicon, drawn=False)
        species = (item.entry or spelled()).species
        fits, may_have_isomers = 1 < formula.size <= SIZE, item.section is Section.ORGANIC
        # An entry may be one stereoisomer, where the item is all of them.
        is_own = item.entry and (item.entry.name == item.name or item.section is Section.SALTS)
        systematic = systematic_name_of(item.entry, lexicon.ions) if item.entry and is_own else None
        return cls(
            formula=item.formula,
            display=display(item.formula),
            name=item.name,
            systematic_name=None if systematic == item.name else systematic,
            group=item.group,
            section=item.section,
            status=Status.KNOWN if item.entry else Status.HYPOTHETICAL,
            species=species,
            playable=fits and (not may_have_isomers or spelled().species == species),
        )


class TwoTilePlay(Message, frozen=True):
    tiles: list[str]
    """The two symbols, in the order to lay them."""
    display: str
    """The formula that they spell, with subscripts and any charge."""
    name: str
    """Its name."""
    status: Status
    """`known` or `hypothetical`."""
    needs_ion_rules: bool
    """Whether it is an ion, which counts only under Ion Rules."""


class WordListQuery(Strict):
    q: Annotated[str, Field(max_length=100)] | None = None
    """Keeps only what has this text in its formula, name or group. Capitals, subscripts, brackets
    and British or American spelling make no difference."""


def _search_key(text: str) -> str:
    return respelled(re.sub(r"[\s()[\]·.^=−-]", "", unicodedata.normalize("NFKC", text).lower()))


class WordListBody(Message, frozen=True):
    name: WordList
    """The value to send as `word_list`."""
    items: list[ListedBody]
    """Every neutral substance that counts, once each."""
    ions: list[IonBody]
    """The list's ions, positive first. Alone they count only under Ion Rules."""
    two_tile_plays: list[TwoTilePlay]
    """Every pair of tiles that counts, in alphabetical order."""
    exact: Omissible[list[ListedBody]] = None
    """With `q`, the items whose formula or name is the whole text."""

    def matching(self, text: str) -> "WordListBody":
        """Returns the part of the list that holds the text."""
        sought = _search_key(text)

        def holds(*texts: str | None) -> bool:
            return any(each and sought in _search_key(each) for each in texts)

        def is_named(item: ListedBody) -> bool:
            names = item.formula, item.name, item.systematic_name
            return any(each and sought == _search_key(each) for each in names)

        items = [i for i in self.items if holds(i.formula, i.name, i.systematic_name, i.group)]
        return WordListBody(
            name=self.name,
            items=items,
            ions=[
                ion
                for ion in self.ions
                if holds(
                    f"{ion.formula}{abs(ion.charge)}{'+-'[ion.charge < 0]}",
                    ion.display,
                    f"{ion.name} ion",
                )
            ],
            two_tile_plays=[
                p for p in self.two_tile_plays if holds("".join(p.tiles), p.display, p.name)
            ],
            exact=list(filter(is_named, items)),
        )


def _two_tile_plays(
    formulas: Iterable[str], word_list: WordList, lexicon: Lexicon
) -> Iterator[TwoTilePlay]:
    """Yields each order of two listed atoms that the referee takes."""
    ruleset = Ruleset(variants=frozenset({Variant.IONS}), word_list=word_list)
    rows = (tiles_of(grammar.read(text).word) for text in formulas)
    for pair in sorted({tuple(row[::step]) for row in rows if len(row) == 2 for step in (1, -1)}):
        judgement = judge(from_tiles(pair), ruleset, lexicon, drawn=False)
        if judgement.ruling.valid:
            yield TwoTilePlay(
                tiles=list(pair),
                display=judgement.display,
                name=judgement.name or judgement.display,
                status=judgement.ruling.status,
                needs_ion_rules=bool(judgement.ruling.charge),
            )


@lru_cache(maxsize=2)  # it takes a second or two
def whole_list(word_list: WordList, lexicon: Lexicon) -> WordListBody:
    items, ions = listed_items(word_list, lexicon), IonBody.rows(word_list, lexicon)
    formulas = [*(item.formula for item in items), *(ion.formula for ion in ions)]
    return WordListBody(
        name=word_list,
        items=[ListedBody.of(item, word_list, lexicon) for item in items],
        ions=ions,
        two_tile_plays=list(_two_tile_plays(formulas, word_list, lexicon)),
    )


class OwnListRequest(Strict):
    text: Annotated[str, Field(max_length=10_000, examples=["NaCl, H20"])]
    """Formulas or names, parted by lines, tabs, commas, semicolons or spaces."""


class PastedBody(Message, frozen=True):
    text: str
    """The piece of the text, as it was pasted."""
    formula: str | None
    """What to put in `allowed` or `banned`. Null if the piece can't stand as it is."""
    name: str | None
    """The substance's name, if it has one and there is no `query`."""
    query: str | None
    """Why the teacher should look at this piece before it is taken. Null if it is plain."""
    suggestions: list[str]
    """Formulas that may have been meant, the likeliest first."""


class OwnListBody(Message, frozen=True):
    items: list[PastedBody]
    """Every piece of the text, in order. What comes twice is given once."""

    @classmethod
    def of(cls, pieces: Iterable[Pasted]) -> Self:
        return cls(
            items=[PastedBody.model_validate(piece, from_attributes=True) for piece in pieces]
        )
