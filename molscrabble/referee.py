"""`Referee`: the rules, from Python."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, Self

from rdkit import Chem

from cache.local.layered import LayeredLexicon, Lexicons
from cache.shipped.lexicon import ShippedLexicon
from chem.core.statement import SMILES_PREFIX
from game.placement import IllegalMoveError
from game.state import Setup
from game.tile_set import TileSet
from molscrabble.answers import Answers
from molscrabble.errors import InputError
from molscrabble.marking import Mark, mark_formula, mark_name
from molscrabble.messages.common import Strict, UnderRules, WithTileSet, read_arguments
from molscrabble.messages.lookups import Lookup, SearchHit, SearchQuery
from molscrabble.messages.names import Title
from molscrabble.messages.plays import Hint, HintsRequest, LaidTile, PlayRequest, PlayRuling
from molscrabble.messages.rules import Rules
from molscrabble.messages.verdicts import LookupRequest, Verdict, VerdictRequest
from molscrabble.notebook.model import TITLE, Making, Notebook, NotebookEntry
from molscrabble.quiet import quietly
from molscrabble.tile_sets import OneTileSet, TileSets, name_or_file

Placed = tuple[int, int, str] | tuple[int, int, str, bool] | Mapping[str, Any] | LaidTile
Checkable = str | Chem.Mol | SearchHit | Sequence[str | Mapping[str, Any]]

_REPEATS = {"SRU", "MON", "MER", "COP", "CRO", "MOD", "GRA", "ANY"}  # a molfile's polymer brackets
_shipped = cache(ShippedLexicon)  # read-only, so every referee of a process shares one


class _Pair(Strict):
    name: str
    formula: str


class _Heading(Strict):
    title: Title


@cache
def _shipped_alone() -> LayeredLexicon:
    return LayeredLexicon(_shipped())


def _open_answers(data_dir: str | Path | None, tile_sets: TileSets) -> Answers:
    if data_dir is None:
        return Answers(_shipped_alone, tile_sets)
    if not (isinstance(data_dir, str | Path) and data_dir and Path(data_dir).is_dir()):
        raise InputError("invalid_value", f"data_dir: There is no folder {data_dir}.", "data_dir")
    return Answers(Lexicons(Path(data_dir), _shipped()).current, tile_sets)


def _as_text(molecule: Chem.Mol) -> str:
    """Returns the molecule as text that is never read as a formula: CO is methanol."""
    if any(group.GetProp("TYPE") in _REPEATS for group in Chem.GetMolSubstanceGroups(molecule)):
        detail = "The molecule has a repeating unit, so it has no one formula."
        raise InputError("unreadable_structure", detail)
    plain = Chem.Mol(molecule)
    for atom in plain.GetAtoms():
        atom.SetAtomMapNum(0)
    groups: Any = plain.GetStereoGroups()  # RDKit's stubs don't let it be iterated
    for group in groups:
        if group.GetGroupType() != Chem.StereoGroupType.STEREO_ABSOLUTE:  # a racemate, or unsure
            for atom in group.GetAtoms():
                atom.SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
    return SMILES_PREFIX + Chem.MolToSmiles(plain)


def as_placements(tiles: Iterable[Placed]) -> object:
    """Returns the tiles with each tuple in the form that the HTTP API takes."""
    if not isinstance(tiles, Iterable) or isinstance(tiles, str | Mapping):
        return tiles  # validation names the fault
    return [
        dict(zip(("row", "col", "symbol", "wild"), tile, strict=False))
        if isinstance(tile, tuple | list) and len(tile) in (3, 4)
        else tile
        for tile in tiles
    ]


class Referee:
    """Rules on formulas and plays, under one mode, its variants and a word list.

    `allowed` and `banned` are a teacher's own formulas. `data_dir` is a service's data folder,
    whose house rulings and imports then apply. `tile_set` is "salts" or a tile-set file. Every
    method raises `InputError` for input that it can't read.
    """

    @quietly()
    def __init__(
        self,
        mode: str = "standard",
        variants: Iterable[str] = (),
        *,
        word_list: str = "all",
        allowed: Iterable[str] = (),
        banned: Iterable[str] = (),
        data_dir: str | Path | None = None,
        tile_set: str | Path | None = None,
    ) -> None:
        if not isinstance(tile_set, str | Path | None):
            raise InputError("wrong_type", "tile_set: Give a name or a path.", "tile_set")
        name, file = name_or_file(tile_set)
        lists = {"word_list": word_list, "allowed": allowed, "banned": banned}
        self._rules = read_arguments(
            WithTileSet, mode=mode, variants=variants, tile_set=name, **lists
        )
        self._answers = _open_answers(data_dir, TileSets(file, file))
        self._answers.lexicon()  # read now, so that the first question waits no longer than others
        self._answers.check_own_lists(self._rules)

    @classmethod
    def _of_game(cls, setup: Setup, data_dir: str | Path | None) -> Self:
        """Returns a referee with a recorded game's rules and tiles."""
        referee, ruleset = cls.__new__(cls), setup.ruleset
        lists = {name: sorted(getattr(ruleset, name)) for name in ("variants", "allowed", "banned")}
        referee._rules = read_arguments(
            WithTileSet, mode=ruleset.mode, word_list=ruleset.word_list, **lists
        )
        referee._answers = _open_answers(data_dir, OneTileSet(setup.tile_set))
        return referee

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, and may hold an open database

    def __repr__(self) -> str:
        chosen = self._rules.model_dump(mode="json", exclude_defaults=True)
        return f"Referee({', '.join(f'{name}={value!r}' for name, value in chosen.items())})"

    @property
    def _ruleset_fields(self) -> dict[str, object]:
        return {name: getattr(self._rules, name) for name in UnderRules.model_fields}

    @property
    def _tile_set(self) -> TileSet:
        return self._answers.tile_sets.tile_set(self._rules.ruleset, self._rules.tile_set)

    @property
    @quietly()
    def rules(self) -> Rules:
        """The tiles, board, bonuses, ranks and reference card, as `GET /v1/rules` gives them."""
        return self._answers.rules(self._rules)

    def _verdict(self, answers: Answers, formula: Checkable, **options: object) -> Verdict:
        options |= self._ruleset_fields
        if formula is None:  # as RDKit gives for a SMILES that it can't read
            raise InputError("missing_field", "formula: It is None.", "formula")
        if isinstance(formula, SearchHit):
            options["species"], formula = formula.species, formula.lookup
        elif isinstance(formula, Chem.Mol):
            formula = _as_text(formula)
        if isinstance(formula, str):
            if options.get("charge") is not None:
                detail = "charge: It goes with a list of tiles. In text, write it as in SO4^2-."
                raise InputError("unknown_field", detail, "charge")
            return answers.check(read_arguments(LookupRequest, text=formula, **options))
        return answers.verdict(read_arguments(VerdictRequest, tiles=formula, **options))

    @quietly()
    def check(
        self, formula: Checkable, *, charge: int | None = None, species: str | None = None
    ) -> Verdict:
        """Returns the verdict on typed text, a name, an RDKit molecule, a search's hit or tiles.

        `charge` goes with tiles. `species` goes with text, and picks one isomer by its id.
        """
        return self._verdict(self._answers, formula, charge=charge, species=species)

    @quietly()
    def look_up(self, text: str, *, species: str | None = None) -> Lookup:
        """Returns what a formula or a name means: a `verdict`, or else a `note` and `choices`."""
        request = read_arguments(LookupRequest, text=text, species=species, **self._ruleset_fields)
        return self._answers.look_up(request)

    @quietly()
    def find(self, name: str, *, limit: int = 20) -> list[SearchHit]:
        """Returns the substances that a name, a CAS number or a formula may mean, best first."""
        return self._answers.search(read_arguments(SearchQuery, q=name, limit=limit)).items

    @quietly()
    def mark(self, name: str, formula: str) -> Mark:
        """Returns the mark for a pupil's formula for this name."""
        pair = read_arguments(_Pair, name=name, formula=formula)
        return mark_formula(pair.name, pair.formula, self._answers.lexicon())

    @quietly()
    def mark_name(self, formula: str, name: str) -> Mark:
        """Returns the mark for a pupil's name for this formula."""
        pair = read_arguments(_Pair, name=name, formula=formula)
        return mark_name(pair.formula, pair.name, self._answers.lexicon())

    @quietly()
    def notebook(self, formulas: Iterable[Checkable | Verdict], *, title: str = TITLE) -> Notebook:
        """Returns a lab notebook with one entry for each species among these."""
        if isinstance(formulas, str) or not isinstance(formulas, Iterable):
            raise InputError("wrong_type", "formulas: Give a list.", "formulas")
        entries, making = [], Making(player=None, seat=None, points=None, version=None)
        answers = replace(self._answers, for_notebook=True)
        for place, item in enumerate(formulas):
            try:
                verdict = item if isinstance(item, Verdict) else self._verdict(answers, item)
            except InputError as error:
                raise error.within(f"formulas[{place}]") from None
            entries.append(NotebookEntry.made_once(verdict, making))
        return Notebook.of(entries, read_arguments(_Heading, title=title).title)

    @quietly()
    def play(
        self,
        board: Iterable[Placed],
        placements: Iterable[Placed],
        *,
        rack: Iterable[str] | None = None,
        charges: Iterable[Mapping[str, Any]] | None = None,
    ) -> PlayRuling:
        """Returns the ruling and the score for laying these tiles. A tile is (row, col, symbol)."""
        tiles = {"board": as_placements(board), "placements": as_placements(placements)}
        request = read_arguments(
            PlayRequest, **tiles, rack=rack, charges=charges, **dict(self._rules)
        )
        try:
            return self._answers.play(request)
        except IllegalMoveError as error:
            raise InputError(error.code, error.message, "charges") from None

    @quietly()
    def hints(self, board: Iterable[Placed], rack: Iterable[str], *, limit: int = 10) -> list[Hint]:
        """Returns the top-scoring plays for a rack, best first. "?" is a wild."""
        request = read_arguments(
            HintsRequest, board=as_placements(board), rack=rack, limit=limit, **dict(self._rules)
        )
        return self._answers.hints(request).plays
