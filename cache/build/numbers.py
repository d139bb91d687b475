"""Decides which composition each CAS number stands for, and gives entries their numbers.

A record's formula is often wrong for an inorganic solid, so it is weighed against other readings.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from cache.build import sources
from cache.build.sources import Record
from cache.curated import read_curated
from cache.shipped.salts import ion_table
from chem.core import grammar
from chem.core.formula import charge_suffix, hill_terms, tiles_of
from chem.core.registry import has_check_digit
from chem.core.substance import Substance
from chem.naming.folding import fold
from chem.naming.reader import read_name

MOST_NUMBERS = 10_000  # that CAS lets a free product publish without a licence

# What a reading is worth. The heaviest composition wins, and a tie leaves the number unplaced.
_IN_TITLE = 3  # iron oxide (Fe3O4)
_FIRM = 2  # a table's formula, a name that fixes the ratio, a record of a curated composition
_LOOSE = 1  # any other record, and a name that is only the title of a curated entry

_BRACKETED = re.compile(r"(?P<name>.+?)(?: \((?P<remark>\S+|[^()]+)\))?")
_HYDROGEN_OR_CHARGE = re.compile(r"H(?![a-z])\d*|[+-]\d*$")
_HYDRATE = re.compile(r" \w*hydrate$")


def is_valid(number: str) -> bool:
    """Tells whether this has the form of a CAS number, and the right check digit."""
    has_form = re.fullmatch(r"[1-9][0-9]{1,6}-[0-9]{2}-[0-9]", number)
    return bool(has_form) and has_check_digit(number)


def make_up(entry: Substance) -> str:
    """Returns the entry's atoms and charge, as the records write them: O4S-2."""
    return entry.hill + charge_suffix(entry.charge)[::-1]


def _stated(text: str) -> str | None:
    """Returns the text's Hill formula, the text itself for an ion or isotope, or else None."""
    try:
        formula = grammar.read(text) if text[:1].isupper() or text[:1] == "(" else None
    except grammar.FormulaError:
        return None
    return formula and (text if formula.isotopes or formula.charge else formula.hill)


def _parted(title: str) -> tuple[str, str | None]:
    """Returns a title without its bracketed remark, and the remark's composition, if any."""
    found = _BRACKETED.fullmatch(title)
    if not found or not (remark := found["remark"]):
        return title, None
    return found["name"], _stated(remark) if len(remark) > 2 and remark.strip("IV,") else None


def _may_have_isomers(entry: Substance) -> bool:
    elements = dict(hill_terms(entry.hill))
    return "C" in elements and ("H" in elements or "N" in elements)


def _is_heap(record: Record) -> bool:
    """Tells whether the record only lists its parts once each, which stands for any ratio."""
    pieces = [piece for piece in record.smiles.split(".") if piece != "O"]
    is_salt = all(re.search(r"[+-]\d?\]", piece) for piece in pieces)
    return 1 < len(pieces) == len(set(pieces)) and not is_salt


class Register:
    """What the sources say of each CAS number."""

    def __init__(self, records: Iterable[Record], curated: Iterable[Substance]) -> None:
        self._records = {record.cas: record for record in records}
        self._titled: dict[str, set[str]] = defaultdict(set)
        for entry in curated:
            if entry.known and not entry.charge:
                self._titled[fold(entry.name)].add(entry.hill)
        self._curated = set().union(*self._titled.values())
        self._listings = sources.listings()
        self._names = {number: _parted(name)[0] for number, name in sources.named_numbers()}
        self._names |= dict(sources.element_numbers())
        self._ruled = {row["cas"]: row for row in read_curated("numbers.tsv")}
        self._published = {*sources.published_numbers(self._records.values()), *self._ruled}

        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for number, hill, weight in self._readings():
            if hill:
                votes[number][hill] += weight
        self._read_twice = {*votes, *self._ruled}
        self._make_ups = {n: r.hill for n, r in self._records.items()}
        self._make_ups |= {number: self._winner(number, votes[number]) for number in votes}
        self._make_ups |= {n: _stated(row["formula"]) or "" for n, row in self._ruled.items()}
        self._by_make_up: dict[str, list[str]] = defaultdict(list)
        for number in sorted(self._read_twice):
            self._by_make_up[self._make_ups[number]].append(number)
        doubted = (r for r in self._records.values() if self._make_ups[r.cas] != r.hill)
        self._doubted = {record.cid: record for record in doubted if record.cid}

    def _read(self, name: str) -> tuple[str | None, int]:
        by_rule = {grammar.read(named.formula).hill for named in read_name(name, ion_table())}
        hills = by_rule if len(by_rule) == 1 else self._titled.get(fold(name), set())
        is_firm = len(by_rule) == 1 or bool(_HYDRATE.search(name))
        return (min(hills) if len(hills) == 1 else None), (_FIRM if is_firm else _LOOSE)

    def _readings(self) -> Iterator[tuple[str, str | None, int]]:
        """Yields a number, a composition and a weight, from all but the records' formulas."""
        for number, text in sources.formula_numbers():
            yield number, _stated(text), _FIRM
        for number, record in self._records.items():
            if record.restricted:  # only these titles have kept their capitals
                yield number, _parted(record.names[0])[1], _IN_TITLE
        for number, name in sources.element_numbers():
            yield number, self._read(name)[0], _FIRM
        inorganic = dict(sources.inorganic_handbook())
        for number, title in sources.named_numbers():
            (name, stated), known = _parted(title), self._records.get(number)
            if stated and number in inorganic:
                yield number, stated, _IN_TITLE
            elif not known:
                if not _HYDRATE.search(name):
                    yield number, *self._read(name)
            elif number in inorganic:
                # The handbook often lists a hydrate under the number of the dry salt.
                is_wet = "O" in known.smiles.split(".")
                yield number, *self._read(name if is_wet else _HYDRATE.sub("", name))

    def _winner(self, number: str, votes: Counter[str]) -> str:
        if record := self._records.get(number):
            # Hydrogens and charges are often added to a solid's record, or lost from it.
            heavy = {_HYDROGEN_OR_CHARGE.sub("", hill): hill for hill in votes}
            alike = heavy.get(_HYDROGEN_OR_CHARGE.sub("", record.hill))
            if record.hill in self._curated:
                votes[record.hill] += _FIRM
            else:
                votes[record.hill if record.hill in votes else alike or record.hill] += _LOOSE
        (best, weight), *others = votes.most_common(2)
        return "" if others and others[0][1] == weight else best

    def vetted(self, record: Record) -> Record:
        """Returns the record, without its listings if its number is another composition's."""
        fits = self._make_ups[record.cas] == record.hill
        return record if fits else replace(record, listings=())

    def vouches_for(self, record: Record) -> bool:
        """Tells whether an inorganic record's number surely belongs to its formula."""
        if record.cas in self._read_twice:
            return self._make_ups[record.cas] == record.hill
        # The record of an element may bear the number of any of its isotopes.
        return not _is_heap(record) and not re.fullmatch("[A-Z][a-z]?", record.hill)

    def _bears_name(self, number: str, entry: Substance) -> bool:
        name = self._names.get(number, "")
        names = (name, *(named.name for named in read_name(name, ion_table())))
        return fold(entry.name) in map(fold, names)

    def _owner(self, number: str, shelf: list[Substance]) -> Substance | None:
        """Returns the one entry, among isomers, that the number belongs to, or None."""
        peers = [entry for entry in shelf if make_up(entry) == self._make_ups.get(number)]
        if name := self._ruled.get(number, {}).get("name"):
            return next((entry for entry in peers if entry.name == name), None)
        holders = [entry for entry in peers if number in entry.cas]
        curated = (entry for entry in holders or peers if "curated" in entry.sources)
        named = [entry for entry in curated if self._bears_name(number, entry)]
        alone = peers if len(peers) == 1 and not _may_have_isomers(peers[0]) else []
        return next(iter(named or holders or alone), None)

    def _ordered(self, numbers: list[str], entry: Substance) -> list[str]:
        """Returns the numbers in order: ours, then one that the handbook gives this name."""
        ruled = [number for number in self._ruled if number in numbers]
        others = [number for number in numbers if number not in ruled]
        if entry.organic:
            # The later numbers came with records of open stereochemistry, so may be an isomer's.
            has_first = set(entry.cas[:1]) <= set(numbers)
            return [*ruled, *others] if has_first else ruled
        others.sort(key=lambda n: (not self._bears_name(n, entry), n not in self._read_twice))
        return [*ruled, *others]

    def _cid(self, entry: Substance, numbers: list[str]) -> int | None:
        """Returns the entry's CID, unless its record's number may be another composition's.

        Then it is that of a sound record. Without one, it stays only if the sources are tied.
        """
        if not (doubted := self._doubted.get(entry.cid or 0)):
            return entry.cid
        own = (self._records[number] for number in numbers if number in self._records)
        sound = (r.cid for r in own if r.cid and r.hill == doubted.hill)
        return next(sound, None if self._make_ups[doubted.cas] else entry.cid)

    def numbered(self, shelf: list[Substance]) -> list[Substance]:
        """Returns one formula's entries, each with its published numbers and their listings."""
        offered = (n for e in shelf for n in (*e.cas, *self._by_make_up.get(make_up(e), ())))
        owners = {number: self._owner(number, shelf) for number in offered}
        finished = []
        for entry in shelf:
            own = [n for n in dict.fromkeys((*entry.cas, *owners)) if owners[n] is entry]
            listed = [s for n in own if entry.known for s in self._listings.get(n, ())]
            cas = self._ordered([n for n in own if n in self._published], entry)
            cited = dict.fromkeys((*entry.sources, *listed))
            cid = self._cid(entry, cas)
            finished.append(replace(entry, cid=cid, cas=tuple(cas), sources=tuple(cited)))
        return finished

    def unplaced(self, entries: Iterable[Substance]) -> Iterator[str]:
        """Yields a fault for each row of numbers.tsv whose formula fits no entry."""
        placed = {number for entry in entries for number in entry.cas}
        for number, row in self._ruled.items():
            if row["formula"] and number not in placed:
                yield f"{number} of numbers.tsv fits no entry"


def misnumbered(entries: Iterable[Substance]) -> Iterator[str]:
    """Yields a fault for each number that has a wrong check digit, or is on two entries."""
    bearers: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        for number in entry.cas:
            bearers[number].append(f"{entry.formula} ({entry.name})")
    for number, names in bearers.items():
        if not is_valid(number):
            yield f"{number} of {names[0]} is no valid CAS number"
        if len(names) > 1:
            yield f"{number} is on {' and '.join(names)}"


def within_terms(entries: list[Substance]) -> list[Substance]:
    """Returns the entries with only as many numbers as may be published, on the best known."""

    def obscurity(entry: Substance) -> tuple[bool, bool, bool, int, int]:
        is_curated, atoms = "curated" in entry.sources, len(tiles_of(entry.hill_word))
        return not entry.common, not is_curated, not entry.known, -len(entry.sources), atoms

    ranked = sorted(entries, key=obscurity)
    totals = accumulate(len(entry.cas) for entry in ranked)
    kept = {entry for entry, total in zip(ranked, totals, strict=True) if total <= MOST_NUMBERS}
    return [entry if entry in kept else replace(entry, cas=()) for entry in entries]
