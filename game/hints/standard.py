"""Search where order matters: anchors and cross-checks over a trie (Appel and Jacobson, 1988).

It departs from the paper in walking the rack through the trie once for the whole board. Those
openings are filed by the letters that an anchor can ask for, so each anchor tries only its own.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable

from game.board import SIZE, WILD
from game.hints.position import SearchPosition, Span, Square
from game.hints.shortlist import Shortlist
from game.hints.word_index import CrossCheck, in_order

_Opening = tuple[str, str]  # a prefix laid from the rack, and the tiles then left


class SpellingSearch:
    def __init__(self, position: SearchPosition, shortlist: Shortlist) -> None:
        self.position, self.shortlist = position, shortlist
        self.trie = position.rulings.trie
        self.most_worth = max(shortlist.worths.values(), default=0)
        self.lane: list[Square] = []
        self.spans: dict[tuple[int, int], tuple[Span, float]] = {}
        self.openings: list[_Opening] = []  # shortest first, as are the lists below
        self.ending_in: dict[str, list[_Opening]] = defaultdict(list)
        self.followed_by: dict[str, list[_Opening]] = defaultdict(list)

    def steps(self, prefix: str, rack: str, crossing: CrossCheck | None) -> list[_Opening]:
        """Returns each prefix that one more tile makes, with the tiles then left.

        A wild is used only where the rack lacks the real tile; `record` tries the other ways.
        """
        onward = self.trie[prefix]
        letters = onward if WILD in rack else [x for x in dict.fromkeys(rack) if x in onward]
        return [
            (onward[letter], rack.replace(letter if letter in rack else WILD, "", 1))
            for letter in letters
            if crossing is None or letter in crossing.letters
        ]

    def run(self) -> None:
        layer = [("", self.position.rack)]
        while layer := [step for prefix, rack in layer for step in self.steps(prefix, rack, None)]:
            self.shortlist.check_time()
            self.openings += layer
        for opening in self.openings:
            self.ending_in[opening[0][-1]].append(opening)
            for letter in self.trie[opening[0]]:
                self.followed_by[letter].append(opening)
        for lane in self.position.lanes(self.shortlist.check_time):
            self.lane, self.spans = lane, {}
            for at, square in enumerate(self.lane):
                if square.is_anchor and not square.is_blocked:
                    self.shortlist.check_time()
                    self.from_anchor(at)

    def from_anchor(self, at: int) -> None:
        """Tries every play in the lane whose first anchor this is."""
        lane, crossing, start = self.lane, self.lane[at].crossing, at
        if at and lane[at - 1].letter:
            while start and lane[start - 1].letter:
                start -= 1
            prefix = "".join([square.letter for square in lane[start:at]])
            for longer, rack in self.steps(prefix, self.position.rack, crossing):
                self.extend(at + 1, longer, rack)
            return
        while start and not lane[start - 1].is_anchor:
            start -= 1
        shelves: Iterable[list[_Opening]] = [self.openings]
        if at + 1 < SIZE and lane[at + 1].letter:
            shelves = [self.followed_by[lane[at + 1].letter]]
        elif crossing is not None:
            shelves = [self.ending_in[letter] for letter in crossing.letters]
        for shelf in shelves:
            for prefix, rack in shelf:
                if len(prefix) > at - start + 1:
                    break
                if crossing is None or prefix[-1] in crossing.letters:
                    self.extend(at + 1, prefix, rack)

    def extend(self, at: int, prefix: str, rack: str) -> None:
        lane = self.lane
        while at < SIZE and lane[at].letter:
            prefix = self.trie[prefix].get(lane[at].letter, "")
            if not prefix:
                return
            at += 1
        if prefix in self.trie.words and len(prefix) > 1:
            self.record(at, prefix)
        if rack and at < SIZE:
            for longer, left in self.steps(prefix, rack, lane[at].crossing):
                self.extend(at + 1, longer, left)

    def record(self, end: int, word: str) -> None:
        position, shortlist, start = self.position, self.shortlist, end - len(word)
        squares, values = self.lane[start:end], position.values
        if (start, end) not in self.spans:
            span = position.span(squares)
            self.spans[start, end] = (
                span,
                position.ceiling(span) + position.most_points(span) + self.most_worth,
            )
        span, ceiling = self.spans[start, end]
        if ceiling <= shortlist.to_beat:
            return
        letters = "".join([x for x, square in zip(word, squares, strict=True) if not square.letter])
        rack, biology = position.rack, position.scoring.biology
        points = [
            w * values[x] if x in rack else 0 for x, w in zip(letters, span.weights, strict=True)
        ]
        filled = zip(letters, span.empty, strict=True)
        crossings = sum([x in square.crossing.earning for x, square in filled if square.crossing])
        score = span.base + sum(points) + biology * crossings
        if score + biology + self.most_worth <= shortlist.to_beat:
            return
        if (bonus := position.rulings.answer(word)) is None:
            return
        for wilds in range(rack.count(WILD) + 1):
            for places in itertools.combinations(range(len(letters)), wilds):
                faces = "".join([WILD if i in places else x for i, x in enumerate(letters)])
                if in_order(faces) in shortlist.worths:
                    forgone = sum([points[place] for place in places])
                    shortlist.offer(span, faces, letters, score + biology * bonus - forgone)
