"""Requests for a verdict or a search, and their answers."""

from typing import Annotated, Literal, NotRequired, Self

from pydantic import ConfigDict, Discriminator, Field, Tag, model_validator

from chem.core.formula import MAX_TILES, Formula, from_tiles
from chem.core.statement import SMILES_PREFIX
from chem.core.substance import Evidence
from chem.verdicts.ruling import Status
from molscrabble.schemas.common import Body, Charge, Strict, Symbol, UnderRules, refusal
from molscrabble.schemas.composition import ShareBody
from molscrabble.schemas.reasons import OxidationState, ReasonBody
from molscrabble.schemas.structures import StructureBody

PubChemOutcome = Literal["found", "absent", "unavailable"]


class TileObject(Strict):
    symbol: Symbol
    """The element, or the one that a wild stands for."""
    wild: bool = False
    """Whether the tile is a wild. It changes no verdict."""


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
    """One tile for each atom, in the order laid."""
    charge: Charge | None = None
    """Counts only under Ion Rules. Without it, the first reading that fits is taken."""

    @property
    def formula(self) -> Formula:
        return from_tiles([t if isinstance(t, str) else t.symbol for t in self.tiles], self.charge)


class LookupQuery(UnderRules):
    species: Annotated[str, Field(max_length=40)] | None = None
    """Picks one isomer of the formula, by the id that a verdict or a search gave."""

    def of(self, text: str) -> "LookupRequest":
        return LookupRequest(
            text=text, **{name: getattr(self, name) for name in LookupQuery.model_fields}
        )


class LookupRequest(LookupQuery):
    text: Annotated[str, Field(examples=["CuSO4·5H2O"])]
    """A formula as people type it, of up to 1,000 characters."""


class FormulaRequest(LookupQuery):
    """Either `text` or `smiles`."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "CuSO4·5H2O"}]})

    text: str | None = None
    """A formula as people type it, a SMILES or an InChI, of up to 1,000 characters."""
    smiles: str | None = None
    """A SMILES, which is never read as a formula: `CO` is methanol."""

    @model_validator(mode="after")
    def _has_one_text(self) -> Self:
        if self.text is None and self.smiles is None:
            raise refusal("missing_field", "text: Give this, or `smiles` in its place")
        if self.text is not None and self.smiles is not None:
            raise refusal("invalid_value", "smiles: Give this or `text`, but not both")
        return self

    @property
    def lookup(self) -> LookupRequest:
        return self.of(self.text if self.text is not None else f"{SMILES_PREFIX}{self.smiles}")


class WaysQuery(LookupQuery):
    limit: Annotated[int, Field(ge=1, le=50)] = 10
    """The most structures to give."""


class IsomerBody(Body):
    name: str
    """The isomer's name."""
    formula: str
    """Its conventional spelling."""
    species: str
    """Its id, which picks it in a lookup."""
    cid: int | None
    """Its PubChem compound number."""
    smiles: str | None
    """Its structure, where it has a finite one."""


class SubstanceBody(Body):
    name: str
    """The entry's name."""
    cid: int | None
    """Its PubChem compound number."""
    cas: str | None
    """Its CAS number."""
    evidence: Evidence
    """Why it is listed. `isolated`, `solution` and `house` make it known."""
    evidence_note: str
    """The evidence as a sentence, and a warning if it is only the project's own word."""
    confirmed: bool
    """Whether an outside source lists it as measured, mined or traded. A bare record doesn't."""
    sources: list[str]
    """The sources that list it."""
    isomers: list[IsomerBody]
    """Up to 12 other known substances with these atoms and this charge, best known first."""
    isomer_count: int
    """How many such others there are in all."""


class ChargeBalanceBody(Body):
    balanced: bool | None
    """Whether the states add up to the charge. Null where they don't describe the formula."""
    oxidation_states: list[OxidationState]
    """The states, positive ones first. An element in two roles is listed twice."""
    explanation: str
    """The states and their sum, in words."""


class HouseRulingBody(Body):
    allowed: bool
    """Whether the host allows these atoms, or bans them."""
    note: str
    """The host's own words."""


class _Decision(Body):
    valid: bool
    """Whether the formula counts."""
    status: Status
    """Whether it is a known substance, possible only on paper, or refused."""
    hill: str
    """The strict Hill formula, without the charge."""
    charge: int
    """The charge that was stated, or that of the ion which the formula was read as."""


class CodeBody(Body):
    code: str
    """The same code that a full verdict's `reason` has."""


class BriefBody(_Decision):
    """A verdict without its explanation."""

    reason: CodeBody
    """Why it counts, or why not."""


class VerdictBody(_Decision):
    """The ruling on one formula, explained."""

    formula: str
    """The conventional spelling where there is one, else as given. Isotopes stay as typed."""
    display: str
    """`formula` with Unicode subscripts and its charge."""
    molar_mass: float
    """In g/mol, to two decimals. A half rounds up."""
    composition: list[ShareBody]
    """The working of the molar mass, in Hill order."""
    species: str
    """A stable id: the same for every spelling, and different for isomers, charges and isotopes."""
    name: str | None
    """The substance's name, else the systematic one. A name is no evidence: see `status`."""
    reason: ReasonBody
    """Why it counts, or why not."""
    substance: SubstanceBody | None
    """The lexicon's entry for these atoms. A rejection may have one too."""
    charge_balance: ChargeBalanceBody
    """The oxidation states. They explain, and never veto a known substance."""
    structure: StructureBody | None
    """Null for a rejection, above 256 atoms, and where no structures were asked for."""
    biological: bool
    """Whether it occurs naturally in the human body, and so earns the Biology Bonus."""
    suggestions: list[str]
    """For a rejection, the nearest valid formulas, as text for a lookup."""
    house_ruling: HouseRulingBody | None
    """The host's ruling on these atoms."""
    lexicon: str
    """The version of the lexicon that was used."""
    systematic_name: NotRequired[str]
    """The name by rule, where `name` is another: ethanoic acid beside acetic acid."""
    notice: NotRequired[str]
    """What was assumed, where text was not taken as it stood or the order spells another isomer."""
    free_molecule: NotRequired[StructureBody]
    """In a lookup, the Lewis structure with one centre, where `structure` is not that."""
    pubchem: NotRequired[PubChemOutcome]
    """What live PubChem answered, if it was asked."""
