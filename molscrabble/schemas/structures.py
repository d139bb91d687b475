"""A structure, as a verdict gives it."""

from typing import Literal, NotRequired

from chem.core.structure import Free
from chem.core.substance import Kind
from molscrabble.schemas.common import Body, Strict

Style = Literal["plain", "lewis"]


class StyleQuery(Strict):
    style: Style = "plain"
    """`lewis` adds lone pairs, rings round formal charges, and each ion's brackets."""


class AtomBody(Body):
    element: str
    """The element's symbol."""
    charge: int
    """The formal charge."""
    mass_number: NotRequired[int]
    """Only for an atom that is one isotope."""
    lone_pairs: int | None
    """Null where the Lewis model says nothing: for d- and f-block metals, networks and bridges."""
    oxidation_state: int | None
    """This atom's own. Null where only a mean is sure, as in azide, or no bonds are drawn."""
    x: float
    """Its place to the right of the centre. A bond is about 1.5 long."""
    y: float
    """Its place above the centre."""


class BondBody(Body):
    a: int
    """One end, as an index of `atoms`."""
    b: int
    """The other end."""
    order: int
    """1, 2 or 3."""


class ShapeBody(Body):
    name: str
    """The VSEPR name in lower case, such as `bent`, `trigonal pyramidal` or `t-shaped`."""
    centre: int
    """The central atom, as an index of `atoms`."""
    angle: str | None
    """The usual bond angle as text: `104.5°`, `90° and 120°` or `usually less than 120°`."""


class StructureBody(Body):
    kind: Kind
    """How the atoms hold together. A network or metallic solid is one formula unit."""
    real: bool
    """False for a structure that the referee invented."""
    free: Free | None
    """Where a Lewis structure that is offered beside a verdict's own is found. Otherwise null."""
    smiles: str
    """Kekulé SMILES, in a form that other programs read wherever there is one."""
    inchikey: NotRequired[str]
    """Its standard InChIKey, where bonds are drawn and RDKit can make one."""
    caption: str
    """What the picture must not be mistaken for. Empty for a plain molecule."""
    description: str
    """A text alternative to the sketch."""
    atoms: list[AtomBody]
    """Every atom, hydrogens included."""
    bonds: list[BondBody]
    """Every bond."""
    shape: ShapeBody | None
    """The shape of a molecule or ion that has one main-group centre."""
    sketch: str
    """An opaque URL that draws exactly this structure as SVG."""
