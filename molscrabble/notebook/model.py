"""A lab notebook, and how it is written as HTML, CSV or SDF. Users' text stays text in each."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Self

import jinja2
from rdkit import Chem
from rdkit.Geometry import Point3D

from chem.bonding.portable import portable_graph, portable_smiles
from chem.core.stereo import has_stereo, leaves_geometry_open
from chem.core.structure import as_molecule, atoms_of, read_molecule
from molscrabble.messages.common import Message
from molscrabble.messages.structures import StructureBody, structure_from
from molscrabble.messages.verdicts import Verdict
from molscrabble.quiet import quietly
from molscrabble.spreadsheet import write_csv

TITLE = "Lab notebook"
_TEMPLATES = jinja2.Environment(loader=jinja2.PackageLoader(__package__, ""), autoescape=True)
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


class Making(Message, frozen=True):
    player: str | None
    """Who made it."""
    seat: int | None
    """That player's seat, in a hosted game."""
    points: int | None
    """What it scored, without bonuses."""
    version: int | None
    """The `version` of the play, in a hosted game."""


class NotebookEntry(Message, frozen=True):
    verdict: Verdict
    """The verdict as it was given when the formula was made."""
    player: str | None
    """Who first made it."""
    seat: int | None
    """That player's seat, in a hosted game."""
    points: int | None
    """What it scored that first time."""
    times: int
    """How often it was made."""
    makings: list[Making]
    """Each of those times, in order."""

    @classmethod
    def made_once(cls, verdict: Verdict, making: Making) -> Self:
        return cls(
            verdict=verdict,
            player=making.player,
            seat=making.seat,
            points=making.points,
            times=1,
            makings=[making],
        )


def merged(entries: Iterable[NotebookEntry]) -> list[NotebookEntry]:
    """Returns one entry for each species, with all its makings: the first valid one, if any."""
    found: dict[str, NotebookEntry] = {}
    for entry in entries:
        first = found.setdefault(entry.verdict.species, entry)
        if first is not entry:
            better = entry if entry.verdict.valid > first.verdict.valid else first
            makings = first.makings + entry.makings
            found[entry.verdict.species] = better.model_copy(
                update={"times": len(makings), "makings": makings}
            )
    return list(found.values())


class NotebookGame(Message, frozen=True):
    started: datetime | None
    """When the tiles were dealt. Null before that."""
    date: str | None
    """That day, as YYYY-MM-DD, which every format and the file's name show."""
    rules: str
    """The kind of game, or its class and table, and its rules, in English."""
    players: list[str | None]
    """The names, by seat. Null for an open seat."""


class ScoreLine(Message, frozen=True):
    kind: str
    """What earned it, such as `formulas`, `biology` or `leftover`. The set is open."""
    label: str
    """The same in English."""
    points: int
    """What it adds to the score. For `formulas`, the sum over all the notebook's makings."""


class ScoreElsewhere(Message, frozen=True):
    table: int
    """The index of another table in the class."""
    total: int
    """The pupil's score there, which that table's notebook adds up."""


class ScoreBody(Message, frozen=True):
    lines: list[ScoreLine]
    """The parts of the score, which add up to `total`."""
    total: int
    """The player's score."""
    final: bool
    """Whether the game is over."""
    hints: int | None
    """The steps of hints taken. Null at a table that offers none."""
    rank: str | None
    """At the end, a Solitaire's rank, or else the place at the table, such as `1st of 2`."""
    elsewhere: list[ScoreElsewhere]
    """The other tables at which a pupil who was moved has played. They are not in `total`."""


class Notebook(Message, frozen=True):
    title: str
    """The notebook's heading."""
    game: NotebookGame | None
    """The hosted game. Null for a client's own list."""
    player: str | None
    """Whose notebook it is. Null unless `seat` was given."""
    score: ScoreBody | None
    """That player's score. Null unless `seat` was given."""
    entries: list[NotebookEntry]
    """One for each species, in the order in which they were first made."""
    withheld: int
    """How many entries are left out because an open question asks about their atoms."""

    @classmethod
    def of(cls, entries: Iterable[NotebookEntry], title: str) -> Self:
        """Returns the notebook of a list of formulas that come from no game."""
        return cls(
            title=title, game=None, player=None, score=None, entries=merged(entries), withheld=0
        )

    @property
    def date(self) -> str:
        """The day of the game, as YYYY-MM-DD, or empty."""
        return (self.game.date if self.game else None) or ""

    def __repr__(self) -> str:
        return f"<Notebook: {', '.join(entry.verdict.formula for entry in self.entries)}>"

    def to_html(self) -> str:
        """Returns a page to print, with a sketch of each formula."""
        return _as_html(self)

    @quietly()
    def to_csv(self) -> str:
        """Returns a spreadsheet. It has its own line endings, so write it with `newline=""`."""
        columns = _columns(self)
        return write_csv([columns, *(map(row.get, columns) for row in _rows(self))])

    @quietly()
    def to_sdf(self) -> str:
        """Returns a file of structures, for chemistry programs."""
        return "".join(_sdf_record(entry, self) for entry in self.entries)

    def _repr_html_(self) -> str:
        return _as_html(self, whole_page=False)


def _credits(entry: NotebookEntry) -> dict[str | None, list[int]]:
    """Returns the points that each maker had from it."""
    points: dict[str | None, list[int]] = {}
    for making in entry.makings:
        scored = [] if making.points is None else [making.points]
        points.setdefault(making.player, []).extend(scored)
    return points


def _as_html(notebook: Notebook, whole_page: bool = True) -> str:
    page = _TEMPLATES.get_template("page.html")
    return page.render(dict(notebook), date=notebook.date, credits=_credits, whole_page=whole_page)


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


def _sdf_record(entry: NotebookEntry, notebook: Notebook) -> str:
    def inert(value: str) -> str:  # these marks would end the field or the record
        return f" {value}" if value.startswith(("$", ">")) else value

    drawn = entry.verdict.structure
    molecule = _molecule(drawn) if drawn else Chem.Mol()
    is_handed = drawn is not None and has_stereo(drawn.smiles)
    molecule.SetProp("_Name", entry.verdict.formula[:80])
    fields = (
        f"> <{column}>\n{inert(str(value))}\n\n"
        for column, value in _fields(entry, notebook).items()
        if value not in (None, "")
    )
    block = Chem.MolToMolBlock(molecule, includeStereo=is_handed, kekulize=False)
    return block + "".join(fields) + "$$$$\n"
