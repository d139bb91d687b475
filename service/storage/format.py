"""The stored form of a verdict. A field may be added with a default, but never changed."""

from typing import Any

from pydantic import Field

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
