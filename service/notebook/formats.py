"""A notebook as JSON, HTML, CSV or SDF. Users' text stays text in each."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import jinja2
from markupsafe import Markup
from pydantic_core import to_json
from rdkit import Chem
from rdkit.Geometry import Point3D

from chem.bonding.portable import portable_graph, portable_smiles
from chem.core.stereo import has_stereo, leaves_geometry_open
from chem.core.structure import as_molecule, atoms_of, read_molecule
from molscrabble.bodies.structures import structure_from
from molscrabble.bodies.verdicts import name_of, sketch_of
from molscrabble.schemas.structures import StructureBody
from service.schemas.notebooks import NotebookBody, NotebookEntry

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
_NUMBER_OR_DASH = re.compile(r"\s*(?:[-+](?:[0-9]*[.,])*[0-9]+(?:[eE][-+]?[0-9]+| ?%)?|-+|\+)\s*")


def _date(notebook: NotebookBody) -> str:
    return (notebook["game"]["date"] if notebook["game"] else None) or ""


def file_stem(notebook: NotebookBody) -> str:
    """Says whose notebook it is, in characters that every file system takes."""
    if notebook["player"] is None:
        return "notebook"
    text = f"notebook {notebook['player']} {_date(notebook)}"
    kept = (char if unicodedata.category(char)[0] in "LMN" else " " for char in text)
    return "-".join("".join(kept).split())


def _credits(entry: NotebookEntry) -> dict[str | None, list[int]]:
    """The points that each maker had from it."""
    points: dict[str | None, list[int]] = {}
    for making in entry["makings"]:
        scored = [] if making["points"] is None else [making["points"]]
        points.setdefault(making["player"], []).extend(scored)
    return points


@cache
def _page() -> jinja2.Template:
    loader = jinja2.PackageLoader(__package__, "")
    return jinja2.Environment(loader=loader, autoescape=True).get_template("page.html")


def as_html(notebook: NotebookBody) -> str:
    cards = [
        {
            **entry,
            "name": name_of(entry["verdict"]),
            "credits": _credits(entry),
            "sketch": Markup(sketch_of(entry["verdict"]) or ""),
        }
        for entry in notebook["entries"]
    ]
    return _page().render(notebook, date=_date(notebook), cards=cards)


def _columns(notebook: NotebookBody) -> tuple[str, ...]:
    return _COLUMNS + _GAME_COLUMNS if notebook["game"] else _COLUMNS


def _about(notebook: NotebookBody) -> dict[str, object]:
    game, score = notebook["game"], notebook["score"]
    return {
        "date": _date(notebook),
        "rules": game and game["rules"],
        "hints": score and score["hints"],
        "rank": score and score["rank"],
    }


def _fields(entry: NotebookEntry, notebook: NotebookBody) -> dict[str, object]:
    verdict = entry["verdict"]
    substance, structure = verdict["substance"], verdict["structure"]
    found = {
        **verdict,
        **entry,
        **_about(notebook),
        "name": name_of(verdict),
        "smiles": portable_smiles(structure["smiles"]) if structure else None,
        "cid": substance["cid"] if substance and verdict["status"] == "known" else None,
        "reason": verdict["reason"]["message"],
        "total_points": sum(making["points"] or 0 for making in entry["makings"]),
        "makings": "; ".join(f"{m['player']}: {m['points']}" for m in entry["makings"]),
    }
    return {column: found[column] for column in _columns(notebook)}


def _rows(notebook: NotebookBody) -> Iterator[dict[str, object]]:
    """A player's other points follow their formulas, so that `total_points` sums to the score."""
    yield from (_fields(entry, notebook) for entry in notebook["entries"])
    for line in notebook["score"]["lines"] if notebook["score"] else ():
        if line["kind"] != "formulas":
            whose = {"name": line["label"], "player": notebook["player"]}
            yield {**whose, "total_points": line["points"], **_about(notebook)}


def write_csv(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """The rows as text, with an apostrophe before a cell that a spreadsheet would run."""

    def inert(cell: object) -> object:
        runs = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@"))
        return f"'{cell}" if runs and not _NUMBER_OR_DASH.fullmatch(str(cell)) else cell

    text = io.StringIO()
    text.write("\ufeff")  # tells Excel that this is UTF-8
    csv.writer(text, delimiter=separator).writerows(map(inert, row) for row in rows)
    return text.getvalue()


def as_csv(notebook: NotebookBody) -> str:
    columns = _columns(notebook)
    return write_csv([columns, *(map(row.get, columns) for row in _rows(notebook))])


def _molecule(drawn: StructureBody) -> Chem.Mol:
    """With its isotopes and stereo. The coordinates alone would make an open C=C cis or trans."""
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
    conformer = Chem.Conformer(len(drawn["atoms"]))
    conformer.Set3D(False)
    for index, atom in enumerate(drawn["atoms"]):
        conformer.SetAtomPosition(index, Point3D(atom["x"], atom["y"], 0))
    molecule.AddConformer(conformer)
    return molecule


def as_sdf(notebook: NotebookBody) -> str:
    def inert(value: str) -> str:  # these marks would end the field or the record
        return f" {value}" if value.startswith(("$", ">")) else value

    records = []
    for entry in notebook["entries"]:
        drawn = entry["verdict"]["structure"]
        molecule = _molecule(drawn) if drawn else Chem.Mol()
        is_handed = drawn is not None and has_stereo(drawn["smiles"])
        molecule.SetProp("_Name", entry["verdict"]["formula"][:80])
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


class Format(NamedTuple):
    write: Callable[[NotebookBody], str | bytes]
    media: str


FORMATS = {
    "json": Format(to_json, "application/json"),
    "html": Format(as_html, "text/html"),
    "csv": Format(as_csv, "text/csv"),
    "sdf": Format(as_sdf, "chemical/x-mdl-sdfile"),
}
