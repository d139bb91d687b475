"""Works out the structure, name and species of what typed text states."""

from collections.abc import Sequence

from chem.bonding.valency import can_bond
from chem.core.formula import Formula
from chem.core.statement import Bonding
from chem.core.stereo import has_geometry, has_stereo
from chem.core.structure import Structure, read_graph
from chem.core.substance import Evidence, Kind, Lexicon, Substance, known_isomers, species_id
from chem.naming.organic import organic_name
from chem.naming.salts import spelled_salt
from chem.spelling.identity import constitution, same_constitution
from chem.spelling.matching import is_written
from chem.verdicts.isomers import Isomer, invention, known_structure, shape

_MOST_COMPARED = 60  # atoms. A larger structure is hardly ever the one that its tiles would give


def _as_usual(formula: Formula, smiles: str, lexicon: Lexicon) -> Isomer | None:
    """Returns the usual invention for these atoms if it is this structure, so that ids agree."""
    if formula.charge or formula.size > _MOST_COMPARED or not can_bond(formula.composition):
        return None
    if known_isomers(formula, lexicon):
        return None
    atoms = formula._replace(stated=None, typed=None, species=species_id(formula.hill, 0))
    made = invention(atoms, False, lexicon, drawn=True)
    is_same = made.structure and constitution(made.structure.smiles) == constitution(smiles)
    return made if is_same else None


def stated_isomer(
    formula: Formula, stated: Bonding, entry: Substance | None, lexicon: Lexicon
) -> Isomer:
    """Returns the isomer that the text states. `entry` is the lexicon's for it, if any."""
    smiles, charge = stated.smiles, formula.charge or 0
    stereo = smiles if has_stereo(smiles) else ""
    species = species_id(formula.hill, charge, shape(smiles) + stereo)
    if entry and entry.known:
        is_listed = any(entry.species == each.species for each in lexicon.entries(formula.hill))
        species = entry.species if is_listed else species
        structure = known_structure(formula, entry, lexicon)
        return Isomer(formula.written, entry.name, species, structure, entry)
    is_ionic = bool(charge) or len(read_graph(smiles).pieces()) > 1
    structure = Structure(Kind.IONIC if is_ionic else Kind.MOLECULAR, smiles, real=False)
    made = None if stereo else _as_usual(formula, smiles, lexicon)
    salt = spelled_salt(formula, lexicon.ions)
    names = (
        stated.name,
        entry.name if entry and entry.evidence is not Evidence.RECORDED else None,
        organic_name(smiles),
        made.name if made else None,
        salt.name if salt and constitution(salt.smiles) == constitution(smiles) else None,
        entry.name if entry else None,
    )
    written, name = formula.written.replace("-", ""), next(filter(None, names), None)
    return Isomer(written, name, made.species if made else species, structure, entry, is_ionic)


def also_meant(formula: Formula, known: Sequence[Substance]) -> tuple[Substance, ...]:
    """Returns the known isomers that the text also fits, by a summed group or unstated stereo."""
    stated = formula.stated
    if not isinstance(stated, Bonding) or (has_stereo(stated.smiles) and not stated.partial):
        return ()
    same = same_constitution(stated.smiles, known)
    if stated.partial:
        others = [entry for entry in known if entry not in same and is_written(formula, entry)]
        best_of_each = {constitution(entry.smiles): entry for entry in reversed(others)}
        return tuple(reversed(best_of_each.values()))
    forms = tuple(entry for entry in same if has_stereo(entry.smiles))
    is_cis_or_trans = any(has_geometry(entry.smiles) for entry in forms)
    return forms if is_cis_or_trans or len(forms) == len(same) else ()
