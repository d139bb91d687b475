"""Tiles, board, scoring, hints and turns, as pure functions."""
