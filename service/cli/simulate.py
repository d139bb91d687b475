"""`molscrabble simulate`."""

import json
import multiprocessing
import os
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from chem.ruleset import Mode, Ruleset, Variant
from game.selfplay import Summary, summarise
from game.state import MAX_SEATS, Level
from game.tileset import Box
from service.boxes import Boxes, read_boxes
from service.cli import InputError
from service.settings import Settings
from service.thinking import process_vocabulary

_PERCENTILES = (10, 25, 50, 75, 90)


def _play(data_dir: Path, levels: list[Level], ruleset: Ruleset, box: Box, seed: str) -> Summary:
    return summarise(levels, ruleset, box, seed, process_vocabulary(data_dir))


def _figures(games: list[Summary], levels: list[Level]) -> dict[str, object]:
    def share(test: Callable[[Summary], bool]) -> float:
        return round(100 * sum(map(test, games)) / len(games), 1)

    figures: dict[str, object] = {
        "games": len(games),
        "openings_with_a_play_percent": share(lambda game: game.opening_has_play),
        "median_tiles_laid": statistics.median(game.tiles_laid for game in games),
    }
    if len(levels) == 1:
        figures["clean_bench_percent"] = share(lambda game: game.clean_bench)
    for seat, level in enumerate(levels):
        scores = sorted(game.scores[seat] for game in games)
        label = f"seat_{seat}_{level}"
        figures[f"{label}_score_percentiles"] = {
            p: scores[len(scores) * p // 100] for p in _PERCENTILES
        }
        if len(levels) > 1:
            figures[f"{label}_wins_percent"] = share(
                lambda game, seat=seat: game.scores[seat] > sorted(game.scores)[-2]  # type: ignore[misc]
            )
    return figures


@click.command()
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    default=["hard"],
    type=click.Choice([level.value for level in Level]),
    help="One for each seat. A single bot plays Solitaire.",
)
@click.option("--theory", is_flag=True, help="Play in Theory Mode.")
@click.option(
    "--variant", "variants", multiple=True, type=click.Choice(["organic", "ions", "biology"])
)
@click.option("--tile-set", type=click.Path(path_type=Path), help="A tile-set file to try.")
@click.option("--jobs", type=click.IntRange(1, 64), help="By default one for each core.")
@click.option("--json", "as_json", is_flag=True)
@click.pass_obj
def simulate(
    settings: Settings,
    *,
    games: int,
    seed: int,
    bots: tuple[str, ...],
    theory: bool,
    variants: tuple[str, ...],
    tile_set: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Let bots play, to judge a tile set. The same seed gives the same figures."""
    if len(bots) > MAX_SEATS:
        raise InputError(f"A table has at most {MAX_SEATS} seats.")
    ruleset = Ruleset(Mode.THEORY if theory else Mode.STANDARD, frozenset(map(Variant, variants)))
    box = read_boxes(tile_set)[ruleset.mode] if tile_set else Boxes(settings).box(ruleset)
    levels = list(map(Level, bots))
    play = partial(_play, settings.data_dir, levels, ruleset, box)
    with multiprocessing.get_context("spawn").Pool(min(games, jobs or os.cpu_count() or 1)) as pool:
        results = pool.imap(play, (f"{seed}.{game}" for game in range(games)))
        figures = _figures(list(tqdm(results, total=games, unit="game", disable=None)), levels)
    lines = (f"{name.replace('_', ' ')}: {value}" for name, value in figures.items())
    click.echo(json.dumps(figures) if as_json else "\n".join(lines))
