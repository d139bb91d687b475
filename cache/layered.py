"""The shipped lexicon with the host's local cache laid over it."""

import logging
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from cache.local import CacheError, LocalCache
from cache.rows import write_row
from cache.search import NameIndex, fold
from cache.shipped import ShippedLexicon, content_version
from chem import notation
from chem.formula import Composition, hill_terms
from chem.spelling import spelled
from chem.substance import Evidence, HouseRuling, Substance

_log = logging.getLogger(__name__)


def _allowed(entries: list[Substance], hill: str, ruling: HouseRuling) -> list[Substance]:
    """The entries once the host has allowed a spelling."""
    formula = notation.read(ruling.formula)
    same = [entry for entry in entries if entry.charge == ruling.charge]
    match = spelled(formula, same)
    old = match[0] if match else next(iter(same), None)
    if old and old.known:
        new = replace(old, spellings=(*old.spellings, ruling.formula))
    elif old:
        sources = (*old.sources, "house")
        new = replace(
            old, formula=ruling.formula, evidence=Evidence.HOUSE, sources=sources, note=""
        )
    else:
        text = ruling.formula
        new = Substance(hill, text, text, Evidence.HOUSE, ruling.charge, sources=("house",))
    return [new if entry is old else entry for entry in entries] + [new] * (old is None)


class LayeredLexicon:
    """One version of the whole lexicon. It never changes; a change makes another."""

    def __init__(
        self, shipped: ShippedLexicon, local: LocalCache | None = None, digest: str = ""
    ) -> None:
        self._shipped, self._local, self.digest = shipped, local, digest
        self._rulings = local.house_rulings() if local else {}
        self._known: dict[str, list[Substance]] = {}
        for substance in local.known() if local else ():
            self._known.setdefault(substance.hill, []).append(substance)
        self.version = (
            content_version(f"{shipped.version}{digest}".encode()) if digest else shipped.version
        )
        self._merged = lru_cache(maxsize=8192)(self._merge)

    def _merge(self, hill: str) -> tuple[Substance, ...]:
        entries = list(self._shipped.entries(hill))
        # What the curated tables rule on, a database's record does not overturn.
        if not any("curated" in entry.sources and not entry.charge for entry in entries):
            local = self._known.get(hill, [])
            entries = [e for e in entries if e.known or e.cid not in {new.cid for new in local}]
            entries += [new for new in local if new.cid not in {entry.cid for entry in entries}]
        if self._local and all(entry.charge for entry in entries):
            try:
                entries += self._local.records(hill)
            except CacheError as error:  # bare records change no ruling, only its wording
                _log.warning("%s", error)
        for (ruled, _), ruling in self._rulings.items():
            if ruled == hill and ruling.allowed:
                entries = _allowed(entries, hill, ruling)
        return tuple(sorted(entries, key=lambda entry: (entry.charge != 0, not entry.known)))

    def entries(self, hill: str) -> tuple[Substance, ...]:
        return self._merged(hill) if self.digest else self._shipped.entries(hill)

    def house_ruling(self, hill: str, charge: int) -> HouseRuling | None:
        return self._rulings.get((hill, charge))

    def nearest(self, composition: Composition) -> Iterator[str]:
        return self._shipped.nearest(composition)

    def playable(self, longest: int) -> Iterator[str]:
        added = (*self._known, *(hill for hill, _ in self._rulings))
        short = (hill for hill in added if sum(count for _, count in hill_terms(hill)) <= longest)
        return iter(dict.fromkeys((*self._shipped.playable(longest), *short)))

    @cached_property
    def _local_names(self) -> NameIndex:
        return NameIndex(write_row(entry) for known in self._known.values() for entry in known)

    def search(self, query: str, limit: int) -> list[Substance]:
        found = [*self._shipped.names.search(query, limit), *self._local_names.search(query, limit)]
        found.sort(key=lambda entry: fold(entry.name) != fold(query) or not entry.known)
        return found[:limit]


class Lexicons:
    """Hands out the current lexicon, and follows what other processes write to the cache."""

    def __init__(self, data_dir: Path, shipped: ShippedLexicon | None = None) -> None:
        self.shipped = shipped or ShippedLexicon()
        self.local = LocalCache(data_dir)
        self.fault: CacheError | None = None
        self._current = LayeredLexicon(self.shipped)
        self._seen: object = None
        self._lock = threading.Lock()

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self.local.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def current(self) -> LayeredLexicon:
        """While the cache is damaged, this stays the last good version and `fault` says why."""
        stamp = self._stamp()
        if not stamp and not self._current.digest:
            self.fault = None
            return self._current
        with self._lock:
            if stamp != self._seen:  # the file itself was replaced or overwritten
                self.local.reopen()
                self._seen = stamp
            try:
                digest = self.local.digest()
                if digest != self._current.digest:
                    self._current = LayeredLexicon(self.shipped, self.local, digest)
                self.fault = None
            except CacheError as error:
                if self.fault is None:
                    _log.error("%s", error)
                self.fault, self._seen = error, None
            return self._current
