"""What the topics share: a draft, and tests of what textbooks agree on, so it has one answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chem.core import grammar
from chem.core.ions import Ion, Ions
from chem.core.substance import Kind, Lexicon, Substance
from chem.naming.salts import Salt, spelled_salt
from chem.naming.school import SENIOR_IONS
from chem.verdicts.judgement import Judgement
from chem.verdicts.ruleset import WordList
from chem.verdicts.word_lists import listed_entries

GROUPS_1_AND_2 = {
    **dict.fromkeys(("Li", "Na", "K", "Rb", "Cs"), 1),
    **dict.fromkeys(("Be", "Mg", "Ca", "Sr", "Ba"), 2),
}
# With any other metal these make alloys or networks, which have no such ions.
_FRAGILE_ANIONS = frozenset({"H-1", "N-3", "P-3", "Se-2"})
_HIGHEST_ION = 3  # a metal of higher charge shares its electrons


@dataclass(frozen=True)
class Draft:
    """A question before its choices are picked and shuffled."""

    text: str
    right: str
    wrong: Sequence[str]  # the nearest misses first
    why: str
    structures: Mapping[str, str] = field(default_factory=dict)  # SMILES, where choices are drawn

    @property
    def misses(self) -> list[str]:
        return [choice for choice in dict.fromkeys(self.wrong) if choice != self.right]


def is_textbook(substance: Substance | None, lexicon: Lexicon) -> bool:
    """Tells whether the substance is on the senior list."""
    return substance is not None and substance in listed_entries(
        substance.hill, WordList.SENIOR, lexicon
    )


def _is_common(ion: Ion) -> bool:
    return ion.standing == "common" or ion.reference in SENIOR_IONS


def _has_rival(salt: Salt, ions: Ions) -> bool:
    """Tells whether other common ions make the same formula: CuMnO₄ could be a manganate too."""
    common = list(filter(_is_common, ions.listed.values()))
    cations = (ion for ion in common if ion.formula == salt.cation.formula and ion.charge > 0)
    others = (Salt(cation, ion) for cation in cations for ion in common if ion.charge < 0)
    return any(other != salt and other.formula == salt.formula for other in others)


def textbook_salt(verdict: Judgement, lexicon: Lexicon) -> Salt | None:
    """Returns the formula as a salt of two common ions, or None if it could be anything else."""
    if verdict.ruling.charge:
        return None
    salt = spelled_salt(grammar.read(verdict.written), lexicon.ions)
    if not salt or not (_is_common(salt.cation) and _is_common(salt.anion)):
        return None
    if verdict.substance:
        is_sure = verdict.name == salt.name or is_textbook(verdict.substance, lexicon)
    else:
        is_sure = verdict.name == salt.name and not _has_rival(salt, lexicon.ions)
    return salt if is_sure else None


def has_true_charges(salt: Salt) -> bool:
    """Tells whether the charges in the salt's name are also its oxidation states."""
    return salt.anion.reference not in _FRAGILE_ANIONS or salt.cation.formula in GROUPS_1_AND_2


def is_ionic(salt: Salt, verdict: Judgement) -> bool:
    """Tells whether the salt is really made of its ions."""
    drawn = verdict.structure
    is_low = salt.cation.charge <= _HIGHEST_ION
    return drawn is not None and drawn.kind is Kind.IONIC and is_low and has_true_charges(salt)
