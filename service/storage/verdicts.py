"""Turns verdicts into their stored form and back. One of format 1 is brought up to date here."""

from chem.bonding.electrons import lone_pairs
from chem.bonding.oxidation import atom_states
from chem.core.formula import compose, hill_terms
from chem.core.masses import weigh
from chem.core.substance import is_confirmed
from molscrabble.messages.composition import ShareBody
from molscrabble.messages.structures import ShapeBody, StructureBody, structure_from
from molscrabble.messages.verdicts import Verdict
from service.storage.format import StoredVerdict


def store_verdict(verdict: Verdict) -> StoredVerdict:
    return StoredVerdict.of(verdict.to_dict())


def _with_electrons(drawn: StructureBody) -> StructureBody:
    structure = structure_from(drawn)
    atoms = [
        atom.model_copy(update={"lone_pairs": pairs, "oxidation_state": state})
        for atom, pairs, state in zip(
            drawn.atoms, lone_pairs(structure), atom_states(structure), strict=True
        )
    ]
    return drawn.model_copy(update={"atoms": atoms, "shape": ShapeBody.of(structure.graph)})


def _from_format_1(verdict: Verdict) -> Verdict:
    """Returns the verdict with what format 1 did not store: its name, lone pairs and the like."""
    substance, drawn = verdict.substance, verdict.structure
    return verdict.model_copy(
        update={
            "name": substance.name if substance and verdict.status == "known" else None,
            "substance": substance
            and substance.model_copy(update={"confirmed": is_confirmed(substance.sources)}),
            "structure": drawn and _with_electrons(drawn),
        }
    )


def open_verdict(stored: StoredVerdict) -> Verdict:
    weighing = weigh(compose(dict(hill_terms(stored.hill))))
    verdict = stored.opened(Verdict, composition=ShareBody.rows(weighing))
    return verdict if "name" in stored.model_fields_set else _from_format_1(verdict)
