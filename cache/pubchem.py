"""Asks live PubChem about a formula, through pubchempy and requests-cache."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from typing import Any

import pubchempy
import requests
from requests.adapters import HTTPAdapter
from requests_cache import CachedSession

from cache.local import LocalCache
from cache.names import is_name, tidy_name
from cache.records import entry_for, sound_structure, with_condensed
from chem.substance import Evidence, Substance

_SPACING = 0.25  # seconds between requests, for all workers together; PubChem allows 5 a second
_MOST_CIDS = 400  # the lowest, which are the oldest and mostly the best known
_CIDS_AT_ONCE = 200
_MOST_WEIGHED = 3  # each costs a request
_FAME = ("AnnotationTypeCount", "LiteratureCount", "PatentCount")
_PROPERTIES = ["Title", "IUPACName", "SMILES", *_FAME]
_MEASUREMENTS = {"Melting Point", "Boiling Point", "Density"}
_NOT_FOUND = {"PUGREST.NotFound", "PUGVIEW.NotFound"}


class PubChemUnavailableError(Exception):
    """PubChem gave no usable answer. This says nothing about the formula."""


def _is_answer(reply: requests.Response) -> bool:
    """Only these are cached: data, or PubChem's own "not found", never a proxy's page."""
    try:
        body = reply.json()
        if reply.status_code == 404:
            return body["Fault"]["Code"] in _NOT_FOUND
        return reply.status_code == 200 and bool(
            {"IdentifierList", "PropertyTable", "Record"} & body.keys()
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        return False


class _Enquiry(HTTPAdapter):
    """All the requests for one formula, under one deadline and the shared rate."""

    def __init__(self, address: str, local: LocalCache, seconds: float) -> None:
        super().__init__()
        self._address, self._local, self._deadline = address, local, time.monotonic() + seconds
        self.session = CachedSession(
            local.path.with_name("pubchem.sqlite3"),
            allowable_methods=("GET", "POST"),
            allowable_codes=(200, 404),
            expire_after=timedelta(days=30),
            stale_if_error=True,
            filter_fn=_is_answer,
            wal=True,
        )
        self.session.headers["User-Agent"] = "molscrabble"
        self.session.mount(address, self)

    def _left(self) -> float:
        return max(0.001, self._deadline - time.monotonic())

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        """Runs only on a cache miss."""
        wait = self._local.reserve_turn(_SPACING, patience=self._left() - 0.05)
        if wait is None:
            raise requests.Timeout("no turn came free in time")
        time.sleep(wait)
        options["timeout"] = self._left()
        return super().send(request, **options)

    def fetch(self, path: str, form: bytes | None = None) -> requests.Response | None:
        """The reply, or None where PubChem itself says that there is nothing."""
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
    reply = _enquiry.get().fetch("/rest/pug" + url.removeprefix(pubchempy.API_BASE), data)
    if reply is None:
        raise PubChemUnavailableError("PubChem listed compounds that it then did not find.")
    return BytesIO(reply.content)


# pubchempy calls urllib directly, with no cache, timeout or rate limit, and reads any 404 as
# "no such compound". This is the one seam at which it can be given all four.
pubchempy.urlopen = _urlopen


def _headings(section: Mapping[str, Any]) -> Iterator[str]:
    for inner in section.get("Section", ()):
        if inner.get("Information"):
            yield inner.get("TOCHeading", "")
        yield from _headings(inner)


def _fame(row: Mapping[str, Any]) -> int:
    """The three counts as one number that sorts as they would in turn."""
    annotations, articles, patents = (min(int(row.get(key, 0)), 10**7 - 1) for key in _FAME)
    return (min(annotations, 999) * 10**7 + articles) * 10**7 + patents


def _candidates(enquiry: _Enquiry, hill: str) -> list[tuple[Substance, int]]:
    # pubchempy's own formula search takes a deprecated route and polls without end.
    reply = enquiry.fetch(f"/rest/pug/compound/fastformula/{hill}/cids/JSON")
    cids = sorted(filter(None, map(int, reply.json()["IdentifierList"]["CID"]))) if reply else []
    found = []
    for start in range(0, min(len(cids), _MOST_CIDS), _CIDS_AT_ONCE):
        for row in pubchempy.get_properties(_PROPERTIES, cids[start : start + _CIDS_AT_ONCE]):
            if smiles := sound_structure(row.get("SMILES", "")):
                names = [tidy_name(row.get(key, "")) for key in ("Title", "IUPACName")]
                name = next(filter(is_name, names), "")
                entry = entry_for(smiles, name, Evidence.RECORDED, int(row["CID"]))
                if entry.hill == hill:
                    found.append((entry, _fame(row)))
    return sorted(found, key=lambda candidate: -candidate[1])[:_MOST_WEIGHED]


def _weighed(enquiry: _Enquiry, entry: Substance) -> Substance:
    """A record shows only that someone drew it. A measurement shows that someone had it."""
    path = f"/rest/pug_view/data/compound/{entry.cid}/JSON?heading=Experimental+Properties"
    reply = enquiry.fetch(path)
    if reply is None or _MEASUREMENTS.isdisjoint(_headings(reply.json()["Record"])):
        return entry
    sources = (*entry.sources, "pubchem_measured")
    return with_condensed(replace(entry, evidence=Evidence.ISOLATED, sources=sources))


def ask_pubchem(hill: str, address: str, local: LocalCache, seconds: float) -> list[Substance]:
    """Stores and returns the best neutral records. An outage raises, and stores nothing."""
    try:
        enquiry = _Enquiry(address.rstrip("/"), local, seconds)
        _enquiry.set(enquiry)
        with enquiry.session:
            found = [(_weighed(enquiry, entry), fame) for entry, fame in _candidates(enquiry, hill)]
    except requests.Timeout as error:
        raise PubChemUnavailableError("PubChem did not answer in time.") from error
    except requests.RequestException as error:
        raise PubChemUnavailableError("PubChem could not be reached.") from error
    except (sqlite3.Error, OSError) as error:
        raise PubChemUnavailableError(f"The cache of PubChem's replies failed: {error}.") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise PubChemUnavailableError("PubChem's answer had an unexpected form.") from error
    if found:
        local.add(found)
    return [entry for entry, _ in found]
