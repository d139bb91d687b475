"""What a question asks for."""

from cache.layered import LayeredLexicon
from molscrabble.lookup.meaning import meaning_of


def only_means_ion(name: str, lexicon: LayeredLexicon) -> bool:
    """Whether the name is an ion's and no neutral substance's: sulfate, but not sodium."""
    meaning = meaning_of(name, lexicon)
    meant = [meaning.exact] if meaning.exact else meaning.choices
    return bool(meant) and all(each.charge for each in meant)
