"""A set of puzzles from a seed: all different, shared among its topics, and the easiest first."""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence

from game.hints.word_index import WordIndex
from game.puzzles.best_play import BestPlay
from game.puzzles.ids import Setting
from game.puzzles.making import Make
from game.puzzles.positions import draw_positions, goal_in
from game.puzzles.topics import Topic, draw_subjects
from game.tile_set import TileSet

Drawn = tuple[str | Setting, Make | BestPlay]  # what its id holds, and its goal


def draw_set(
    topics: Sequence[Topic],
    count: int,
    seed: str,
    tile_set: TileSet,
    word_index: WordIndex,
    making: Callable[[str], Make | None],
) -> list[Drawn]:
    """Returns puzzles that were solved as they were drawn: fewer only if the topics run out."""
    asked: set[str] = set()

    def draws(topic: Topic) -> Iterator[tuple[Drawn, int]]:
        chance = random.Random(f"{topic} {seed}")
        if topic is Topic.BEST_PLAY:
            for setting, difficulty in draw_positions(tile_set, chance, word_index):
                yield (setting, goal_in(setting, tile_set, word_index)), difficulty
            return
        for name, difficulty, _ in draw_subjects(topic, chance, word_index.lexicon):
            if name not in asked and (goal := making(name)):
                asked.add(name)
                yield (name, goal), difficulty

    # Each topic gives one in turn. They are drawn lazily, since a position takes a search.
    sources = {topic: draws(topic) for topic in Topic if topic in topics}
    drawn: dict[Topic, list[tuple[Drawn, int]]] = {topic: [] for topic in sources}
    for topic in itertools.cycle(drawn):
        if not sources or sum(map(len, drawn.values())) == count:
            break
        if topic in sources and (puzzle := next(sources[topic], None)):
            drawn[topic].append(puzzle)
        else:
            sources.pop(topic, None)
    # Difficulties compare only within a topic, so the topics are merged by each puzzle's rank.
    ranked = [
        (rank / len(own), puzzle)
        for own in drawn.values()
        for rank, (puzzle, _) in enumerate(sorted(own, key=lambda pair: pair[1]))
    ]
    return [puzzle for _, puzzle in sorted(ranked, key=lambda pair: pair[0])]
