"""Builds the shipped lexicon from the curated tables and pinned registry packages."""
