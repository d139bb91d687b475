"""A word list in full."""

from chem.verdicts.families import Section
from chem.verdicts.ruleset import WordList
from chem.verdicts.ruling import Status
from molscrabble.schemas.common import Body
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
