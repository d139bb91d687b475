"""Puzzles: a position and a goal. Practice, homework and a game's review all use them."""
