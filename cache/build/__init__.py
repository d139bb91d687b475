"""Builds the shipped lexicon from the curated files and pinned registry packages."""
