"""Requests for a search or for the meaning of any text, and their answers."""

from typing import Annotated, Literal, Self

from pydantic import Field

from cache.local.layered import LayeredLexicon
from chem.core.formula import display
from chem.core.substance import Evidence
from molscrabble.errors import InputError
from molscrabble.lookup.choice import Choice, choose, not_a_formula
from molscrabble.lookup.hits import Hit, Match, search, similar_names
from molscrabble.messages.common import Message, Omissible, Strict
from molscrabble.messages.verdicts import LookupQuery, Verdict

TakenAs = Literal["formula", "name", "mixture", "unknown"]

_MOST_CHOICES = 12


class SearchQuery(Strict):
    q: Annotated[str, Field(min_length=1, max_length=200)]
    """A name, part of one, a CAS number or a formula."""
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    """The most items to give."""


class TextQuery(LookupQuery):
    q: Annotated[str, Field(min_length=1, examples=["washing soda"])]
    """A formula, a name or a CAS number, of up to 1,000 characters."""


class SearchHit(Message, frozen=True):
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

    @classmethod
    def of(cls, hit: Hit) -> Self:
        found, entry = hit.candidate, hit.candidate.entry
        return cls(
            name=found.name,
            formula=found.written,
            display=display(found.written, found.charge),
            hill=found.formula.hill,
            charge=found.charge,
            species=found.species,
            cid=entry.cid if entry else None,
            cas=next(iter(entry.cas), None) if entry else None,
            evidence=entry.evidence if entry else "unlisted",
            match=hit.match,
            lookup=found.lookup,
        )


class SearchBody(Message, frozen=True):
    items: list[SearchHit]
    """The substances found, best first."""
    note: Omissible[str] = None
    """What there is to say of the name, such as that it stands for a mixture."""

    @classmethod
    def of(cls, query: SearchQuery, lexicon: LayeredLexicon) -> Self:
        choice = choose(query.q, lexicon)
        hits = search(query.q, choice, query.limit, lexicon)
        return cls(items=list(map(SearchHit.of, hits)), note=choice.meaning.note or None)


def _taken_as(choice: Choice) -> TakenAs:
    if choice.is_formula:
        return "formula"
    exact, choices, _, is_mixture, _ = choice.meaning
    return "mixture" if is_mixture else "name" if exact or choices else "unknown"


class Lookup(Message, frozen=True):
    """What some text means: one substance with its verdict, or else a list to choose from."""

    asked: str
    """The text that was asked about."""
    taken_as: TakenAs
    """What it was taken for. A `mixture` may also be a family of substances."""
    note: str
    """What to tell the user about the text. It may be empty where there is a verdict."""
    verdict: Verdict | None
    """Null unless the text is a formula, or one substance's own name."""
    choices: list[SearchHit]
    """Other substances that it may mean, or a mixture's parts."""
    suggestions: list[str]
    """Other text to try: the formulas that a word could be, and names spelled like it."""

    @classmethod
    def of(
        cls, text: str, choice: Choice, verdict: Verdict | None, lexicon: LayeredLexicon
    ) -> Self:
        text, meaning, taken_as = text.strip(), choice.meaning, _taken_as(choice)
        hits, suggestions = [Hit(other, "partial") for other in meaning.choices], [*choice.readings]
        note = not_a_formula(text, choice) if verdict is None else meaning.note
        if taken_as == "unknown":
            hits = search(text, choice, _MOST_CHOICES, lexicon)
            if all(hit.match == "similar" for hit in hits):  # a mixture's name is no hit: vinager
                similar = similar_names(text, lexicon)
                suggestions += [name for name in similar if not choose(name, lexicon).meaning.exact]
        elif verdict is not None and (named := meaning.exact) and not (named.entry or verdict.name):
            note = f"“{text}” would be written {display(named.written, named.charge)}."
        return cls(
            asked=text,
            taken_as=taken_as,
            note=note,
            verdict=verdict,
            choices=list(map(SearchHit.of, hits)),
            suggestions=[] if choice.is_formula else suggestions,
        )

    def __bool__(self) -> bool:
        """False if the text is unknown, or means a formula that is rejected."""
        return self.taken_as != "unknown" if self.verdict is None else self.verdict.valid

    @property
    def tiles(self) -> list[str] | None:
        """The tiles that spell the verdict's formula, or None without one."""
        return None if self.verdict is None else self.verdict.tiles


def sole_verdict(found: Lookup) -> Verdict:
    """Returns the verdict, with the note as its notice. Raises InputError if there is none."""
    if found.verdict is not None:
        notice = f"{found.note} {found.verdict.notice or ''}".strip()
        return found.verdict.model_copy(update={"notice": notice or None})
    choices, message = found.choices[:6], found.note
    labels = [f"{hit.name} ({hit.lookup})" for hit in choices] + found.suggestions
    if labels:
        message += f" Try {', '.join(labels)}."
    code = {"name": "ambiguous_name", "mixture": "not_one_substance", "unknown": "unknown_name"}
    texts = [hit.lookup for hit in choices] + found.suggestions
    raise InputError(code[found.taken_as], message, suggestions=texts)
