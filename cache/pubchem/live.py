"""Asks live PubChem about a formula, through pubchempy and requests-cache."""

import math
import sqlite3
import time
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import replace
from datetime import timedelta
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import pubchempy
import requests
from requests_cache import CachedSession

from cache.local.database import LocalCache
from cache.pubchem.admission import is_alike, needs_review, share_out, vet
from cache.pubchem.deadline import HangingUp, impatient, within
from cache.pubchem.measurements import has_measurement
from cache.pubchem.pacing import BUSY, Pace
from chem.core.substance import Evidence, Substance

_LOOKUP_PATIENCE = 2  # seconds that one lookup may spend in PubChem's pauses
_SYNC_PATIENCE = 120
_FOR_ASKING = 0.95  # of a lookup's time. The rest is to fall back on old replies, and to store
_MOST_CIDS = 400  # the lowest, which are the oldest and mostly the best known
_CIDS_AT_ONCE = 200
_MOST_WEIGHED = 3  # candidates checked for measurements, at one request each
_FAME = ("AnnotationTypeCount", "LiteratureCount", "PatentCount")
_PROPERTIES = ["Title", "IUPACName", "SMILES", *_FAME]
_DATA = {"IdentifierList", "PropertyTable", "Record"}
_NOT_FOUND = {"PUGREST.NotFound", "PUGVIEW.NotFound"}


class PubChemUnavailableError(Exception):
    """PubChem gave no usable answer. This says nothing about the formula."""


def _busy(seconds: float) -> PubChemUnavailableError:
    """Returns the error for a longer pause than the caller can wait."""
    wait = f"{math.ceil(seconds)} s" if seconds < 120 else f"{math.ceil(seconds / 60)} min"
    return PubChemUnavailableError(f"PubChem is busy, and won't be asked again for {wait}.")


def _is_answer(reply: requests.Response) -> bool:
    """Tells whether a reply is data or PubChem's own "not found". Only those are cached."""
    try:
        body = reply.json()
        if reply.status_code == 404:
            return body["Fault"]["Code"] in _NOT_FOUND
        return reply.status_code == 200 and not _DATA.isdisjoint(body.keys())
    except (ValueError, LookupError, TypeError, AttributeError):
        return False


class _Enquiry(HangingUp):
    """Sends the requests for one formula, within one deadline and the shared rate limit."""

    def __init__(self, address: str, store: Path, seconds: float, patient: bool) -> None:
        super().__init__()
        self._address, self._deadline = address, time.monotonic() + seconds
        self._spare, connection = seconds * (1 - _FOR_ASKING), impatient(self.left)
        self._pace, self._patient = Pace(store, connection), patient
        self._patience: float = _SYNC_PATIENCE if patient else _LOOKUP_PATIENCE
        self.session = CachedSession(
            store,
            allowable_methods=("GET", "POST"),
            allowable_codes=(200, 404),
            expire_after=timedelta(days=30),
            stale_if_error=True,
            filter_fn=_is_answer,
            factory=connection,
        )
        self.session.headers["User-Agent"] = "molscrabble"
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, self)

    def left(self) -> float:
        """Returns the seconds that are left of the lookup."""
        return max(0, self._deadline - time.monotonic())

    def _left_to_ask(self) -> float:
        return max(0.001, self.left() - self._spare)

    def _sit_out(self, pause: float) -> None:
        if self._patient:
            self._deadline += pause
        if pause > min(self._patience, self._left_to_ask()):
            raise _busy(pause)
        self._patience -= pause
        time.sleep(pause)

    def _await_turn(self) -> None:
        pause = self._pace.pause()
        while True:
            self._sit_out(pause)
            wait = self._pace.reserve(patience=self._left_to_ask() - 0.05)
            if wait is None:
                raise requests.Timeout("no turn came free in time")
            time.sleep(wait)
            if not (pause := self._pace.pause()):  # another worker may have been refused meanwhile
                return

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        """Waits for its turn, then sends. requests-cache calls this only on a miss."""
        while True:
            self._await_turn()
            options["timeout"] = self._left_to_ask()
            reply = within(self._left_to_ask, partial(super().send, request, **options))
            self._pace.heed(reply.status_code, reply.headers)
            if reply.status_code not in BUSY:
                within(self._left_to_ask, partial(getattr, reply, "content"))  # reads the body
                return reply
            reply.close()
            if not self._patient:
                raise _busy(self._pace.pause())

    def fetch(self, path: str, form: bytes | None = None) -> requests.Response | None:
        """Returns the reply, or None where PubChem itself says that there is nothing."""
        kind = {"Content-Type": "application/x-www-form-urlencoded"} if form else {}
        method = "POST" if form else "GET"
        url = self._address + path
        reply = self.session.request(method, url, data=form, headers=kind, allow_redirects=False)
        if not _is_answer(reply):
            raise PubChemUnavailableError(
                f"PubChem gave no usable answer (HTTP {reply.status_code})."
            )
        return reply if reply.status_code == 200 else None


_enquiry: ContextVar[_Enquiry] = ContextVar("enquiry")


def _urlopen(url: str, data: bytes | None = None, **_: object) -> BytesIO:
    """Sends pubchempy's request through the current enquiry's session."""
    reply = _enquiry.get().fetch("/rest/pug" + url.removeprefix(pubchempy.API_BASE), data)
    if reply is None:
        raise PubChemUnavailableError("PubChem listed compounds that it then did not find.")
    return BytesIO(reply.content)


# pubchempy has no public way to take a session, and so a cache, a timeout or a rate limit.
pubchempy.urlopen = _urlopen


def _fame(row: Mapping[str, Any]) -> int:
    """Returns a number that sorts by annotations, then by articles, then by patents."""
    annotations, articles, patents = (min(int(row.get(key, 0)), 10**7 - 1) for key in _FAME)
    return (min(annotations, 999) * 10**7 + articles) * 10**7 + patents


def _candidates(enquiry: _Enquiry, hill: str) -> list[tuple[Substance, int]]:
    # pubchempy's own formula search takes a deprecated route and polls without end.
    reply = enquiry.fetch(f"/rest/pug/compound/fastformula/{hill}/cids/JSON")
    cids = sorted(filter(None, map(int, reply.json()["IdentifierList"]["CID"]))) if reply else []
    found = []
    for start in range(0, min(len(cids), _MOST_CIDS), _CIDS_AT_ONCE):
        for row in pubchempy.get_properties(_PROPERTIES, cids[start : start + _CIDS_AT_ONCE]):
            if not enquiry.left():
                raise requests.Timeout("the records took too long to check")
            names = [row.get(key, "") for key in ("Title", "IUPACName")]
            if entry := vet(hill, row.get("SMILES", ""), names, int(row["CID"])):
                found.append((entry, _fame(row)))
    return sorted(found, key=lambda candidate: -candidate[1])[:_MOST_WEIGHED]


def _weighed(enquiry: _Enquiry, entry: Substance) -> Substance:
    """Marks the entry as isolated if it may be known, and PubChem has a measurement of it."""
    if needs_review(entry) or entry.name == entry.formula:  # the build takes nothing nameless
        return entry
    path = f"/rest/pug_view/data/compound/{entry.cid}/JSON?heading=Experimental+Properties"
    reply = enquiry.fetch(path)
    if reply is None or not has_measurement(reply.json()["Record"]):
        return entry
    return replace(entry, evidence=Evidence.ISOLATED, sources=(*entry.sources, "pubchem_measured"))


def _shelf(enquiry: _Enquiry, hill: str) -> list[tuple[Substance, int]]:
    """Returns a formula's entries with their fame: the known first, and no substance twice."""
    candidates = _candidates(enquiry, hill)
    shelf: list[Substance] = []
    for entry in sorted((_weighed(enquiry, e) for e, _ in candidates), key=lambda e: not e.known):
        if not any(is_alike(kept, entry) for kept in shelf):
            shelf.append(entry)
    fame = {entry.cid: fame for entry, fame in candidates}
    return [(entry, fame[entry.cid]) for entry in share_out(shelf)] if shelf else []


def ask_pubchem(
    hill: str, address: str, local: LocalCache, seconds: float, patient: bool = False
) -> list[Substance]:
    """Stores and returns a formula's best-known neutral records, or raises on an outage.

    It all takes `seconds` at most. A `patient` caller sits out longer pauses on top of that, and
    asks again when refused.
    """
    try:
        store = local.path.with_name("pubchem.sqlite3")
        enquiry = _Enquiry(address.rstrip("/"), store, seconds, patient)
        _enquiry.set(enquiry)
        with enquiry.session:
            found = _shelf(enquiry, hill)
        if found:
            within(enquiry.left, partial(local.add, found))  # an import may be holding the file
    except requests.Timeout as error:
        raise PubChemUnavailableError("PubChem did not answer in time.") from error
    except requests.RequestException as error:
        raise PubChemUnavailableError("PubChem could not be reached.") from error
    except (sqlite3.Error, OSError) as error:
        raise PubChemUnavailableError(f"The cache of PubChem's replies failed: {error}.") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise PubChemUnavailableError("PubChem's answer had an unexpected form.") from error
    return [entry for entry, _ in found]
