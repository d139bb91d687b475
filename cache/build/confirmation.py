"""Compares the entries with the outside lists of minerals, condensed phases and solutes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cache.build.phases import ListedPhase
from cache.curated import read_curated
from cache.shipped.salts import ion_table
from chem.core import grammar
from chem.core.substance import Evidence, Kind, Substance
from chem.naming.folding import fold
from chem.naming.reader import read_name

Shelves = dict[str, list[Substance]]  # by Hill formula, best known first


def _listed(phase: ListedPhase, shelf: list[Substance]) -> Substance | None:
    """Returns the entry that a list means. Among isomers, the order of its atoms must tell."""
    evidence = Evidence.SOLUTION if phase.dissolved else Evidence.ISOLATED
    peers = [entry for entry in shelf if entry.charge == phase.formula.charge and entry.known]
    fitting = [entry for entry in peers if entry.evidence is evidence]
    spelled = [entry for entry in fitting if phase.formula.word in entry.words]
    plain = [entry for entry in fitting if not entry.organic or entry.kind is not Kind.MOLECULAR]
    return next(iter(spelled or (plain if len(peers) == 1 else [])), None)


def _credit(shelf: list[Substance], entry: Substance, source: str) -> None:
    if source not in entry.sources:
        shelf[shelf.index(entry)] = replace(entry, sources=(*entry.sources, source))


def confirm(shelves: Shelves, phases: Iterable[ListedPhase], handbook_names: Iterable[str]) -> None:
    """Adds each list to the sources of the known entries that it holds.

    A name confirms only a hydrate, since the handbook may list that under the dry salt's number.
    Other names leave the ratio open, as carbon nitride does, and confirm through their numbers.
    """
    measured = {
        (fold(name), grammar.read(named.formula).hill)
        for name in handbook_names
        if name.endswith("hydrate")
        for named in read_name(name, ion_table())
    }
    for shelf in shelves.values():
        for entry in [e for e in shelf if e.known and not e.charge and "curated" in e.sources]:
            if (fold(entry.name), entry.hill) in measured:
                _credit(shelf, entry, "crc")
    for phase in phases:
        shelf = shelves.get(phase.formula.hill, [])
        if listed := _listed(phase, shelf):
            _credit(shelf, listed, phase.source)


def unanswered(shelves: Shelves, phases: Iterable[ListedPhase]) -> Iterator[str]:
    """Yields a fault for each listed solid or liquid that is not either isolated or declined."""
    open_cases = {
        phase.formula.hill: phase
        for phase in phases
        if not phase.dissolved
        and all(e.evidence is not Evidence.ISOLATED for e in shelves.get(phase.formula.hill, []))
    }
    for row in read_curated("declined.tsv"):
        for text in row["formulas"].split():
            if not open_cases.pop(grammar.read(text).hill, None):
                yield f"{text} of declined.tsv is isolated, in no list, or declined twice"
    for phase in open_cases.values():
        yield f"{phase.formula.typed} ({phase.label}) of {phase.source} is in no curated file"
