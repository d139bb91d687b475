"""Sets up the referee's answers from the host's settings."""

from functools import partial

from cache.local.database import CacheError, LocalCache
from cache.local.layered import Lexicons
from molscrabble.answers import Answers
from molscrabble.messages.verdicts import PubChemOutcome
from molscrabble.tile_sets import TileSets
from service.settings import Settings


def consult_pubchem(
    settings: Settings, local: LocalCache, hill: str, patient: bool = False
) -> tuple[PubChemOutcome, str]:
    """The outcome, and for an outage its cause. Only a `patient` caller waits out a long pause."""
    # Imported here, so that a host who leaves it off never loads an HTTP client.
    from cache.pubchem.live import PubChemUnavailableError, ask_pubchem  # noqa: PLC0415

    try:
        found = ask_pubchem(hill, settings.pubchem_url, local, settings.pubchem_timeout, patient)
    except (PubChemUnavailableError, CacheError) as error:
        return "unavailable", str(error)
    return "found" if found else "absent", ""


def open_answers(settings: Settings, lexicons: Lexicons) -> Answers:
    ask = partial(consult_pubchem, settings, lexicons.local) if settings.pubchem else None
    return Answers(lexicons.current, TileSets(settings.tile_set, settings.organic_tile_set), ask)
