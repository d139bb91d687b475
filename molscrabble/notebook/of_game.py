"""The notebook of a game: the whole table's, or one player's with the sum of their score."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, timezone

from chem.core.substance import Lexicon
from chem.verdicts.judgement import usually_spelled
from chem.verdicts.ruleset import Variant, WordList
from game.events import Dealt
from game.play import JudgementMemo
from game.seats import has_played
from game.state import Challenge, GameKind, GameState, Setup
from molscrabble.messages.rules import variant_title
from molscrabble.messages.verdicts import Verdict
from molscrabble.notebook.model import (
    TITLE,
    Making,
    Notebook,
    NotebookEntry,
    NotebookGame,
    ScoreBody,
    ScoreElsewhere,
    ScoreLine,
    merged,
)

_KINDS = {
    GameKind.SOLITAIRE: "Solitaire",
    GameKind.PASS_AND_PLAY: "Pass and play",
    GameKind.ONLINE: "Online table",
}
_CHALLENGES = {
    Challenge.SINGLE: "Single challenge",
    Challenge.DOUBLE: "Double challenge",
    Challenge.TEACH: "Teach & Challenge",
}
_LINES = {
    "formulas": "Formulas",
    "withheld": "Hidden during the question",
    "full_reaction": "Full Reaction bonus",
    "biology": "Biology Bonus",
    "stand_in": "Played by a bot while away",
    "leftover": "Tiles left over",
    "collected": "From the other racks",
    "clean_bench": "Clean Bench",
}
_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


def _rank(game: GameState, seat: int) -> str | None:
    """Returns a Solitaire's rank, or the place among those who were there at the end."""
    if not game.result:
        return None
    if game.result.rank:
        return game.result.rank
    totals = [game.result.reckonings[other].total for other in game.contenders]
    if seat not in game.contenders or len(totals) < 2:
        return None
    own = game.result.reckonings[seat].total
    place = 1 + sum(total > own for total in totals)
    joint = "Joint " * (totals.count(own) > 1)
    return f"{joint}{_PLACES.get(place, f'{place}th')} of {len(totals)}"


def _elsewhere(name: str | None, other_games: Mapping[int, GameState]) -> list[ScoreElsewhere]:
    return [
        ScoreElsewhere(table=table, total=game.seats[seat].score)
        for table, game in other_games.items()
        for seat in game.people
        if game.seats[seat].sitter.name == name and has_played(game, seat)
    ]


def _score(game: GameState, seat: int, other_games: Mapping[int, GameState]) -> ScoreBody:
    points = Counter(formulas=0)
    for version, event in game.standing_plays():
        if event.move.seat != seat:
            continue
        if version in game.by_stand_in:
            points["stand_in"] += event.play.score
            continue
        for formed in event.play.formulas:
            kind = "withheld" if game.is_in_question(formed.symbols) else "formulas"
            points[kind] += formed.score
        for bonus in event.play.bonuses:
            points[bonus.name] += bonus.points
    if game.result:
        sums = game.result.reckonings[seat]
        points.update(leftover=-sums.leftover, collected=sums.collected, clean_bench=sums.bonus)
    lines = [
        ScoreLine(kind=kind, label=label, points=points[kind])
        for kind, label in _LINES.items()
        if points[kind] or kind == "formulas"
    ]
    return ScoreBody(
        lines=lines,
        total=game.seats[seat].score,
        final=bool(game.result),
        hints=game.seats[seat].hints if Variant.JUNIOR in game.setup.ruleset.variants else None,
        rank=_rank(game, seat),
        elsewhere=_elsewhere(game.seats[seat].sitter.name, other_games),
    )


def _rules(setup: Setup, where: str | None) -> str:
    listed = setup.ruleset.list_in_force
    parts = (
        where or _KINDS[setup.kind],
        f"{setup.ruleset.mode.capitalize()} Mode",
        None if listed is WordList.ALL else f"{listed.capitalize()} list",
        "Teacher's list" if setup.ruleset.allowed or setup.ruleset.banned else None,
        *map(variant_title, sorted(setup.ruleset.variants)),
        _CHALLENGES.get(setup.challenge),
        "Chosen deal" if setup.seed_chosen else None,
    )
    return " · ".join(filter(None, parts))


def _heading(game: GameState, utc_offset: int | None, where: str | None) -> NotebookGame:
    dealt = next((e.date for e in game.history if isinstance(e, Dealt)), None)
    started = None if dealt is None else datetime.fromtimestamp(int(dealt), UTC)
    zone = None if utc_offset is None else timezone(timedelta(minutes=utc_offset))
    return NotebookGame(
        started=started,
        date=started.astimezone(zone).date().isoformat() if started else None,
        rules=_rules(game.setup, where),
        players=[seat.sitter.name for seat in game.seats],
    )


def verdicts_of(game: GameState, lexicon: Lexicon) -> dict[int, list[Verdict]]:
    """Returns the verdicts of a game's plays by version, for a game that has not stored them."""
    memo = JudgementMemo(game.setup.ruleset, lexicon)
    return {
        version: [
            Verdict.of(usually_spelled(memo.verdict(formed.symbols, formed.charge)))
            for formed in event.play.formulas
        ]
        for version, event in game.standing_plays()
    }


def notebook_of(
    game: GameState,
    verdicts: Mapping[int, list[Verdict]],
    seat: int | None = None,
    utc_offset: int | None = None,
    where: str | None = None,
    other_games: Mapping[int, GameState] | None = None,
) -> Notebook:
    """Returns a game's notebook, from the verdicts of its plays by version.

    Every format and sketch is made from this, so what it withholds is withheld from all. In a
    class, `where` names the class and table, and `other_games` are those at its other tables.
    """
    entries, withheld = [], set()
    for version, event in game.standing_plays():
        maker, by_stand_in = event.move.seat, version in game.by_stand_in
        if seat is not None and (maker != seat or by_stand_in):
            continue
        name = game.seats[maker].sitter.name
        player = f"A bot for {name}" if by_stand_in else name
        for formed, verdict in zip(event.play.formulas, verdicts[version], strict=True):
            if game.is_in_question(formed.symbols):
                withheld.add(formed.verdict.species)
            else:
                making = Making(player=player, seat=maker, points=formed.score, version=version)
                entries.append(NotebookEntry.made_once(verdict, making))
    return Notebook(
        title=TITLE,
        game=_heading(game, utc_offset, where),
        player=None if seat is None else game.seats[seat].sitter.name,
        score=None if seat is None else _score(game, seat, other_games or {}),
        entries=merged(entries),
        withheld=len(withheld),
    )
