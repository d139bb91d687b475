"""A substance that text may mean: an entry, a formula that a name gives, or a structure."""

from typing import NamedTuple

from chem.core import grammar
from chem.core.formula import Formula, with_charge
from chem.core.statement import SMILES_PREFIX, Bonding
from chem.core.substance import Lexicon, Substance, entries_of, species_id
from chem.naming.namer import as_ion
from chem.spelling.matching import spelled
from chem.verdicts.stated import stated_isomer


class Candidate(NamedTuple):
    """One substance that text may mean. The lexicon need not have it."""

    name: str
    written: str  # its formula, without the charge
    formula: Formula
    entry: Substance | None
    species: str

    @property
    def charge(self) -> int:
        return self.formula.charge or 0

    @property
    def text(self) -> str:
        """Returns its formula with the charge."""
        return with_charge(self.written, self.charge)

    @property
    def lookup(self) -> str:
        """Returns the text that looks it up, when given together with its species."""
        is_listed = self.entry is not None and self.entry.species == self.species
        if isinstance(self.formula.stated, Bonding) and not is_listed:
            return SMILES_PREFIX + self.formula.stated.smiles
        return self.text


def listed(entry: Substance) -> Candidate:
    formula = grammar.read(entry.hill)._replace(charge=entry.charge or None)
    name = as_ion(entry.name) if entry.charge else entry.name
    return Candidate(name, entry.formula, formula, entry, entry.species)


def unlisted(name: str, written: str, formula: Formula) -> Candidate:
    return Candidate(name, written, formula, None, species_id(formula.hill, formula.charge or 0))


def stated(formula: Formula, lexicon: Lexicon) -> Candidate:
    """Returns the candidate for a formula that states one structure."""
    assert isinstance(formula.stated, Bonding)
    entries = entries_of(formula, lexicon)
    entry = match.substance if (match := spelled(formula, entries)) else None
    if entry and entry.known and entry in entries:
        return listed(entry)
    isomer = stated_isomer(formula, formula.stated, entry, lexicon)
    name = as_ion(isomer.name) if isomer.name and formula.charge else isomer.name
    written = entry.formula if entry else isomer.written
    return Candidate(name or written, written, formula, entry, isomer.species)
