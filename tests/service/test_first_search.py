"""Loading is slow on a busy machine, and must not use up a process's first search."""

from cache.local.layered import LayeredLexicon
from cache.shipped.lexicon import ShippedLexicon
from game.moves import LayTiles, Level
from molscrabble import Game, Referee
from molscrabble.answers import Answers
from molscrabble.tile_sets import TileSets
from service.pool import jobs


def test_a_bot_s_time_starts_after_the_words_are_read(monkeypatch):
    lexicon, reads = LayeredLexicon(ShippedLexicon()), []
    words = lexicon.words
    monkeypatch.setattr(lexicon, "words", lambda: reads.append(1) or words())

    def deadline(_):  # here, reading the words takes all the time that there is
        before = len(reads)
        return lambda: len(reads) > before

    monkeypatch.setattr(jobs, "deadline", deadline)
    game = Game(Referee(), ["A", "B"], seed=7)._state
    move = jobs.bot_job(Answers(lambda: lexicon, TileSets()), 9, game, Level.EASY)
    assert reads and isinstance(move, LayTiles)
