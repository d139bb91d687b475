"""A search and a lookup of any text as JSON."""

from cache.local.layered import LayeredLexicon
from chem.core.formula import display
from molscrabble.errors import InputError
from molscrabble.lookup.choice import Choice, choose, not_a_formula
from molscrabble.lookup.search import Hit, search, similar_names
from molscrabble.schemas.search import SearchBody, SearchHit, TakenAs, TextBody
from molscrabble.schemas.verdicts import VerdictBody

_MOST_CHOICES = 12


def _hit_body(hit: Hit) -> SearchHit:
    found, entry = hit.candidate, hit.candidate.entry
    return {
        "name": found.name,
        "formula": found.written,
        "display": display(found.written, found.charge),
        "hill": found.formula.hill,
        "charge": found.charge,
        "species": found.species,
        "cid": entry.cid if entry else None,
        "cas": next(iter(entry.cas), None) if entry else None,
        "evidence": entry.evidence if entry else "unlisted",
        "match": hit.match,
        "lookup": found.lookup,
    }


def search_body(text: str, choice: Choice, limit: int, lexicon: LayeredLexicon) -> SearchBody:
    body: SearchBody = {"items": list(map(_hit_body, search(text, choice, limit, lexicon)))}
    if choice.meaning.note:
        body["note"] = choice.meaning.note
    return body


def _taken_as(choice: Choice) -> TakenAs:
    if choice.is_formula:
        return "formula"
    exact, choices, _, is_mixture, _ = choice.meaning
    return "mixture" if is_mixture else "name" if exact or choices else "unknown"


def text_body(
    text: str, choice: Choice, verdict: VerdictBody | None, lexicon: LayeredLexicon
) -> TextBody:
    text, meaning = text.strip(), choice.meaning
    hits, suggestions = [Hit(other, "partial") for other in meaning.choices], [*choice.readings]
    note = meaning.note if verdict else not_a_formula(text, choice)
    if _taken_as(choice) == "unknown":
        hits = search(text, choice, _MOST_CHOICES, lexicon)
        if all(hit.match == "similar" for hit in hits):  # a mixture's name is no hit: vinager
            similar = similar_names(text, lexicon)
            suggestions += [name for name in similar if not choose(name, lexicon).meaning.exact]
    elif verdict and (named := meaning.exact) and not (named.entry or verdict["name"]):
        note = f"“{text}” would be written {display(named.written, named.charge)}."
    return {
        "asked": text,
        "taken_as": _taken_as(choice),
        "note": note,
        "verdict": verdict,
        "choices": list(map(_hit_body, hits)),
        "suggestions": [] if choice.is_formula else suggestions,
    }


def sole_verdict(found: TextBody) -> VerdictBody:
    """The verdict, with the note as its notice. Raises InputError where there is only a list."""
    if verdict := found["verdict"]:
        if notice := f"{found['note']} {verdict.get('notice', '')}".strip():
            verdict["notice"] = notice
        return verdict
    choices, message = found["choices"][:6], found["note"]
    labels = [f"{hit['name']} ({hit['lookup']})" for hit in choices] + found["suggestions"]
    if labels:
        message += f" Try {', '.join(labels)}."
    code = {"name": "ambiguous_name", "mixture": "not_one_substance", "unknown": "unknown_name"}
    texts = [hit["lookup"] for hit in choices] + found["suggestions"]
    raise InputError(code[found["taken_as"]], message, suggestions=texts)
