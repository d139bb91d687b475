"""Search where only the atoms matter: for each stretch of squares, each multiset of the rack.

Stretches are taken in order of the most that they could score, so the search stops early.
"""

import operator
from collections.abc import Iterator

from chem.verdicts.ruleset import Variant
from game.board import SIZE, WILD
from game.hints.position import SearchPosition, Span, Square
from game.hints.shortlist import Shortlist
from game.hints.wilds import Wilds
from game.hints.word_index import in_order


def _stretches(lane: list[Square], most: int) -> Iterator[list[Square]]:
    for start in range(SIZE):
        if start and lane[start - 1].letter:
            continue
        empty, anchored = 0, False
        for end in range(start, SIZE):
            if not lane[end].letter:
                empty += 1
                anchored |= lane[end].is_anchor
                if empty > most or lane[end].is_blocked:
                    break
            if anchored and end > start and (end + 1 == SIZE or not lane[end + 1].letter):
                yield lane[start : end + 1]


class MultisetSearch:
    def __init__(self, position: SearchPosition, shortlist: Shortlist) -> None:
        self.position, self.shortlist = position, shortlist
        self.wilds = Wilds(position.rulings, shortlist.check_time)
        with_bonus = Variant.BIOLOGY in position.rulings.ruleset.variants
        self.biology = position.scoring.biology * with_bonus
        # Each choice of tiles, dearest tile first, with its values and its worth.
        self.choices: dict[int, list[tuple[str, list[int], float]]] = {}
        for subset, worth in shortlist.worths.items():
            tiles = "".join(sorted(subset, key=lambda tile: -position.values[tile]))
            values = [position.values[tile] for tile in tiles]
            self.choices.setdefault(len(tiles), []).append((tiles, values, worth))

    def run(self) -> None:
        position = self.position
        most_worth = {n: max(choice[2] for choice in found) for n, found in self.choices.items()}
        ranked = []
        for lane in position.lanes(self.shortlist.check_time):
            for squares in _stretches(lane, len(position.rack)):
                span = position.span(squares)
                ceiling = position.ceiling(span)
                best = ceiling + position.most_points(span) + most_worth[len(span.empty)]
                ranked.append((best, ceiling, span, squares))
        for best, ceiling, span, squares in sorted(ranked, key=lambda found: -found[0]):
            if best <= self.shortlist.to_beat:
                break
            self.shortlist.check_time()
            weights = sorted(span.weights, reverse=True)
            lying = "".join([square.letter for square in squares])
            for tiles, values, worth in self.choices[len(weights)]:
                most = ceiling + sum(map(operator.mul, weights, values)) + worth
                if most > self.shortlist.to_beat:
                    self.try_tiles(span, lying, tiles, ceiling + worth)

    def try_tiles(self, span: Span, lying: str, tiles: str, ceiling: float) -> None:
        """Tries each way to set these tiles on the span that could still make the list."""
        values, shortlist = self.position.values, self.shortlist
        atoms, wilds = in_order(lying + tiles.replace(WILD, "")), tiles.count(WILD)
        anywhere = self.wilds.choose(atoms, [None] * wilds)
        if anywhere is None:
            return
        ceiling -= self.biology * (not anywhere[0])
        # Squares with a cross-check go first, since they fail soonest; then the heaviest.
        order = sorted(
            range(len(tiles)), key=lambda i: (span.empty[i].crossing is None, -span.weights[i])
        )
        heaviest = [
            sorted((span.weights[i] for i in order[depth:]), reverse=True)
            for depth in range(len(order))
        ]
        faces = [""] * len(tiles)

        def place(depth: int, left: str, points: int) -> None:
            if not left:
                self.finish(span, atoms, "".join(faces), points)
                return
            still = sum(map(operator.mul, heaviest[depth], map(values.__getitem__, left)))
            at = order[depth]
            crossing = span.empty[at].crossing
            for tile in dict.fromkeys(left):
                if ceiling + points + still <= shortlist.to_beat:
                    return
                if crossing is None or tile == WILD or tile in crossing.letters:
                    faces[at] = tile
                    gained = span.weights[at] * values[tile]
                    place(depth + 1, left.replace(tile, "", 1), points + gained)

        place(0, tiles, 0)

    def finish(self, span: Span, atoms: str, faces: str, points: int) -> None:
        squares = list(zip(faces, span.empty, strict=True))
        if chosen := self.wilds.choose(atoms, [s.crossing for face, s in squares if face == WILD]):
            bonuses, elements = chosen[0], iter(chosen[1])
            bonuses += sum([face in s.crossing.earning for face, s in squares if s.crossing])
            letters = "".join([next(elements) if face == WILD else face for face in faces])
            self.shortlist.offer(span, faces, letters, span.base + points + self.biology * bonuses)
