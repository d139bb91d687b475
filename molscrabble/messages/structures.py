"""A structure, as a verdict gives it."""

from typing import Literal, Self

from chem.bonding.electrons import claims_bonds, lone_pairs
from chem.bonding.mending import has_true_states
from chem.bonding.oxidation import atom_states
from chem.bonding.portable import portable_smiles
from chem.bonding.shapes import shape_of
from chem.core.stereo import inchi_key
from chem.core.structure import Atom, Bond, Free, Graph, Structure, ordered_smiles, read_graph
from chem.core.substance import Kind
from chem.drawing.layout import lay_out
from chem.drawing.sketch import caption, describe
from chem.drawing.stars import as_drawn
from molscrabble.messages.common import Message, Omissible, Strict

Style = Literal["plain", "lewis"]


class StyleQuery(Strict):
    style: Style = "plain"
    """`lewis` adds lone pairs, rings round formal charges, and each ion's brackets."""


class AtomBody(Message, frozen=True):
    element: str
    """The element's symbol."""
    charge: int
    """The formal charge."""
    mass_number: Omissible[int] = None
    """Only for an atom that is one isotope."""
    lone_pairs: int | None
    """Null where the Lewis model says nothing: for d- and f-block metals, networks and bridges."""
    oxidation_state: int | None
    """This atom's own. Null where only a mean is sure, as in azide, or no bonds are drawn."""
    x: float
    """Its place to the right of the centre. A bond is about 1.5 long."""
    y: float
    """Its place above the centre."""


class BondBody(Message, frozen=True):
    a: int
    """One end, as an index of `atoms`."""
    b: int
    """The other end."""
    order: int
    """1, 2 or 3."""


class ShapeBody(Message, frozen=True):
    name: str
    """The VSEPR name in lower case, such as `bent`, `trigonal pyramidal` or `t-shaped`."""
    centre: int
    """The central atom, as an index of `atoms`."""
    angle: str | None
    """The usual bond angle as text: `104.5°`, `90° and 120°` or `usually less than 120°`."""

    @classmethod
    def of(cls, graph: Graph) -> Self | None:
        shape = shape_of(graph)
        return cls(name=shape.name, centre=shape.centre, angle=shape.angle) if shape else None


class StructureBody(Message, frozen=True):
    kind: Kind
    """How the atoms hold together. A network or metallic solid is one formula unit."""
    real: bool
    """False for a structure that the referee invented."""
    free: Free | None
    """Where a Lewis structure that is offered beside a verdict's own is found. Otherwise null."""
    smiles: str
    """Kekulé SMILES, in a form that other programs read wherever there is one."""
    inchikey: Omissible[str] = None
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

    @staticmethod
    def of(structure: Structure, sketch: str) -> "StructureBody":
        graph, smiles = as_drawn(structure.graph), portable_smiles(structure.smiles)
        states = atom_states(structure) if has_true_states(structure) else [None] * len(graph.atoms)
        columns = (structure.mass_numbers, lone_pairs(structure), states, lay_out(structure))
        return StructureBody(
            kind=structure.kind,
            real=structure.real,
            free=structure.free,
            smiles=smiles,
            inchikey=(inchi_key(smiles) or None) if claims_bonds(structure) else None,
            caption=caption(structure),
            description=describe(structure),
            atoms=[
                AtomBody(
                    element=element,
                    charge=charge,
                    mass_number=mass_number or None,
                    lone_pairs=pairs,
                    oxidation_state=state,
                    x=x,
                    y=y,
                )
                for (element, charge), mass_number, pairs, state, (x, y) in zip(
                    graph.atoms, *columns, strict=True
                )
            ],
            bonds=[BondBody(a=a, b=b, order=order) for a, b, order in graph.bonds],
            shape=ShapeBody.of(graph),
            sketch=sketch,
        )


def structure_from(body: StructureBody) -> Structure:
    """Returns the structure that a verdict describes, with its atoms in the same order.

    It needs no lexicon, so a stored verdict always draws.
    """
    graph = Graph(
        tuple(Atom(atom.element, atom.charge) for atom in body.atoms),
        tuple(Bond(bond.a, bond.b, bond.order) for bond in body.bonds),
    )
    # Only the SMILES knows cis from trans, but a portable one may differ from what is drawn.
    masses = [atom.mass_number or 0 for atom in body.atoms]
    smiles = body.smiles if read_graph(body.smiles) == graph else ordered_smiles(graph, masses)
    return Structure(body.kind, smiles, body.real, body.free, body.caption)
