"""Hosted games: seats and tokens, live updates, clocks and bots."""
