"""Writes a notebook as HTML, CSV or SDF. Users' text stays text in each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup
from rdkit import Chem
from rdkit.Geometry import Point3D

from chem.bonding.portable import portable_graph, portable_smiles
from chem.core.stereo import has_stereo, leaves_geometry_open
from chem.core.structure import as_molecule, atoms_of, read_molecule
from molscrabble.messages.structures import StructureBody, structure_from
from molscrabble.spreadsheet import write_csv

if TYPE_CHECKING:  # a notebook's methods call this module
    from molscrabble.notebook.model import Notebook, NotebookEntry

_COLUMNS = (
    "formula",
    "charge",
    "name",
    "status",
    "molar_mass",
    "player",
    "points",
    "times",
    "smiles",
    "cid",
    "reason",
)
# A hosted game's notebook has these as well.
_GAME_COLUMNS = ("total_points", "makings", "date", "rules", "hints", "rank")


def _credits(entry: NotebookEntry) -> dict[str | None, list[int]]:
    """Returns the points that each maker had from it."""
    points: dict[str | None, list[int]] = {}
    for making in entry.makings:
        scored = [] if making.points is None else [making.points]
        points.setdefault(making.player, []).extend(scored)
    return points


@cache
def _page() -> jinja2.Template:
    loader = jinja2.PackageLoader(__package__, "")
    return jinja2.Environment(loader=loader, autoescape=True).get_template("page.html")


def as_html(notebook: Notebook, whole_page: bool = True) -> str:
    cards = [
        {
            "verdict": entry.verdict,
            "credits": _credits(entry),
            "sketch": Markup(entry.verdict.to_svg() or ""),
        }
        for entry in notebook.entries
    ]
    return _page().render(dict(notebook), date=notebook.date, cards=cards, whole_page=whole_page)


def _columns(notebook: Notebook) -> tuple[str, ...]:
    return _COLUMNS + _GAME_COLUMNS if notebook.game else _COLUMNS


def _about(notebook: Notebook) -> dict[str, object]:
    game, score = notebook.game, notebook.score
    return {
        "date": notebook.date,
        "rules": game and game.rules,
        "hints": score and score.hints,
        "rank": score and score.rank,
    }


def _fields(entry: NotebookEntry, notebook: Notebook) -> dict[str, object]:
    verdict = entry.verdict
    substance, structure = verdict.substance, verdict.structure
    found = {
        **dict(verdict),
        **dict(entry),
        **_about(notebook),
        "name": verdict.label,
        "smiles": portable_smiles(structure.smiles) if structure else None,
        "cid": substance.cid if substance and verdict.status == "known" else None,
        "reason": verdict.reason.message,
        "total_points": sum(making.points or 0 for making in entry.makings),
        "makings": "; ".join(f"{m.player}: {m.points}" for m in entry.makings),
    }
    return {column: found[column] for column in _columns(notebook)}


def _rows(notebook: Notebook) -> Iterator[dict[str, object]]:
    """Yields each formula, then a player's other points, so `total_points` sums to the score."""
    yield from (_fields(entry, notebook) for entry in notebook.entries)
    for line in notebook.score.lines if notebook.score else ():
        if line.kind != "formulas":
            whose = {"name": line.label, "player": notebook.player}
            yield {**whose, "total_points": line.points, **_about(notebook)}


def as_csv(notebook: Notebook) -> str:
    columns = _columns(notebook)
    return write_csv([columns, *(map(row.get, columns) for row in _rows(notebook))])


def _molecule(drawn: StructureBody) -> Chem.Mol:
    """Returns the molecule with its coordinates, isotopes and stereo."""
    # The coordinates alone would make a C=C that was left open cis or trans.
    structure = structure_from(drawn)
    graph = portable_graph(structure.graph)
    has_form = has_stereo(structure.smiles) or leaves_geometry_open(structure.smiles)
    if has_form and graph == structure.graph:
        molecule = read_molecule(structure.smiles)
        Chem.SanitizeMol(molecule, Chem.SANITIZE_SYMMRINGS | Chem.SANITIZE_SETHYBRIDIZATION)
        Chem.AssignStereochemistry(molecule, cleanIt=True, force=True)
    else:
        molecule = as_molecule(graph)
        for each, mass_number in zip(atoms_of(molecule), structure.mass_numbers, strict=True):
            each.SetIsotope(mass_number)
    conformer = Chem.Conformer(len(drawn.atoms))
    conformer.Set3D(False)
    for index, atom in enumerate(drawn.atoms):
        conformer.SetAtomPosition(index, Point3D(atom.x, atom.y, 0))
    molecule.AddConformer(conformer)
    return molecule


def as_sdf(notebook: Notebook) -> str:
    def inert(value: str) -> str:  # these marks would end the field or the record
        return f" {value}" if value.startswith(("$", ">")) else value

    records = []
    for entry in notebook.entries:
        drawn = entry.verdict.structure
        molecule = _molecule(drawn) if drawn else Chem.Mol()
        is_handed = drawn is not None and has_stereo(drawn.smiles)
        molecule.SetProp("_Name", entry.verdict.formula[:80])
        fields = (
            f"> <{column}>\n{inert(str(value))}\n\n"
            for column, value in _fields(entry, notebook).items()
            if value not in (None, "")
        )
        records.append(
            Chem.MolToMolBlock(molecule, includeStereo=is_handed, kekulize=False)
            + "".join(fields)
            + "$$$$\n"
        )
    return "".join(records)
