"""Requests for a verdict, and the verdict."""

from dataclasses import replace
from html import escape
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Discriminator, Field, Tag, model_validator
from rdkit import Chem

from chem.bonding.portable import portable_smiles
from chem.core.formula import MAX_TILES, Formula, from_tiles
from chem.core.masses import weigh
from chem.core.statement import SMILES_PREFIX
from chem.core.structure import read_molecule
from chem.core.substance import Evidence, Substance, is_confirmed
from chem.drawing.sketch import render_svg
from chem.verdicts.judgement import Judgement, Rejected
from chem.verdicts.ruling import Ruling, Status
from chem.verdicts.wording import evidence_note, explain, explain_charges
from molscrabble.messages.common import (
    Charge,
    Message,
    Omissible,
    Strict,
    Symbol,
    UnderRules,
    read_arguments,
    refusal,
)
from molscrabble.messages.composition import ShareBody
from molscrabble.messages.reasons import Facts, OxidationState, ReasonBody
from molscrabble.messages.sketch_urls import sketch_url
from molscrabble.messages.structures import StructureBody, Style, StyleQuery, structure_from
from molscrabble.quiet import quietly

PubChemOutcome = Literal["found", "absent", "unavailable"]

_MOST_ISOMERS = 12
# The steps left out would rewrite or refuse five-bond nitrogen, ClF3 and bonds to metals.
_PERCEPTION = (
    Chem.SANITIZE_SYMMRINGS
    | Chem.SANITIZE_FINDRADICALS
    | Chem.SANITIZE_SETAROMATICITY
    | Chem.SANITIZE_SETCONJUGATION
    | Chem.SANITIZE_SETHYBRIDIZATION
)
_FRAMES = {"known": "solid #1c6b4a", "hypothetical": "dashed #6b3fa0", "rejected": "dotted #a3261f"}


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


class IsomerBody(Message, frozen=True):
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

    @classmethod
    def of(cls, entry: Substance) -> Self:
        smiles = portable_smiles(entry.smiles) or None
        return cls(
            name=entry.name,
            formula=entry.formula,
            species=entry.species,
            cid=entry.cid,
            smiles=smiles,
        )


class SubstanceBody(Message, frozen=True):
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

    @classmethod
    def of(cls, entry: Substance, judgement: Judgement) -> Self:
        if judgement.formula.isotopes:  # the entry's numbers are the ordinary compound's
            entry = replace(entry, cid=None, cas=())
        return cls(
            name=entry.name,
            cid=entry.cid,
            cas=next(iter(entry.cas), None),
            evidence=entry.evidence,
            evidence_note=evidence_note(entry),
            confirmed=is_confirmed(entry.sources),
            sources=list(entry.sources),
            isomers=list(map(IsomerBody.of, judgement.records.isomers[:_MOST_ISOMERS])),
            isomer_count=len(judgement.records.isomers),
        )


class ChargeBalanceBody(Message, frozen=True):
    balanced: bool | None
    """Whether the states add up to the charge. Null where they don't describe the formula."""
    oxidation_states: list[OxidationState]
    """The states, positive ones first. An element in two roles is listed twice."""
    explanation: str
    """The states and their sum, in words."""


class HouseRulingBody(Message, frozen=True):
    allowed: bool
    """Whether the host allows these atoms, or bans them."""
    note: str
    """The host's own words."""


class _Decision(Message, frozen=True):
    valid: bool
    """Whether the formula counts."""
    status: Status
    """Whether it is a known substance, possible only on paper, or refused."""


class CodeBody(Message, frozen=True):
    code: str
    """The same code that a full verdict's `reason` has."""


class BriefBody(_Decision, frozen=True):
    """A verdict without its explanation."""

    hill: str
    """The strict Hill formula, without the charge."""
    charge: int
    """The charge, as in a full verdict."""
    reason: CodeBody
    """Why it counts, or why not."""

    @classmethod
    def of(cls, formula: Formula, ruling: Ruling) -> Self:
        return cls(
            valid=ruling.valid,
            status=ruling.status,
            hill=formula.hill,
            charge=ruling.charge,
            reason=CodeBody(code=ruling.code),
        )


class Verdict(_Decision, frozen=True):
    """The ruling on one formula, explained."""

    formula: str
    """The conventional spelling where there is one, else as given. Isotopes stay as typed."""
    display: str
    """`formula` with Unicode subscripts and its charge."""
    hill: str
    """The strict Hill formula, without the charge."""
    charge: int
    """The charge that was stated, or that of the ion which the formula was read as."""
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
    """The version of the lexicon that was used. Drop cached verdicts when it changes."""
    systematic_name: Omissible[str] = None
    """The name by rule, where `name` is another: ethanoic acid beside acetic acid."""
    tiles: Omissible[list[str]] = None
    """For text of up to 256 atoms, the tiles that spell `formula`, in the order to lay them."""
    notice: Omissible[str] = None
    """What was assumed, where text was not taken as it stood or the order spells another isomer."""
    free_molecule: Omissible[StructureBody] = None
    """In a lookup, the Lewis structure with one centre, where `structure` is not that."""
    pubchem: Omissible[PubChemOutcome] = None
    """What live PubChem answered, if it was asked."""

    @classmethod
    def of(
        cls,
        judgement: Judgement,
        root: str = "",
        *,
        names: tuple[str, str] | None = None,
        notice: str | None = None,
        tiles: list[str] | None = None,
        free_molecule: StructureBody | None = None,
        pubchem: PubChemOutcome | None = None,
    ) -> Self:
        """Returns the verdict. `root` is where the service is mounted, for the sketch's URL.

        `names` are the common and the systematic name, where those differ.
        """
        name, systematic_name = names or (judgement.name, None)
        formula, ruling, drawn = judgement.formula, judgement.ruling, judgement.structure
        balance, house = judgement.charge_balance, judgement.records.house_ruling
        weighing = weigh(formula.composition, formula.isotopes)
        return cls(
            valid=ruling.valid,
            status=ruling.status,
            formula=formula.labelled or judgement.written,
            display=judgement.display,
            hill=formula.hill,
            charge=ruling.charge,
            molar_mass=weighing.molar_mass,
            composition=ShareBody.rows(weighing),
            species=judgement.species,
            name=name,
            reason=ReasonBody(
                code=ruling.code, message=explain(judgement), facts=Facts.of(judgement)
            ),
            substance=SubstanceBody.of(ruling.entry, judgement) if ruling.entry else None,
            charge_balance=ChargeBalanceBody(
                balanced=balance.balanced,
                oxidation_states=OxidationState.rows(balance),
                explanation=explain_charges(judgement),
            ),
            structure=StructureBody.of(drawn, root + sketch_url(judgement)) if drawn else None,
            biological=judgement.biological,
            suggestions=list(judgement.suggestions) if isinstance(judgement, Rejected) else [],
            house_ruling=HouseRulingBody(allowed=house.allowed, note=house.note) if house else None,
            lexicon=judgement.records.version,
            systematic_name=systematic_name,
            notice=notice,
            tiles=tiles,
            free_molecule=free_molecule,
            pubchem=pubchem,
        )

    def __bool__(self) -> bool:
        """Returns False for a rejection, so that `if referee.check(…)` tests validity."""
        return self.valid

    def __repr__(self) -> str:
        return f"<Verdict {self.formula}: {self.status}>"

    @property
    def label(self) -> str:
        """The name as it may stand alone, marked if it is hypothetical. Empty without a name."""
        name = self.name or ""
        return f"{name} (hypothetical)" if name and self.status is Status.HYPOTHETICAL else name

    @quietly()
    def to_svg(self, style: Style = "plain") -> str | None:
        """Returns the bond sketch, or None without a structure. `lewis` shows lone pairs."""
        lewis = read_arguments(StyleQuery, style=style).style == "lewis"
        title = f"{self.display}, {self.label or self.status}"
        return render_svg(structure_from(self.structure), title, lewis) if self.structure else None

    @quietly()
    def to_rdkit(self) -> Chem.Mol | None:
        """Returns the structure as drawn, its atoms in the order of `structure.atoms`, or None."""
        if self.structure is None:
            return None
        molecule = read_molecule(structure_from(self.structure).smiles)
        for atom in molecule.GetAtoms():
            atom.SetNoImplicit(True)  # or a lone carbon would become methane
        Chem.SanitizeMol(molecule, _PERCEPTION)
        return molecule

    def _repr_html_(self) -> str:
        frame = f"border:2px {_FRAMES[self.status]};border-radius:8px;padding:12px;max-width:32em"
        return (
            f"<div style='{frame};color:#1c2430;background:#fff'>"
            f"<small>{self.status.upper()} · {self.molar_mass:.2f} g/mol</small>"
            f"<h3 style='margin:4px 0'>{escape(f'{self.display} {self.label}')}</h3>"
            f"<p>{escape(self.reason.message)}</p>{self.to_svg() or ''}</div>"
        )
