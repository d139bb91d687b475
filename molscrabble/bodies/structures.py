"""A structure as JSON, and back."""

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
from molscrabble.schemas.structures import ShapeBody, StructureBody


def _shape(graph: Graph) -> ShapeBody | None:
    shape = shape_of(graph)
    return {"name": shape.name, "centre": shape.centre, "angle": shape.angle} if shape else None


def structure_body(structure: Structure, sketch: str) -> StructureBody:
    graph = as_drawn(structure.graph)
    pairs = lone_pairs(structure)
    states = atom_states(structure) if has_true_states(structure) else [None] * len(graph.atoms)
    body: StructureBody = {
        "kind": structure.kind,
        "real": structure.real,
        "free": structure.free,
        "smiles": portable_smiles(structure.smiles),
        "caption": caption(structure),
        "description": describe(structure),
        "atoms": [
            {
                "element": element,
                "charge": charge,
                "lone_pairs": pairs[index],
                "oxidation_state": states[index],
                "x": x,
                "y": y,
            }
            for index, ((element, charge), (x, y)) in enumerate(
                zip(graph.atoms, lay_out(structure), strict=True)
            )
        ],
        "bonds": [{"a": a, "b": b, "order": order} for a, b, order in graph.bonds],
        "shape": _shape(graph),
        "sketch": sketch,
    }
    for atom, mass_number in zip(body["atoms"], structure.mass_numbers, strict=True):
        if mass_number:
            atom["mass_number"] = mass_number
    if claims_bonds(structure) and (key := inchi_key(body["smiles"])):
        body["inchikey"] = key
    return body


def structure_from(body: StructureBody) -> Structure:
    """It needs no lexicon, so a stored verdict always draws. Its atoms are in the body's order."""
    graph = Graph(
        tuple(Atom(atom["element"], atom["charge"]) for atom in body["atoms"]),
        tuple(Bond(bond["a"], bond["b"], bond["order"]) for bond in body["bonds"]),
    )
    # Only the SMILES knows cis from trans, but a portable one may differ from what is drawn.
    masses = [atom.get("mass_number", 0) for atom in body["atoms"]]
    smiles = (
        body["smiles"] if read_graph(body["smiles"]) == graph else ordered_smiles(graph, masses)
    )
    free = Free(body["free"]) if body["free"] else None
    return Structure(Kind(body["kind"]), smiles, body["real"], free, body["caption"])


def complete(body: StructureBody) -> None:
    """Fills in what a structure that was stored in format 1 lacks."""
    structure, atoms = structure_from(body), body["atoms"]
    for atom, pairs, state in zip(
        atoms, lone_pairs(structure), atom_states(structure), strict=True
    ):
        atom["lone_pairs"], atom["oxidation_state"] = pairs, state
    body["shape"] = _shape(structure.graph)
