"""A notebook as JSON, HTML, CSV or SDF. Users' text stays text in each."""

import csv
import io
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import jinja2
from markupsafe import Markup
from pydantic_core import to_json
from rdkit import Chem

from chem.sketch import laid_out_molecule, render_svg
from service.notebook.entries import NotebookBody, NotebookEntry, name_of, structure_of
from service.schemas.verdicts import VerdictBody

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


def sketch_of(verdict: VerdictBody) -> str | None:
    structure = structure_of(verdict)
    title = f"{verdict['display']}, {name_of(verdict) or verdict['status']}"
    return render_svg(structure, title) if structure else None


@cache
def _page() -> jinja2.Template:
    loader = jinja2.PackageLoader(__package__, "")
    return jinja2.Environment(loader=loader, autoescape=True).get_template("page.html")


def as_html(notebook: NotebookBody) -> str:
    cards = [
        {
            **entry,
            "name": name_of(entry["verdict"]),
            "sketch": Markup(sketch_of(entry["verdict"]) or ""),
        }
        for entry in notebook["entries"]
    ]
    return _page().render(title=notebook["title"], cards=cards)


def _fields(entry: NotebookEntry) -> dict[str, object]:
    verdict = entry["verdict"]
    name, substance, structure = name_of(verdict), verdict["substance"], verdict["structure"]
    found = {
        **verdict,
        **entry,
        "name": name,
        "smiles": structure["smiles"] if structure else None,
        "cid": substance["cid"] if name and substance else None,
        "reason": verdict["reason"]["message"],
    }
    return {column: found[column] for column in _COLUMNS}


def as_csv(notebook: NotebookBody) -> str:
    def inert(cell: object) -> object:  # a spreadsheet would run such a cell as a formula
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell

    text = io.StringIO()
    text.write("\ufeff")  # tells Excel that this is UTF-8
    rows = ([inert(cell) for cell in _fields(entry).values()] for entry in notebook["entries"])
    csv.writer(text).writerows([_COLUMNS, *rows])
    return text.getvalue()


def as_sdf(notebook: NotebookBody) -> str:
    records = []
    for entry in notebook["entries"]:
        structure = structure_of(entry["verdict"])
        molecule = laid_out_molecule(structure) if structure else Chem.Mol()
        molecule.SetProp("_Name", entry["verdict"]["formula"][:80])
        # A value that began like one of the format's own marks would end the field or the record.
        fields = (
            f"> <{column}>\n{' ' * str(value).startswith(('$', '>'))}{value}\n\n"
            for column, value in _fields(entry).items()
            if value not in (None, "")
        )
        records.append(
            Chem.MolToMolBlock(molecule, includeStereo=False, kekulize=False)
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
