"""Answers validated requests. `Referee`, the routes and the commands all come through here."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from cache.local.layered import LayeredLexicon
from chem.core import grammar
from chem.core.formula import MAX_TILES, Formula, display, tiles_of
from chem.core.grammar import FormulaError
from chem.core.statement import Bonding, Misbonding
from chem.core.substance import Lexicon
from chem.drawing.sketch import render_png, render_svg
from chem.drawing.stereo import shows_geometry
from chem.text.readings import Reading
from chem.text.typos import Typo
from chem.verdicts.isomers import free_isomer, isomers
from chem.verdicts.judgement import Judgement, judge, usually_spelled
from chem.verdicts.ruleset import Mode, Ruleset, Variant
from chem.verdicts.ruling import rule
from chem.verdicts.typed_words import typed_notice
from chem.verdicts.wording import explain, spelled_notice
from game.board import WILD, Board
from game.hints import hints_for_player
from game.hints.word_index import WordIndex
from game.placement import IllegalMoveError
from game.play import JudgementMemo, judge_play
from game.state import GameState
from game.tile_set import Scoring
from molscrabble.deadlines import paste_deadline
from molscrabble.errors import InputError, unreadable
from molscrabble.lookup.choice import choose, read_formula
from molscrabble.lookup.systematic import other_names
from molscrabble.messages.common import UnderRules, WithTileSet
from molscrabble.messages.lookups import Lookup, SearchBody, SearchQuery, sole_verdict
from molscrabble.messages.plays import (
    Hint,
    HintsBody,
    HintsRequest,
    PlayRequest,
    PlayRuling,
    Position,
    as_tiles,
)
from molscrabble.messages.rules import Rules
from molscrabble.messages.sketch_urls import isomer_url
from molscrabble.messages.structures import StructureBody
from molscrabble.messages.verdicts import (
    BriefBody,
    LookupRequest,
    PubChemOutcome,
    Verdict,
    VerdictRequest,
)
from molscrabble.messages.ways import WaysBody, list_ways
from molscrabble.messages.word_lists import (
    OwnListBody,
    OwnListRequest,
    WordListBody,
    readable_list,
    whole_list,
)
from molscrabble.own_lists import read_own_list, refuse_typo
from molscrabble.tile_sets import TileSets

AskPubChem = Callable[[str], tuple[PubChemOutcome, str]]  # Hill formula → (outcome, any fault)

_word_index = lru_cache(maxsize=1)(WordIndex)  # so that searches share its trie and memos


def is_miss(formula: Formula, lexicon: Lexicon) -> bool:
    """Says whether the neutral formula is unknown, and the curated files have not ruled on it."""
    entries = (entry for entry in lexicon.entries(formula.hill) if not entry.charge)
    if isinstance(formula.stated, Misbonding):
        return False
    settled = any(entry.known or "curated" in entry.sources for entry in entries)
    return not settled and not formula.charge and formula.size <= MAX_TILES


def _unknown_species(formula: Formula) -> InputError:
    detail = f"species: The lexicon has no such isomer of {formula.hill}."
    return InputError("unknown_species", detail, "species")


def _free_molecule(judgement: Judgement, lexicon: Lexicon, root: str) -> StructureBody | None:
    formula = judgement.formula._replace(charge=judgement.ruling.charge)
    says_more = formula.isotopes or formula.stated or isinstance(judgement.diagnosis, Typo)
    is_plain = formula.typed and not says_more
    free = free_isomer(formula, judgement.structure, lexicon) if is_plain else None
    if free is None or free.structure is None:
        return None
    url = isomer_url(formula, judgement.ruling.charge, free.species, False, True)
    return StructureBody.of(free.structure, root + url)


@dataclass(frozen=True)
class Answers:
    """Each method takes a request and gives the body of its answer, or raises InputError.

    `root` is the path at which the service is mounted, and goes before each sketch's URL.
    """

    lexicon: Callable[[], LayeredLexicon]  # gives the current one, since house rulings change it
    tile_sets: TileSets
    ask_pubchem: AskPubChem | None = None
    for_notebook: bool = False  # a known substance is then shown in its usual spelling

    @property
    def word_index(self) -> WordIndex:
        return _word_index(self.lexicon())

    def read(self, text: str) -> Reading:
        try:
            return read_formula(text, self.lexicon())
        except FormulaError as error:
            raise unreadable(error) from None

    def _reading(self, request: VerdictRequest | LookupRequest) -> Reading:
        if isinstance(request, VerdictRequest):
            return Reading(request.formula)
        reading = self.read(request.text)
        return reading._replace(formula=self._picked(reading.formula, request.species))

    def _picked(self, formula: Formula, species: str | None) -> Formula:
        """Returns the formula as the isomer with this id, which overrules one that text states."""
        if species and (formula.stated or formula.isotopes):
            is_partial = isinstance(formula.stated, Bonding) and formula.stated.partial
            own = judge(formula, Ruleset(Mode.THEORY), self.lexicon(), drawn=False)
            if own.species == species and not (is_partial and own.substance):
                return formula
            return formula._replace(species=species, stated=None, labelled_smiles="")
        return formula._replace(species=species)

    def _judge(self, formula: Formula, rules: UnderRules, drawn: bool) -> Judgement:
        """Raises InputError for an id that fits no isomer, and for stereo that can't be drawn."""
        judgement = judge(formula, rules.ruleset, self.lexicon(), drawn)
        shown = judgement.shown
        if formula.species not in (None, shown.species, shown.unlabelled):
            raise _unknown_species(formula)
        if formula.stated and shown.structure and not shows_geometry(shown.structure):
            detail = "The cis or trans that is stated can't be drawn flat in this structure."
            raise InputError("unreadable_structure", detail)
        return judgement

    def is_for_pubchem(self, text: str) -> bool:
        """Says whether the host allows PubChem, and the lexicon lacks the typed formula."""
        with suppress(InputError):
            return bool(self.ask_pubchem) and is_miss(self.read(text).formula, self.lexicon())
        return False

    def verdict(
        self, request: VerdictRequest | LookupRequest, root: str = "", drawn: bool = True
    ) -> Verdict:
        """Returns the verdict. For text that the lexicon lacks, it asks PubChem if allowed."""
        return self._verdict(self._reading(request), request, root, drawn)

    def _verdict(self, reading: Reading, rules: UnderRules, root: str, drawn: bool) -> Verdict:
        formula, notices, outcome = reading.formula, [reading.notice], None
        if self.ask_pubchem and formula.typed and is_miss(formula, self.lexicon()):
            outcome, fault = self.ask_pubchem(formula.hill)
            notices += [f"{fault} This verdict rests on the local lexicon alone."] if fault else []
        judgement, lexicon = self._judge(formula, rules, drawn), self.lexicon()
        shown = usually_spelled(judgement) if self.for_notebook else judgement
        notices += [typed_notice(judgement), spelled_notice(judgement)]
        has_tiles = formula.typed and formula.size <= MAX_TILES
        return Verdict.of(
            shown,
            root,
            names=other_names(judgement, reading.dissolved, lexicon.ions),
            notice=" ".join(filter(None, notices)) or None,
            tiles=tiles_of(grammar.read(shown.written).word) if has_tiles else None,
            free_molecule=_free_molecule(judgement, lexicon, root) if drawn else None,
            pubchem=outcome,
        )

    def ruling(self, request: VerdictRequest | LookupRequest) -> BriefBody:
        """Returns the decision alone, without its explanation."""
        formula = self._reading(request).formula
        return BriefBody.of(formula, rule(formula, request.ruleset, self.lexicon()))

    def sketch(self, request: LookupRequest, png: bool = False, lewis: bool = False) -> str | bytes:
        """Returns the SVG or PNG. `species` may be that of any structure which `ways` gives."""
        formula, lexicon = self._reading(request).formula, self.lexicon()
        verdict = judge(formula, request.ruleset, lexicon)
        drawn, shown, name = verdict.structure, verdict.display, verdict.name
        if formula.species not in (None, verdict.species) and not formula.isotopes:
            ways = isomers(formula, Variant.ORGANIC in request.variants, lexicon)
            offered = itertools.chain(filter(None, [free_isomer(formula, None, lexicon)]), ways)
            if (way := next((w for w in offered if w.species == formula.species), None)) is None:
                raise _unknown_species(formula)
            drawn, shown, name = way.structure, display(way.written, formula.charge or 0), way.name
        if drawn is None:
            why = "It has too many atoms." if verdict.ruling.valid else explain(verdict)
            raise InputError("no_structure", f"There is no sketch of this formula. {why}")
        title = ", ".join(filter(None, (shown, name, "" if drawn.real else "hypothetical")))
        return render_png(drawn, lewis) if png else render_svg(drawn, title, lewis)

    def ways(self, request: LookupRequest, limit: int, root: str = "") -> WaysBody:
        """Returns the ways in which the atoms can bond. A large formula gets fewer."""
        formula = self._reading(request).formula
        ruling = rule(formula, replace(request.ruleset, mode=Mode.THEORY), self.lexicon())
        charge, organic = ruling.charge, ruling.valid and Variant.ORGANIC in request.variants
        return list_ways(formula._replace(charge=charge), organic, limit, self.lexicon(), root)

    def search(self, query: SearchQuery) -> SearchBody:
        return SearchBody.of(query, self.lexicon())

    def look_up(self, request: LookupRequest, root: str = "", drawn: bool = True) -> Lookup:
        """Looks up a formula or a name. Only text that means one substance gets a verdict."""
        lexicon, verdict = self.lexicon(), None
        choice = choose(request.text, lexicon)
        if choice.is_formula:
            verdict = self.verdict(request, root, drawn)
        elif named := choice.meaning.exact:
            formula = named.formula
            if not formula.stated:
                formula = self.read(named.text).formula
            own = named.entry.species if named.entry and not named.formula.stated else None
            reading = Reading(self._picked(formula, request.species or own))
            verdict = self._verdict(reading, request, root, drawn)
        return Lookup.of(request.text, choice, verdict, lexicon)

    def check(self, request: LookupRequest, drawn: bool = True) -> Verdict:
        """Returns the verdict of `look_up`. Raises InputError where that would list choices."""
        return sole_verdict(self.look_up(request, drawn=drawn))

    def scoring(self, position: Position, **faces: list[str]) -> Scoring:
        """Returns a position's scoring. Raises InputError for tiles that its tile set lacks."""
        wilds = self.tile_sets.tile_set(position.ruleset, position.tile_set).counts[WILD]
        if faces["rack"].count(WILD) > wilds:
            detail = f"rack: The tile set has only {wilds} wilds."
            raise InputError("impossible_rack", detail, "rack")
        default = self.tile_sets.scoring(position.ruleset, position.tile_set)
        return position.scoring(default, **faces)

    def play(self, request: PlayRequest, root: str = "") -> PlayRuling:
        """Raises IllegalMoveError for a charge that is stated where no formula is formed."""
        board, placed = as_tiles(request.board), as_tiles(request.placements)
        faces = [tile.face for tile in placed.values()]
        scoring = self.scoring(request, placements=faces, rack=request.rack or [])
        ruleset, rack = request.ruleset, request.rack
        verdicts = JudgementMemo(ruleset, self.lexicon())
        charges = [statement.stated for statement in request.charges]
        try:
            play = judge_play(board, placed, ruleset, scoring, verdicts, rack=rack, charges=charges)
        except IllegalMoveError as fault:
            if fault.code == "stray_charge":  # the request is at fault, not the play
                raise
            return PlayRuling.misplaced(fault)
        return PlayRuling.of(play, verdicts, root)

    def hints(
        self, request: HintsRequest, root: str = "", out_of_time: Callable[[], bool] = lambda: False
    ) -> HintsBody:
        board, rack = as_tiles(request.board), request.rack
        scoring = self.scoring(request, rack=rack)
        return self._hints(board, rack, request.ruleset, scoring, request.limit, root, out_of_time)

    def hint_at_table(
        self, game: GameState, root: str, out_of_time: Callable[[], bool]
    ) -> HintsBody:
        """Returns the one play to suggest to the seat whose turn it is."""
        assert game.turn is not None
        rack, scoring = game.seats[game.turn].rack, game.setup.tile_set.scoring
        return self._hints(game.board, rack, game.setup.ruleset, scoring, 1, root, out_of_time)

    def _hints(
        self,
        board: Board,
        rack: Sequence[str],
        ruleset: Ruleset,
        scoring: Scoring,
        limit: int,
        root: str,
        out_of_time: Callable[[], bool],
    ) -> HintsBody:
        word_index = self.word_index
        found = hints_for_player(board, rack, ruleset, word_index, scoring, limit, out_of_time)
        verdicts, plays = JudgementMemo(ruleset, word_index.lexicon, drawn=False), []
        for hint in found.plays:
            play = judge_play(board, hint.placed, ruleset, scoring, verdicts)
            plays.append(Hint.of(hint.placed, play, verdicts, root))
        return HintsBody(plays=plays, complete=found.complete)

    def rules(self, query: WithTileSet) -> Rules:
        tile_set = self.tile_sets.tile_set(query.ruleset, query.tile_set)
        return Rules.of(query.ruleset, tile_set, self.lexicon())

    def word_list(self, name: str) -> WordListBody:
        return whole_list(readable_list(name), self.lexicon())

    def own_list(self, request: OwnListRequest) -> OwnListBody:
        """Reads a teacher's pasted list, within a time limit, since letters have many casings."""
        lexicon = self.lexicon()
        return OwnListBody.of(read_own_list(request.text, lexicon, paste_deadline(lexicon)))

    def check_own_lists(self, rules: UnderRules) -> None:
        """Raises InputError for a mistyped formula, before a game or a class is stored with it."""
        for field, formulas in (("allowed", rules.allowed), ("banned", rules.banned)):
            for place, written in enumerate(formulas):
                refuse_typo(written, f"{field}[{place}]", self.lexicon())
