"""Requests for a search or for the meaning of any text, and their answers."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from chem.core.substance import Evidence
from molscrabble.schemas.common import Body, Strict
from molscrabble.schemas.verdicts import LookupQuery, VerdictBody

Match = Literal["exact", "partial", "similar"]
TakenAs = Literal["formula", "name", "mixture", "unknown"]


class SearchQuery(Strict):
    q: Annotated[str, Field(min_length=1, max_length=200)]
    """A name, part of one, a CAS number or a formula."""
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    """The most items to give."""


class TextQuery(LookupQuery):
    q: Annotated[str, Field(min_length=1, examples=["washing soda"])]
    """A formula, a name or a CAS number, of up to 1,000 characters."""


class SearchHit(Body):
    name: str
    """The substance's name."""
    formula: str
    """Its conventional spelling."""
    display: str
    """`formula` with Unicode subscripts and its charge."""
    hill: str
    """Its Hill formula."""
    charge: int
    """Its charge."""
    species: str
    """Its id, which picks it in a lookup."""
    cid: int | None
    """Its PubChem compound number."""
    cas: str | None
    """Its CAS number."""
    evidence: Evidence | Literal["unlisted"]
    """Why it is listed, or `unlisted` for a well-formed name that the lexicon lacks."""
    match: Match
    """`exact` only if the text is its own name. Any other item is for the user to choose."""
    lookup: str
    """The text that looks it up at /v1/formulas."""


class SearchBody(Body):
    items: list[SearchHit]
    """The substances found, best first."""
    note: NotRequired[str]
    """What there is to say of the name, such as that it stands for a mixture."""


class TextBody(Body):
    """What some text means: one substance with its verdict, or else a list to choose from."""

    asked: str
    """The text that was asked about."""
    taken_as: TakenAs
    """What it was taken for. A `mixture` may also be a family of substances."""
    note: str
    """What to tell the user about the text. It may be empty where there is a verdict."""
    verdict: VerdictBody | None
    """Null unless the text is a formula, or one substance's own name."""
    choices: list[SearchHit]
    """Other substances that it may mean, or a mixture's parts."""
    suggestions: list[str]
    """Other text to try: the formulas that a word could be, and names spelled like it."""
