"""Verdict requests, and a verdict as JSON."""

from typing import Annotated, NotRequired
from urllib.parse import quote

from pydantic import ConfigDict, Discriminator, Field, SkipValidation, Tag
from typing_extensions import TypedDict

from chem.charge import signed
from chem.formula import MAX_TILES, Formula, display, from_tiles, with_charge
from chem.layout import lay_out
from chem.reasons import evidence_phrase
from chem.ruling import Status
from chem.sketch import caption, describe
from chem.structure import Structure
from chem.substance import Evidence, Kind, Substance
from chem.verdict import Verdict
from service.enquiry import Lookup, PubChemOutcome
from service.problems import ProblemBody, ProblemError
from service.schemas.common import Charge, Strict, Symbol, UnderRules

MAX_BATCH_ITEMS, MAX_BATCH_TILES = 1000, 15_000
MAX_DRAWN_ITEMS, MAX_DRAWN_TILES = 100, 1_000
_MOST_ISOMERS = 12


class TileObject(Strict):
    symbol: Symbol
    wild: bool = False


def _tile_form(value: object) -> str | None:
    if isinstance(value, str):
        return "<symbol>"
    return "<object>" if isinstance(value, dict | TileObject) else None


AnyTile = Annotated[
    Annotated[Symbol, Tag("<symbol>")] | Annotated[TileObject, Tag("<object>")],
    Discriminator(
        _tile_form,
        custom_error_type="tile_type",
        custom_error_message='A tile is a symbol such as "H", or an object with a symbol',
    ),
]


class VerdictRequest(UnderRules):
    model_config = ConfigDict(json_schema_extra={"examples": [{"tiles": ["H", "H", "O"]}]})

    tiles: Annotated[list[AnyTile], Field(min_length=1, max_length=MAX_TILES)]
    charge: Charge | None = None
    """Counts only under Ion Rules. Without it, the first reading that fits is taken."""

    @property
    def formula(self) -> Formula:
        return from_tiles([t if isinstance(t, str) else t.symbol for t in self.tiles], self.charge)


class BatchRequest(Strict):
    # Items are validated one by one, so that a malformed one spoils only its own place.
    items: Annotated[list[SkipValidation[VerdictRequest]], Field(max_length=MAX_BATCH_ITEMS)]
    structures: bool = False


def check_tile_total(tiles: int, structures: bool) -> None:
    most = MAX_DRAWN_TILES if structures else MAX_BATCH_TILES
    if tiles > most:
        detail = (
            f"items: At most {most:,} tiles in all{' with structures' * structures}, not {tiles:,}."
        )
        raise ProblemError(422, "too_many_tiles", detail, field="items")


class ReasonBody(TypedDict):
    """Codes are an open set: fall back on `message`."""

    code: str
    message: str


class IsomerBody(TypedDict):
    name: str
    formula: str
    species: str
    cid: int | None
    smiles: str | None


class SubstanceBody(TypedDict):
    name: str
    cid: int | None
    cas: str | None
    evidence: Evidence
    evidence_note: str
    sources: list[str]
    isomers: list[IsomerBody]
    isomer_count: int


class OxidationState(TypedDict):
    element: str
    state: int | float
    label: str
    count: int


class ChargeBalanceBody(TypedDict):
    balanced: bool | None
    oxidation_states: list[OxidationState]
    explanation: str


class AtomBody(TypedDict):
    element: str
    charge: int
    x: float
    y: float


class BondBody(TypedDict):
    a: int
    b: int
    order: int


class StructureBody(TypedDict):
    """`real` is false for a structure that the referee invented. y points up."""

    kind: Kind
    real: bool
    smiles: str
    caption: str
    description: str
    atoms: list[AtomBody]
    bonds: list[BondBody]
    sketch: str


class HouseRulingBody(TypedDict):
    allowed: bool
    note: str


class VerdictBody(TypedDict):
    """`notice` and `pubchem` come only with a lookup."""

    valid: bool
    status: Status
    formula: str
    display: str
    hill: str
    charge: int
    molar_mass: float
    species: str
    reason: ReasonBody
    substance: SubstanceBody | None
    charge_balance: ChargeBalanceBody
    structure: StructureBody | None
    biological: bool
    suggestions: list[str]
    house_ruling: HouseRulingBody | None
    lexicon: str
    notice: NotRequired[str]
    pubchem: NotRequired[PubChemOutcome]


class BatchError(TypedDict):
    error: ProblemBody


class BatchBody(TypedDict):
    items: list[VerdictBody | BatchError]


class SearchHit(TypedDict):
    """`lookup` is text for /v1/formulas."""

    name: str
    formula: str
    display: str
    hill: str
    charge: int
    species: str
    cid: int | None
    cas: str | None
    evidence: Evidence
    lookup: str


def search_hit(substance: Substance) -> SearchHit:
    return {
        "name": substance.name,
        "formula": substance.formula,
        "display": display(substance.formula, substance.charge),
        "hill": substance.hill,
        "charge": substance.charge,
        "species": substance.species,
        "cid": substance.cid,
        "cas": next(iter(substance.cas), None),
        "evidence": substance.evidence,
        "lookup": with_charge(substance.formula, substance.charge),
    }


def _substance(substance: Substance, isomers: tuple[Substance, ...]) -> SubstanceBody:
    return {
        "name": substance.name,
        "cid": substance.cid,
        "cas": next(iter(substance.cas), None),
        "evidence": substance.evidence,
        "evidence_note": f"It {evidence_phrase(substance)}.",
        "sources": list(substance.sources),
        "isomers": [
            {
                "name": e.name,
                "formula": e.formula,
                "species": e.species,
                "cid": e.cid,
                "smiles": e.smiles or None,
            }
            for e in isomers[:_MOST_ISOMERS]
        ],
        "isomer_count": len(isomers),
    }


def _structure(structure: Structure, sketch: str) -> StructureBody:
    graph = structure.graph
    return {
        "kind": structure.kind,
        "real": structure.real,
        "smiles": structure.smiles,
        "caption": caption(structure),
        "description": describe(structure),
        "atoms": [
            {"element": element, "charge": charge, "x": x, "y": y}
            for (element, charge), (x, y) in zip(graph.atoms, lay_out(structure), strict=True)
        ],
        "bonds": [{"a": a, "b": b, "order": order} for a, b, order in graph.bonds],
        "sketch": sketch,
    }


def _sketch_url(verdict: Verdict) -> str:
    text = quote(with_charge(verdict.hill, verdict.charge), safe="")
    return f"/v1/formulas/{text}/sketch.svg?mode=theory&species={verdict.species}"


def verdict_body(verdict: Verdict, root: str = "") -> VerdictBody:
    """`root` is the path at which a proxy has mounted the service."""
    balance, house = verdict.charge_balance, verdict.house_ruling
    drawn = verdict.structure
    return {
        "valid": verdict.valid,
        "status": verdict.status,
        "formula": verdict.formula,
        "display": verdict.display,
        "hill": verdict.hill,
        "charge": verdict.charge,
        "molar_mass": verdict.molar_mass,
        "species": verdict.species,
        "reason": {"code": verdict.reason.code, "message": verdict.reason.message},
        "substance": _substance(verdict.substance, verdict.isomers) if verdict.substance else None,
        "charge_balance": {
            "balanced": balance.balanced,
            "oxidation_states": [
                {
                    "element": element,
                    "state": int(state) if state.denominator == 1 else round(float(state), 4),
                    "label": signed(state),
                    "count": atoms,
                }
                for element, state, atoms in balance.states
            ],
            "explanation": balance.explanation,
        },
        "structure": _structure(drawn, root + _sketch_url(verdict)) if drawn else None,
        "biological": verdict.biological,
        "suggestions": list(verdict.suggestions),
        "house_ruling": {"allowed": house.allowed, "note": house.note} if house else None,
        "lexicon": verdict.lexicon,
    }


def lookup_body(found: Lookup, root: str = "") -> VerdictBody:
    body = verdict_body(found.verdict, root)
    if found.notice:
        body["notice"] = found.notice
    if found.pubchem:
        body["pubchem"] = found.pubchem
    return body
