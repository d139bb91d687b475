"""`molscrabble simulate`."""

import json
import multiprocessing
import os
import statistics
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

import click
from tqdm import tqdm

from chem.verdicts.ruleset import Mode, Ruleset, Variant, WordList
from game.moves import Level
from game.selfplay import EARLY_TURNS, Summary, bot_game, summarise
from game.state import MAX_SEATS, GameState
from molscrabble.answers import Answers
from molscrabble.tile_sets import TileSets, name_or_file
from service.cli import CommandError, choice_of
from service.pool.processes import process_answers
from service.settings import Settings

_PERCENTILES = (10, 25, 50, 75, 90)
_VARIANTS = (Variant.ORGANIC, Variant.IONS, Variant.BIOLOGY)  # the others mean nothing to a bot


def _play(
    answers: Callable[[], Answers], game: Callable[..., Iterable[GameState]], seed: str
) -> Summary:
    word_index = answers().word_index
    return summarise(game(seed, word_index), word_index)


def _figures(games: list[Summary], levels: tuple[Level, ...]) -> dict[str, object]:
    def share(found: Iterable[int], whole: int = len(games)) -> float:
        return round(100 * sum(found) / max(1, whole), 1)

    plays, turns = sum(game.plays for game in games), sum(game.early_turns for game in games)
    figures: dict[str, object] = {
        "games": len(games),
        "openings_with_a_play_percent": share(game.opening_has_play for game in games),
        "median_tiles_laid": statistics.median(game.tiles_laid for game in games),
        "metal_compound_plays_percent": share((game.metal_plays for game in games), plays),
        f"first_{EARLY_TURNS}_turns_with_a_play_percent": share(
            (game.early_plays for game in games), turns
        ),
    }
    if len(levels) == 1:
        figures["clean_bench_percent"] = share(game.clean_bench for game in games)
        figures["ranks"] = dict(Counter(g.rank for g in sorted(games, key=lambda g: g.scores)))
    for seat, level in enumerate(levels):
        scores = sorted(game.scores[seat] for game in games)
        label = f"seat_{seat}_{level}"
        figures[f"{label}_score_percentiles"] = {
            p: scores[len(scores) * p // 100] for p in _PERCENTILES
        }
        points, taken = sum(g.points[seat] for g in games), sum(g.turns[seat] for g in games)
        figures[f"{label}_points_a_turn"] = round(points / max(1, taken), 2)
        if len(levels) > 1:
            wins = (game.scores[seat] > sorted(game.scores)[-2] for game in games)
            figures[f"{label}_wins_percent"] = share(wins)
    return figures


@click.command()
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    default=["hard"],
    type=choice_of(Level),
    help="One for each seat. A single bot plays Solitaire.",
)
@click.option("--theory", is_flag=True, help="Play in Theory Mode.")
@click.option("--variant", "variants", multiple=True, type=choice_of(_VARIANTS))
@click.option("--word-list", type=choice_of(WordList), default="all", show_default=True)
@click.option("--tile-set", metavar="NAME|FILE", help="standard, salts, or a tile-set file to try.")
@click.option("--rounds", type=click.IntRange(1), help="End each game after so many rounds.")
@click.option("--jobs", type=click.IntRange(1, 64), help="By default one for each core.")
@click.option("--json", "as_json", is_flag=True)
@click.pass_obj
def simulate(
    settings: Settings,
    *,
    games: int,
    seed: int,
    bots: tuple[Level, ...],
    theory: bool,
    variants: tuple[Variant, ...],
    word_list: WordList,
    tile_set: str | None,
    rounds: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let bots play, to judge a tile set. The same seed gives the same figures."""
    if len(bots) > MAX_SEATS:
        raise CommandError(f"A table has at most {MAX_SEATS} seats.")
    ruleset = Ruleset(Mode.THEORY if theory else Mode.STANDARD, frozenset(variants), word_list)
    name, file = name_or_file(tile_set)
    files = (file, file) if file else (settings.tile_set, settings.organic_tile_set)
    tile_sets = TileSets(*files)
    game = partial(bot_game, bots, ruleset, tile_sets.tile_set(ruleset, name), rounds=rounds)
    play = partial(_play, partial(process_answers, settings.data_dir, tile_sets), game)
    with multiprocessing.get_context("spawn").Pool(min(games, jobs or os.cpu_count() or 1)) as pool:
        results = pool.imap(play, (f"{seed}.{n}" for n in range(games)))
        figures = _figures(list(tqdm(results, total=games, unit="game", disable=None)), bots)
    lines = (f"{name.replace('_', ' ')}: {value}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))
