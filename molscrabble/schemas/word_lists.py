"""A word list in full, and a teacher's own as it is pasted."""

from typing import Annotated

from pydantic import Field

from chem.verdicts.families import Section
from chem.verdicts.ruleset import WordList
from chem.verdicts.ruling import Status
from molscrabble.schemas.common import Body, Strict
from molscrabble.schemas.rules import IonBody


class ListedBody(Body):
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


class TwoTilePlay(Body):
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


class WordListBody(Body):
    name: WordList
    """The value to send as `word_list`."""
    items: list[ListedBody]
    """Every neutral substance that counts, once each."""
    ions: list[IonBody]
    """The list's ions, positive first. Alone they count only under Ion Rules."""
    two_tile_plays: list[TwoTilePlay]
    """Every pair of tiles that counts, in alphabetical order."""


class OwnListRequest(Strict):
    text: Annotated[str, Field(max_length=10_000, examples=["NaCl, H20"])]
    """Formulas or names, parted by lines, tabs, commas, semicolons or spaces."""


class PastedBody(Body):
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


class OwnListBody(Body):
    items: list[PastedBody]
    """Every piece of the text, in order. What comes twice is given once."""
