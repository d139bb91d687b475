"""A verdict as JSON, and its name and sketch from that JSON."""

from dataclasses import replace
from urllib.parse import quote

from chem.bonding.portable import portable_smiles
from chem.core.formula import Formula, as_laid, with_charge
from chem.core.masses import weigh
from chem.core.statement import SMILES_PREFIX, Bonding
from chem.core.substance import Lexicon, Substance, is_confirmed, species_id
from chem.drawing.sketch import render_svg
from chem.verdicts.isomers import free_isomer
from chem.verdicts.judgement import Judgement
from chem.verdicts.ruling import Ruling
from chem.verdicts.wording import evidence_note, explain_charges
from molscrabble.bodies.composition import composition_body
from molscrabble.bodies.reasons import oxidation_states, reason_body
from molscrabble.bodies.structures import structure_body, structure_from
from molscrabble.schemas.structures import StructureBody
from molscrabble.schemas.verdicts import (
    BriefBody,
    SubstanceBody,
    VerdictBody,
)

_MOST_ISOMERS = 12


def _substance(substance: Substance, isomers: tuple[Substance, ...]) -> SubstanceBody:
    return {
        "name": substance.name,
        "cid": substance.cid,
        "cas": next(iter(substance.cas), None),
        "evidence": substance.evidence,
        "evidence_note": evidence_note(substance),
        "confirmed": is_confirmed(substance.sources),
        "sources": list(substance.sources),
        "isomers": [
            {
                "name": e.name,
                "formula": e.formula,
                "species": e.species,
                "cid": e.cid,
                "smiles": portable_smiles(e.smiles) or None,
            }
            for e in isomers[:_MOST_ISOMERS]
        ],
        "isomer_count": len(isomers),
    }


def sketch_url(formula: Formula, charge: int, species: str, organic: bool, listed: bool) -> str:
    """The id alone picks a known isomer. Any other is found again from the order of the atoms."""
    plain = listed or species == species_id(formula.hill, charge)
    text = quote(with_charge(formula.hill if plain else as_laid(formula.word), charge), safe="")
    variants = "&variants=organic" if organic and not listed else ""
    return f"/v1/formulas/{text}/sketch.svg?mode=theory{variants}&species={species}"


def _typed_sketch_url(verdict: Judgement) -> str:
    """For a stated structure, or one with isotopes, which no id can bring back."""
    formula = verdict.formula
    if isinstance(formula.stated, Bonding) and (formula.labelled_smiles or not formula.isotopes):
        text = SMILES_PREFIX + (formula.labelled_smiles or formula.stated.smiles)
    else:
        text = with_charge(formula.labelled or formula.written, verdict.ruling.charge)
    species = f"&species={formula.species}" if formula.species else ""
    return f"/v1/formulas/{quote(text, safe='')}/sketch.svg?mode=theory{species}"


def _listed_sketch_url(verdict: Judgement) -> str:
    text = quote(verdict.written, safe="")
    return f"/v1/formulas/{text}/sketch.svg?word_list=school&allowed={text}"


def free_molecule_body(verdict: Judgement, lexicon: Lexicon, root: str) -> StructureBody | None:
    formula = verdict.formula._replace(charge=verdict.ruling.charge)
    is_plain = not (formula.isotopes or verdict.typo or formula.stated)
    free = free_isomer(formula, verdict.structure, lexicon) if is_plain else None
    if free is None or free.structure is None:
        return None
    url = sketch_url(formula, verdict.ruling.charge, free.species, False, True)
    return structure_body(free.structure, root + url)


def brief_body(formula: Formula, ruling: Ruling) -> BriefBody:
    return {
        "valid": ruling.valid,
        "status": ruling.status,
        "hill": formula.hill,
        "charge": ruling.charge,
        "reason": {"code": ruling.code},
    }


def verdict_body(verdict: Judgement, root: str = "") -> VerdictBody:
    ruling, balance, house = verdict.ruling, verdict.charge_balance, verdict.house_ruling
    drawn, formula = verdict.structure, verdict.formula
    is_known, entry = verdict.substance is not None, ruling.entry
    if entry and formula.isotopes:  # its numbers are the ordinary compound's
        entry = replace(entry, cid=None, cas=())
    weighing = weigh(formula.composition, formula.isotopes)
    if formula.stated or formula.isotopes:
        sketch = root + _typed_sketch_url(verdict)
    elif ruling.code == "on_list" and not is_known:  # Theory Mode alone might not draw it
        sketch = root + _listed_sketch_url(verdict)
    else:
        sketch = root + sketch_url(
            formula, ruling.charge, verdict.species, verdict.organic, is_known
        )
    return {
        "valid": ruling.valid,
        "status": ruling.status,
        "formula": formula.labelled or verdict.written,
        "display": verdict.display,
        "hill": verdict.formula.hill,
        "charge": ruling.charge,
        "molar_mass": weighing.molar_mass,
        "composition": composition_body(weighing),
        "species": verdict.species,
        "name": verdict.name,
        "reason": reason_body(verdict),
        "substance": _substance(entry, verdict.isomers) if entry else None,
        "charge_balance": {
            "balanced": balance.balanced,
            "oxidation_states": oxidation_states(balance),
            "explanation": explain_charges(verdict),
        },
        "structure": structure_body(drawn, sketch) if drawn else None,
        "biological": verdict.biological,
        "suggestions": list(verdict.suggestions),
        "house_ruling": {"allowed": house.allowed, "note": house.note} if house else None,
        "lexicon": verdict.lexicon,
    }


def name_of(verdict: VerdictBody) -> str:
    """The name as it may stand alone: one that is only on paper says so."""
    name = verdict["name"] or ""
    return f"{name} (hypothetical)" if name and verdict["status"] == "hypothetical" else name


def sketch_of(verdict: VerdictBody, lewis: bool = False) -> str | None:
    drawn = verdict["structure"]
    title = f"{verdict['display']}, {name_of(verdict) or verdict['status']}"
    return render_svg(structure_from(drawn), title, lewis) if drawn else None
