"""Output to a console or a file whose encoding lacks some of chemistry's signs."""

import codecs
import io
import sys
import unicodedata

_SIGNS = {"−": "-", "–": "-", "—": "-", "·": ".", "×": "x", "≡": "#", "→": "->"}
_QUOTES = {"‘": "'", "’": "'", "“": '"', "”": '"'}
_PLAIN = str.maketrans(_SIGNS | _QUOTES)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    """Returns ASCII for a character that can't be printed: H₂O becomes H2O, and NH₄⁺ NH4^+."""
    assert isinstance(error, UnicodeEncodeError)
    text, place = error.object, error.start
    plain = unicodedata.normalize("NFKD", text[place]).translate(_PLAIN)
    plain = "".join(char for char in plain if not unicodedata.combining(char))
    if text[place] in f"{_RAISED}⁺⁻" and not text[:place].endswith(tuple(_RAISED)):
        plain = f"^{plain}"
    return plain.encode("ascii", "replace").decode(), place + 1


def spell_out_what_cannot_be_printed() -> None:
    codecs.register_error("spell_out", _spelled_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.encoding.lower().startswith("utf"):
            stream.reconfigure(errors="spell_out")
