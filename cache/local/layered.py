"""The shipped lexicon with the host's local cache laid over it."""

import hashlib
import logging
import threading
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from cache.local.database import CacheError, LocalCache
from cache.local.house import with_allowed
from cache.shipped.lexicon import PARSED_FORMULAS, ShippedLexicon
from cache.shipped.name_index import NameIndex
from cache.shipped.rows import write_row
from cache.shipped.words import words_of
from chem.core import grammar
from chem.core.formula import Composition
from chem.core.habits import Habits
from chem.core.ions import Ions
from chem.core.substance import Evidence, HouseRuling, Substance

_log = logging.getLogger(__name__)


class LayeredLexicon:
    """One version of the whole lexicon. A change to the local cache makes a new one."""

    def __init__(
        self, shipped: ShippedLexicon, local: LocalCache | None = None, digest: str = ""
    ) -> None:
        self._shipped, self._local, self.digest = shipped, local, digest
        self._rulings = local.house_rulings() if local else {}
        self._known: dict[str, list[Substance]] = {}
        for substance in local.known() if local else ():
            self._known.setdefault(substance.hill, []).append(substance)
        both = hashlib.sha256(f"{shipped.version}{digest}".encode()).hexdigest()[:8]
        self.version = both if digest else shipped.version
        self._merged = lru_cache(maxsize=PARSED_FORMULAS)(self._merge)

    def _merge(self, hill: str) -> tuple[Substance, ...]:
        entries = list(self._shipped.entries(hill))
        # A database's record never overturns a ruling of the curated files.
        if not any("curated" in entry.sources and not entry.charge for entry in entries):
            local = self._known.get(hill, [])
            entries = [e for e in entries if e.known or e.cid not in {new.cid for new in local}]
            entries += [new for new in local if new.cid not in {entry.cid for entry in entries}]
        if self._local and all(entry.charge for entry in entries):
            try:
                entries += self._local.records(hill)
            except CacheError as error:  # bare records change no ruling, only its wording
                _log.warning("%s", error)
        for ruling in self._rulings.get(hill, ()):
            if ruling.allowed:
                entries = with_allowed(entries, ruling, self.ions)
        return tuple(sorted(entries, key=lambda entry: (entry.charge != 0, not entry.known)))

    def entries(self, hill: str) -> tuple[Substance, ...]:
        return self._merged(hill) if self.digest else self._shipped.entries(hill)

    def house_ruling(self, hill: str, charge: int, word: str = "") -> HouseRuling | None:
        if hill not in self._rulings:
            return None
        rulings = [ruling for ruling in self._rulings[hill] if ruling.charge == charge]
        for ruling in rulings:
            if not ruling.allowed or word in grammar.layings(ruling.formula):
                return ruling
        # Another order of the atoms rests on the host's word only if the best-known isomer does.
        best = next((entry for entry in self.entries(hill) if entry.charge == charge), None)
        return next(iter(rulings), None) if best and best.evidence is Evidence.HOUSE else None

    @property
    def ions(self) -> Ions:
        return self._shipped.ions

    @property
    def habits(self) -> Habits:
        return self._shipped.habits

    def nearest(self, composition: Composition) -> Iterator[str]:
        return self._shipped.nearest(composition)

    def words(self) -> dict[str, list[str]]:
        changed = (entry for hill in (*self._known, *self._rulings) for entry in self.entries(hill))
        return self._shipped.words() | words_of(changed)

    @cached_property
    def _local_names(self) -> NameIndex:
        return NameIndex(write_row(entry) for known in self._known.values() for entry in known)

    @property
    def names(self) -> tuple[NameIndex, NameIndex]:
        """Returns the name indexes of the shipped entries and of the local ones."""
        return self._shipped.names, self._local_names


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
        """Returns the newest lexicon. If the cache is damaged, the last good one; see `fault`."""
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
