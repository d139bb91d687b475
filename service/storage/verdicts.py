"""The stored form of a verdict. A field may be added with a default, but never changed."""

from typing import Any

from pydantic import Field

from chem.bonding.electrons import lone_pairs
from chem.bonding.oxidation import atom_states
from chem.core.formula import compose, hill_terms
from chem.core.masses import weigh
from chem.core.substance import is_confirmed
from molscrabble.messages.composition import ShareBody
from molscrabble.messages.structures import ShapeBody, StructureBody, structure_from
from molscrabble.messages.verdicts import Verdict
from molscrabble.records.stored import Stored


class _Reason(Stored):
    code: str
    message: str
    facts: dict[str, Any] = Field(default={})  # from format 2


class _Isomer(Stored):
    name: str
    formula: str
    species: str
    cid: int | None
    smiles: str | None


class _Substance(Stored):
    name: str
    cid: int | None
    cas: str | None
    evidence: str
    evidence_note: str
    confirmed: bool = False  # from format 2
    sources: list[str]
    isomers: list[_Isomer]
    isomer_count: int


class _State(Stored):
    element: str
    state: int | float
    label: str
    count: int


class _Balance(Stored):
    balanced: bool | None
    oxidation_states: list[_State]
    explanation: str


class _Atom(Stored):
    element: str
    charge: int
    x: float
    y: float
    lone_pairs: int | None = None  # from format 2
    oxidation_state: int | None = None  # from format 2


class _Bond(Stored):
    a: int
    b: int
    order: int


class _Shape(Stored):
    name: str
    centre: int
    angle: str | None


class _Structure(Stored):
    kind: str
    real: bool
    smiles: str
    caption: str
    description: str
    atoms: list[_Atom]
    bonds: list[_Bond]
    sketch: str
    shape: _Shape | None = None  # from format 2
    free: str | None = None  # from format 2


class _HouseRuling(Stored):
    allowed: bool
    note: str


class StoredVerdict(Stored):
    valid: bool
    status: str
    formula: str
    display: str
    hill: str
    charge: int
    molar_mass: float
    species: str
    reason: _Reason
    substance: _Substance | None
    charge_balance: _Balance
    structure: _Structure | None
    biological: bool
    suggestions: list[str]
    house_ruling: _HouseRuling | None
    lexicon: str
    name: str | None = None  # from format 2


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


def open_verdict(value: object) -> Verdict:
    """Returns the verdict that was stored as this JSON value, in any format."""
    stored = StoredVerdict.model_validate(value)
    weighing = weigh(compose(dict(hill_terms(stored.hill))))
    verdict = stored.opened(Verdict, composition=ShareBody.rows(weighing))
    return verdict if "name" in stored.model_fields_set else _from_format_1(verdict)
